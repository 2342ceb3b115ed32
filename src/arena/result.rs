//! How a game of a match has ended.

use super::client::Silence;
use crate::game::Side;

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
    Fault(Fault),
}

pub struct GameResult {
    pub winner: Option<Side>,
    pub termination: Termination,
    pub reason: String,
    /// With the side that has it, and its deed. One that comes to light after the game does not change the result.
    pub fault: Option<(Fault, Side, String)>,
}

impl GameResult {
    pub fn forfeit(loser: Side, fault: Fault, deed: impl ToString) -> GameResult {
        GameResult {
            winner: Some(!loser),
            termination: Termination::Fault(fault),
            reason: String::new(),
            fault: Some((fault, loser, deed.to_string())),
        }
    }

    pub fn of_silence(loser: Side, silence: &Silence) -> GameResult {
        let fault = match silence {
            Silence::Crashed { .. } => Fault::Crash,
            Silence::Hung { .. } => Fault::Hang,
            Silence::Flooded => Fault::Flood,
        };
        GameResult::forfeit(loser, fault, silence)
    }
}
