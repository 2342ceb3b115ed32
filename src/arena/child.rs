//! Child processes that do not outlive the match, and neither do theirs.

#![allow(unsafe_code)]

use std::io;
use std::process::{Child, Command};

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

/// Kills the child with all that it has started. It must not have been waited for, or its number may be another's.
pub fn kill(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
}
