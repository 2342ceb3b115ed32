//! The letters of the pieces in other languages.

use super::Record;
use crate::game::{GameKind, MoveError};
use crate::record::Notation;

/// King, queen, rook, bishop and knight.
const ENGLISH: [&str; 5] = ["K", "Q", "R", "B", "N"];
/// Where several can play a game, the first counts.
const LANGUAGES: [[&str; 5]; 13] = [
    ["K", "D", "T", "L", "S"],  // German, Danish, Norwegian, Swedish
    ["R", "D", "T", "A", "C"],  // Spanish, Italian
    ["R", "D", "T", "F", "C"],  // French
    ["R", "D", "T", "B", "C"],  // Portuguese
    ["K", "D", "T", "L", "P"],  // Dutch
    ["Кр", "Ф", "Л", "С", "К"], // Russian
    ["Kp", "Ф", "Л", "C", "K"], // Russian, with the Latin letters that look alike
    ["K", "H", "W", "G", "S"],  // Polish
    ["K", "D", "V", "S", "J"],  // Czech, Slovak
    ["K", "V", "B", "F", "H"],  // Hungarian
    ["K", "D", "T", "L", "R"],  // Finnish
    ["R", "D", "T", "N", "C"],  // Romanian
    ["Ş", "V", "K", "F", "A"],  // Turkish
];

/// The language of one game.
#[derive(Clone, Copy)]
pub(super) struct Letters(Option<&'static [&'static str; 5]>);

impl Letters {
    /// That in which most of the main line can be played. `Dxc5` may also be a pawn's move in English, as a last resort.
    pub fn of<G: Notation>(record: &Record, start: &G) -> Letters {
        let is_foreign = |(text, _): (&str, usize)| {
            text.contains(|letter: char| letter.is_uppercase() && !"KQRBNO".contains(letter))
                && text.contains(char::is_lowercase)
        };
        let has = |letters: &[char]| record.moves().any(|(text, _)| text.contains(letters));
        let is_foreign = record.moves().any(is_foreign);
        // An `R` is a king in several languages.
        if G::KIND != GameKind::Chess || !is_foreign && (!has(&['R']) || has(&['K', 'Q', 'B', 'N'])) {
            return Letters(None);
        }
        let candidates = (!is_foreign)
            .then_some(None)
            .into_iter()
            .chain(LANGUAGES.iter().map(Some))
            .chain([None])
            .map(Letters);
        // Of equals, this keeps the last.
        candidates.rev().max_by_key(|letters| letters.playable(record, *start)).unwrap_or(Letters(None))
    }

    /// How many moves of the main line can be played.
    pub fn playable<G: Notation>(self, record: &Record, start: G) -> usize {
        let play = |position: &mut G, (text, _)| {
            self.read(position, text).ok().map(|mv| *position = position.after(mv))
        };
        record.moves().scan(start, play).count()
    }

    pub fn read<G: Notation>(self, position: &G, text: &str) -> Result<G::Move, MoveError> {
        let Some(letters) = self.0 else { return position.read_move(text) };
        let (mut english, mut rest) = (String::new(), text);
        while let Some(symbol) = rest.chars().next() {
            let (spelling, length) = match letters.iter().position(|letter| rest.starts_with(letter)) {
                Some(role) => (ENGLISH[role], letters[role].len()),
                None if symbol.is_uppercase() && symbol != 'O' => return Err(MoveError::Malformed),
                None => (&rest[..symbol.len_utf8()], symbol.len_utf8()),
            };
            english.push_str(spelling);
            rest = &rest[length..];
        }
        position.read_move(&english)
    }
}
