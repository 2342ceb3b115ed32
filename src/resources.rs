//! Asks whether memory and threads can be had, before they are needed.
//!
//! An allocation that fails ends the program, and Linux grants more than it has and kills the process later.

use std::sync::{PoisonError, RwLock};
use std::{hint, io, iter, thread};

use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Ample stack for a thread that searches. Only what is used takes up memory.
pub const STACK_BYTES: usize = 8 << 20;
/// What must be left over for all the small allocations.
const RESERVE_BYTES: usize = 16 << 20;

/// Checks that `bytes` more can be used, and that the stacks of `threads` more threads fit beside them.
pub fn ensure_memory(bytes: usize, threads: usize) -> io::Result<()> {
    let needed = bytes.saturating_add(RESERVE_BYTES);
    if let Some(available) = available_bytes().filter(|&available| needed as u64 > available) {
        return Err(shortage(format!("only {} MB more are available", available >> 20)));
    }
    // Memory that is never touched costs only addresses, which `ulimit -v` counts.
    let reserve = |bytes| {
        let mut trial = Vec::<u8>::new();
        hint::black_box(&mut trial).try_reserve_exact(bytes).map(|()| trial)
    };
    let trials: Result<Vec<_>, _> =
        iter::repeat_n(STACK_BYTES, threads).chain([needed]).map(reserve).collect();
    let megabytes = needed.saturating_add(threads * STACK_BYTES) >> 20;
    trials.map(drop).map_err(|_| shortage(format!("the system refuses {megabytes} MB more")))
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

pub fn shortage(cause: String) -> io::Error {
    io::Error::new(io::ErrorKind::OutOfMemory, format!("there is not enough memory: {cause}"))
}

/// What the system can give without swapping, within the limits of this process's control group and of those above it.
fn available_bytes() -> Option<u64> {
    let (mut system, process) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[process]),
        false,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    // The group's own `free_memory` would count the file cache as taken.
    let in_group = system
        .process(process)
        .and_then(Process::cgroup_limits)
        .map(|group| group.total_memory.saturating_sub(group.rss));
    Some(system.available_memory().min(in_group.unwrap_or(u64::MAX)))
}
