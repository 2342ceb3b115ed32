//! The searches that the review of one game takes.
//!
//! Each position is searched on its own. Where two neighbours disagree, the graph would swing at a move that has no mark, so both are
//! searched again and deeper.

use std::sync::Arc;

use super::annotate;
use super::finding::{Effort, Finding, Question, Task};
use super::judgement::Decision;
use super::reviewed::Reviewed;
use crate::chess::FIFTY_MOVES;
use crate::game::{GameKind, Rules};
use crate::library::{Control, Engine, Game, SearchError};
use crate::record::RecordError;
use crate::record::pgn::Record;

/// In plies. No game of chess under the FIDE laws is as long.
const LONGEST_GAME: usize = 20_000;
/// How often the effort is raised.
const MOST_STEPS: u32 = 2;
/// In chances: the largest change at a move that earns no mark, and the largest gap between two searches of one that does.
const UNMARKED_SWING: f64 = 0.10;
const MARKED_SWING: f64 = 0.15;

/// A game whose main line can be played, at least in part.
pub struct Inquiry {
    pub record: Record,
    pub game: Arc<Game>,
    pub warnings: Vec<RecordError>,
    /// For each position, as in [`Task::Review`].
    is_unclaimed: Vec<bool>,
}

impl Inquiry {
    pub fn new(mut record: Record, kind: GameKind, default_rules: Rules) -> Result<Self, RecordError> {
        if record.moves().count() > LONGEST_GAME {
            let cause = format!("the game is longer than the limit of {LONGEST_GAME} plies");
            return Err(RecordError::new(record.line, cause));
        }
        let (game, mut warnings) = Game::salvage(kind, record.rules()?.unwrap_or(default_rules), &record)?;
        warnings.extend(game.respell(&mut record));
        Ok(Inquiry { record, is_unclaimed: unclaimed_stretches(&game), game: Arc::new(game), warnings })
    }

    /// The first, one for each position.
    pub fn questions(&self) -> Vec<Question> {
        (0..=self.game.plies()).map(|ply| self.question(ply, 0)).collect()
    }

    fn question(&self, ply: usize, steps: u32) -> Question {
        Question {
            game: self.game.clone(),
            ply,
            task: Task::Review { steps, is_unclaimed: self.is_unclaimed[ply] },
        }
    }

    /// Takes the `findings` for the first questions, and may `ask` more.
    pub fn conclude<E>(
        mut self,
        mut findings: Vec<Finding>,
        mut ask: impl FnMut(Vec<Question>) -> Result<Vec<Finding>, E>,
    ) -> Result<Reviewed, E> {
        for steps in 1..=MOST_STEPS {
            let disputed = (0..self.game.plies()).filter(|&ply| disagree(&findings[ply], &findings[ply + 1]));
            let mut plies = Vec::from_iter(disputed.flat_map(|ply| [ply, ply + 1]));
            plies.dedup();
            let deeper = ask(plies.iter().map(|&ply| self.question(ply, steps)).collect())?;
            plies.into_iter().zip(deeper).for_each(|(ply, finding)| findings[ply] = finding);
        }
        // Where they still disagree, the later search has seen further.
        for (ply, played) in self.game.moves().into_iter().enumerate().rev() {
            let [here, next] = &mut findings[ply..ply + 2] else { continue };
            let outcome = next.evaluation.for_last_move();
            if !disagree(here, next) {
                continue;
            } else if here.as_played.is_some() && outcome.chances < here.evaluation.chances {
                here.as_played = Some(outcome);
            } else {
                (here.evaluation, here.as_played, here.line) =
                    (outcome, None, [&[played], &next.line[..]].concat());
            }
        }
        annotate::remove_review(&mut self.record);
        Ok(Reviewed::new(self.record, &self.game, &findings))
    }

    /// All of it with one engine. `progress` hears of each of the first searches. Once `control` is stopped, there is no review.
    pub fn run(
        self,
        engine: &mut Engine,
        effort: Effort,
        control: &Control,
        mut progress: impl FnMut(usize),
    ) -> Result<Option<Reviewed>, SearchError> {
        engine.set_level(u8::MAX);
        engine.set_rating(None);
        let mut answer = |question: &Question| match question.answer(engine, effort, control) {
            _ if control.is_stopped() => Err(None),
            answer => answer.map_err(Some),
        };
        let first = self
            .questions()
            .iter()
            .inspect(|question| progress(question.ply))
            .map(&mut answer)
            .collect::<Result<_, _>>();
        match first
            .and_then(|first| self.conclude(first, |questions| questions.iter().map(&mut answer).collect()))
        {
            Ok(reviewed) => Ok(Some(reviewed)),
            Err(error) => error.map_or(Ok(None), Err),
        }
    }
}

fn disagree(here: &Finding, next: &Finding) -> bool {
    let (as_played, outcome) = (here.as_played.unwrap_or(here.evaluation), next.evaluation.for_last_move());
    match Decision::between(here.evaluation.score, as_played.score).mark() {
        None => (here.evaluation.chances - outcome.chances).abs() >= UNMARKED_SWING,
        Some(_) => (as_played.chances - outcome.chances).abs() >= MARKED_SWING,
    }
}

/// For each position, whether the game has gone on in a draw somewhere between the captures and pawn moves around it.
fn unclaimed_stretches(game: &Game) -> Vec<bool> {
    let (mut flags, mut start, mut is_unclaimed) = (Vec::new(), 0, false);
    for ply in 0..=game.plies() {
        let recent = game.part(ply.saturating_sub(FIFTY_MOVES.into()).max(start)..ply);
        if recent.has_progressed() {
            flags.resize(ply, is_unclaimed);
            (start, is_unclaimed) = (ply, false);
        }
        is_unclaimed |= ply < game.plies() && recent.outcome().is_some();
    }
    flags.resize(game.plies() + 1, is_unclaimed);
    flags
}
