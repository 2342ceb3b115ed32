//! What a game's tags say of it.

use crate::game::{GameKind, Side};
use crate::record::pgn::Record;

#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub record: &'a Record,
    pub kind: GameKind,
}

impl<'a> Heading<'a> {
    /// The player's name without a colour, or else that of the side.
    pub fn name(self, side: Side) -> &'a str {
        let (colour, tag) = (self.kind.side_name(side), self.known(self.kind.player_tags()[side.index()]));
        tag.map_or(colour, |name| name.strip_suffix(&format!(" ({colour})")).unwrap_or(name))
    }

    /// The same, with the colour where the tag names another.
    pub fn player(self, side: Side) -> String {
        self.kind.with_colour(self.name(side), side)
    }

    pub fn rating(self, side: Side) -> Option<&'a str> {
        self.known(&format!("{}Elo", self.kind.player_tags()[side.index()]))
    }

    /// The event, the place, the date, the round and the time control, as far as they are known.
    pub fn occasion(self) -> String {
        let date = self.known("Date").map(|date| date.trim_end_matches(['?', '.']));
        let round = self.known("Round").map(|round| format!("round {round}"));
        let parts =
            [self.known("Event"), self.known("Site"), date, round.as_deref(), self.known("TimeControl")];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }

    pub fn opening(self) -> String {
        Vec::from_iter(["ECO", "Opening", "Variation"].into_iter().filter_map(|tag| self.known(tag)))
            .join(" ")
    }

    /// The sides whose names hold the words of `text`, in any order and letter case.
    pub fn sides_of(self, text: &str) -> Vec<Side> {
        let words = |text: &str| {
            Vec::from_iter(text.split([' ', ',']).filter(|word| !word.is_empty()).map(str::to_lowercase))
        };
        let fits = |&side: &Side| words(text).iter().all(|word| words(self.name(side)).contains(word));
        Side::BOTH.into_iter().filter(fits).collect()
    }

    fn known(self, name: &str) -> Option<&'a str> {
        self.record.tag(name).map(str::trim).filter(|value| value.contains(|symbol| !"?.-".contains(symbol)))
    }
}
