//! The clocks of a game.

use std::time::{Duration, Instant};

use super::{Player, Session};
use crate::arena::{Clocks, MoveLimits, TimeControl};
use crate::game::Side;
use crate::search::Clock;

pub struct Timing {
    control: TimeControl,
    /// As they stood after each move since they were started, for `undo`.
    clocks: Vec<Clocks>,
    turn_started: Instant,
}

impl Timing {
    pub fn start(control: TimeControl) -> Timing {
        let clocks = Clocks::new([MoveLimits { time_control: Some(control), ..MoveLimits::default() }; 2]);
        Timing { control, clocks: vec![clocks], turn_started: Instant::now() }
    }

    pub fn restart(&mut self) {
        *self = Timing::start(self.control);
    }

    /// At the start of the turn.
    pub fn clock(&self, side: Side) -> Option<Clock> {
        self.clocks.last()?.of(side)
    }

    /// The engine's time is that of its search, without the pause that lets a player see each move.
    pub fn charge(&mut self, side: Side, thought: Option<Duration>) {
        let mut next = self.clocks[self.clocks.len() - 1].clone();
        next.charge(side, thought.unwrap_or_else(|| self.turn_started.elapsed()));
        self.clocks.push(next);
        self.turn_started = Instant::now();
    }

    pub fn take_back(&mut self, plies: usize) {
        self.clocks.truncate(self.clocks.len().saturating_sub(plies).max(1));
        self.turn_started = Instant::now();
    }
}

impl Session {
    /// As `4:07`, or `0:09.3` near the end.
    pub fn clock_text(&self, side: Side) -> Option<String> {
        let tenths = self.time_left(side)?.as_millis() / 100;
        let text = format!("{}:{:02}", tenths / 600, tenths / 10 % 60);
        Some(if tenths < 100 { format!("{text}.{}", tenths % 10) } else { text })
    }

    fn time_left(&self, side: Side) -> Option<Duration> {
        let timing = self.timing.as_ref()?;
        let is_running = side == self.game.side_to_move() && self.game_over().is_none();
        Some(
            timing
                .clock(side)?
                .remaining
                .saturating_sub(timing.turn_started.elapsed() * u32::from(is_running)),
        )
    }

    /// Ends the game if a person's time is up, and returns whether it has.
    pub fn watch_flag(&mut self) -> bool {
        let mover = self.game.side_to_move();
        let has_fallen = self.players[mover.index()] == Player::Human
            && self.game_over().is_none()
            && self.time_left(mover).is_some_and(|time| time.is_zero());
        if has_fallen {
            let (name, can_lose) = (self.name(mover), self.game.can_win(!mover));
            let reason =
                format!("{name} has run out of time{}.", if can_lose { "" } else { ", but cannot be mated" });
            self.declare(can_lose.then_some(!mover), reason);
        }
        has_fallen
    }
}
