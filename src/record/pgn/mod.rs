//! PGN for both games. A [`Record`] is the text's structure alone; [`Record::replay`] applies the rules.

mod draft;
pub mod glyph;
mod letters;
mod read;
mod respell;
mod result;
mod tags;
mod words;
mod write;

use std::cmp::Ordering;

pub use read::Reader;
pub use respell::{after_null_move, prose};
pub use result::result_text;
pub use tags::OF_START;
pub(super) use words::{split_number, starts_moves};

use super::fen::{game_of, start_of};
use super::{Notation, RecordError};
use crate::game::{GameKind, History, MoveError, Rules, Side, Variant};
use crate::{ataxx, chess};
use letters::Letters;
use result::UNFINISHED;

/// Whether a line starts with a tag that only a game has, or with one that goes on in the next line.
pub(super) fn starts_tags(line: &str) -> bool {
    line.starts_with('[')
        && tags::Tag::split(line).is_none_or(|tag| tag.is_known() && tag.is_quoted || tag.rest.contains('['))
}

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
    /// What was wrong with its text, and did not make it unreadable.
    pub warnings: Vec<RecordError>,
}

impl Record {
    /// The record of a game, with a comment after each move for which `comment`, given its index, has one.
    /// The result is that of the rules, and the players are unknown, until their tags are set.
    pub fn of<G: Notation>(game: &History<G>, comment: impl Fn(usize) -> Option<String>) -> Record {
        let mut record = Record::default();
        let (start, variant) = (game.start(), game.start().variant());
        for (name, value) in write::ROSTER {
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
        let tagged = self.tag("Result").and_then(result::read);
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
        let start = G::start(Variant::STANDARD);
        Letters::of(self, &start).playable(self, start)
    }

    fn fen(&self) -> Option<&str> {
        self.tag("FEN").filter(|fen| !matches!(fen.trim(), "" | "?"))
    }

    /// Without all that [`Record::replay`] does not need.
    pub fn into_bare(mut self) -> Record {
        self.tags.retain(|(name, _)| OF_START.contains(&name.as_str()));
        self.tokens.retain(Token::is_move);
        self.tokens.shrink_to_fit();
        self
    }

    /// The rules that its tags name. Those that we do not know are refused.
    pub fn rules(&self) -> Result<Option<Rules>, RecordError> {
        let refusal = |name| {
            RecordError::new(self.line, format!("its rules are {name:.20}, not standard or classroom"))
        };
        let name = self.tag("Rules").filter(|name| name.contains(char::is_alphanumeric));
        name.map(|name| tags::rules_named(name).ok_or_else(|| refusal(name))).transpose()
    }

    /// Where its moves start. It is Chess960 if `variant`, the tags or the castling rights say so.
    pub fn start<G: Notation>(&self, mut variant: Variant) -> Result<G, RecordError> {
        self.rules()?;
        let name = self.tag("Variant").unwrap_or_default();
        let refusal = || RecordError::new(self.line, format!("the game is \"{name:.40}\", not {}", G::KIND));
        variant.chess960 |= tags::is_chess960(name, G::KIND).ok_or_else(refusal)?;
        start_of(self.fen().unwrap_or(G::START_FEN), variant)
            .map_err(|cause| RecordError::new(self.line, cause))
    }

    /// Plays the main line.
    pub fn replay<G: Notation>(&self, variant: Variant) -> Result<History<G>, RecordError> {
        let (game, fault) = self.play_while_legal(variant)?;
        fault.map_or(Ok(game), Err)
    }

    /// Plays the main line up to a move that cannot be played, unless that is its first. Returns all warnings too.
    pub fn salvage<G: Notation>(
        &self,
        variant: Variant,
    ) -> Result<(History<G>, Vec<RecordError>), RecordError> {
        let (game, fault) = self.play_while_legal::<G>(variant)?;
        let warning = match fault {
            Some(fault) if game.moves().is_empty() => return Err(fault),
            fault => fault.map(|fault| fault.with("only the moves before it count")),
        };
        Ok((game, self.warnings.iter().cloned().chain(warning).collect()))
    }

    fn play_while_legal<G: Notation>(
        &self,
        variant: Variant,
    ) -> Result<(History<G>, Option<RecordError>), RecordError> {
        let mut game = History::new(self.start::<G>(variant)?);
        let letters = Letters::of(self, game.start());
        let played = self.moves().try_for_each(|(text, line)| {
            letters
                .read(game.current(), text)
                .map(|mv| game.play(mv))
                .map_err(|error| refusal(text, line, error))
        });
        Ok((game, played.err()))
    }
}

fn refusal(text: &str, line: usize, error: MoveError) -> RecordError {
    RecordError::new(line, format!("cannot play {text:.20}: {error}"))
}
