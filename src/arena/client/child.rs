//! Child processes that do not outlive the match, and neither do theirs.

#![allow(unsafe_code)]

use std::io;
use std::process::{Child, Command};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// On Linux the child dies with the calling thread, even if this process is killed outright.
pub fn spawn(command: &mut Command) -> io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Signal, set_parent_process_death_signal};
        let bind_to_parent = || Ok(set_parent_process_death_signal(Some(Signal::KILL))?);
        // SAFETY: the closure makes one system call, and neither allocates nor locks.
        unsafe { std::os::unix::process::CommandExt::pre_exec(command, bind_to_parent) };
    }
    command.spawn()
}

/// Kills what the child has started, even where that has left its process group, as `timeout` does.
pub fn kill_descendants(child: &Child) {
    let Ok(mut system) = System::new() else { return };
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        false,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let Some(root) = system.process(Pid::from_u32(child.id())) else { return };
    let (mut family, mut visited) = (vec![root], 0);
    while let Some(&parent) = family.get(visited) {
        // On Windows, an orphan keeps the number of its parent, which may be another's by now.
        let is_child = |process: &&Process| {
            process.parent() == Some(parent.pid())
                && process.start_time() >= parent.start_time()
                && family.iter().all(|known| known.pid() != process.pid())
        };
        let children = Vec::from_iter(system.processes().values().filter(is_child));
        family.extend(children);
        visited += 1;
    }
    for process in &family[1..] {
        process.kill();
    }
}

/// Kills the child with its process group. Once it has been waited for, its number may soon be another's.
pub fn kill(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
}
