//! The properties that every game has under every rule set, and the random games that tests draw on.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Game, History, PackedMove, Rules, Square, Variant, perft};
use crate::random::{Random, random_stream};
use crate::{ataxx, chess};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub trait Varied: Game {
    /// The usual start, or as often an unusual one.
    fn random_start(random: &mut Random) -> Self;
}

impl Varied for chess::Position {
    fn random_start(random: &mut Random) -> Self {
        if random.random() {
            return Self::start(Variant::STANDARD);
        }
        Self::from_fen(&chess::chess960_fen(random.random_range(0..960)), Variant::CHESS960).unwrap()
    }
}

impl Varied for ataxx::Position {
    fn random_start(random: &mut Random) -> Self {
        (0..random.random_range(-8..=8)).fold(Self::start(Variant::STANDARD), |position, _| {
            let [file, rank] = [(); 2].map(|()| random.random_range(0..ataxx::SIZE));
            position.with_gaps(Square::at(file, rank).set()).unwrap_or(position)
        })
    }
}

/// Random moves from a varied start, until the game or `plies` runs out.
pub fn random_game<G: Varied>(seed: u64, rules: Rules, plies: usize) -> History<G> {
    let mut random = random_stream(seed, 0);
    let start = G::random_start(&mut random);
    let mut game = History::new(G::from_fen(&start.fen(), Variant { rules, ..start.variant() }).unwrap());
    while game.moves().len() < plies && game.outcome().is_none() {
        game.play(*game.current().legal_moves().choose(&mut random).unwrap());
    }
    game
}

/// Checks `property` on random games under both rule sets.
pub fn for_random_games<G: Varied>(cases: u32, property: impl Fn(&History<G>)) {
    let games = (any::<u64>(), prop::sample::select(&[Rules::Standard, Rules::Classroom]), 0..300usize);
    let check = |(seed, rules, plies)| {
        property(&random_game(seed, rules, plies));
        Ok(())
    };
    TestRunner::new(seeded(cases)).run(&games, check).unwrap();
}

pub fn positions<G: Game>(game: &History<G>) -> impl Iterator<Item = &G> {
    game.earlier().iter().chain([game.current()])
}

/// Makes a test of each generic function, for each game.
macro_rules! for_both_games {
    ($($property:ident),* $(,)?) => {
        mod in_chess {
            $(#[test] fn $property() { super::$property::<$crate::chess::Position>() })*
        }
        mod in_ataxx {
            $(#[test] fn $property() { super::$property::<$crate::ataxx::Position>() })*
        }
    };
}

pub(crate) use for_both_games;

for_both_games!(
    a_fen_gives_back_the_same_position_and_key,
    every_generated_move_is_accepted_and_reads_back,
    no_other_bits_are_accepted_as_a_move,
    undo_returns_to_the_start,
    a_garbled_fen_is_refused_or_playable,
);

fn a_fen_gives_back_the_same_position_and_key<G: Varied>() {
    for_random_games::<G>(100, |game| {
        for position in positions(game) {
            let read = G::from_fen(&position.fen(), position.variant()).unwrap();
            assert_eq!((read, read.key()), (*position, position.key()));
        }
    });
}

fn every_generated_move_is_accepted_and_reads_back<G: Varied>() {
    for_random_games::<G>(40, |game| {
        for position in positions(game) {
            let moves = position.legal_moves();
            assert_eq!(position.count_moves(), moves.len());
            for mv in moves {
                assert!(position.is_legal(mv) && mv.to_bits() != 0);
                assert_eq!(position.parse_move(&position.move_text(mv)), Ok(mv), "{}", position.fen());
            }
        }
    });
}

fn no_other_bits_are_accepted_as_a_move<G: Varied>() {
    for_random_games::<G>(300, |game| {
        let position = game.current();
        let accepted = (0..=u16::MAX).filter(|&bits| position.is_legal(G::Move::from_bits(bits)));
        assert_eq!(accepted.count(), position.count_moves(), "{}", position.fen());
    });
}

fn undo_returns_to_the_start<G: Varied>() {
    for_random_games::<G>(20, |game| {
        let mut undone = game.clone();
        assert!(std::iter::from_fn(|| undone.undo()).eq(game.moves().iter().rev().copied()));
        assert_eq!(undone, History::new(*game.start()));
    });
}

fn a_garbled_fen_is_refused_or_playable<G: Varied>() {
    let symbols: Vec<char> = "kKqQrRpPxoAh-/ 0189w\u{e9}".chars().collect();
    let edits = prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(symbols)), 1..4);
    let check = |(seed, edits): (u64, Vec<(prop::sample::Index, char)>)| {
        let rules = if seed % 2 == 0 { Rules::Standard } else { Rules::Classroom };
        let game = random_game::<G>(seed, rules, seed as usize % 31);
        let mut fen: Vec<char> = game.current().fen().chars().collect();
        edits.into_iter().for_each(|(place, symbol)| *place.get_mut(&mut fen) = symbol);
        if let Ok(position) = G::from_fen(&String::from_iter(fen), game.start().variant()) {
            prop_assert_eq!(G::from_fen(&position.fen(), position.variant()), Ok(position));
            let replies =
                position.legal_moves().iter().map(|&mv| position.after(mv).legal_moves().len() as u64).sum();
            prop_assert_eq!(perft(&position, 2, &|| false), Some(replies));
        }
        Ok(())
    };
    TestRunner::new(seeded(4000)).run(&(any::<u64>(), edits), check).unwrap();
}
