//! Asks whether memory and threads can be had, before they are needed.
//!
//! An allocation that fails ends the program, and Linux grants more than it has and kills the process later.

#![allow(unsafe_code)]

use std::sync::{PoisonError, RwLock};
use std::{fs, io, thread};

use memmap2::MmapOptions;

/// Ample stack for a thread that searches. Only what is used takes up memory.
pub const STACK_BYTES: usize = 8 << 20;
/// What must be left over for all the small allocations.
const RESERVE_BYTES: usize = 16 << 20;
/// The limit of the container around this process, under each version of Linux's control groups.
const CONTAINER_LIMITS: [&str; 2] =
    ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];

/// The GNU allocator sets 64 MB of address space aside for each thread. Under `ulimit -v` they must share.
pub fn economise() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        // SAFETY: this only changes a setting of the allocator, under the allocator's own lock.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

/// Checks that `bytes` more can be used, and that the stacks of `threads` more threads fit beside them.
pub fn ensure_memory(bytes: usize, threads: usize) -> io::Result<()> {
    let needed = bytes.saturating_add(RESERVE_BYTES);
    if let Some(available) = available_bytes().filter(|&available| needed > available) {
        return Err(shortage(format!("only {} MB more are available", available >> 20)));
    }
    let mapped = needed.saturating_add(threads * STACK_BYTES);
    let trial = MmapOptions::new().len(mapped).no_reserve_swap().map_anon();
    trial.map(drop).map_err(|_| shortage(format!("the system refuses {} MB more", mapped >> 20)))
}

/// Checks that `count` more threads can run at once, and use `bytes` among them.
pub fn ensure_threads(count: usize, bytes: usize) -> io::Result<()> {
    ensure_memory(bytes, count)?;
    let gate = RwLock::new(());
    thread::scope(|scope| {
        let _closed = gate.write().unwrap_or_else(PoisonError::into_inner);
        (0..count).try_for_each(|started| {
            let waiting =
                thread::Builder::new().stack_size(1 << 16).spawn_scoped(scope, || drop(gate.read()));
            let refusal = |error| format!("the system allows only {started} more threads: {error}");
            waiting.map(drop).map_err(|error| io::Error::other(refusal(error)))
        })
    })
}

fn shortage(cause: String) -> io::Error {
    io::Error::new(io::ErrorKind::OutOfMemory, format!("there is not enough memory: {cause}"))
}

/// What Linux can give without swapping, and without passing the container's limit.
fn available_bytes() -> Option<usize> {
    let limit = CONTAINER_LIMITS.iter().find_map(|path| fs::read_to_string(path).ok()?.trim().parse().ok());
    let used = reported_bytes("/proc/self/status", "RssAnon:").unwrap_or(0);
    let free = reported_bytes("/proc/meminfo", "MemAvailable:")?;
    Some(limit.map_or(free, |limit: usize| free.min(limit.saturating_sub(used))))
}

fn reported_bytes(path: &str, label: &str) -> Option<usize> {
    let report = fs::read_to_string(path).ok()?;
    let kilobytes = report.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?;
    Some(kilobytes.parse::<usize>().ok()?.saturating_mul(1024))
}
