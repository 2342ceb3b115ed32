//! The opening of each round.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::book::{Line, Lines};
use super::{Balance, Config, Refereed, Starts, random_opening, random_plies};
use crate::chess::chess960_fen;
use crate::game::{GameKind, History, Rules, Square, Variant};
use crate::library;
use crate::nnue::Network;
use crate::random::{Random, random_stream};
use crate::search::Searcher;

const BALANCED: Balance = Balance { margin: 150, nodes: 1000 };

pub enum Openings<G: Refereed> {
    Book(Mutex<Lines<G>>),
    Fen(G),
    Random { judge: Mutex<Searcher<G>>, variant: Variant, seed: u64 },
    Blocks { count: usize, variant: Variant, seed: u64 },
}

/// What tells the openings of two matches apart, whatever their books are called.
#[derive(Clone, Copy, Default)]
pub struct Checksums {
    /// For a book, that of its size and of the first opening that is played.
    pub of_start: Option<u32>,
    pub of_book: Option<u32>,
}

impl<G: Refereed> Openings<G> {
    pub fn new(config: &Config, rounds: u64) -> Result<(Self, Checksums)> {
        let Config { variant, seed, .. } = *config;
        let of_start = |checksum| Checksums { of_start: Some(checksum), of_book: None };
        Ok(match config.starts {
            Starts::Book { ref path, is_in_order, most_plies } => {
                let (lines, checksums) = Lines::open(path, config, is_in_order, most_plies, rounds)?;
                (Openings::Book(Mutex::new(lines)), checksums)
            }
            Starts::Balanced => {
                let judge = Mutex::new(Searcher::new(Arc::new(Network::built_in()), 1)?);
                (Openings::Random { judge, variant, seed }, Checksums::default())
            }
            Starts::Fen(ref fen) => {
                let start = G::from_fen(fen, variant)?;
                ensure!(start.outcome(&[]).is_none(), "--fen is a finished game");
                (Openings::Fen(start), of_start(crc32fast::hash(start.fen().as_bytes())))
            }
            Starts::Blocks(count) => (Openings::Blocks { count, variant, seed }, of_start(count as u32)),
        })
    }

    /// With the number of all openings, if they have run out and this one has been played before.
    pub fn of_round(&self, round: u64) -> Result<(History<G>, Option<u64>)> {
        Ok(match self {
            Openings::Book(lines) => {
                let mut lines = lines.lock().unwrap_or_else(PoisonError::into_inner);
                let (line, count) = lines.of_round(round).context("cannot read the book")?;
                (Line::game(line), count)
            }
            &Openings::Fen(start) => (History::new(start), (round > 0).then_some(1)),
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
                (random_opening(start, random_plies(G::KIND), BALANCED, &mut judge, &mut random), None)
            }
            &Openings::Blocks { count, variant, seed } => {
                let fen = with_random_blocks(count, &mut random_stream(seed, round)).fen();
                (History::new(G::from_fen(&fen, variant).expect("only Ataxx is played with blocks")), None)
            }
        })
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
