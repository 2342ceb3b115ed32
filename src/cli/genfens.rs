//! OpenBench's way to ask for openings: `ambidex "genfens N seed S book FILE|None" "quit"`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use rand::RngExt;

use crate::arena::{Balance, random_opening, random_plies};
use crate::chess::Position;
use crate::game::{Game, Variant};
use crate::nnue::Network;
use crate::random::random_stream;
use crate::record::Book;
use crate::search::Searcher;

const PLAYABLE: Balance = Balance { margin: 400, nodes: 1000 };
/// A book's openings are varied already.
const PLIES_AFTER_BOOK: usize = 3;

pub fn run(request: &str) -> Result<()> {
    let words: Vec<&str> = request.split_whitespace().collect();
    let ["genfens", count, "seed", seed, "book", book, ..] = words[..] else {
        bail!("expected genfens N seed S book FILE|None");
    };
    let count: u64 = count.parse().with_context(|| format!("{count:?} is not a count"))?;
    let seed: u64 = seed.parse().with_context(|| format!("{seed:?} is not a seed"))?;
    let book = (book != "None").then(|| Book::open(Path::new(book))).transpose()?;

    let mut searcher = Searcher::<Position>::new(Arc::new(Network::built_in()), 1)?;
    for number in 0..count {
        let mut random = random_stream(seed, number);
        let (start, plies) = match &book {
            Some(book) => (
                *book.opening(random.random_range(0..book.len()), Variant::CHESS960)?.0.current(),
                PLIES_AFTER_BOOK,
            ),
            None => (Position::start(Variant::STANDARD), random_plies(Position::KIND)),
        };
        writeln!(
            io::stdout(),
            "info string genfens {}",
            random_opening(start, plies, PLAYABLE, &mut searcher, &mut random).current().fen()
        )?;
    }
    Ok(())
}
