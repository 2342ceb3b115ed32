//! The real program, as its users run it. One test program builds sooner than one for each command.

mod analyse;
mod command_line;
mod common;
mod learn;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod matches;
mod play;
#[cfg(unix)]
mod play_screen;
mod protocol;
mod scripting;
mod stored_files;
mod web;
