//! Stdout, which carries the protocol and nothing else.

use std::fmt::Display;
use std::io::{self, Write};

use super::adapter;
use crate::console::excerpt;

/// Writes one or more lines at once. If nobody reads them any more, the program ends.
pub fn say(lines: &str) {
    lines.lines().for_each(|line| log::info!("< {line}"));
    if let Err(error) = io::stdout().write_all(format!("{lines}\n").as_bytes()) {
        let is_unheard = error.kind() == io::ErrorKind::BrokenPipe;
        if !is_unheard {
            let _ = writeln!(io::stderr(), "error: cannot write to stdout: {error}");
        }
        std::process::exit(i32::from(!is_unheard));
    }
}

pub fn note(text: impl Display) {
    say(&adapter::info_string(&excerpt(&format!("{text:#}"))));
}

pub fn complain(error: impl Display) {
    note(format_args!("error: {error:#}"));
}
