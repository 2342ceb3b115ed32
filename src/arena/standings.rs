//! The results so far.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::result::Fault;
use super::schedule::Schedule;
use super::scoresheet::Scoresheet;
use super::stats::{Rating, Tally, ratings};

/// The two entrants in the order of their sides, and the game's [`Scoresheet::course`].
type Identity = ([usize; 2], u64);

/// A game whose return game is still to come.
struct Unpaired {
    identity: Identity,
    /// Those of the pairing's first entrant.
    half_points: usize,
    is_guest_at_fault: bool,
}

pub struct Standings<'a> {
    pub schedule: &'a Schedule,
    /// For each pairing, from its first entrant's point of view. A game that is replayed counts once.
    pub tallies: Vec<Tally>,
    /// The first pairing's pairs in which its second entrant had no fault: all that an SPRT may go by.
    pub evidence: [u64; 5],
    /// For each entrant, by kind.
    pub faults: Vec<[u64; Fault::ALL.len()]>,
    pub replays: u64,
    /// How many of the last games were replays.
    pub replays_in_a_row: u64,
    /// For each game that differs from all others, whether a pair has counted it.
    is_paired: HashMap<Identity, bool>,
    unpaired: HashMap<u64, Unpaired>,
}

impl<'a> Standings<'a> {
    pub fn new(schedule: &'a Schedule, entrants: usize) -> Self {
        Standings {
            schedule,
            tallies: vec![Tally::default(); schedule.pairings.len()],
            evidence: [0; 5],
            faults: vec![Default::default(); entrants],
            replays: 0,
            replays_in_a_row: 0,
            is_paired: HashMap::new(),
            unpaired: HashMap::new(),
        }
    }

    pub fn add(&mut self, sheet: &Scoresheet) {
        let fixture = self.schedule.fixture(sheet.number);
        let [host, guest] = self.schedule.pairings[fixture.pairing];
        let culprit = sheet.fault.map(|(fault, side)| (fault, fixture.players[side.index()]));
        if let Some((fault, entrant)) = culprit {
            self.faults[entrant][fault as usize] += 1;
        }
        let game = Unpaired {
            identity: (fixture.players, sheet.course()),
            half_points: sheet
                .winner
                .map_or(1, |winner| 2 * usize::from(fixture.players[winner.index()] == host)),
            is_guest_at_fault: culprit.is_some_and(|(_, entrant)| entrant == guest),
        };
        if let Entry::Vacant(entry) = self.is_paired.entry(game.identity) {
            entry.insert(false);
            self.tallies[fixture.pairing].games[game.half_points] += 1;
            self.replays_in_a_row = 0;
        } else {
            (self.replays, self.replays_in_a_row) = (self.replays + 1, self.replays_in_a_row + 1);
        }
        match self.unpaired.remove(&(sheet.number / 2)) {
            Some(other) => self.add_pair(fixture.pairing, [game, other]),
            None => drop(self.unpaired.insert(sheet.number / 2, game)),
        }
    }

    fn add_pair(&mut self, pairing: usize, games: [Unpaired; 2]) {
        if games.iter().any(|game| self.is_paired[&game.identity]) {
            return;
        }
        self.is_paired.extend(games.iter().map(|game| (game.identity, true)));
        let half_points = games[0].half_points + games[1].half_points;
        self.tallies[pairing].pairs[half_points] += 1;
        self.evidence[half_points] +=
            u64::from(pairing == 0 && !games.iter().any(|game| game.is_guest_at_fault));
    }

    /// Replays too.
    pub fn played(&self) -> u64 {
        self.is_paired.len() as u64 + self.replays
    }

    /// `None` if the two do not meet.
    pub fn between(&self, entrant: usize, opponent: usize) -> Option<Tally> {
        let find = |pairing| Some(self.tallies[self.schedule.pairings.binary_search(&pairing).ok()?]);
        find([entrant, opponent]).or_else(|| find([opponent, entrant]).map(Tally::reversed))
    }

    /// Against all its opponents.
    pub fn total(&self, entrant: usize) -> Tally {
        (0..self.faults.len())
            .filter_map(|opponent| self.between(entrant, opponent))
            .fold(Tally::default(), Tally::joined)
    }

    /// For each entrant.
    pub fn ratings(&self) -> Vec<Rating> {
        ratings(self.faults.len(), &self.schedule.pairings, &self.tallies)
    }

    /// The entrants with their ratings, the best first.
    pub fn ranking(&self) -> Vec<(usize, Rating)> {
        let mut ranking = Vec::from_iter(self.ratings().into_iter().enumerate());
        let merit =
            |(entrant, rating): &(usize, Rating)| (rating.tier, rating.elo, self.total(*entrant).score());
        ranking
            .sort_by(|one, other| merit(other).partial_cmp(&merit(one)).unwrap_or(std::cmp::Ordering::Equal));
        ranking
    }
}
