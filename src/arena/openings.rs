//! The opening of each round.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Balance, Config, Starts, random_opening, random_plies};
use crate::chess::chess960_fen;
use crate::game::{GameKind, History, Rules, Square, Variant};
use crate::library;
use crate::nnue::Network;
use crate::random::{Random, random_stream};
use crate::record::{Book, Notation};
use crate::search::{Searchable, Searcher};

const BALANCED: Balance = Balance { margin: 150, nodes: 1000 };

pub enum Openings<G: Searchable> {
    /// Shuffled, and used again from the start if the match is longer.
    Book {
        starts: Vec<(G, Vec<G::Move>)>,
        checksum: u32,
    },
    Random {
        judge: Mutex<Searcher<G>>,
        variant: Variant,
        seed: u64,
    },
    Blocks {
        count: usize,
        variant: Variant,
        seed: u64,
    },
}

impl<G: Searchable + Notation> Openings<G> {
    /// Checks every opening that the match will use.
    pub fn new(config: &Config, rounds: u64) -> Result<Self> {
        let Config { variant, seed, .. } = *config;
        let path = match &config.starts {
            Starts::Book(path) => path,
            Starts::Balanced => {
                let judge = Mutex::new(Searcher::new(Arc::new(Network::built_in()), 1)?);
                return Ok(Openings::Random { judge, variant, seed });
            }
            Starts::Fen(fen) => {
                let start = G::from_fen(fen, variant)?;
                ensure!(start.outcome(&[]).is_none(), "--fen is a finished game");
                return Ok(Openings::Book {
                    checksum: crc32fast::hash(start.fen().as_bytes()),
                    starts: vec![(start, Vec::new())],
                });
            }
            &Starts::Blocks(count) => return Ok(Openings::Blocks { count, variant, seed }),
        };
        let book = Book::open(path)?;
        let mut order: Vec<usize> = (0..book.len()).collect();
        order.shuffle(&mut random_stream(seed, 0));
        let read = |&index: &usize| {
            let game = book.opening::<G>(index, variant)?;
            ensure!(game.outcome().is_none(), "opening {} is a finished game", index + 1);
            Ok((*game.start(), game.moves().to_vec()))
        };
        let starts = order
            .iter()
            .take(usize::try_from(rounds).unwrap_or(usize::MAX))
            .map(read)
            .collect::<Result<Vec<_>>>();
        let starts = starts.with_context(|| format!("cannot use the book {}", path.display()))?;
        let first = starts[0].1.iter().fold(starts[0].0, |position, &mv| position.after(mv));
        Ok(Openings::Book {
            checksum: crc32fast::hash(format!("{} {}", book.len(), first.fen()).as_bytes()),
            starts,
        })
    }

    /// Tells books apart by their size and the first opening that is played, whatever they are called.
    pub fn checksum(&self) -> Option<u32> {
        match *self {
            Openings::Book { checksum, .. } => Some(checksum),
            Openings::Random { .. } => None,
            Openings::Blocks { count, .. } => Some(count as u32),
        }
    }

    pub fn of_round(&self, round: u64) -> History<G> {
        match self {
            Openings::Book { starts, .. } => {
                let (start, moves) = &starts[(round % starts.len() as u64) as usize];
                let mut game = History::new(*start);
                moves.iter().for_each(|&mv| game.play(mv));
                game
            }
            Openings::Random { judge, variant, seed } => {
                let mut random = random_stream(*seed, round);
                let is_shuffled = variant.chess960 && G::KIND == GameKind::Chess;
                let fen = if is_shuffled {
                    chess960_fen(random.random_range(0..960))
                } else {
                    G::START_FEN.to_owned()
                };
                let start = G::from_fen(&fen, *variant).expect("every starting position is valid");
                let mut judge = judge.lock().unwrap_or_else(PoisonError::into_inner);
                History::new(random_opening(start, random_plies(G::KIND), BALANCED, &mut judge, &mut random))
            }
            &Openings::Blocks { count, variant, seed } => {
                let fen = with_random_blocks(count, &mut random_stream(seed, round)).fen();
                History::new(G::from_fen(&fen, variant).expect("only Ataxx is played with blocks"))
            }
        }
    }
}

/// Both sides can move, since a corner piece reaches more squares of its quarter than are ever blocked.
fn with_random_blocks(count: usize, random: &mut Random) -> library::Game {
    let mut game = library::Game::new(GameKind::Ataxx, Rules::Standard);
    let mut quarter = Vec::from_iter((1..16).map(|index| Square::at(index % 4, index / 4)));
    quarter.shuffle(random);
    quarter[..count].iter().for_each(|&square| game.block(square).expect("only the corners are taken"));
    game
}
