use std::fmt;

use crate::ataxx;
use crate::chess::{self, Role};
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

    /// The square that is moved to; in castling, by the king, but in Chess960 it is the rook's. A pass has none.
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

    /// The protocol's spelling means the same in any position, unlike the bits of a move.
    pub(super) fn within<G: game::Game>(self, position: &G) -> Result<G::Move, MoveError> {
        position.parse_move(&self.to_string())
    }
}

/// A game whose own moves can be given as a [`Move`].
pub(super) trait Describe: game::Game {
    fn describe(&self, mv: Self::Move) -> Move;
}

impl Describe for chess::Position {
    fn describe(&self, mv: chess::Move) -> Move {
        Move { source: Some(mv.from()), target: Some(self.spelled_target(mv)), promotion: mv.promotion() }
    }
}

impl Describe for ataxx::Position {
    fn describe(&self, mv: ataxx::Move) -> Move {
        let target = (mv != ataxx::Move::PASS).then(|| mv.to());
        Move { source: target.filter(|_| mv.is_jump()).map(|_| mv.from()), target, promotion: None }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text: String = self.source.iter().chain(&self.target).map(Square::to_string).collect();
        text.extend(self.promotion.map(Role::letter));
        formatter.pad(if self.is_pass() { "0000" } else { &text })
    }
}
