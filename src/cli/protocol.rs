//! With no command, the program is an engine on stdin and stdout.

use std::io::{self, IsTerminal, Read, Write};

use anyhow::{Result, anyhow};

use crate::protocol::{NAME, serve_with_log};
use crate::system::{forgive_closed_pipe, logging};

const HINT: &str = "is waiting for UCI or UAI commands. Try `go depth 10`, `help` or `quit`.
To play a game yourself, quit and run `ambidex play chess` or `ambidex play ataxx`.";

pub fn run() -> Result<()> {
    if io::stdin().is_terminal() {
        let _ = writeln!(io::stderr(), "{NAME} {HINT}");
    }
    forgive_closed_pipe(serve(io::stdin()).map(drop))
}

/// The commands among the program's arguments, if it has been given any: all words make one, unless some are quoted.
pub fn script_in(arguments: &[String]) -> Option<String> {
    const VERBS: [&str; 9] = ["uci", "uai", "isready", "setoption", "position", "go", "perft", "d", "eval"];
    let is_quoted = arguments.iter().any(|argument| argument.contains(' '));
    // It would stop the search before it.
    let arguments = arguments.strip_suffix(&["quit".to_owned()]).unwrap_or(arguments);
    let verb = arguments.first()?.split(' ').next()?;
    (VERBS.contains(&verb) || is_quoted && arguments[0].starts_with("bench "))
        .then(|| arguments.join(if is_quoted { "\n" } else { " " }))
}

pub fn run_script(script: String) -> Result<()> {
    let check = |is_clean| if is_clean { Ok(()) } else { Err(anyhow!("a command was refused")) };
    forgive_closed_pipe(serve(io::Cursor::new(script)).and_then(check))
}

fn serve(input: impl Read + Send + 'static) -> Result<bool> {
    Ok(serve_with_log(Box::new(input), Box::new(io::stdout()), logging::copy_to_file)?)
}
