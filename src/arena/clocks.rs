//! The two sides' limits, and the time that they have left.

use std::time::Duration;

use super::{MoveLimits, TimeControl};
use crate::game::Side;
use crate::search;

#[derive(Clone)]
struct Clock {
    limits: MoveLimits,
    remaining: Duration,
    moves_made: u32,
}

#[derive(Clone)]
pub struct Clocks([Clock; 2]);

impl Clocks {
    pub fn new(limits: [MoveLimits; 2]) -> Clocks {
        let at_start =
            |control: TimeControl| if control.base.is_zero() { control.increment } else { control.base };
        Clocks(limits.map(|limits| Clock {
            limits,
            remaining: limits.time_control.map_or(Duration::ZERO, at_start),
            moves_made: 0,
        }))
    }

    /// How long a side's next move may take.
    pub fn allowance(&self, side: Side) -> Option<Duration> {
        let Clock { limits, remaining, .. } = self.0[side.index()];
        [limits.time_control.map(|_| remaining), limits.move_time].into_iter().flatten().min()
    }

    /// As a search takes it.
    pub fn of(&self, side: Side) -> Option<search::Clock> {
        let Clock { limits, remaining, moves_made } = self.0[side.index()];
        let TimeControl { moves, increment, .. } = limits.time_control?;
        Some(search::Clock {
            remaining,
            increment,
            moves_to_go: moves.map(|moves| moves - moves_made % moves),
        })
    }

    pub fn charge(&mut self, side: Side, elapsed: Duration) {
        let clock = &mut self.0[side.index()];
        clock.moves_made += 1;
        if let Some(TimeControl { moves, base, increment }) = clock.limits.time_control {
            let starts_period = moves.is_some_and(|moves| clock.moves_made.is_multiple_of(moves));
            clock.remaining =
                clock.remaining.saturating_sub(elapsed) + increment + base * u32::from(starts_period);
        }
    }

    /// The words after `go`, each with a space before it.
    pub fn limits_of(&self, mover: Side, white_then_black: [Side; 2]) -> String {
        let (own, mut words) = (&self.0[mover.index()], String::new());
        let mut add = |word: &str, value: u128| words += &format!(" {word} {value}");
        if let Some(clock) = self.of(mover) {
            // Engines expect both clocks, so an opponent who has none is shown with the mover's.
            let [white, black] = white_then_black.map(|side| self.of(side).unwrap_or(clock));
            add("wtime", white.remaining.as_millis().max(1));
            add("btime", black.remaining.as_millis().max(1));
            add("winc", white.increment.as_millis());
            add("binc", black.increment.as_millis());
            clock.moves_to_go.inspect(|&moves| add("movestogo", moves.into()));
        }
        own.limits.move_time.inspect(|time| add("movetime", time.as_millis()));
        own.limits.nodes.inspect(|&nodes| add("nodes", nodes.into()));
        own.limits.depth.inspect(|&depth| add("depth", depth.into()));
        words
    }
}
