//! UCI and UAI. One thread reads commands and acts on the urgent ones; another carries out the rest in turn.

mod adapter;
mod command;
mod engine;
mod inbox;
mod input;
mod options;
mod output;
mod session;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::thread;

use anyhow::{Result, anyhow};

use crate::search::STACK_BYTES;
use inbox::Inbox;
use session::Session;

/// Answers the commands on stdin until `quit` or the end of the input.
pub fn serve() -> Result<()> {
    if io::stdin().is_terminal() {
        let _ = writeln!(io::stderr(), "{}. Type `help` for the commands, or `quit`.", session::NAME);
    }
    let inbox = Arc::new(Inbox::default());
    let receiving = inbox.clone();
    thread::Builder::new().spawn(move || input::read_commands(io::stdin().lock(), &receiving))?;
    let session =
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || Session::default().run(&inbox))?;
    session.join().map_err(|_| anyhow!("the engine failed"))
}
