use std::collections::HashSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::*;
use crate::game::conformance::random_game;
use crate::game::fen::write_placement;
use crate::game::{Ending, Side};
use crate::random::{Random, random_stream};

/// The definition of a forced win, with no bound, table or ordering.
fn brute_force(position: &Position, winner: Side, plies: u32) -> bool {
    if let Some(outcome) = position.outcome(&[]) {
        return outcome.winner == Some(winner);
    }
    let wins_after = |mv| brute_force(&position.after(mv), winner, plies - 1);
    match position.side_to_move() {
        _ if plies == 0 => false,
        mover if mover == winner => position.legal_moves().into_iter().any(wins_after),
        _ => position.legal_moves().into_iter().all(wins_after),
    }
}

/// Red is to move on a board with this many empty squares, blue stones and gaps. The rest is red.
fn scatter(random: &mut Random, [empty, blue, gaps]: [usize; 3]) -> Position {
    let mut symbols = [vec![None; empty], vec![Some('o'); blue], vec![Some('-'); gaps]].concat();
    symbols.resize(49, Some('x'));
    symbols.shuffle(random);
    let placement = write_placement(7, |square| symbols[usize::from(square.rank() * 7 + square.file())]);
    let starts = [(Rules::Classroom, 0), (Rules::Classroom, 18), (Rules::Standard, 0), (Rules::Standard, 93)];
    let &(rules, counter) = starts.choose(random).unwrap();
    let fen = format!("{placement} x {} 1", counter + random.random_range(0..7));
    Position::from_fen(&fen, rules.into()).unwrap()
}

/// Checks the proof against brute force, and returns how the win ends and its plies.
fn check(position: &Position, moves: u32) -> Option<(Ending, u32)> {
    let (winner, fen) = (position.side_to_move(), position.fen());
    let expected = (1..=2 * moves).find(|&plies| brute_force(position, winner, plies));
    match prove(position, &position.legal_moves(), Some(moves), &mut |_| true) {
        Proof::Win { moves: line, plies } if plies <= 2 * moves => {
            assert_eq!((Some(plies), line.len()), (expected, plies as usize), "{fen}");
            assert!(brute_force(&position.after(line[0]), winner, plies - 1), "{fen}");
            let end = line.iter().fold(*position, |position, &mv| {
                assert!(position.is_legal(mv), "{fen}");
                position.after(mv)
            });
            let outcome = end.outcome(&[]).unwrap();
            assert_eq!(outcome.winner, Some(winner), "{fen}");
            return Some((outcome.ending, plies));
        }
        Proof::Unknown => panic!("no answer for {fen}"),
        _ => assert_eq!(expected, None, "{fen}"),
    }
    None
}

#[test]
fn the_prover_agrees_with_brute_force_on_every_kind_of_ending() {
    let mut random = random_stream(1, 0);
    // The ranges of empty squares, blue stones and gaps, and the moves to look ahead.
    let families = [
        ([1..4, 10..30, 0..12], 4),
        ([2..7, 1..8, 28..35], 4),
        ([4..9, 1..10, 0..25], 3),
        ([20..40, 1..4, 0..6], 2),
    ];
    let mut seen = Vec::new();
    for (ranges, moves) in families {
        for _ in 0..150 {
            let counts = ranges.clone().map(|range| random.random_range(range));
            let position = scatter(&mut random, counts);
            if !position.is_over() {
                seen.extend(check(&position, moves));
            }
        }
    }
    for ending in [Ending::WipeOut, Ending::NoMoves, Ending::JumpLimit] {
        assert!(seen.iter().any(|&(found, plies)| found == ending && plies > 2), "no long win by {ending}");
    }
    assert_eq!(seen.iter().map(|&(_, plies)| plies).collect::<HashSet<_>>(), (1..=8).collect());
}

fn nodes_to_prove(position: &Position) -> u64 {
    let mut nodes = 0;
    prove(position, &position.legal_moves(), None, &mut |more| {
        nodes += more;
        true
    });
    nodes
}

#[test]
fn the_promise_is_cheap_all_through_a_game() {
    for seed in 0..3 {
        for position in random_game::<Position>(seed, Rules::Classroom, 200).earlier() {
            assert!(nodes_to_prove(position) < 2_000_000, "{}", position.fen());
        }
    }
}

#[test]
fn under_standard_rules_nothing_is_tried_unless_a_win_is_asked_for() {
    let position = Position::from_fen("x1o4/7/7/7/7/7/7 x", Rules::Standard.into()).unwrap();
    let prove = |wanted| prove(&position, &position.legal_moves(), wanted, &mut |_| true);
    assert!(matches!(prove(None), Proof::Unknown));
    assert!(matches!(prove(Some(1)), Proof::Win { plies: 1, .. }));
}
