#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::AtomicU64;

use memmap2::MmapMut;

/// The system gives a huge page only for a whole, aligned stretch of this size.
const HUGE_PAGE: usize = 2 << 20;

/// Four words that share a cache line.
pub type Cluster = [AtomicU64; 4];

/// Zeroed memory straight from the system, which can refuse without ending the program.
pub struct Clusters {
    /// Keeps the memory mapped.
    _pages: MmapMut,
    start: *const Cluster,
    count: usize,
}

// SAFETY: `start` points into the mapping that this value owns, and is used only as atomics.
unsafe impl Send for Clusters {}
// SAFETY: as for `Send`.
unsafe impl Sync for Clusters {}

impl Clusters {
    pub fn allocate(bytes: usize) -> io::Result<Clusters> {
        let mut pages = MmapMut::map_anon(bytes.saturating_add(2 * HUGE_PAGE))?;
        // Huge pages spare the processor a page-table walk on most probes. They are only a wish.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        let padding = pages.as_ptr().align_offset(HUGE_PAGE);
        let start = pages[padding..][..bytes].as_mut_ptr().cast();
        Ok(Clusters { start, count: bytes / size_of::<Cluster>(), _pages: pages })
    }

    #[inline(always)]
    pub fn all(&self) -> &[Cluster] {
        // SAFETY: `start` is page-aligned, and the mapping holds `count` clusters from there and lives as long as `self`;
        // any bytes are valid atomics, and nothing else refers to them.
        unsafe { std::slice::from_raw_parts(self.start, self.count) }
    }
}
