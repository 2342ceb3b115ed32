//! One game between two engines.

use std::time::Duration;

use super::adjudication::Testimony;
use super::client::{Answer, Player, Silence};
use super::clocks::Clocks;
use super::result::{Fault, GameResult, Termination};
use super::{Config, Entrant, MoveLimits, Protocol, Refereed};
use crate::game::{History, Side};

/// How long past its time an engine may still answer, and merely lose on time, before it counts as hung.
const HANG_GRACE: Duration = Duration::from_secs(1);

pub struct Referee<'a, G: Refereed> {
    config: &'a Config,
    entrants: [&'a Entrant; 2],
    clocks: Clocks,
    pub game: History<G>,
    /// One for each move after the opening.
    pub answers: Vec<Answer>,
    testimony: Vec<Testimony>,
    /// The game's moves as the protocol spells them.
    moves: String,
}

impl<'a, G: Refereed> Referee<'a, G> {
    /// The first of the `entrants` has the side that moves first.
    pub fn new(config: &'a Config, opening: &History<G>, entrants: [&'a Entrant; 2]) -> Self {
        let mut referee = Referee {
            config,
            entrants,
            clocks: Clocks::new(entrants.map(|entrant| entrant.limits)),
            game: History::new(*opening.start()),
            answers: Vec::new(),
            testimony: Vec::new(),
            moves: String::new(),
        };
        opening.moves().iter().for_each(|&mv| referee.make(mv));
        referee
    }

    pub fn play(&mut self, mut players: [&mut Player; 2]) -> GameResult {
        let mut result = self.play_out(&mut players);
        for (side, player) in Side::BOTH.into_iter().zip(players) {
            if let Err(silence) = player.stop_pondering(self.patience(side)) {
                result.fault = result.fault.or(GameResult::of_silence(side, &silence).fault);
            }
        }
        result
    }

    fn play_out(&mut self, players: &mut [&mut Player; 2]) -> GameResult {
        for (side, player) in Side::BOTH.into_iter().zip(players.iter_mut()) {
            if let Err(silence) = player.new_game() {
                return GameResult::of_silence(side, &silence);
            }
        }
        loop {
            if let Some(result) = self.result() {
                return result;
            }
            let mover = self.game.current().side_to_move();
            if self.entrants[(!mover).index()].ponders {
                self.let_ponder(!mover, players[(!mover).index()]);
            }
            if let Err(result) = self.take_turn(mover, players[mover.index()]) {
                return result;
            }
        }
    }

    fn result(&self) -> Option<GameResult> {
        if let Some(outcome) = self.game.outcome() {
            let reason = outcome.ending.to_string();
            return Some(GameResult {
                winner: outcome.winner,
                termination: Termination::Rules,
                reason,
                fault: None,
            });
        }
        let (winner, ground) = self.config.adjudication.decide(self.game.current(), &self.testimony)?;
        Some(GameResult {
            winner,
            termination: Termination::Adjudication,
            reason: format!("adjudicated on {ground}"),
            fault: None,
        })
    }

    fn take_turn(&mut self, mover: Side, player: &mut Player) -> Result<(), GameResult> {
        let (allowance, (position, limits)) = (self.clocks.allowance(mover), self.request(mover));
        let answer = player.think(&position, &limits, self.patience(mover)).map_err(|silence| {
            let result = GameResult::of_silence(mover, &silence);
            let has_flagged = allowance.is_some() && matches!(silence, Silence::Hung { .. });
            if has_flagged { self.on_flag(mover, result) } else { result }
        })?;
        let excess = allowance.map_or(Duration::ZERO, |time| answer.elapsed.saturating_sub(time));
        if excess > self.config.time_margin {
            let deed = format!("ran out of time, by {} ms", excess.as_millis());
            return Err(self.on_flag(mover, GameResult::forfeit(mover, Fault::TimeLoss, deed)));
        }
        let mv = self.game.current().parse_move(&Protocol::respell(G::KIND, &answer.best_move)).map_err(
            |error| {
                let deed = format!("played the illegal move {:?}: {error}", answer.best_move);
                GameResult::forfeit(mover, Fault::IllegalMove, deed)
            },
        )?;
        self.make(mv);
        self.clocks.charge(mover, answer.elapsed);
        let sign = if mover == Side::First { 1 } else { -1 };
        self.testimony.push(Testimony {
            score: answer.assessment.map(|assessment| sign * assessment.centipawns()),
            is_progress: self.game.current().has_progressed(),
        });
        self.answers.push(answer);
        Ok(())
    }

    /// How long to wait for a side's move.
    fn patience(&self, side: Side) -> Duration {
        let entrant = self.entrants[side.index()];
        match self.clocks.allowance(side) {
            Some(time) => time + self.config.time_margin + HANG_GRACE,
            None if entrant.is_untimed && entrant.limits != MoveLimits::default() => {
                self.config.timeout.unwrap_or(Duration::MAX)
            }
            None => self.config.timeout(),
        }
    }

    fn on_flag(&self, flagged: Side, loss: GameResult) -> GameResult {
        if self.game.current().can_win(!flagged) {
            return loss;
        }
        GameResult { winner: None, reason: "a draw, since the opponent cannot mate".to_owned(), ..loss }
    }

    /// On the reply that it has named, if the game would go on after that.
    fn let_ponder(&mut self, side: Side, player: &mut Player) {
        let guess = self.answers.last().and_then(|answer| answer.ponder_move.as_deref());
        let Some(Ok(mv)) =
            guess.map(|text| self.game.current().parse_move(&Protocol::respell(G::KIND, text)))
        else {
            return;
        };
        let length = self.moves.len();
        self.make(mv);
        if self.game.outcome().is_none() {
            let (position, limits) = self.request(side);
            player.ponder(position, &limits);
        }
        self.game.undo();
        self.moves.truncate(length);
    }

    fn make(&mut self, mv: G::Move) {
        self.moves.extend([" ", &self.game.current().move_text(mv)]);
        self.game.play(mv);
    }

    /// The `position` command, and the words after `go`.
    fn request(&self, mover: Side) -> (String, String) {
        let protocol = self.entrants[mover.index()].protocol;
        (
            protocol.position(&self.game, &self.moves),
            self.clocks.limits_of(mover, protocol.white_then_black(G::KIND)),
        )
    }
}
