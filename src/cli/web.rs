use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::values;
use crate::game::Rules;
use crate::system::progress::say;
use crate::web::{LARGEST_TEXT, Server, read_games};

/// Play, analyse and review on a board in the browser
#[derive(clap::Args)]
pub struct Arguments {
    /// PGN or EPD to open; it is never written to
    #[arg(value_parser = values::input())]
    file: Option<PathBuf>,
    /// The rules of those of its games that have no Rules tag
    #[arg(long, default_value = "standard", ignore_case = true)]
    rules: Rules,
    /// The port on this machine; 0 is any that is free [default: 26239]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let read =
            |path: &Path| self.games_in(path).with_context(|| format!("cannot read {}", path.display()));
        let server =
            Server::bind(self.port, self.file.as_deref().map(read).transpose()?.unwrap_or_default())?;
        writeln!(io::stdout(), "{}", server.address()).context("cannot write to stdout")?;
        if self.port.is_none() && !server.has_usual_port() {
            say("warning: the usual port is taken, and the browser keeps the games of each port apart");
        }
        if !self.no_open {
            say(match open::that_detached(server.address()) {
                Ok(()) => "The board is opening in your browser. Ctrl-C ends it.",
                Err(_) => "No browser could be started: open that address in one. Ctrl-C ends the board.",
            });
        }
        server.run().context("the server has failed")
    }

    fn games_in(&self, path: &Path) -> Result<Value> {
        let mut bytes = Vec::new();
        File::open(path)?.take(LARGEST_TEXT as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= LARGEST_TEXT, "it is larger than the limit of {} MB", LARGEST_TEXT >> 20);
        read_games(&bytes, self.rules)
    }
}
