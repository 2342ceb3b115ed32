use std::io::{BufRead, Read};

use super::adapter;
use super::client::Client;
use super::command::Command;
use crate::text::decode;

/// A game of 200,000 plies fits.
const LONGEST_LINE: usize = 1 << 20;

/// Delivers each line as it comes, until `quit`, the end of the input, or that of the conversation.
pub fn read_commands(input: impl BufRead, client: &Client) {
    if deliver_lines(input, client) {
        client.inbox.end_input();
    }
}

/// Returns whether more may follow.
pub fn deliver_lines(mut input: impl BufRead, client: &Client) -> bool {
    let (inbox, mut bytes) = (&client.inbox, Vec::new());
    while let Ok(1..) = input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes) {
        let command = if bytes.len() > LONGEST_LINE && bytes.last() != Some(&b'\n') {
            inbox.deliver(refusal_of_long_line(&bytes), 0);
            let _ = input.skip_until(b'\n');
            None
        } else {
            let line = decode(&bytes);
            log::info!("> {}", line.trim_end());
            adapter::parse(&line)
        };
        let is_last = command == Some(Command::Quit);
        if command.is_some_and(|command| inbox.deliver(command, bytes.len())) {
            client.say(&adapter::ready());
        }
        if is_last || inbox.is_abandoned() {
            return false;
        }
        bytes.clear();
    }
    true
}

/// A refused `position` must also forget the position before it.
fn refusal_of_long_line(start: &[u8]) -> Command {
    let cause = format!("the line is longer than the limit of {LONGEST_LINE} bytes");
    match adapter::parse(&decode(&start[..64])) {
        Some(Command::Position(_)) => Command::Position(Err(cause)),
        _ => Command::Invalid(cause),
    }
}
