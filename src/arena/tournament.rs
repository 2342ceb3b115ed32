//! A whole match: several boards play at once, and one thread keeps the score.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result};

use super::Config;
use super::fingerprint::fingerprint;
use super::journal::{self, Journal};
use super::openings::Openings;
use super::paths::journal_path;
use super::player::Player;
use super::referee::{Fault, GameResult, Referee, Termination};
use super::schedule::{Fixture, Schedule};
use super::scorekeeper::{Played, Scorekeeper};
use super::standings::{Finished, Standings};
use super::stats::Decision;
use crate::game::Side;
use crate::record::Notation;
use crate::resources::STACK_BYTES;
use crate::search::Searchable;
use crate::system::is_standard_stream;
use crate::system::progress::say;
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    AllPlayed,
    Decided(Decision),
    Interrupted,
}

/// What all boards share.
struct Tournament<'a, G: Searchable> {
    config: &'a Config,
    openings: Openings<G>,
    fingerprint: String,
    /// Once set, all engines are killed and the games in flight are dropped.
    cancelled: Arc<AtomicBool>,
}

/// Plays the match until it is over or `cancelled` is set.
pub fn run<G: Searchable + Notation>(config: &Config, cancelled: Arc<AtomicBool>) -> Result<Conclusion> {
    let journal_path = journal_path(config)?;
    let schedule = Schedule::new(config.entrants.len(), config.gauntlet, config.games);
    let openings = Openings::<G>::new(config, schedule.rounds())?;
    let fingerprint = fingerprint(G::KIND, config, openings.checksum())?;
    let tournament = Tournament { config, openings, fingerprint, cancelled };
    for (index, entrant) in config.entrants.iter().enumerate() {
        let player = match tournament.start_player(index) {
            Err(_) if tournament.cancelled.load(Relaxed) => return Ok(Conclusion::Interrupted),
            started => started.with_context(|| format!("engine {}", entrant.name))?,
        };
        if player.lacks_rules {
            let name = printable(&entrant.name);
            say(&format!(
                "warning: {name} has no option Rules, and is not told that classroom rules judge its games"
            ));
        }
    }

    let (mut standings, mut earlier) = (Standings::new(&schedule, config.entrants.len()), HashSet::new());
    let recall = |game: Finished| {
        if earlier.insert(game.number) {
            standings.add(game);
        }
    };
    let journal = journal_path
        .filter(|path| !is_standard_stream(path))
        .map(|path| Journal::open(&path, config.existing, &tournament.fingerprint, recall))
        .transpose()?;
    let mut keeper = Scorekeeper::start(config, standings, journal)?;

    let fixtures = schedule.fixtures().filter(|fixture| !earlier.contains(&fixture.number));
    let played = if keeper.decision.is_none() { tournament.play_all(fixtures, &mut keeper) } else { Ok(()) };
    played.and(keeper.finish())?;
    Ok(match keeper.decision {
        Some(decision) => Conclusion::Decided(decision),
        None if keeper.standings.games() < schedule.games() => Conclusion::Interrupted,
        None => Conclusion::AllPlayed,
    })
}

impl<G: Searchable + Notation> Tournament<'_, G> {
    fn start_player(&self, entrant: usize) -> Result<Player> {
        Player::start(G::KIND, &self.config.entrants[entrant], self.config, self.cancelled.clone())
    }

    fn play_all(
        &self,
        fixtures: impl Iterator<Item = Fixture> + Send,
        keeper: &mut Scorekeeper,
    ) -> Result<()> {
        let fixtures = Mutex::new(fixtures);
        let next = || fixtures.lock().unwrap_or_else(PoisonError::into_inner).next();
        thread::scope(|scope| {
            let (sender, results) = sync_channel(self.config.concurrency);
            let keep_score = || {
                for sender in std::iter::repeat_n(sender, self.config.concurrency) {
                    let board = thread::Builder::new().stack_size(STACK_BYTES);
                    board
                        .spawn_scoped(scope, move || self.run_board(next, &sender))
                        .context("cannot start a thread")?;
                }
                for played in results {
                    keeper.record(played)?;
                    if keeper.decision.is_some() {
                        break;
                    }
                }
                Ok(())
            };
            let kept = keep_score();
            self.cancelled.store(true, Relaxed);
            kept
        })
    }

    /// Plays one game after another, keeping the engines that the next game needs too.
    fn run_board(&self, next: impl Fn() -> Option<Fixture>, results: &SyncSender<Played>) {
        let mut seated: Vec<(usize, Player)> = Vec::new();
        while let Some(fixture) = next() {
            let limits = fixture.players.map(|player| self.config.entrants[player].limits);
            let mut referee = Referee::new(self.config, &self.openings.of_round(fixture.round), limits);
            let result = match self.seat(fixture, &mut seated) {
                Ok(players) => referee.play(players),
                Err(forfeit) => forfeit,
            };
            let fault = if let Termination::Fault(fault) = result.termination { Some(fault) } else { None };
            let played = Played {
                finished: Finished { number: fixture.number, winner: result.winner, fault },
                pgn: journal::pgn_of(self.config, &self.fingerprint, fixture, &referee, &result),
                reason: journal::reason(self.config, fixture, &result),
            };
            if self.cancelled.load(Relaxed) || results.send(played).is_err() {
                return;
            }
            // After a fault, there is no telling what state an engine is in.
            if let Some(winner) = fault.and(result.winner) {
                seated.retain(|&(entrant, _)| entrant == fixture.players[winner.index()]);
            }
        }
    }

    fn seat<'p>(
        &self,
        fixture: Fixture,
        seated: &'p mut Vec<(usize, Player)>,
    ) -> Result<[&'p mut Player; 2], GameResult> {
        seated.retain(|(entrant, _)| fixture.players.contains(entrant));
        for (side, entrant) in Side::BOTH.into_iter().zip(fixture.players) {
            if seated.iter().all(|&(other, _)| other != entrant) {
                let forfeit = |error| {
                    GameResult::forfeit(side, Fault::Crash, format!("could not be restarted: {error:#}"))
                };
                seated.push((entrant, self.start_player(entrant).map_err(forfeit)?));
            }
        }
        seated.sort_by_key(|&(entrant, _)| entrant != fixture.players[0]);
        let (first, second) = seated.split_at_mut(1);
        Ok([&mut first[0].1, &mut second[0].1])
    }
}
