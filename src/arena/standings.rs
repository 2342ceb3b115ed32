//! The results so far, in memory that does not grow with their number.

use std::collections::HashMap;

use super::referee::Fault;
use super::schedule::Schedule;
use super::stats::Tally;
use crate::game::Side;

/// What counts of a game.
#[derive(Clone, Copy, Debug)]
pub struct Finished {
    /// In the schedule.
    pub number: u64,
    pub winner: Option<Side>,
    /// The loser's.
    pub fault: Option<Fault>,
}

pub struct Standings<'a> {
    pub schedule: &'a Schedule,
    /// For each pairing, from its first entrant's point of view.
    tallies: Vec<Tally>,
    /// For each entrant, by kind.
    pub faults: Vec<[u64; Fault::ALL.len()]>,
    /// The half points of each game whose return game is still to come.
    unpaired: HashMap<u64, usize>,
}

impl<'a> Standings<'a> {
    pub fn new(schedule: &'a Schedule, entrants: usize) -> Self {
        let tallies = vec![Tally::default(); schedule.pairings.len()];
        Standings { schedule, tallies, faults: vec![Default::default(); entrants], unpaired: HashMap::new() }
    }

    pub fn add(&mut self, Finished { number, winner, fault }: Finished) {
        let fixture = self.schedule.fixture(number);
        let [host, _] = self.schedule.pairings[fixture.pairing];
        let half_points = winner.map_or(1, |winner| 2 * usize::from(fixture.players[winner.index()] == host));
        let tally = &mut self.tallies[fixture.pairing];
        tally.games[half_points] += 1;
        match self.unpaired.remove(&(number / 2)) {
            Some(other) => tally.pairs[half_points + other] += 1,
            None => drop(self.unpaired.insert(number / 2, half_points)),
        }
        if let Some((fault, winner)) = fault.zip(winner) {
            self.faults[fixture.players[(!winner).index()]][fault as usize] += 1;
        }
    }

    pub fn games(&self) -> u64 {
        self.tallies.iter().map(Tally::played).sum()
    }

    /// `None` if the two do not meet.
    pub fn between(&self, entrant: usize, opponent: usize) -> Option<Tally> {
        let find =
            |pairing| Some(self.tallies[self.schedule.pairings.iter().position(|&other| other == pairing)?]);
        find([entrant, opponent]).or_else(|| find([opponent, entrant]).map(Tally::reversed))
    }

    /// Against all its opponents.
    pub fn total(&self, entrant: usize) -> Tally {
        (0..self.faults.len())
            .filter_map(|opponent| self.between(entrant, opponent))
            .fold(Tally::default(), Tally::joined)
    }
}
