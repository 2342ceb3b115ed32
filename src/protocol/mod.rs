//! UCI and UAI. One thread reads commands and acts on the urgent ones; another carries out the rest in turn.

pub mod adapter;
pub mod command;
mod engine;
mod inbox;
mod input;
pub mod options;
mod output;
mod session;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, anyhow};

use crate::system::resources::STACK_BYTES;
use inbox::Inbox;
use session::Session;

const NO_THREAD: &str = "cannot start a thread";
const HINT: &str = "is waiting for UCI or UAI commands. Try `go depth 10`, `help` or `quit`.
To play a game yourself, quit and run `ambidex play chess` or `ambidex play ataxx`.";

/// Answers the commands on stdin until `quit` or the end of the input.
pub fn serve() -> Result<()> {
    if io::stdin().is_terminal() {
        let _ = writeln!(io::stderr(), "{} {HINT}", session::NAME);
    }
    let inbox = Arc::new(Inbox::default());
    let receiving = inbox.clone();
    thread::Builder::new()
        .spawn(move || input::read_commands(io::stdin().lock(), &receiving))
        .context(NO_THREAD)?;
    let session = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || Session::default().run(&inbox))
        .context(NO_THREAD)?;
    session.join().map_err(|_| anyhow!("the engine failed"))
}
