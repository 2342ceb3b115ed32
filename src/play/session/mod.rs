//! One sitting at the board: the game, who plays it, and what happens next.

mod dialogue;
mod files;
mod timing;
mod turns;

use std::fmt;
use std::time::Duration;

use super::thinking::{self, Answer, Purpose, Strength, Task};
use crate::arena::TimeControl;
use crate::game::{Ending, GameKind, Outcome, Side};
use crate::library::{Analysis, Engine, Game, Move, SearchError};

pub use dialogue::Question;

const DRAW_AGREED: &str = "The players agree to a draw.";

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
    /// Call [`Session::play_unasked`] with this move, which is a forced pass or from the book.
    Play(Move),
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

/// What a serious game against the engine may have.
#[derive(Default)]
pub struct Sparring {
    pub time_control: Option<TimeControl>,
    /// An engine that has the opening book.
    pub book: Option<Engine>,
    pub hides_scores: bool,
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
    /// What a person has asked the engine for.
    wish: Option<Purpose>,
    timing: Option<timing::Timing>,
    book: Option<Engine>,
    hides_scores: bool,
    has_quit: bool,
}

impl Session {
    pub fn new(start: Game, players: [Player; 2], strength: Strength, sparring: Sparring) -> Session {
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
            wish: None,
            timing: sparring.time_control.map(timing::Timing::start),
            book: sparring.book,
            hides_scores: sparring.hides_scores,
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

    pub fn hides_scores(&self) -> bool {
        self.hides_scores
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
            Player::Engine => match self.strength.rating {
                Some(rating) => format!("Ambidex at Elo {rating}"),
                None => format!("Ambidex level {}", self.strength.level),
            },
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
            Session { wish: Some(wish), .. } => think(wish.clone()),
            _ if self.question.is_some() || self.game_over().is_some() => Step::Listen,
            _ if must_pass(&self.game) => Step::Play(self.game.legal_moves()[0]),
            _ if self.is_humans_turn() => Step::Listen,
            // A book that cannot be read has no move.
            Session { book: Some(book), .. } if let Ok(Some(mv)) = book.book_move(&self.game) => {
                Step::Play(mv)
            }
            _ => think(Purpose::Move(
                self.timing.as_ref().and_then(|timing| timing.clock(self.game.side_to_move())),
            )),
        }
    }

    pub fn play_unasked(&mut self, mv: Move) {
        let name = self.name(self.game.side_to_move());
        self.tell(match mv.is_pass() {
            true => format!("{name} has no move and passes."),
            false => format!("{name} plays {} (book).", thinking::spell(&self.game, mv)),
        });
        self.play(mv, Some(Duration::ZERO));
    }

    /// Takes the result of the task that [`Session::next_step`] asked for.
    pub fn conclude(&mut self, purpose: &Purpose, result: Result<Answer, SearchError>) {
        self.wish = None;
        match result {
            Ok(Answer::Analysis(analysis)) => self.act_on(purpose, &analysis),
            Ok(Answer::Review(text)) => self.tell(text),
            // The game must not be lost with the engine: a person can still save it.
            Err(error) => {
                self.notices.push(Notice::Refusal(format!("The engine stops: {error}.")));
                self.players[self.game.side_to_move().index()] = Player::Human;
            }
        }
    }

    fn act_on(&mut self, purpose: &Purpose, analysis: &Analysis) {
        let mut text = thinking::spell(&self.game, analysis.best_move);
        if !self.hides_scores {
            text += &format!(" ({})", thinking::assessment(&self.game, analysis));
        }
        match purpose {
            Purpose::Move(_) => {
                self.tell(format!("{} plays {text}.", self.name(self.game.side_to_move())));
                self.play(analysis.best_move, Some(analysis.elapsed));
            }
            Purpose::DrawOffer if (-analysis.score).accepts_draw(&self.game) => {
                self.declare(None, DRAW_AGREED)
            }
            Purpose::DrawOffer => self.tell("The engine plays on."),
            Purpose::Hint | Purpose::Review(_) => self.tell(format!("Hint: {text}.")),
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

    fn declare(&mut self, winner: Option<Side>, reason: impl Into<String>) {
        (self.declared, self.question, self.wish) = (Some(self.rule(winner, reason)), None, None);
        self.revision += 1;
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
