//! Takes in the games of all boards, and keeps the standings, the display and the files up to date.

use std::path::Path;

use anyhow::{Context, Result};

use super::display::Display;
use super::journal::Journal;
use super::standings::{Finished, Standings};
use super::stats::Decision;
use super::{Config, summary};
use crate::system::{forgive_closed_pipe, is_standard_stream, write_output};
use crate::text::excerpt;

/// What a board hands in after a game.
pub struct Played {
    pub finished: Finished,
    pub pgn: String,
    pub reason: String,
}

pub struct Scorekeeper<'a> {
    config: &'a Config,
    pub standings: Standings<'a>,
    journal: Option<Journal>,
    display: Display<'a>,
    pub decision: Option<Decision>,
}

impl<'a> Scorekeeper<'a> {
    /// `standings` hold the games of earlier runs.
    pub fn start(config: &'a Config, standings: Standings<'a>, journal: Option<Journal>) -> Result<Self> {
        let display = Display::new(config, &standings);
        let mut keeper = Scorekeeper { config, standings, journal, display, decision: None };
        keeper.decide();
        // A file that cannot be written is better found now. A stream gets one result alone.
        if !config.json.as_deref().is_some_and(is_standard_stream) {
            keeper.write_summary()?;
        }
        Ok(keeper)
    }

    pub fn finish(&mut self) -> Result<()> {
        let shown = self.display.finish(&self.standings, self.decision).context("cannot write to stdout");
        self.write_summary().and(forgive_closed_pipe(shown))
    }

    pub fn record(&mut self, Played { finished, pgn, reason }: Played) -> Result<()> {
        self.journal.as_mut().map_or(Ok(()), |journal| journal.append(&pgn))?;
        if self.config.pgn.as_deref().is_some_and(is_standard_stream) {
            write_output(Path::new("-"), &pgn)?;
        }
        self.standings.add(finished);
        if finished.fault.is_some() {
            self.display.say(&format!("Game {}: {}", finished.number + 1, excerpt(&reason)));
        }
        self.display.update(&self.standings);
        self.decide();
        Ok(())
    }

    fn decide(&mut self) {
        self.decision = self.config.sprt.and_then(|sprt| sprt.decision(self.standings.total(0).pairs));
    }

    fn write_summary(&self) -> Result<()> {
        self.config
            .json
            .as_ref()
            .map_or(Ok(()), |path| summary::write(path, self.config, &self.standings, self.decision))
    }
}
