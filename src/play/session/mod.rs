//! One sitting at the board: the game, who plays it, and what happens next.

mod dialogue;
mod files;
mod turns;

use std::fmt;

use super::thinking::{self, Purpose, Strength, Task};
use crate::game::{Ending, GameKind, Outcome, Side};
use crate::library::{Analysis, Game, Move, SearchError};

pub use dialogue::Question;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Player {
    Human,
    Engine,
}

/// Something to tell the player.
pub enum Notice {
    Text(String),
    Refusal(String),
}

/// What the front end must do next.
pub enum Step {
    /// Call [`Session::pass`].
    Pass,
    /// Run the task, and give its result to [`Session::conclude`].
    Think(Task),
    /// Give a line to [`Session::submit`].
    Listen,
    Quit,
}

/// How a game ended, by its rules or otherwise. It prints as the reason and then the result, a line each.
#[derive(Clone)]
pub struct GameOver {
    pub winner: Option<Side>,
    reason: String,
    game: GameKind,
}

pub struct Session {
    /// Where `new` starts.
    start: Game,
    game: Game,
    /// The moves that were taken back, the next to redo last.
    undone: Vec<Move>,
    players: [Player; 2],
    strength: Strength,
    /// A result that the rules did not give: a resignation, or what a file says.
    declared: Option<GameOver>,
    question: Option<Question>,
    last_save: Option<files::Save>,
    notices: Vec<Notice>,
    /// Counts the times that the board has needed drawing anew.
    revision: u64,
    is_flipped: bool,
    wants_hint: bool,
    has_quit: bool,
}

impl Session {
    pub fn new(start: Game, players: [Player; 2], strength: Strength) -> Session {
        Session {
            game: start.clone(),
            start,
            undone: Vec::new(),
            players,
            strength,
            declared: None,
            question: None,
            last_save: None,
            notices: Vec::new(),
            revision: 0,
            is_flipped: false,
            wants_hint: false,
            has_quit: false,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_flipped(&self) -> bool {
        self.is_flipped
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    pub fn title(&self) -> String {
        format!("Ambidex {}, {} rules", self.game.kind(), self.game.rules().name())
    }

    pub fn name(&self, side: Side) -> &'static str {
        self.game.kind().side_name(side)
    }

    pub fn player_name(&self, side: Side) -> String {
        match self.players[side.index()] {
            Player::Human => "Human".to_owned(),
            Player::Engine => format!("Ambidex level {}", self.strength.level),
        }
    }

    pub fn has_human(&self) -> bool {
        self.players.contains(&Player::Human)
    }

    pub fn is_humans_turn(&self) -> bool {
        self.players[self.game.side_to_move().index()] == Player::Human
    }

    pub fn next_step(&self) -> Step {
        let think = |purpose| Step::Think(Task { game: self.game.clone(), purpose, strength: self.strength });
        match self {
            Session { has_quit: true, .. } => Step::Quit,
            _ if self.question.is_some() || self.game_over().is_some() => Step::Listen,
            _ if must_pass(&self.game) => Step::Pass,
            _ if !self.is_humans_turn() => think(Purpose::Move),
            Session { wants_hint: true, .. } => think(Purpose::Hint),
            _ => Step::Listen,
        }
    }

    pub fn pass(&mut self) {
        self.tell(format!("{} has no move and passes.", self.name(self.game.side_to_move())));
        self.game.legal_moves().into_iter().for_each(|mv| self.play(mv));
    }

    /// Takes the result of the task that [`Session::next_step`] asked for.
    pub fn conclude(&mut self, purpose: Purpose, result: Result<Analysis, SearchError>) {
        let mover = self.game.side_to_move();
        self.wants_hint = false;
        match result {
            Ok(analysis) => {
                let text = thinking::spell(&self.game, analysis.best_move);
                let assessment = thinking::assessment(&self.game, &analysis);
                if purpose == Purpose::Hint {
                    return self.tell(format!("Hint: {text} ({assessment})."));
                }
                self.tell(format!("{} plays {text} ({assessment}).", self.name(mover)));
                self.play(analysis.best_move);
            }
            // The game must not be lost with the engine: a person can still save it.
            Err(error) => {
                self.notices.push(Notice::Refusal(format!("The engine stops: {error}.")));
                self.players[mover.index()] = Player::Human;
            }
        }
    }

    pub fn game_over(&self) -> Option<GameOver> {
        let by_rules = self.game.outcome().map(|outcome| self.rule(outcome.winner, self.reason(outcome)));
        // Classroom chess has no draw by move count, and two engines would never tire.
        let is_agreed = !self.has_human() && self.game.has_passed_fifty_moves();
        let agreed = "The engines agree to stop, after fifty moves without a capture or a pawn move.";
        by_rules.or_else(|| self.declared.clone()).or_else(|| is_agreed.then(|| self.rule(None, agreed)))
    }

    /// Whose turn it is and what to beware of, in a game that is not over.
    pub fn turn(&self) -> String {
        /// From here on, the jump limit is worth a warning.
        const FEW_JUMPS: u16 = 10;
        let warning = match self.game.jumps_left() {
            Some(1) => "; one more jump ends the game".to_owned(),
            Some(jumps @ ..=FEW_JUMPS) => format!("; {jumps} more jumps in a row end the game"),
            _ if self.game.checked_king().is_some() => ", in check".to_owned(),
            _ => String::new(),
        };
        format!("{} to move{warning}.", self.name(self.game.side_to_move()))
    }

    pub fn counts(&self) -> String {
        Side::BOTH.map(|side| format!("{} {}", self.name(side), self.game.count(side))).join(", ")
    }

    fn reason(&self, outcome: Outcome) -> String {
        let (mover, loser) =
            (self.name(self.game.side_to_move()), outcome.winner.map(|winner| self.name(!winner)));
        match (outcome.ending, loser) {
            (Ending::Checkmate, _) => format!("{mover} is checkmated."),
            (Ending::Stalemate, _) => format!("Stalemate: {mover} has no move."),
            (Ending::Repetition, _) => {
                "Threefold repetition: the position has occurred three times.".to_owned()
            }
            (Ending::FiftyMoves, _) => "Fifty moves have passed without a capture or a pawn move.".to_owned(),
            (Ending::InsufficientMaterial, _) => "Insufficient material: neither side can mate.".to_owned(),
            (Ending::KingCaptured, Some(loser)) => format!("{loser}'s king is captured."),
            (Ending::KingCaptured, None) => "Neither side has a king.".to_owned(),
            (Ending::WipeOut, loser) => format!("{} has no pieces left.", loser.unwrap_or("The board")),
            (Ending::NoMoves, _) => format!("Neither side can move: {}.", self.counts()),
            (Ending::JumpLimit, _) => format!("The jump limit is reached: {}.", self.counts()),
        }
    }

    fn rule(&self, winner: Option<Side>, reason: impl Into<String>) -> GameOver {
        GameOver { winner, reason: reason.into(), game: self.game.kind() }
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.notices.push(Notice::Text(text.into()));
    }
}

fn must_pass(game: &Game) -> bool {
    matches!(game.legal_moves()[..], [only] if only.is_pass())
}

impl fmt::Display for GameOver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(formatter, "{}\n{} wins.", self.reason, self.game.side_name(winner)),
            None => write!(formatter, "{}\nDraw.", self.reason),
        }
    }
}
