//! The lines of a book, in the order in which a match plays them.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rand::seq::SliceRandom;

use super::openings::Checksums;
use super::terms::checksum_of_file;
use super::{Config, Refereed};
use crate::game::History;
use crate::random::{Random, random_stream};
use crate::record::Book;
use crate::record::polyglot::PolyglotBook;
use crate::system::progress::say;

const MOST_WARNINGS: usize = 5;
/// A Polyglot book has run out when so many walks through it in a row have led to no new position.
const MOST_FRUITLESS_WALKS: usize = 1000;

/// Far smaller than a [`History`].
pub struct Line<G: Refereed> {
    start: G,
    moves: Vec<G::Move>,
}

impl<G: Refereed> Line<G> {
    pub fn game(&self) -> History<G> {
        let mut game = History::new(self.start);
        self.moves.iter().for_each(|&mv| game.play(mv));
        game
    }
}

pub struct Lines<G: Refereed> {
    lines: Vec<Line<G>>,
    /// The keys of the positions that they end in.
    ends: HashSet<u64>,
    most_plies: usize,
    /// What gives more of them: a Polyglot book, and where its lines start.
    source: Option<(PolyglotBook, G, Random)>,
}

impl<G: Refereed> Lines<G> {
    /// Of a book in text, it checks all the openings that so many `rounds` will use.
    pub fn open(
        path: &Path,
        config: &Config,
        is_in_order: bool,
        most_plies: Option<usize>,
        rounds: u64,
    ) -> Result<(Self, Checksums)> {
        let mut lines = Self {
            lines: Vec::new(),
            ends: HashSet::new(),
            most_plies: most_plies.unwrap_or(usize::MAX),
            source: None,
        };
        let cannot_use = || format!("cannot use the book {}", path.display());
        let (size, of_book) =
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bin")) {
                ensure!(!is_in_order, "a Polyglot book has no order");
                (0, lines.take_polyglot(path, config).with_context(cannot_use)?)
            } else {
                let book = Book::open(path)?;
                let mut order = Vec::from_iter(0..book.len());
                if !is_in_order {
                    order.shuffle(&mut random_stream(config.seed, 0));
                }
                lines.take_text(&book, order, path, config, rounds).with_context(cannot_use)?;
                (book.len(), book.checksum())
            };
        let of_start =
            crc32fast::hash(format!("{size} {}", lines.lines[0].game().current().fen()).as_bytes());
        Ok((lines, Checksums { of_start: Some(of_start), of_book: Some(of_book) }))
    }

    fn take_text(
        &mut self,
        book: &Book,
        order: Vec<usize>,
        path: &Path,
        config: &Config,
        rounds: u64,
    ) -> Result<()> {
        let mut warnings = Vec::new();
        for index in order {
            if self.lines.len() as u64 == rounds {
                break;
            }
            let (game, mut more) = book.opening::<G>(index, config.variant)?;
            if game.moves().len() < self.most_plies {
                warnings.append(&mut more);
            }
            let game = game.part(0..game.moves().len().min(self.most_plies));
            ensure!(game.outcome().is_none(), "opening {} is a finished game", index + 1);
            // Games that are cut short often coincide. In any other book, an opening that stands twice is meant to.
            if self.most_plies == usize::MAX || self.ends.insert(game.current().key()) {
                self.push(&game);
            }
        }
        warnings.sort_by_key(|warning| warning.line);
        let shown =
            warnings.iter().take(MOST_WARNINGS).map(|warning| format!("{}, {warning}", path.display()));
        let others = (warnings.len() > MOST_WARNINGS)
            .then(|| format!("{} has {} more such places", path.display(), warnings.len() - MOST_WARNINGS));
        shown.chain(others).for_each(|warning| say(&format!("warning: {warning}")));
        Ok(())
    }

    /// Returns its checksum.
    fn take_polyglot(&mut self, path: &Path, config: &Config) -> Result<u32> {
        self.source =
            Some((PolyglotBook::open(path)?, G::start(config.variant), random_stream(config.seed, 0)));
        self.walk_to(0)?;
        ensure!(!self.lines.is_empty(), "it has no move for the start of this game");
        Ok(checksum_of_file(path)?)
    }

    /// With the number of all lines, if they have run out and this one has been played before.
    pub fn of_round(&mut self, round: u64) -> io::Result<(&Line<G>, Option<u64>)> {
        self.walk_to(round)?;
        let count = self.lines.len() as u64;
        Ok((&self.lines[(round % count) as usize], (round >= count).then_some(count)))
    }

    /// Draws lines from a Polyglot book until there is one for this round, or the book has run out.
    fn walk_to(&mut self, round: u64) -> io::Result<()> {
        let mut fruitless = 0;
        while let Some((book, start, random)) =
            self.source.as_mut().filter(|_| self.lines.len() as u64 <= round)
        {
            let mut game = History::new(*start);
            while game.moves().len() < self.most_plies
                && let Some(mv) = G::move_from(book, &game, random)?
                && game.current().after(mv).outcome(&[]).is_none()
            {
                game.play(mv);
            }
            if !game.moves().is_empty() && self.ends.insert(game.current().key()) {
                self.push(&game);
                fruitless = 0;
            } else {
                fruitless += 1;
                self.source.take_if(|_| fruitless == MOST_FRUITLESS_WALKS);
            }
        }
        Ok(())
    }

    fn push(&mut self, game: &History<G>) {
        self.lines.push(Line { start: *game.start(), moves: game.moves().to_vec() });
    }
}
