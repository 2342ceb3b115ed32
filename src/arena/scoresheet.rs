//! A finished game as the PGN keeps it, and what counts of it.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::referee::Referee;
use super::result::{Fault, GameResult, Termination};
use super::schedule::Fixture;
use super::terms::Terms;
use super::{Config, Refereed};
use crate::game::{GameKind, Side};
use crate::record::pgn::{Record, result_text};
use crate::system::today;

pub const EVENT: &str = "Ambidex match";
const VERSION: u32 = 1;
/// Holds the version, the match's fingerprint and the game's number.
const MATCH_TAG: &str = "AmbidexMatch";
const TERMS_TAG: &str = "AmbidexTerms";
const FAULT_TAG: &str = "Fault";
/// Only where it is not the loser.
const CULPRIT_TAG: &str = "FaultBy";
const REASON_TAG: &str = "Reason";
/// The standard's limit for a tag's value.
const LONGEST_VALUE: usize = 255;

pub struct Scoresheet {
    pub record: Record,
    /// In the schedule.
    pub number: u64,
    pub winner: Option<Side>,
    /// With the side that is at fault.
    pub fault: Option<(Fault, Side)>,
    /// Why the game ended, naming the engine that was at fault.
    pub reason: String,
}

impl Scoresheet {
    pub fn of<G: Refereed>(
        config: &Config,
        terms: &Terms,
        fixture: Fixture,
        referee: &Referee<G>,
        result: &GameResult,
    ) -> Scoresheet {
        let (game, entrants) = (&referee.game, fixture.players.map(|player| &config.entrants[player]));
        let book_moves = game.moves().len() - referee.answers.len();
        let comment = |index: usize| {
            Some(
                index
                    .checked_sub(book_moves)
                    .map_or("book".to_owned(), |index| referee.answers[index].to_string()),
            )
        };
        let mut record = Record::of(game, comment);
        record.set_tag("Event", EVENT);
        record.set_tag("Date", &today());
        record.set_tag("Round", &(fixture.round + 1).to_string());
        record.set_tag("Result", result_text(result.winner));
        let controls = entrants
            .map(|entrant| entrant.limits.time_control.map_or("-".to_owned(), |control| control.to_string()));
        for ((tag, entrant), control) in G::KIND.player_tags().iter().zip(entrants).zip(&controls) {
            record.set_tag(tag, &entrant.name);
            record.set_tag(
                &format!("{}TimeControl", if controls[0] == controls[1] { "" } else { tag }),
                control,
            );
        }
        let termination = match result.termination {
            Termination::Rules => "normal",
            Termination::Adjudication => "adjudication",
            Termination::Fault(Fault::TimeLoss) => "time forfeit",
            Termination::Fault(Fault::IllegalMove) => "rules infraction",
            Termination::Fault(_) => "abandoned",
        };
        record.set_tag("Termination", termination);
        let mut reason = result.reason.clone();
        if let Some((fault, side, deed)) = &result.fault {
            let deed = format!("{} {deed}", entrants[side.index()].name);
            reason = match result.termination {
                _ if reason.is_empty() => deed,
                Termination::Fault(_) => format!("{deed}; {reason}"),
                _ => format!("{reason}; then {deed}"),
            };
            record.set_tag(FAULT_TAG, fault.name());
            if result.winner != Some(!*side) {
                record.set_tag(CULPRIT_TAG, G::KIND.player_tags()[side.index()]);
            }
        }
        let fault = result.fault.as_ref().map(|&(fault, side, _)| (fault, side));
        record.set_tag(REASON_TAG, &abridged(&reason));
        record.set_tag(MATCH_TAG, &format!("{VERSION} {} {}", terms.fingerprint, fixture.number));
        record.set_tag(TERMS_TAG, &terms.text(fixture.players));
        Scoresheet { record, number: fixture.number, winner: result.winner, fault, reason }
    }

    /// Of an earlier run of the match that has these `terms`.
    pub fn read(record: Record, game: GameKind, terms: &Terms) -> Result<Scoresheet> {
        let words: Vec<&str> = record.tag(MATCH_TAG).unwrap_or_default().split(' ').collect();
        let [version, fingerprint, number] = words[..] else { bail!("it was not played by `ambidex match`") };
        ensure!(version == VERSION.to_string(), "it was written by a later Ambidex");
        terms.check(fingerprint, record.tag(TERMS_TAG).unwrap_or_default())?;
        let number = number.parse().map_err(|_| anyhow!("its number is damaged"))?;
        let winner = record.winner().context("it has no result")?;
        let fault = Fault::ALL.into_iter().find(|fault| record.tag(FAULT_TAG) == Some(fault.name()));
        let named = Side::BOTH
            .into_iter()
            .find(|side| record.tag(CULPRIT_TAG) == Some(game.player_tags()[side.index()]));
        let fault = fault.zip(named.or(winner.map(|winner| !winner)));
        Ok(Scoresheet {
            number,
            winner,
            fault,
            reason: record.tag(REASON_TAG).unwrap_or_default().to_owned(),
            record,
        })
    }

    /// The same for two games that have the same start, moves and result.
    pub fn course(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.record.tag("FEN"), self.winner.map(Side::index)).hash(&mut hasher);
        self.record.moves().for_each(|(text, _)| text.hash(&mut hasher));
        hasher.finish()
    }
}

/// Without its middle, if it is too long for a tag: an engine's last words say the most.
fn abridged(text: &str) -> String {
    const START: usize = 90;
    let symbols = Vec::from_iter(text.chars());
    if symbols.len() <= LONGEST_VALUE {
        return text.to_owned();
    }
    let end = &symbols[symbols.len() - (LONGEST_VALUE - START - 3)..];
    symbols[..START].iter().chain(&['.'; 3]).chain(end).collect()
}
