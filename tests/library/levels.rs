//! The levels, in seeded matches under node limits.

use ambidex::{Engine, Game, GameKind, Limit, Move, Occupant, Rules, Side, Square};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

/// Far less than full strength searches in a second. The lower levels stop sooner by themselves.
const LIMIT: Limit = Limit::Nodes(60_000);
/// A game that is still going after this counts as a draw.
const MOST_PLIES: usize = 400;
const GAMES: [(GameKind, Rules); 3] = [
    (GameKind::Chess, Rules::Standard),
    (GameKind::Chess, Rules::Classroom),
    (GameKind::Ataxx, Rules::Standard),
];

type Player = Box<dyn FnMut(&Game) -> Move>;

fn level(level: u8) -> impl Fn(u64) -> Player {
    move |seed| {
        let mut engine = Engine::with_level(level, seed);
        Box::new(move |game| engine.search(game, LIMIT).unwrap().best_move)
    }
}

/// Wins if it can at once, and otherwise takes the most that it can.
fn grabber(seed: u64) -> Player {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    Box::new(move |game| {
        let (mover, mut moves, mut game) = (game.side_to_move(), game.legal_moves(), game.clone());
        moves.shuffle(&mut random);
        let booty = |&mv: &Move| {
            game.play(mv).unwrap();
            let booty =
                (game.outcome().is_some_and(|outcome| outcome.winner == Some(mover)), lead(&game, mover));
            game.undo();
            booty
        };
        moves.into_iter().max_by_key(booty).unwrap()
    })
}

fn lead(game: &Game, side: Side) -> i32 {
    let sign = |owner| if owner == side { 1 } else { -1 };
    let worth = |occupant| match occupant {
        Occupant::Piece(piece) => [1, 3, 3, 5, 9, 0][piece.role() as usize] * sign(piece.side()),
        Occupant::Stone(owner) => sign(owner),
        _ => 0,
    };
    (0..64).filter_map(|index| game.at(Square::new(index % 8, index / 8)?)).map(worth).sum()
}

/// The wins, draws and losses of `hero`, who moves first in every other game.
fn contest(
    (kind, rules): (GameKind, Rules),
    games: u64,
    hero: impl Fn(u64) -> Player,
    rival: impl Fn(u64) -> Player,
) -> [u32; 3] {
    let mut tally = [0; 3];
    for seed in 0..games {
        let side = if seed % 2 == 0 { Side::First } else { Side::Second };
        let (mut game, mut hero, mut rival) = (Game::new(kind, rules), hero(seed), rival(games + seed));
        while game.outcome().is_none() && game.moves().len() < MOST_PLIES {
            game.play(if game.side_to_move() == side { hero(&game) } else { rival(&game) }).unwrap();
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        tally[winner.map_or(1, |winner| if winner == side { 0 } else { 2 })] += 1;
    }
    tally
}

#[test]
fn a_middling_level_beats_the_lowest() {
    for game in GAMES {
        let [wins, _, losses] = contest(game, 6, level(10), level(0));
        assert!(wins >= 4, "{game:?}: {wins} wins, {losses} losses");
    }
}

#[test]
#[ignore = "it takes minutes, so scripts/levels runs it"]
fn each_level_beats_the_one_below_and_the_lowest_can_lose_to_a_grabber() {
    let mut holds = true;
    for game in GAMES {
        let tally @ [_, _, losses] = contest(game, 40, level(0), grabber);
        println!("{game:?}: level 0 against the grabber {tally:?}");
        holds &= losses > 0;
        for (upper, games) in [(5, 40), (10, 20), (15, 10), (20, 10)] {
            let tally @ [wins, _, losses] = contest(game, games, level(upper), level(upper - 5));
            println!("{game:?}: level {upper} against level {} {tally:?}", upper - 5);
            holds &= wins > losses;
        }
    }
    assert!(holds);
}
