//! A whole match: several boards play at once, and one thread keeps the score.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result};

use super::client::{Log, Player};
use super::openings::Openings;
use super::referee::Referee;
use super::result::{Fault, GameResult};
use super::schedule::{Fixture, Schedule};
use super::scorekeeper::{Books, Played, Scorekeeper};
use super::scoresheet::Scoresheet;
use super::stats::Decision;
use super::terms::Terms;
use super::verdict::Verdict;
use super::{Config, Refereed, paths};
use crate::game::Side;
use crate::resources::STACK_BYTES;
use crate::system::Existing;
use crate::system::progress::say;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    /// There is no more to play, and no test has been decided.
    Over,
    Decided(Decision),
    Interrupted,
}

/// What all boards share.
struct Tournament<'a, G: Refereed> {
    config: &'a Config,
    openings: Openings<G>,
    terms: Terms,
    log: Arc<Log>,
    /// Once set, all engines are killed and the games in flight are dropped.
    cancelled: Arc<AtomicBool>,
}

/// Plays the match until it is over or `cancelled` is set.
pub fn run<G: Refereed>(config: &Config, cancelled: Arc<AtomicBool>) -> Result<Conclusion> {
    let schedule = Schedule::new(config.entrants.len(), config.gauntlet, config.games);
    let (openings, checksums) = Openings::<G>::new(config, schedule.rounds())?;
    let terms = Terms::new(config, checksums)?;
    paths::check(config, &terms)?;
    // A new match makes its PGN only once its engines are known to work.
    let resumed = (config.files.existing == Existing::Resume)
        .then(|| Books::open(config, &schedule, &terms))
        .transpose()?;
    resumed.as_ref().map_or(Ok(()), |_| paths::check_results(config, &terms))?;
    let log = config.files.log.as_deref().map(Log::open).transpose()?;
    let tournament =
        Tournament { config, openings, terms, log: Arc::new(log.unwrap_or_default()), cancelled };
    match tournament.try_engines() {
        Err(_) if tournament.cancelled.load(Relaxed) => return Ok(Conclusion::Interrupted),
        tried => tried?,
    }
    if config.files.existing == Existing::Overwrite {
        tournament.log.clear();
    }

    let mut books = resumed.map_or_else(|| Books::open(config, &schedule, &tournament.terms), Ok)?;
    let earlier = std::mem::take(&mut books.earlier);
    let mut keeper = Scorekeeper::start(config, &tournament.terms.fingerprint, books)?;
    let fixtures = schedule.fixtures().filter(|fixture| !earlier.contains(&fixture.number));
    let played = if keeper.verdict.is_none() { tournament.play_all(fixtures, &mut keeper) } else { Ok(()) };
    played.and(keeper.finish()).and(tournament.log.close())?;
    Ok(match keeper.verdict {
        Some(Verdict::Decided(decision)) => Conclusion::Decided(decision),
        None if keeper.books.standings.played() < schedule.games() => Conclusion::Interrupted,
        _ => Conclusion::Over,
    })
}

impl<G: Refereed> Tournament<'_, G> {
    fn start_player(&self, entrant: usize) -> Result<Player> {
        Player::start(&self.config.entrants[entrant], self.config, &self.log, self.cancelled.clone())
    }

    fn try_engines(&self) -> Result<()> {
        for (index, entrant) in self.config.entrants.iter().enumerate() {
            let name = &entrant.name;
            if self.start_player(index).with_context(|| format!("engine {name}"))?.lacks_rules {
                say(&format!(
                    "warning: {name} has no option Rules, and is not told that classroom rules judge its games"
                ));
            }
        }
        Ok(())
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
                    keeper.record(played?)?;
                    if keeper.verdict.is_some() {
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
    fn run_board(&self, next: impl Fn() -> Option<Fixture>, results: &SyncSender<Result<Played>>) {
        let mut seated: Vec<(usize, Player)> = Vec::new();
        while let Some(fixture) = next() {
            let played = self.play(fixture, &mut seated);
            let fault = played.as_ref().ok().and_then(|played| played.sheet.fault);
            if self.cancelled.load(Relaxed) || results.send(played).is_err() {
                return;
            }
            // After a fault, there is no telling what state an engine is in.
            let culprit = fault.map(|(_, side)| fixture.players[side.index()]);
            seated.retain(|(entrant, player)| {
                Some(*entrant) != culprit && player.is_alive() && !self.config.entrants[*entrant].restarts
            });
        }
    }

    fn play(&self, fixture: Fixture, seated: &mut Vec<(usize, Player)>) -> Result<Played> {
        let mut newcomers =
            fixture.players.into_iter().filter(|player| seated.iter().all(|(other, _)| other != player));
        newcomers.try_for_each(|entrant| self.terms.check_programs(entrant))?;
        let (opening, openings) = self.openings.of_round(fixture.round)?;
        let mut referee =
            Referee::new(self.config, &opening, fixture.players.map(|player| &self.config.entrants[player]));
        let result =
            self.seat(fixture, seated).map_or_else(|forfeit| forfeit, |players| referee.play(players));
        let sheet = Scoresheet::of(self.config, &self.terms, fixture, &referee, &result);
        let pgn =
            if self.config.files.pgn.is_some() { sheet.record.text(opening.start()) } else { String::new() };
        Ok(Played { sheet, pgn, openings })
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
