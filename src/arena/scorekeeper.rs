//! Takes in the games of all boards, and keeps the standings, the display and the files up to date.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};

use super::display::Display;
use super::journal::Journal;
use super::page::Page;
use super::schedule::Schedule;
use super::scoresheet::Scoresheet;
use super::standings::Standings;
use super::terms::Terms;
use super::verdict::Verdict;
use super::{Config, Starts, summary};
use crate::system::{forgive_closed_pipe, is_standard_stream, write_output};

/// What a board hands in after a game.
pub struct Played {
    pub sheet: Scoresheet,
    pub pgn: String,
    /// The number of all openings, if they had run out.
    pub openings: Option<u64>,
}

/// What is known of the games so far.
pub struct Books<'a> {
    pub standings: Standings<'a>,
    page: Option<Page>,
    journal: Option<Journal>,
    /// The numbers of the games of earlier runs.
    pub earlier: HashSet<u64>,
}

impl<'a> Books<'a> {
    /// Reads what earlier runs have left, and changes no file.
    pub fn open(config: &'a Config, schedule: &'a Schedule, terms: &Terms) -> Result<Self> {
        let mut books = Books {
            standings: Standings::new(schedule, config.entrants.len()),
            page: config.files.html.as_ref().map(|_| Page::default()),
            journal: None,
            earlier: HashSet::new(),
        };
        let recall = |sheet: Scoresheet| {
            if books.earlier.insert(sheet.number) {
                books.add(config, &sheet);
            }
        };
        let path = config.files.pgn.as_deref().filter(|path| !is_standard_stream(path));
        let journal = path.map(|path| Journal::open(path, config.files.existing, config.game, terms, recall));
        Ok(Books { journal: journal.transpose()?, ..books })
    }

    fn add(&mut self, config: &Config, sheet: &Scoresheet) {
        self.standings.add(sheet);
        self.page.iter_mut().for_each(|page| page.add(config, sheet, &self.standings));
    }
}

pub struct Scorekeeper<'a> {
    config: &'a Config,
    fingerprint: &'a str,
    pub books: Books<'a>,
    display: Display<'a>,
    /// The number of all openings, once they have run out.
    openings: Option<u64>,
    pub verdict: Option<Verdict>,
}

impl<'a> Scorekeeper<'a> {
    pub fn start(config: &'a Config, fingerprint: &'a str, mut books: Books<'a>) -> Result<Self> {
        books.journal.iter_mut().try_for_each(Journal::start)?;
        let (display, verdict) =
            (Display::new(config, &books.standings), Verdict::of(config, &books.standings, None));
        let keeper = Scorekeeper { config, fingerprint, books, display, openings: None, verdict };
        // No result of an earlier match may stay beside these games. A stream gets one result alone.
        keeper.write_results(|path| !is_standard_stream(path) && (path.is_file() || !path.exists()))?;
        Ok(keeper)
    }

    pub fn finish(&mut self) -> Result<()> {
        let written = self.write_results(|_| true);
        let shown =
            self.display.finish(&self.books.standings, self.verdict).context("cannot write to stdout");
        written.and(forgive_closed_pipe(shown))
    }

    pub fn record(&mut self, Played { sheet, pgn, openings }: Played) -> Result<()> {
        self.books.journal.as_mut().map_or(Ok(()), |journal| journal.append(&pgn))?;
        if self.config.files.pgn.as_deref().is_some_and(is_standard_stream) {
            write_output(Path::new("-"), &pgn)?;
        }
        self.books.add(self.config, &sheet);
        if let (Some(count), None, Starts::Book { .. }) = (openings, self.openings, &self.config.starts) {
            self.display.say(&format!(
                "The book has run out after {count} openings, and is used again from its start"
            ));
        }
        if sheet.fault.is_some() {
            self.display.say(&format!("Game {}: {}", sheet.number + 1, sheet.reason));
        }
        let tables = self.config.adjudication.tablebases.iter();
        tables
            .flat_map(|(tables, _)| tables.take_faults())
            .for_each(|fault| self.display.say(&format!("Tablebase: {fault}")));
        self.display.update(&self.books.standings);
        self.openings = self.openings.or(openings);
        self.verdict = Verdict::of(self.config, &self.books.standings, self.openings);
        Ok(())
    }

    /// The JSON and the page, each if it `is_due`.
    fn write_results(&self, is_due: fn(&Path) -> bool) -> Result<()> {
        let Scorekeeper { config, fingerprint, verdict, .. } = *self;
        let Books { standings, page, journal, .. } = &self.books;
        journal.iter().try_for_each(Journal::sync)?;
        let json = config.files.json.as_deref().filter(|path| is_due(path));
        let json = json.map_or(Ok(()), |path| {
            write_output(path, &summary::text(config, fingerprint, standings, verdict))
        });
        let html = config.files.html.as_deref().filter(|path| is_due(path)).zip(page.as_ref());
        json.and(html.map_or(Ok(()), |(path, page)| {
            write_output(path, &page.text(config, fingerprint, standings, verdict))
        }))
    }
}
