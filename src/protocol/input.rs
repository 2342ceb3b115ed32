use std::io::{BufRead, Read};

use super::adapter;
use super::command::Command;
use super::inbox::Inbox;

/// A game of 200,000 plies fits.
const LONGEST_LINE: usize = 1 << 20;

/// Delivers each line as it comes, until `quit` or the end of the input.
pub fn read_commands(mut input: impl BufRead, inbox: &Inbox) {
    let mut bytes = Vec::new();
    while let Ok(1..) = input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes) {
        let command = if bytes.len() > LONGEST_LINE && bytes.last() != Some(&b'\n') {
            inbox.deliver(refusal_of_long_line(&bytes));
            let _ = input.skip_until(b'\n');
            None
        } else {
            let line = String::from_utf8_lossy(&bytes);
            log::info!("> {}", line.trim_end());
            adapter::parse(&line)
        };
        match command {
            Some(Command::Quit) => return inbox.deliver(Command::Quit),
            Some(command) => inbox.deliver(command),
            None => {}
        }
        bytes.clear();
    }
    inbox.end_input();
}

/// A refused `position` must also forget the position before it.
fn refusal_of_long_line(start: &[u8]) -> Command {
    let cause = format!("the line is longer than the limit of {LONGEST_LINE} bytes");
    match adapter::parse(&String::from_utf8_lossy(&start[..64])) {
        Some(Command::Position(_)) => Command::Position(Err(cause)),
        _ => Command::Invalid(cause),
    }
}
