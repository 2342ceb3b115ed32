//! UCI and UAI, on top of the library. One thread reads commands and acts on the urgent ones; another carries out the rest
//! in turn.

pub mod adapter;
pub mod client;
pub mod command;
mod configure;
mod go;
mod inbox;
pub mod input;
mod inspect;
pub mod options;
pub mod session;

use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::thread;

use self::client::{Client, OpenLog};
pub use self::session::NAME;
use crate::resources::STACK_BYTES;

/// Speaks UCI and UAI as the `ambidex` program does, until `quit` or the end of `input`.
///
/// If `output` fails, all searches stop and that error is returned. The thread that reads `input` then ends with its next line.
///
/// ```
/// use std::io::{self, Read};
///
/// let (mut answers, output) = io::pipe()?;
/// ambidex::serve(&b"position fen 7k/R7/8/8/8/8/8/1R2K3 w\ngo depth 3\n"[..], output)?;
///
/// let mut text = String::new();
/// answers.read_to_string(&mut text)?;
/// assert!(text.ends_with("bestmove b1b8\n"));
/// # Ok::<(), io::Error>(())
/// ```
pub fn serve(input: impl Read + Send + 'static, output: impl Write + Send + 'static) -> io::Result<()> {
    serve_with_log(Box::new(input), Box::new(output), no_log).map(drop)
}

pub fn no_log(_: Option<&Path>) -> io::Result<()> {
    Err(io::Error::other("the log belongs to the program that runs this engine"))
}

/// Returns whether all commands were carried out without an error.
pub fn serve_with_log(
    input: Box<dyn Read + Send>,
    output: Box<dyn Write + Send>,
    open_log: OpenLog,
) -> io::Result<bool> {
    let client = Arc::new(Client::new(output, open_log));
    let no_thread = |error| io::Error::other(format!("cannot start a thread: {error}"));
    let (sending, answered) = (client.clone(), client.clone());
    thread::Builder::new()
        .spawn(move || input::read_commands(BufReader::new(input), &sending))
        .map_err(no_thread)?;
    let session = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || session::run(&answered))
        .map_err(no_thread)?;
    session.join().map_err(|_| io::Error::other("the engine failed"))?;
    client.close().map(|()| !client.has_complained())
}
