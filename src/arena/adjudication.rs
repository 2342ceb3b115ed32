//! Ending a game before the rules do.

use crate::game::Side;

#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    pub resign: Option<ResignRule>,
    pub draw: Option<DrawRule>,
    /// A game is drawn once both engines have made this many moves.
    pub max_moves: Option<u32>,
}

/// A game is lost when, for `moves` moves each, both engines see the same side ahead by at least `score`.
#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    pub score: i32,
    pub moves: u32,
}

/// A game is drawn when both engines have made `from_move` moves, the last `moves` of them within `score` of zero.
#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    pub score: i32,
    pub moves: u32,
    pub from_move: u32,
}

impl Adjudication {
    /// The winner and the reason, given each engine move's score from the first side's point of view.
    pub fn decide(&self, scores: &[Option<i32>]) -> Option<(Option<Side>, &'static str)> {
        let plies = |moves: u32| 2 * moves as usize;
        let held = |moves: u32, test: &dyn Fn(i32) -> bool| {
            scores.len() >= plies(moves)
                && scores.iter().rev().take(plies(moves)).all(|score| score.is_some_and(test))
        };
        if let Some(rule) = self.resign {
            for (side, sign) in [(Side::First, 1), (Side::Second, -1)] {
                if held(rule.moves, &|score| sign * score >= rule.score) {
                    return Some((Some(side), "the score"));
                }
            }
        }
        if let Some(rule) = self.draw
            && scores.len() >= plies(rule.from_move)
            && held(rule.moves, &|score| score.abs() <= rule.score)
        {
            return Some((None, "the score"));
        }
        self.max_moves.filter(|&moves| scores.len() >= plies(moves)).map(|_| (None, "the move limit"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decision_needs_both_engines_to_agree_for_long_enough() {
        let rules = Adjudication {
            resign: Some(ResignRule { score: 500, moves: 1 }),
            draw: Some(DrawRule { score: 10, moves: 1, from_move: 2 }),
            max_moves: Some(3),
        };
        let winner = |scores: &[i32]| {
            rules.decide(&scores.iter().copied().map(Some).collect::<Vec<_>>()).map(|result| result.0)
        };
        assert_eq!(winner(&[0, -500, -900]), Some(Some(Side::Second)));
        assert_eq!(winner(&[900, -900]), None);
        assert_eq!(winner(&[0, 0, 0]), None);
        assert_eq!(winner(&[50, 50, 10, -10]), Some(None));
        assert_eq!(winner(&[50; 6]), Some(None));
        assert_eq!(rules.decide(&[Some(900), None]), None);
    }
}
