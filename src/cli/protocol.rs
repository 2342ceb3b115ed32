//! With no command, the program is an engine on stdin and stdout.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;

use crate::protocol::{NAME, serve_with_log};
use crate::system::{forgive_closed_pipe, logging};

const HINT: &str = "is waiting for UCI or UAI commands. Try `go depth 10`, `help` or `quit`.
To play a game yourself, quit and run `ambidex play chess` or `ambidex play ataxx`.";

pub fn run() -> Result<()> {
    if io::stdin().is_terminal() {
        let _ = writeln!(io::stderr(), "{NAME} {HINT}");
    }
    forgive_closed_pipe(
        serve_with_log(Box::new(io::stdin()), Box::new(io::stdout()), logging::copy_to_file)
            .map_err(Into::into),
    )
}
