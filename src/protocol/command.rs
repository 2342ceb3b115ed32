//! What a client can ask for.

use std::time::Duration;

use crate::bench;
use crate::game::{GameKind, Variant};
use crate::library::Game;

/// A search that is shorter has no use for a large table, and its client counts the milliseconds.
const LEISURELY_MOVE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Greet(GameKind),
    IsReady,
    NewGame,
    Debug(bool),
    /// The value is empty if there is none.
    SetOption {
        name: String,
        value: String,
    },
    /// The error says why no position was given.
    Position(Result<PositionText, String>),
    Go(Go),
    Perft(u32),
    Bench(bench::Settings),
    Stop,
    PonderHit,
    Quit,
    Display,
    Flip,
    Evaluate,
    Help,
    /// A line that cannot be carried out, and why.
    Invalid(String),
}

impl Command {
    /// Whether it may run until `stop`.
    pub fn is_long(&self) -> bool {
        matches!(self, Command::Go(_) | Command::Perft(_) | Command::Bench(_))
    }
}

/// A position as it was sent. Each game reads its own FEN and moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PositionText {
    /// `None` for the starting position.
    pub fen: Option<String>,
    pub moves: Vec<String>,
}

impl PositionText {
    pub fn game(&self, kind: GameKind, variant: Variant) -> Result<Game, String> {
        let mut game =
            Game::set_up(kind, variant, self.fen.as_deref()).map_err(|error| format!("bad FEN: {error}"))?;
        game.try_reserve(self.moves.len()).map_err(|_| "there is not enough memory for so long a game")?;
        for (number, word) in (1..).zip(&self.moves) {
            game.play_strictly(word)
                .map_err(|error| format!("move {number}, {word:.20}, is illegal: {error}"))?;
        }
        Ok(game)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// White's, then Black's.
    pub times: [Option<Duration>; 2],
    pub increments: [Option<Duration>; 2],
    pub moves_to_go: Option<u32>,
    pub move_time: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub mate: Option<u32>,
    pub infinite: bool,
    pub ponder: bool,
    pub search_moves: Vec<String>,
    /// What was wrong with the clauses that were left out.
    pub complaints: Vec<String>,
}

impl Go {
    pub fn has_limit(&self) -> bool {
        self.times != [None; 2]
            || self.move_time.is_some()
            || self.nodes.is_some()
            || self.depth.or(self.mate).is_some()
    }

    /// Whether it must start at once.
    pub fn is_urgent(&self) -> bool {
        self.times != [None; 2] || self.move_time.is_some_and(|time| time < LEISURELY_MOVE)
    }

    /// Whether only `stop` lets it answer.
    pub fn is_endless(&self) -> bool {
        self.infinite || !self.has_limit()
    }
}
