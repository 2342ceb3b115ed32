//! PGN for both games. A [`Record`] is the text's structure alone; [`Record::replay`] applies the rules.

pub mod glyph;
mod read;
mod respell;
mod write;

use std::cmp::Ordering;

pub use read::{Reader, may_start_game};

use super::fen::{game_of, start_of};
use super::{Notation, RecordError};
use crate::game::{GameKind, History, MoveError, Rules, Side, Variant};
use crate::{ataxx, chess};

const UNFINISHED: &str = "*";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Move {
        text: String,
        line: usize,
    },
    Comment(String),
    /// A numeric annotation such as `$1`.
    Glyph(u8),
    /// Another way to play the move before it.
    Variation(Vec<Token>),
}

impl Token {
    pub fn is_move(&self) -> bool {
        matches!(self, Token::Move { .. })
    }
}

/// One game of a PGN file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// Where it starts in its file.
    pub line: usize,
    pub tags: Vec<(String, String)>,
    pub tokens: Vec<Token>,
    /// The result that ends the moves, if there is one.
    pub terminator: Option<&'static str>,
}

/// `1-0` is a win for the side that moves first, in Ataxx too.
pub fn result_text(winner: Option<Side>) -> &'static str {
    match winner {
        Some(Side::First) => "1-0",
        Some(Side::Second) => "0-1",
        None => "1/2-1/2",
    }
}

impl Record {
    /// The record of a game, with a comment after each move for which `comment`, given its index, has one.
    /// The result is that of the rules, and the players are unknown, until their tags are set.
    pub fn of<G: Notation>(game: &History<G>, comment: impl Fn(usize) -> Option<String>) -> Record {
        let mut record = Record::default();
        let (start, variant) = (game.start(), game.start().variant());
        for (name, value) in [
            ("Event", "?"),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", "?"),
            ("White", "?"),
            ("Black", "?"),
        ] {
            record.set_tag(name, value);
        }
        record.set_tag("Result", game.outcome().map_or(UNFINISHED, |outcome| result_text(outcome.winner)));
        match G::KIND {
            GameKind::Ataxx => record.set_tag("Variant", "Ataxx"),
            GameKind::Chess if variant.chess960 => record.set_tag("Variant", "Chess960"),
            GameKind::Chess => {}
        }
        if variant.rules == Rules::Classroom {
            record.set_tag("Rules", "classroom");
        }
        if *start != G::start(variant) || G::KIND == GameKind::Ataxx {
            record.set_tag("SetUp", "1");
            record.set_tag("FEN", &start.fen());
        }
        for (index, (position, &mv)) in game.earlier().iter().zip(game.moves()).enumerate() {
            record.tokens.push(Token::Move { text: position.write_move(mv), line: 0 });
            record.tokens.extend(comment(index).map(Token::Comment));
        }
        record
    }

    /// Of a tag that is given twice, the later counts.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().rfind(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().rfind(|(other, _)| other.eq_ignore_ascii_case(name)) {
            Some(tag) => tag.1 = value.to_owned(),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }

    /// The result in its tag, or else the one that ends its moves.
    pub fn result(&self) -> &'static str {
        let tagged = self.tag("Result").map(str::trim).and_then(read::result_of);
        tagged.filter(|&result| result != UNFINISHED).or(self.terminator).unwrap_or(UNFINISHED)
    }

    /// `None` if the game is unfinished, and `Some(None)` for a draw.
    pub fn winner(&self) -> Option<Option<Side>> {
        [Some(Side::First), Some(Side::Second), None]
            .into_iter()
            .find(|&winner| result_text(winner) == self.result())
    }

    /// The moves of the main line as they are written, each with its line number.
    pub fn moves(&self) -> impl Iterator<Item = (&str, usize)> {
        self.tokens.iter().filter_map(|token| match token {
            Token::Move { text, line } => Some((text.as_str(), *line)),
            _ => None,
        })
    }

    /// The game that its tags or its moves show it to be.
    pub fn game(&self) -> Option<GameKind> {
        if self.tag("Variant").is_some_and(|name| name.trim().eq_ignore_ascii_case("ataxx")) {
            return Some(GameKind::Ataxx);
        }
        if let Some(fen) = self.fen() {
            return game_of(fen);
        }
        // One move may not tell: `g1f3` opens both games.
        match self.playable_moves::<chess::Position>().cmp(&self.playable_moves::<ataxx::Position>()) {
            Ordering::Greater => Some(GameKind::Chess),
            Ordering::Less => Some(GameKind::Ataxx),
            Ordering::Equal => None,
        }
    }

    fn playable_moves<G: Notation>(&self) -> usize {
        let play = |position: &mut G, (text, _)| {
            position.read_move(text).ok().map(|mv| *position = position.after(mv))
        };
        self.moves().scan(G::start(Variant::STANDARD), play).count()
    }

    fn fen(&self) -> Option<&str> {
        self.tag("FEN").filter(|fen| !matches!(fen.trim(), "" | "?"))
    }

    /// Without all that [`Record::replay`] does not need.
    pub fn into_bare(mut self) -> Record {
        self.tags
            .retain(|(name, _)| ["fen", "variant", "rules"].contains(&name.to_ascii_lowercase().as_str()));
        self.tokens.retain(Token::is_move);
        self.tokens.shrink_to_fit();
        self
    }

    /// The rules that its tags name, if they name any that we know.
    pub fn rules(&self) -> Option<Rules> {
        Rules::from_name(self.tag("Rules")?.trim())
    }

    /// The same, but others are refused.
    pub fn known_rules(&self) -> Result<Option<Rules>, RecordError> {
        let refusal = |name| {
            RecordError::new(self.line, format!("its rules are {name:.20}, not standard or classroom"))
        };
        self.tag("Rules").map(|name| self.rules().ok_or_else(|| refusal(name))).transpose()
    }

    /// Where its moves start. It is Chess960 if `variant`, the tags or the castling rights say so.
    pub fn start<G: Notation>(&self, mut variant: Variant) -> Result<G, RecordError> {
        let name = self.tag("Variant").unwrap_or_default();
        match (G::KIND, name.to_ascii_lowercase().replace([' ', '-'], "").as_str()) {
            (_, "" | "?" | "standard" | "normal" | "fromposition")
            | (GameKind::Ataxx, "ataxx")
            | (GameKind::Chess, "chess") => {}
            (GameKind::Chess, "chess960" | "fischerandom" | "fischerrandom" | "frc") => {
                variant.chess960 = true
            }
            _ => return Err(RecordError::new(self.line, format!("the game is {name:?}, not {}", G::KIND))),
        }
        start_of(self.fen().unwrap_or(G::START_FEN), variant)
            .map_err(|cause| RecordError::new(self.line, cause))
    }

    /// Plays the main line.
    pub fn replay<G: Notation>(&self, variant: Variant) -> Result<History<G>, RecordError> {
        let mut game = History::new(self.start::<G>(variant)?);
        for (text, line) in self.moves() {
            game.play(game.current().read_move(text).map_err(|error| refusal(text, line, error))?);
        }
        Ok(game)
    }
}

fn refusal(text: &str, line: usize, error: MoveError) -> RecordError {
    RecordError::new(line, format!("cannot play {text:.20}: {error}"))
}
