//! Ending a game before the rules do.

use super::Refereed;
use crate::engine::chess::syzygy;
use crate::game::Side;

#[derive(Default)]
pub struct Adjudication {
    pub resign: Option<ResignRule>,
    pub draw: Option<DrawRule>,
    /// A game is drawn once both engines have made this many moves.
    pub max_moves: Option<u32>,
    /// With the most pieces that they are asked about.
    pub tablebases: Option<(syzygy::Files, usize)>,
}

/// What an engine's move says for adjudication.
#[derive(Clone, Copy)]
pub struct Testimony {
    /// From the first side's point of view.
    pub score: Option<i32>,
    /// Whether it was a capture or a pawn move.
    pub is_progress: bool,
}

/// A game is lost when, for `moves` moves each, both engines see the same side ahead by at least `score`.
#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    pub score: i32,
    pub moves: u32,
}

/// A game is drawn when both engines have made `from_move` moves, the last `moves` of them within `score` of zero, and
/// none of those a capture or a pawn move.
#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    pub score: i32,
    pub moves: u32,
    pub from_move: u32,
}

impl Adjudication {
    /// The winner and the ground, given the position and each move since the opening.
    pub fn decide<G: Refereed>(
        &self,
        position: &G,
        played: &[Testimony],
    ) -> Option<(Option<Side>, &'static str)> {
        if let Some(winner) =
            self.tablebases.as_ref().and_then(|(tables, pieces)| position.winner_by(tables, *pieces))
        {
            return Some((winner, "the tablebases"));
        }
        let plies = |moves: u32| 2 * moves as usize;
        let held = |moves: u32, test: &dyn Fn(&Testimony) -> bool| {
            played.len() >= plies(moves) && played.iter().rev().take(plies(moves)).all(test)
        };
        if let Some(rule) = self.resign {
            for (side, sign) in [(Side::First, 1), (Side::Second, -1)] {
                if held(rule.moves, &|ply| ply.score.is_some_and(|score| sign * score >= rule.score)) {
                    return Some((Some(side), "the score"));
                }
            }
        }
        if let Some(rule) = self.draw
            && played.len() >= plies(rule.from_move)
            && held(rule.moves, &|ply| {
                !ply.is_progress && ply.score.is_some_and(|score| score.abs() <= rule.score)
            })
        {
            return Some((None, "the score"));
        }
        self.max_moves.filter(|&moves| played.len() >= plies(moves)).map(|_| (None, "the move limit"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::game::{Game, Variant};

    #[test]
    fn a_decision_needs_both_engines_to_agree_for_long_enough() {
        let rules = Adjudication {
            resign: Some(ResignRule { score: 500, moves: 1 }),
            draw: Some(DrawRule { score: 10, moves: 1, from_move: 2 }),
            max_moves: Some(3),
            tablebases: None,
        };
        let decide = |scores: &[Option<i32>]| {
            let played = Vec::from_iter(scores.iter().map(|&score| Testimony { score, is_progress: false }));
            rules.decide(&Position::start(Variant::STANDARD), &played)
        };
        let winner = |scores: &[i32]| {
            decide(&scores.iter().copied().map(Some).collect::<Vec<_>>()).map(|result| result.0)
        };
        assert_eq!(winner(&[0, -500, -900]), Some(Some(Side::Second)));
        assert_eq!(winner(&[900, -900]), None);
        assert_eq!(winner(&[0, 0, 0]), None);
        assert_eq!(winner(&[50, 50, 10, -10]), Some(None));
        assert_eq!(winner(&[50; 6]), Some(None));
        assert_eq!(decide(&[Some(900), None]), None);
    }
}
