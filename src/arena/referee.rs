//! One game between two engines.

use std::time::Duration;

use super::player::{Answer, Player};
use super::process::Silence;
use super::{Config, MoveLimits, TimeControl};
use crate::game::{Game, GameKind, History, Side};

/// How long past its time an engine may still answer, and merely lose on time, before it counts as hung.
const HANG_GRACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Crash,
    Hang,
    Flood,
    IllegalMove,
    TimeLoss,
}

impl Fault {
    pub const ALL: [Fault; 5] =
        [Fault::Crash, Fault::Hang, Fault::Flood, Fault::IllegalMove, Fault::TimeLoss];

    /// Its name in the files that a match writes.
    pub fn name(self) -> &'static str {
        ["crash", "hang", "flood", "illegal_move", "time_loss"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    Rules,
    Adjudication,
    /// The loser's.
    Fault(Fault),
}

pub struct GameResult {
    pub winner: Option<Side>,
    pub termination: Termination,
    pub reason: String,
}

impl GameResult {
    pub fn forfeit(loser: Side, fault: Fault, deed: impl ToString) -> GameResult {
        GameResult { winner: Some(!loser), termination: Termination::Fault(fault), reason: deed.to_string() }
    }

    fn of_silence(loser: Side, silence: &Silence) -> GameResult {
        let fault = match silence {
            Silence::Crashed(_) => Fault::Crash,
            Silence::Hung => Fault::Hang,
            Silence::Flooded => Fault::Flood,
        };
        GameResult::forfeit(loser, fault, silence)
    }
}

/// One side's limits, with the time that it has left.
struct Seat {
    limits: MoveLimits,
    remaining: Duration,
    moves_made: u32,
}

impl Seat {
    fn new(limits: MoveLimits) -> Seat {
        let remaining = limits.time_control.map_or(Duration::ZERO, |control| {
            control.base.max(control.increment * u32::from(control.base.is_zero()))
        });
        Seat { limits, remaining, moves_made: 0 }
    }

    /// How long its next move may take.
    fn allowance(&self) -> Option<Duration> {
        [self.limits.time_control.map(|_| self.remaining), self.limits.move_time].into_iter().flatten().min()
    }

    fn charge(&mut self, elapsed: Duration) {
        self.moves_made += 1;
        if let Some(TimeControl { moves, base, increment }) = self.limits.time_control {
            let starts_period = moves.is_some_and(|moves| self.moves_made.is_multiple_of(moves));
            self.remaining =
                self.remaining.saturating_sub(elapsed) + increment + base * u32::from(starts_period);
        }
    }
}

pub struct Referee<'a, G: Game> {
    config: &'a Config,
    seats: [Seat; 2],
    pub game: History<G>,
    /// One for each move after the opening.
    pub answers: Vec<Answer>,
    /// The same moves' scores, from the first side's point of view.
    scores: Vec<Option<i32>>,
    /// The `position` command, which grows with the game.
    position: String,
}

impl<'a, G: Game> Referee<'a, G> {
    pub fn new(config: &'a Config, opening: &History<G>, limits: [MoveLimits; 2]) -> Self {
        let (seats, game) = (limits.map(Seat::new), History::new(*opening.start()));
        let position = format!("position fen {}", game.start().fen());
        let mut referee = Referee { config, seats, game, answers: Vec::new(), scores: Vec::new(), position };
        opening.moves().iter().for_each(|&mv| referee.make(mv));
        referee
    }

    /// Plays the game out between the side that moves first and the other.
    pub fn play(&mut self, mut players: [&mut Player; 2]) -> GameResult {
        for (side, player) in Side::BOTH.into_iter().zip(&mut players) {
            if let Err(silence) = player.new_game() {
                return GameResult::of_silence(side, &silence);
            }
        }
        loop {
            if let Some(outcome) = self.game.outcome() {
                return GameResult {
                    winner: outcome.winner,
                    termination: Termination::Rules,
                    reason: outcome.ending.to_string(),
                };
            }
            if let Some((winner, ground)) = self.config.adjudication.decide(&self.scores) {
                return GameResult {
                    winner,
                    termination: Termination::Adjudication,
                    reason: format!("adjudicated on {ground}"),
                };
            }
            let mover = self.game.current().side_to_move();
            if let Err(result) = self.take_turn(mover, players[mover.index()]) {
                return result;
            }
        }
    }

    fn take_turn(&mut self, mover: Side, player: &mut Player) -> Result<(), GameResult> {
        let allowance = self.seats[mover.index()].allowance();
        let patience =
            allowance.map_or(self.config.timeout, |time| time + self.config.time_margin + HANG_GRACE);
        let answer = player
            .think(&self.request(mover), patience)
            .map_err(|silence| GameResult::of_silence(mover, &silence))?;
        let excess = allowance.map_or(Duration::ZERO, |time| answer.elapsed.saturating_sub(time));
        if excess > self.config.time_margin {
            return Err(GameResult::forfeit(
                mover,
                Fault::TimeLoss,
                format!("ran out of time, by {} ms", excess.as_millis()),
            ));
        }
        let mv = self.game.current().parse_move(&answer.best_move).map_err(|error| {
            GameResult::forfeit(
                mover,
                Fault::IllegalMove,
                format!("played the illegal move {:?}: {error}", answer.best_move),
            )
        })?;
        self.make(mv);
        self.seats[mover.index()].charge(answer.elapsed);
        let sign = if mover == Side::First { 1 } else { -1 };
        self.scores.push(answer.assessment.map(|assessment| sign * assessment.centipawns()));
        self.answers.push(answer);
        Ok(())
    }

    fn make(&mut self, mv: G::Move) {
        let text = self.game.current().move_text(mv);
        self.game.play(mv);
        match G::KIND {
            GameKind::Chess => {
                self.position.extend([if self.game.moves().len() == 1 { " moves " } else { " " }, &text])
            }
            // The past does not matter in Ataxx, and not every engine reads a list of moves.
            GameKind::Ataxx => self.position = format!("position fen {}", self.game.current().fen()),
        }
    }

    fn request(&self, mover: Side) -> String {
        let (seat, mut request) = (&self.seats[mover.index()], format!("{}\ngo", self.position));
        let mut add = |word: &str, value: u128| request += &format!(" {word} {value}");
        if let Some(control) = seat.limits.time_control {
            // Engines expect both clocks, so an opponent who has none is shown with the mover's.
            let clocks = G::KIND.white_then_black().map(|side| {
                let other = &self.seats[side.index()];
                other
                    .limits
                    .time_control
                    .map_or((seat.remaining, control), |control| (other.remaining, control))
            });
            ["wtime", "btime"]
                .iter()
                .zip(clocks)
                .for_each(|(word, (time, _))| add(word, time.as_millis().max(1)));
            ["winc", "binc"]
                .iter()
                .zip(clocks)
                .for_each(|(word, (_, control))| add(word, control.increment.as_millis()));
            control.moves.inspect(|moves| add("movestogo", (moves - seat.moves_made % moves).into()));
        }
        seat.limits.move_time.inspect(|time| add("movetime", time.as_millis()));
        seat.limits.nodes.inspect(|&nodes| add("nodes", nodes.into()));
        seat.limits.depth.inspect(|&depth| add("depth", depth.into()));
        request + "\n"
    }
}
