//! How each player has done over many games, and in each phase.

use std::collections::BTreeMap;

use super::judgement::Performance;
use super::reviewed::Reviewed;
use crate::chess::Role;
use crate::game::{GameKind, Side};
use crate::library::{Game, Occupant};

/// A file may have any number of games, and memory must not grow with them.
const MOST_PLAYERS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Phase; 3] = [Phase::Opening, Phase::Middlegame, Phase::Endgame];

    pub fn of(game: &Game) -> Phase {
        let is_officer = |occupant| matches!(occupant, Occupant::Piece(piece) if ![Role::Pawn, Role::King].contains(&piece.role()));
        let (is_early, is_late) = match game.kind() {
            GameKind::Chess => (
                game.move_number() <= 12,
                game.occupants().filter(|&(_, occupant)| is_officer(occupant)).count() <= 6,
            ),
            GameKind::Ataxx => {
                let empty = usize::from(game.size()).pow(2) - game.occupants().count();
                (game.count(Side::First) + game.count(Side::Second) < 16, empty <= 12)
            }
        };
        [(is_late, Phase::Endgame), (is_early, Phase::Opening)]
            .into_iter()
            .find_map(|(is_so, phase)| is_so.then_some(phase))
            .unwrap_or(Phase::Middlegame)
    }

    pub fn name(self) -> &'static str {
        ["opening", "middlegame", "endgame"][self as usize]
    }
}

#[derive(Default)]
pub struct PlayerTotals {
    pub games: u64,
    pub overall: Performance,
    /// In the order of [`Phase::ALL`].
    pub phases: [Performance; 3],
}

#[derive(Default)]
pub struct Totals(BTreeMap<String, PlayerTotals>);

impl Totals {
    pub fn add(&mut self, game: &Reviewed, sides: &[Side]) {
        for &side in sides {
            let name = game.heading().name(side);
            if self.0.len() == MOST_PLAYERS && !self.0.contains_key(name) {
                continue;
            }
            let totals = self.0.entry(name.to_owned()).or_default();
            totals.games += 1;
            for played in game.moves_of(side) {
                played.count_toward(&mut totals.overall);
                played.count_toward(&mut totals.phases[played.phase as usize]);
            }
        }
    }

    /// Those with the most games first.
    pub fn players(&self) -> Vec<(&str, &PlayerTotals)> {
        let mut players = Vec::from_iter(self.0.iter().map(|(name, totals)| (name.as_str(), totals)));
        players.sort_by_key(|(_, totals)| std::cmp::Reverse(totals.games));
        players
    }
}
