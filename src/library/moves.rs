use std::fmt;

use crate::chess::Role;
use crate::game::{self, MoveError, Square};

/// A move in either game. It prints as UCI and UAI spell it.
///
/// ```
/// use ambidex::{Game, GameKind, Rules};
///
/// let mv = Game::new(GameKind::Chess, Rules::Standard).parse_move("Nf3")?;
/// assert_eq!(mv.to_string(), "g1f3");
/// assert_eq!(mv.target(), "f3".parse().ok());
/// # Ok::<(), ambidex::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    source: Option<Square>,
    target: Option<Square>,
    promotion: Option<Role>,
}

impl Move {
    /// The square that is left. An Ataxx extend or pass has none.
    pub fn source(self) -> Option<Square> {
        self.source
    }

    /// The square that is moved to; in castling, by the king. A pass has none.
    pub fn target(self) -> Option<Square> {
        self.target
    }

    /// What a pawn becomes.
    pub fn promotion(self) -> Option<Role> {
        self.promotion
    }

    /// Whether it is the move of an Ataxx side that has no other.
    pub fn is_pass(self) -> bool {
        self.target.is_none()
    }

    /// The protocol's spelling is the bridge: it means the same in any position, unlike the bits of a move.
    pub(super) fn of<G: game::Game>(position: &G, mv: G::Move) -> Move {
        let text = position.move_text(mv);
        let square = |at: usize| text.get(at..at + 2).and_then(|name| name.parse().ok());
        let promotion = text.chars().nth(4).and_then(Role::from_letter);
        match square(2) {
            None => Move { source: None, target: square(0), promotion },
            target => Move { source: square(0), target, promotion },
        }
    }

    pub(super) fn within<G: game::Game>(self, position: &G) -> Result<G::Move, MoveError> {
        position.parse_move(&self.to_string())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text: String = self.source.iter().chain(&self.target).map(Square::to_string).collect();
        text.extend(self.promotion.map(Role::letter));
        formatter.pad(if self.is_pass() { "0000" } else { &text })
    }
}
