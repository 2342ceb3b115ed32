//! What all commands need when they print for people.

use std::io;

use anyhow::Result;

/// Text from a file or another program, without the codes that would steer a terminal or start a line.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The same, and no longer than suits one message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 400;
    printable(text).chars().take(LONGEST).collect()
}

/// A reader such as `head` may leave when it has seen enough, which is no error.
pub fn forgive_closed_pipe(result: Result<()>) -> Result<()> {
    match result.as_ref().map_err(anyhow::Error::downcast_ref::<io::Error>) {
        Err(Some(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        _ => result,
    }
}
