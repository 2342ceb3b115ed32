use std::fmt;

use super::{Lettering, Occupant, Refusal, diagram};
use crate::chess::{self, Piece, Role, SIZE, WHITE, attacks};
use crate::game::fen::{read_placement, write_placement};
use crate::game::{FenError, GameKind, MoveError, Side, Square};

/// A chess board that can be edited freely, with the checks of classroom chess. It prints as a diagram.
///
/// It knows no turn, check, castling or en passant. To play on from it, give [`Board::fen`] to
/// [`Game::from_fen`](crate::Game::from_fen).
///
/// ```
/// use ambidex::Board;
///
/// let mut board = Board::from_fen("r1bk3r/p2pBpNp/n4n2/1p1NP2P/6P1/3P4/P1P1K3/q5b1")?;
/// let (from, to) = ("e7".parse()?, "d8".parse()?);
/// board.check_move(from, to)?;
/// board.move_piece(from, to);
/// assert!(board.is_game_over());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board([Option<Piece>; 64]);

/// Editing.
impl Board {
    /// A board without pieces.
    pub const fn empty() -> Board {
        Board([None; 64])
    }

    /// The pieces as a game starts.
    pub fn start() -> Board {
        Board::of(&crate::game::Game::start(Default::default()))
    }

    /// Reads the placement of a FEN, and ignores any fields after it. Pieces may stand anywhere.
    pub fn from_fen(fen: &str) -> Result<Board, FenError> {
        let placement =
            fen.trim_start_matches('\u{feff}').split_whitespace().next().ok_or(FenError::Empty)?;
        let mut board = Board::empty();
        read_placement(placement, SIZE, |square, letter| {
            board.set(square, Some(Piece::from_letter(letter)?));
            Some(())
        })?;
        Ok(board)
    }

    /// The placement, which is the first field of a FEN.
    pub fn fen(&self) -> String {
        write_placement(SIZE, |square| self.get(square).map(Piece::letter))
    }

    /// The piece on a square, if any.
    pub fn get(&self, square: Square) -> Option<Piece> {
        self.0[square.index()]
    }

    /// Puts a piece on a square, or empties it, and returns what stood there.
    ///
    /// ```
    /// use ambidex::{Board, Piece};
    ///
    /// let mut board = Board::empty();
    /// board.set("b1".parse()?, Some(Piece::WhiteKnight));
    /// assert_eq!(board.fen(), "8/8/8/8/8/8/8/1N6");
    /// board.clear();
    /// assert_eq!(board.get("b1".parse()?), None);
    /// # Ok::<(), ambidex::SquareError>(())
    /// ```
    pub fn set(&mut self, square: Square, piece: Option<Piece>) -> Option<Piece> {
        std::mem::replace(&mut self.0[square.index()], piece)
    }

    /// Moves a piece, legally or not, and returns the one that it captures. If `from` is empty, nothing happens.
    /// A pawn stays a pawn until [`Board::set`] replaces it.
    pub fn move_piece(&mut self, from: Square, to: Square) -> Option<Piece> {
        let piece = self.set(from, None)?;
        self.set(to, Some(piece))
    }

    /// Takes all pieces off.
    pub fn clear(&mut self) {
        *self = Board::empty();
    }

    pub(super) fn of(position: &chess::Position) -> Board {
        Board(std::array::from_fn(|index| position.piece_at(Square::from_index(index))))
    }
}

/// The rules.
impl Board {
    /// Whether a side has no king.
    pub fn is_game_over(&self) -> bool {
        Side::BOTH.into_iter().any(|side| !self.0.contains(&Some(Piece::new(side, Role::King))))
    }

    /// Whether two squares are on one rank with no piece between them. What stands on the two does not matter.
    ///
    /// ```
    /// use ambidex::Board;
    ///
    /// let board = Board::start();
    /// assert!(board.is_clear_row("a3".parse()?, "h3".parse()?));
    /// assert!(board.is_clear_column("e2".parse()?, "e7".parse()?));
    /// assert!(!board.is_clear_diagonal("c1".parse()?, "h6".parse()?));
    /// # Ok::<(), ambidex::SquareError>(())
    /// ```
    pub fn is_clear_row(&self, from: Square, to: Square) -> bool {
        from.rank() == to.rank() && self.first_between(from, to).is_none()
    }

    /// Whether two squares are on one file with no piece between them.
    pub fn is_clear_column(&self, from: Square, to: Square) -> bool {
        from.file() == to.file() && self.first_between(from, to).is_none()
    }

    /// Whether two squares are on one diagonal with no piece between them.
    pub fn is_clear_diagonal(&self, from: Square, to: Square) -> bool {
        let (across, along) = offsets(from, to);
        across == along && self.first_between(from, to).is_none()
    }

    /// Checks that `from` holds a piece of `side` and that `to` does not, and returns the piece.
    ///
    /// ```
    /// use ambidex::{Board, Piece, Side};
    ///
    /// let (board, from, to) = (Board::start(), "b8".parse()?, "b4".parse()?);
    /// assert_eq!(board.check_source_and_destination(Side::Second, from, to), Ok(Piece::BlackKnight));
    /// assert!(board.check_source_and_destination(Side::First, from, to).is_err());
    /// # Ok::<(), ambidex::SquareError>(())
    /// ```
    pub fn check_source_and_destination(
        &self,
        side: Side,
        from: Square,
        to: Square,
    ) -> Result<Piece, Refusal> {
        let piece = self.piece_on(from)?;
        let (name, [mover, other]) =
            (piece.role().name(), [side, !side].map(|side| GameKind::Chess.side_name(side)));
        if piece.side() != side {
            let explanation = format!("the {name} on {from} is {other}'s, and it is {mover}'s turn");
            return Err(Refusal::new(MoveError::OpponentsPiece(from), explanation));
        }
        let explanation = match self.get(to).filter(|own| own.side() == side) {
            None => return Ok(piece),
            Some(_) if from == to => format!("the {name} is already on {to}"),
            Some(own) => format!("{mover}'s own {} stands on {to}", own.role().name()),
        };
        Err(Refusal::new(MoveError::Occupied(to), explanation))
    }

    /// Checks that the piece on `from`, of either side, may move to `to`.
    ///
    /// ```
    /// use ambidex::Board;
    ///
    /// let board = Board::start();
    /// assert!(board.check_move("g1".parse()?, "f3".parse()?).is_ok());
    /// let refusal = board.check_move("a1".parse()?, "a4".parse()?).unwrap_err();
    /// assert_eq!(refusal.to_string(), "the rook on a1 is blocked at a2");
    /// # Ok::<(), ambidex::SquareError>(())
    /// ```
    pub fn check_move(&self, from: Square, to: Square) -> Result<(), Refusal> {
        let piece = self.piece_on(from)?;
        let refuse = |fault: String| {
            let explanation = format!("the {} on {from} {fault}", piece.role().name());
            Err(Refusal::new(MoveError::Unreachable { from, to }, explanation))
        };
        if let Some(rule) = self.broken_rule(piece, from, to).filter(|_| from != to) {
            return refuse(format!("cannot go to {to}: {rule}"));
        }
        let stops_pawn =
            piece.role() == Role::Pawn && from.file() == to.file() && from != to && self.get(to).is_some();
        if let Some(obstacle) = self.first_between(from, to).or(stops_pawn.then_some(to)) {
            return refuse(format!("is blocked at {obstacle}"));
        }
        self.check_source_and_destination(piece.side(), from, to).map(drop)
    }

    /// Makes a move only if [`Board::check_move`] allows it, and returns the piece that it captures.
    /// A pawn that reaches the last rank becomes a queen, which [`Board::set`] may replace.
    ///
    /// ```
    /// use ambidex::{Board, Piece};
    ///
    /// let mut board = Board::from_fen("1n2k3/P7/8/8/8/8/8/4K3")?;
    /// assert!(board.try_move("e1".parse()?, "e3".parse()?).is_err());
    /// assert_eq!(board.try_move("a7".parse()?, "b8".parse()?), Ok(Some(Piece::BlackKnight)));
    /// assert_eq!(board.fen(), "1Q2k3/8/8/8/8/8/8/4K3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_move(&mut self, from: Square, to: Square) -> Result<Option<Piece>, Refusal> {
        self.check_move(from, to)?;
        let piece = self.piece_on(from)?;
        let promotes = piece.role() == Role::Pawn && attacks::relative_rank(piece.side(), 7).contains(to);
        self.set(from, None);
        Ok(self.set(to, Some(if promotes { Piece::new(piece.side(), Role::Queen) } else { piece })))
    }

    fn piece_on(&self, square: Square) -> Result<Piece, Refusal> {
        self.get(square).ok_or_else(|| Refusal::plain(MoveError::NoPiece(square)))
    }

    /// The occupied square nearest to `from` on the line to `to`, if the two are on a line.
    fn first_between(&self, from: Square, to: Square) -> Option<Square> {
        let (across, along) = offsets(from, to);
        if from == to || across != along && across * along != 0 {
            return None;
        }
        let occupied = attacks::between(from, to).into_iter().filter(|&square| self.get(square).is_some());
        occupied.min_by_key(|&square| from.distance(square))
    }

    /// How the piece moves, if that is not how it would get to `to` even with nothing in the way.
    fn broken_rule(&self, piece: Piece, from: Square, to: Square) -> Option<&'static str> {
        let (across, along) = offsets(from, to);
        let (is_straight, is_diagonal) = (across * along == 0, across == along);
        let (is_kept, rule) = match piece.role() {
            Role::Pawn => return self.broken_pawn_rule(piece.side(), from, to),
            Role::Knight => (across * along == 2, "it moves two squares one way and one to the side"),
            Role::Bishop => (is_diagonal, "it moves along diagonals"),
            Role::Rook => (is_straight, "it moves along rows and columns"),
            Role::Queen => (is_straight || is_diagonal, "it moves along rows, columns and diagonals"),
            Role::King => (from.is_adjacent(to), "it moves one square"),
        };
        (!is_kept).then_some(rule)
    }

    fn broken_pawn_rule(&self, side: Side, from: Square, to: Square) -> Option<&'static str> {
        let steps = (to.rank() as i8 - from.rank() as i8) * if side == WHITE { 1 } else { -1 };
        match (offsets(from, to).0, steps) {
            (_, ..=0) => Some("it moves only forward"),
            (0, 1) => None,
            (0, 2) if attacks::relative_rank(side, 1).contains(from) => None,
            (0, _) => Some("it moves one square, or two from its starting rank"),
            (1, 1) if self.get(to).is_some() => None,
            (1, 1) => Some("it moves diagonally only to capture"),
            _ => Some("it moves straight ahead, and captures one square diagonally"),
        }
    }
}

/// How many files and ranks lie between two squares.
fn offsets(from: Square, to: Square) -> (u8, u8) {
    (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()))
}

impl Default for Board {
    fn default() -> Board {
        Board::empty()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = |square| self.get(square).map(Occupant::Piece);
        formatter.write_str(&diagram(SIZE, at, Lettering::Unicode, false))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Board").field(&self.fen()).finish()
    }
}
