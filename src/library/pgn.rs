use std::fmt;
use std::io::Read;

use super::Game;
use crate::game::{GameKind, Rules};
use crate::record::RecordError;
use crate::record::pgn::{OF_START, Reader, Record, Token};

/// A game as PGN has it, with its tags, comments and variations. It prints as PGN.
///
/// ```
/// use ambidex::Pgn;
///
/// let text = "[White \"Ann\"]\n\n1. f3 e5 2. g4 {Oh.} Qh4# 0-1";
/// let mut pgn = Pgn::read(text.as_bytes()).next().unwrap()?;
/// assert_eq!((pgn.tag("White"), pgn.game().moves().len()), (Some("Ann"), 4));
/// assert!(pgn.comments(3).eq(["Oh."]));
///
/// pgn.add_comment(4, "The quickest mate.");
/// assert!(pgn.to_string().contains("Qh4# {The quickest mate.} 0-1"));
/// # Ok::<(), ambidex::PgnError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pgn {
    game: Game,
    record: Record,
}

impl Pgn {
    /// With the result that the rules give, and unknown players.
    pub fn new(game: Game) -> Pgn {
        Pgn { record: game.to_record(), game }
    }

    /// Reads the games of a file one by one, each of the kind and under the rules that it shows. It goes on after a game that
    /// is broken.
    pub fn read<'a>(input: impl Read + 'a) -> impl Iterator<Item = Result<Pgn, RecordError>> + 'a {
        Reader::new(input).map(|record| Pgn::from_record(record?))
    }

    fn from_record(mut record: Record) -> Result<Pgn, RecordError> {
        let (kind, rules) =
            (record.game().unwrap_or(GameKind::Chess), record.rules()?.unwrap_or(Rules::Standard));
        let game = Game::from_record(kind, rules, &record)?;
        game.respell(&mut record);
        Ok(Pgn { game, record })
    }

    /// The main line.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`. `1-0` is a win for the side that moves first, in Ataxx too.
    pub fn result(&self) -> &'static str {
        self.record.result()
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.record.tag(name)
    }

    /// All names and values, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.record.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Sets a tag and returns `true`, unless it is `FEN`, `SetUp`, `Variant` or `Rules`, which the game decides.
    pub fn set_tag(&mut self, name: &str, value: &str) -> bool {
        let is_free = !OF_START.iter().any(|own| own.eq_ignore_ascii_case(name));
        if is_free {
            self.record.set_tag(name, value);
            self.record.terminator.take_if(|_| name.eq_ignore_ascii_case("Result"));
        }
        is_free
    }

    /// The comments that follow so many `plies` of the main line.
    pub fn comments(&self, plies: usize) -> impl Iterator<Item = &str> {
        let notes = self.record.tokens.split(Token::is_move).nth(plies).unwrap_or_default();
        notes
            .iter()
            .filter_map(|token| if let Token::Comment(text) = token { Some(text.as_str()) } else { None })
    }

    /// Adds a comment after so many `plies` of the main line, or after its last.
    pub fn add_comment(&mut self, plies: usize, text: &str) {
        let tokens = &mut self.record.tokens;
        let next_move = (0..tokens.len()).filter(|&at| tokens[at].is_move()).nth(plies);
        tokens.insert(next_move.unwrap_or(tokens.len()), Token::Comment(text.to_owned()));
    }
}

impl fmt::Display for Pgn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.game.text_of(&self.record))
    }
}
