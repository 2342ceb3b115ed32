//! Who plays whom. Games are numbered so that every pairing advances alike, a pair of games at a time.

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub number: u64,
    /// The index of the opening, which all pairings play in the same round.
    pub round: u64,
    pub pairing: usize,
    /// The entrant that has the side that moves first, and the other.
    pub players: [usize; 2],
}

pub struct Schedule {
    /// Each with the earlier entrant first.
    pub pairings: Vec<[usize; 2]>,
    games_per_pairing: u64,
}

impl Schedule {
    pub fn new(entrants: usize, gauntlet: bool, games_per_pairing: u64) -> Schedule {
        let hosts = if gauntlet { 1 } else { entrants };
        let pairings =
            (0..hosts).flat_map(|host| (host + 1..entrants).map(move |guest| [host, guest])).collect();
        Schedule { pairings, games_per_pairing }
    }

    pub fn games(&self) -> u64 {
        self.games_per_pairing * self.pairings.len() as u64
    }

    pub fn rounds(&self) -> u64 {
        self.games_per_pairing.div_ceil(2)
    }

    pub fn fixture(&self, number: u64) -> Fixture {
        let (pair, pairings) = (number / 2, self.pairings.len() as u64);
        let pairing = (pair % pairings) as usize;
        let [host, guest] = self.pairings[pairing];
        let players = if number.is_multiple_of(2) { [host, guest] } else { [guest, host] };
        Fixture { number, round: pair / pairings, pairing, players }
    }

    /// With an odd number of games, the last round has no return games.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send {
        let all = (0..2 * self.rounds() * self.pairings.len() as u64).map(|number| self.fixture(number));
        all.filter(|fixture| 2 * fixture.round + fixture.number % 2 < self.games_per_pairing)
    }
}
