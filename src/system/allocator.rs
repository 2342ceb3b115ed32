#![allow(unsafe_code)]

/// The GNU allocator sets 64 MB of address space aside for each thread. Under `ulimit -v` they must share.
pub fn economise() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        // SAFETY: this only changes a setting of the allocator, under the allocator's own lock.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
