#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::io;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;

use crate::resources::shortage;

/// The table starts at a multiple of this. Linux gives a huge page only for a whole, aligned stretch of 2 MB.
const ALIGNMENT: usize = if cfg!(target_os = "linux") { 2 << 20 } else { size_of::<Cluster>() };

/// Four words that share a cache line.
pub type Cluster = [AtomicU64; 4];

/// Zeroed memory that the allocator can refuse without ending the program.
pub struct Clusters {
    allocation: NonNull<u8>,
    layout: Layout,
    start: *const Cluster,
    count: usize,
}

// SAFETY: the pointers are into the allocation that this value owns, which is used only as atomics.
unsafe impl Send for Clusters {}
// SAFETY: as for `Send`.
unsafe impl Sync for Clusters {}

impl Clusters {
    pub fn allocate(megabytes: usize) -> io::Result<Clusters> {
        let refusal = || shortage(format!("the system refuses {megabytes} MB"));
        let bytes = megabytes.saturating_mul(1 << 20);
        // Asked for the alignment itself, the allocator would write all the zeros at once.
        let layout = Layout::array::<u8>(bytes.saturating_add(2 * ALIGNMENT)).map_err(|_| refusal())?;
        // SAFETY: the size is not zero.
        let allocation = NonNull::new(unsafe { alloc::alloc_zeroed(layout) }).ok_or_else(refusal)?;
        let start = allocation.as_ptr().map_addr(|address| address.next_multiple_of(ALIGNMENT));
        // Huge pages spare the processor a page-table walk on most probes. They are only a wish.
        #[cfg(target_os = "linux")]
        // SAFETY: the stretch is within the allocation, and this advice changes no contents.
        unsafe {
            libc::madvise(start.cast(), bytes.next_multiple_of(ALIGNMENT), libc::MADV_HUGEPAGE)
        };
        Ok(Clusters { allocation, layout, start: start.cast(), count: bytes / size_of::<Cluster>() })
    }

    #[inline(always)]
    pub fn all(&self) -> &[Cluster] {
        // SAFETY: `start` is aligned, and the allocation holds `count` clusters from there and lives as long as `self`;
        // any bytes are valid atomics, and nothing else refers to them.
        unsafe { std::slice::from_raw_parts(self.start, self.count) }
    }
}

impl Drop for Clusters {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout, and no borrow from `all` outlives `self`.
        unsafe { alloc::dealloc(self.allocation.as_ptr(), self.layout) }
    }
}
