//! When an SPRT stops.

use super::Config;
use super::standings::Standings;
use super::stats::Decision;

/// A rival is too unsound to test against once it has had so many faults, and one in so many games.
const MANY_FAULTS: u64 = 10;
/// With fewer openings, so many replays in a row are still needed to give up.
const LEAST_REPLAYS: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Decided(Decision),
    /// The second engine fails too often.
    UnsoundRival,
    /// A whole turn through the openings has brought no new game.
    OnlyReplays,
}

impl Verdict {
    /// `openings` is their number, once they have run out.
    pub fn of(config: &Config, standings: &Standings, openings: Option<u64>) -> Option<Verdict> {
        let (sprt, faults) = (config.sprt?, standings.faults[1].iter().sum::<u64>());
        let is_unsound = faults >= MANY_FAULTS && faults * MANY_FAULTS >= standings.played();
        let is_spent = standings.replays_in_a_row
            >= openings.map_or(10 * LEAST_REPLAYS, |count| LEAST_REPLAYS.max(2 * count));
        match sprt.decision(standings.evidence) {
            Some(Decision::Failed) => Some(Verdict::Decided(Decision::Failed)),
            _ if is_unsound => Some(Verdict::UnsoundRival),
            Some(Decision::Passed) => Some(Verdict::Decided(Decision::Passed)),
            None => is_spent.then_some(Verdict::OnlyReplays),
        }
    }

    /// As the result's files and its last line have it.
    pub fn word(verdict: Option<Verdict>) -> &'static str {
        match verdict {
            Some(Verdict::Decided(Decision::Passed)) => "passed",
            Some(Verdict::Decided(Decision::Failed)) => "failed",
            _ => "undecided",
        }
    }
}
