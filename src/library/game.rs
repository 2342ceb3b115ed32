use std::collections::TryReserveError;
use std::fmt;
use std::ops::Range;

use super::moves::Describe;
use super::{BlockError, Lettering, Move, Occupant, Refusal, diagram, typing, with_history};
use crate::ataxx::geometry::{BOARD, with_mirror_images};
use crate::game::{
    Bitboard, FenError, Game as _, GameKind, History, MoveError, Outcome, Rules, Side, Square, Variant, perft,
};
use crate::record::Notation;
use crate::record::pgn::after_null_move;
use crate::{ataxx, chess};

/// A game of chess or Ataxx: where it started, and the moves since. It prints as a board.
///
/// ```
/// use ambidex::{Ending, Game, GameKind, Rules, Side};
///
/// let mut game = Game::new(GameKind::Chess, Rules::Standard);
/// for text in ["f3", "e7 e5", "G2-G4", "Qh4#"] {
///     game.play(game.parse_move(text)?)?;
/// }
/// let outcome = game.outcome().unwrap();
/// assert_eq!((outcome.winner, outcome.ending), (Some(Side::Second), Ending::Checkmate));
///
/// game.undo();
/// assert_eq!(game.legal_moves().len(), 30);
/// # Ok::<(), ambidex::Refusal>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Game(pub(super) Inner);

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Inner {
    Chess(History<chess::Position>),
    Ataxx(History<ataxx::Position>),
}

impl Game {
    /// A game at its usual start.
    pub fn new(kind: GameKind, rules: Rules) -> Game {
        Game(match kind {
            GameKind::Chess => Inner::Chess(History::new(chess::Position::start(rules.into()))),
            GameKind::Ataxx => Inner::Ataxx(History::new(ataxx::Position::start(rules.into()))),
        })
    }

    /// A game that starts from a FEN, of which only the placement is required.
    ///
    /// ```
    /// use ambidex::{Game, GameKind, Rules};
    ///
    /// let game = Game::from_fen(GameKind::Ataxx, Rules::Classroom, "x5o/7/7/3-3/7/7/o5x")?;
    /// assert_eq!(game.fen(), "x5o/7/7/3-3/7/7/o5x x 0 1");
    /// # Ok::<(), ambidex::FenError>(())
    /// ```
    pub fn from_fen(kind: GameKind, rules: Rules, fen: &str) -> Result<Game, FenError> {
        Game::set_up(kind, rules.into(), Some(fen))
    }

    /// A game of Chess960 that starts from a FEN, whose castling rights may be `KQkq` or name files.
    /// A king castles by moving onto its rook.
    ///
    /// ```
    /// use ambidex::{Game, Rules};
    ///
    /// let game = Game::chess960(Rules::Standard, "4k3/8/8/8/8/8/8/1RK5 w B")?;
    /// assert_eq!(game.parse_move("O-O-O")?.to_string(), "c1b1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn chess960(rules: Rules, fen: &str) -> Result<Game, FenError> {
        Game::set_up(GameKind::Chess, Variant { rules, chess960: true }, Some(fen))
    }

    /// The start of Chess960 that has this number, if it is below 960. 518 is the usual one.
    pub fn chess960_start(number: u16) -> Option<Game> {
        (number < 960)
            .then(|| chess::chess960_fen(number.into()))
            .and_then(|fen| Game::chess960(Rules::Standard, &fen).ok())
    }

    /// Whether it is a game of Chess960.
    pub fn is_chess960(&self) -> bool {
        with_history!(&self.0, |history| history.start().variant().chess960)
    }

    /// Whether it is chess or Ataxx.
    pub fn kind(&self) -> GameKind {
        match self.0 {
            Inner::Chess(_) => GameKind::Chess,
            Inner::Ataxx(_) => GameKind::Ataxx,
        }
    }

    /// The rules that it is played under.
    pub fn rules(&self) -> Rules {
        with_history!(&self.0, |history| history.start().variant().rules)
    }

    /// The current position.
    pub fn fen(&self) -> String {
        with_history!(&self.0, |history| history.current().fen())
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        with_history!(&self.0, |history| history.current().side_to_move())
    }

    /// The number of the current move, as a FEN and a score sheet count it.
    pub fn move_number(&self) -> u32 {
        with_history!(&self.0, |history| history.current().move_number())
    }

    /// What stands on a square, if anything.
    ///
    /// ```
    /// use ambidex::{Game, GameKind, Occupant, Rules, Side};
    ///
    /// let game = Game::new(GameKind::Ataxx, Rules::Standard);
    /// assert_eq!(game.at("a7".parse()?), Some(Occupant::Stone(Side::First)));
    /// assert_eq!(game.count(Side::First), 2);
    /// # Ok::<(), ambidex::SquareError>(())
    /// ```
    pub fn at(&self, square: Square) -> Option<Occupant> {
        match &self.0 {
            Inner::Chess(history) => history.current().piece_at(square).map(Occupant::Piece),
            Inner::Ataxx(history) if history.current().gaps().contains(square) => Some(Occupant::Block),
            Inner::Ataxx(history) => {
                let owner =
                    Side::BOTH.into_iter().find(|&side| history.current().stones(side).contains(square));
                owner.map(Occupant::Stone)
            }
        }
    }

    /// How many pieces a side has.
    pub fn count(&self, side: Side) -> usize {
        self.occupants().filter(|(_, occupant)| occupant.side() == Some(side)).count()
    }

    /// How the game has ended, if it has. Draws that a chess player could claim end it at once.
    pub fn outcome(&self) -> Option<Outcome> {
        with_history!(&self.0, |history| history.outcome())
    }

    /// The moves that can be played now. There are none exactly when the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        with_history!(&self.0, |history| {
            let position = history.current();
            position.legal_moves().into_iter().map(|mv| position.describe(mv)).collect()
        })
    }

    /// Reads a legal move as people type it: two squares (`e2e4`, `E2-E4`, `e7 e8 q`), SAN in chess, or the
    /// target alone for an Ataxx extend.
    ///
    /// ```
    /// use ambidex::{Game, GameKind, Rules};
    ///
    /// let game = Game::new(GameKind::Chess, Rules::Classroom);
    /// assert_eq!(game.parse_move("E2-E4"), game.parse_move("e4"));
    /// assert_eq!(game.parse_move("a1 a5").unwrap_err().to_string(), "the rook on a1 is blocked at a2");
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, Refusal> {
        match &self.0 {
            _ if self.outcome().is_some() => Err(Refusal::plain(MoveError::GameOver)),
            Inner::Chess(history) => typing::read_chess(history.current(), text),
            Inner::Ataxx(history) => typing::read_ataxx(history.current(), text),
        }
    }

    /// A legal move as a PGN file has it, which is SAN in chess.
    ///
    /// ```
    /// use ambidex::{Game, GameKind, Rules};
    ///
    /// let game = Game::new(GameKind::Chess, Rules::Standard);
    /// assert_eq!(game.notation(game.parse_move("g1f3")?)?, "Nf3");
    /// # Ok::<(), ambidex::Refusal>(())
    /// ```
    pub fn notation(&self, mv: Move) -> Result<String, Refusal> {
        with_history!(&self.0, |history| {
            let position = history.current();
            Ok(position.write_move(mv.within(position).map_err(Refusal::plain)?))
        })
    }

    /// Plays a move, or leaves the game as it is if the move is not legal now.
    pub fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        if self.outcome().is_some() {
            return Err(Refusal::plain(MoveError::GameOver));
        }
        self.play_on(mv)
    }

    /// Plays even in a chess draw that could be claimed, as a game from a file may have done.
    pub fn play_on(&mut self, mv: Move) -> Result<(), Refusal> {
        with_history!(&mut self.0, |history| mv.within(history.current()).map(|mv| history.play(mv)))
            .map_err(Refusal::plain)
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        with_history!(&mut self.0, |history| history.undo().map(|mv| history.current().describe(mv)))
    }

    /// The moves that have been played, oldest first.
    pub fn moves(&self) -> Vec<Move> {
        with_history!(&self.0, |history| {
            history
                .earlier()
                .iter()
                .zip(history.moves())
                .map(|(position, &mv)| position.describe(mv))
                .collect()
        })
    }

    /// Blocks a square of an Ataxx board before the first move, with its mirror images across the middle file
    /// and the middle rank.
    ///
    /// ```
    /// use ambidex::{Game, GameKind, Rules};
    ///
    /// let mut game = Game::new(GameKind::Ataxx, Rules::Classroom);
    /// game.block("c3".parse()?)?;
    /// assert_eq!(game.fen(), "x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn block(&mut self, square: Square) -> Result<(), BlockError> {
        let history = self.before_blocking(square)?;
        let (start, images) = (history.start(), with_mirror_images(square));
        let taken = images & (start.stones(ataxx::RED) | start.stones(ataxx::BLUE));
        let obstacle = if taken.contains(square) { square } else { taken.first() };
        *history = History::new(start.with_gaps(images).ok_or(BlockError::Occupied(obstacle))?);
        Ok(())
    }

    /// Takes a block back, with its mirror images. Returns whether there was one.
    pub fn unblock(&mut self, square: Square) -> Result<bool, BlockError> {
        let history = self.before_blocking(square)?;
        let is_blocked = history.start().gaps().contains(square);
        if is_blocked {
            *history = History::new(history.start().without_gaps(with_mirror_images(square)));
        }
        Ok(is_blocked)
    }

    fn before_blocking(&mut self, square: Square) -> Result<&mut History<ataxx::Position>, BlockError> {
        match &mut self.0 {
            Inner::Chess(_) => Err(BlockError::NotAtaxx),
            Inner::Ataxx(history) if !history.moves().is_empty() => Err(BlockError::Started),
            Inner::Ataxx(_) if !BOARD.contains(square) => Err(BlockError::OffBoard(square)),
            Inner::Ataxx(history) => Ok(history),
        }
    }
}

/// What the protocol and the tools need, beyond the public interface.
impl Game {
    /// From a FEN, or from the usual start.
    pub(crate) fn set_up(kind: GameKind, variant: Variant, fen: Option<&str>) -> Result<Game, FenError> {
        fn history<G: crate::game::Game>(
            variant: Variant,
            fen: Option<&str>,
        ) -> Result<History<G>, FenError> {
            G::from_fen(fen.unwrap_or(G::START_FEN).trim_start_matches('\u{feff}'), variant).map(History::new)
        }
        Ok(Game(match kind {
            GameKind::Chess => Inner::Chess(history(variant, fen)?),
            GameKind::Ataxx => Inner::Ataxx(history(variant, fen)?),
        }))
    }

    pub(crate) fn plies(&self) -> usize {
        with_history!(&self.0, |history| history.moves().len())
    }

    /// The current position, without the moves that led to it.
    pub(crate) fn now(&self) -> Game {
        self.part(self.plies()..self.plies())
    }

    /// The same, and in chess as if a pawn had just moved.
    pub(crate) fn afresh(&self) -> Game {
        let Inner::Chess(history) = &self.0 else { return self.now() };
        let fen = self.fen();
        let mut fields = Vec::from_iter(fen.split(' '));
        fields[4] = "0";
        Game::set_up(GameKind::Chess, history.start().variant(), Some(&fields.join(" ")))
            .unwrap_or_else(|_| self.now())
    }

    /// The position with the other side to move, unless the mover is in check.
    pub(crate) fn after_null_move(&self) -> Option<Game> {
        Some(Game(match &self.0 {
            Inner::Chess(history) => Inner::Chess(History::new(after_null_move(history.current())?)),
            Inner::Ataxx(history) => Inner::Ataxx(History::new(after_null_move(history.current())?)),
        }))
    }

    /// In chess, whether the last move was a capture or a pawn's.
    pub(crate) fn has_progressed(&self) -> bool {
        matches!(&self.0, Inner::Chess(history) if history.current().halfmove_clock() == 0)
    }

    /// Whether the material lets `side` win at all, if only with the other's help.
    pub(crate) fn can_win(&self, side: Side) -> bool {
        !matches!(&self.0, Inner::Chess(history) if !history.current().can_mate(side))
    }

    /// In chess, the pieces of both sides that attack a square.
    pub(crate) fn attackers(&self, square: Square) -> Bitboard {
        let Inner::Chess(history) = &self.0 else { return Bitboard::EMPTY };
        history.current().attackers(square, history.current().occupied())
    }

    /// What stands on the board.
    pub(crate) fn occupants(&self) -> impl Iterator<Item = (Square, Occupant)> {
        Bitboard::ALL.into_iter().filter_map(|square| Some((square, self.at(square)?)))
    }

    /// The part from one ply to another.
    pub(crate) fn part(&self, plies: Range<usize>) -> Game {
        Game(match &self.0 {
            Inner::Chess(history) => Inner::Chess(history.part(plies)),
            Inner::Ataxx(history) => Inner::Ataxx(history.part(plies)),
        })
    }

    /// Makes room for more moves.
    pub(crate) fn try_reserve(&mut self, plies: usize) -> Result<(), TryReserveError> {
        with_history!(&mut self.0, |history| history.try_reserve(plies))
    }

    /// Reads a move only as the protocol spells it, and even where a draw could be claimed.
    pub(crate) fn parse_strictly(&self, text: &str) -> Result<Move, MoveError> {
        with_history!(&self.0, |history| Ok(history.current().describe(history.current().parse_move(text)?)))
    }

    /// The same, and plays it.
    pub(crate) fn play_strictly(&mut self, text: &str) -> Result<(), MoveError> {
        with_history!(&mut self.0, |history| history.current().parse_move(text).map(|mv| history.play(mv)))
    }

    /// How many moves [`Game::play_on`] would take.
    pub(crate) fn count_moves(&self) -> usize {
        with_history!(&self.0, |history| history.current().count_moves())
    }

    /// How many sequences of `depth` such moves there are, or `None` once `interrupted` says so. `count` hears how many start
    /// with each.
    pub(crate) fn perft(
        &self,
        depth: u32,
        interrupted: &dyn Fn() -> bool,
        count: &mut dyn FnMut(Move, u64),
    ) -> Option<u64> {
        let Some(rest) = depth.checked_sub(1) else { return Some(1) };
        with_history!(&self.0, |history| {
            let position = history.current();
            position.legal_moves().into_iter().try_fold(0, |total, mv| {
                let sequences = perft(&position.after(mv), rest, interrupted)?;
                count(position.describe(mv), sequences);
                Some(total + sequences)
            })
        })
    }

    pub(crate) fn key(&self) -> u64 {
        with_history!(&self.0, |history| history.current().key())
    }

    pub(crate) fn size(&self) -> u8 {
        if self.kind() == GameKind::Chess { chess::SIZE } else { ataxx::SIZE }
    }

    /// The square of a king in check. Classroom chess has no check.
    pub(crate) fn checked_king(&self) -> Option<Square> {
        let Inner::Chess(history) = &self.0 else { return None };
        let is_check = self.rules() == Rules::Standard && history.current().in_check();
        is_check.then(|| history.current().king(self.side_to_move()))
    }

    /// The pieces that give that check.
    pub(crate) fn checkers(&self) -> Bitboard {
        let (Inner::Chess(history), Some(king)) = (&self.0, self.checked_king()) else {
            return Bitboard::EMPTY;
        };
        let position = history.current();
        position.attackers(king, position.occupied()) & position.by_side(!position.side_to_move())
    }

    /// In Ataxx, how many more jumps in a row end the game.
    pub(crate) fn jumps_left(&self) -> Option<u16> {
        let Inner::Ataxx(history) = &self.0 else { return None };
        Some(history.current().jumps_left())
    }

    pub(crate) fn has_passed_fifty_moves(&self) -> bool {
        matches!(&self.0, Inner::Chess(history) if history.current().fifty_moves_passed())
    }

    /// Each move that has been played, with its move number and side.
    pub(crate) fn score_sheet(&self) -> Vec<(u32, Side, String)> {
        with_history!(&self.0, |history| {
            let played = history.earlier().iter().zip(history.moves());
            played
                .map(|(before, &mv)| (before.move_number(), before.side_to_move(), before.write_move(mv)))
                .collect()
        })
    }
}

impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&diagram(self.size(), |square| self.at(square), Lettering::Unicode, false))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Game").field(&self.rules()).field(&self.fen()).finish()
    }
}
