//! What the engine is asked to think about, and how its thoughts are put.

use std::time::Duration;
use std::{panic, thread};

use crate::game::{GameKind, Rules, Side};
use crate::library::{Analysis, Control, Engine, Game, Limit, Move, Score, Search, SearchError};
use crate::record::pgn::Record;
use crate::resources::STACK_BYTES;
use crate::review::{Effort, Inquiry, summary};
use crate::search::Clock;

/// Classroom Ataxx promises a move within ten seconds.
const LONGEST_CLASSROOM_MOVE: Duration = Duration::from_secs(9);
/// It also promises to find short wins, so their proof, which takes milliseconds, does not heed `move_time`.
const PROOF_TIME: Duration = Duration::from_secs(5);
const USUAL_MOVE_TIME: Duration = Duration::from_secs(1);
const REVIEW_NODES: u64 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Strength {
    pub level: u8,
    /// In chess, instead of the level.
    pub rating: Option<u32>,
    pub seed: u64,
    pub move_time: Option<Duration>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Purpose {
    Move(Option<Clock>),
    Hint,
    /// Whether the side that is not to move should take a draw.
    DrawOffer,
    Review(Record),
}

/// A search that a session waits for.
#[derive(Clone, PartialEq, Eq)]
pub struct Task {
    pub game: Game,
    pub purpose: Purpose,
    pub strength: Strength,
}

pub enum Answer {
    Analysis(Analysis),
    Review(String),
}

impl Task {
    pub fn run(
        &self,
        engine: &mut Engine,
        control: &Control,
        progress: impl FnMut(&Analysis) + Send,
    ) -> Result<Answer, SearchError> {
        let Strength { level, rating, seed, move_time } = self.strength;
        let (level, rating, clock) = match &self.purpose {
            &Purpose::Move(clock) => (level, rating, clock),
            Purpose::Hint | Purpose::DrawOffer => (u8::MAX, None, None),
            Purpose::Review(record) => return self.review(record, engine, control).map(Answer::Review),
        };
        engine.set_level(level);
        engine.set_rating(rating);
        engine.set_seed(Some(seed));
        let is_classroom_ataxx = (self.game.kind(), self.game.rules()) == (GameKind::Ataxx, Rules::Classroom);
        let times = [
            move_time.or(clock.is_none().then_some(USUAL_MOVE_TIME)),
            is_classroom_ataxx.then_some(LONGEST_CLASSROOM_MOVE),
        ];
        let limits =
            times.into_iter().flatten().min().map(Limit::Time).into_iter().chain(clock.map(Limit::Clock));
        let search = limits.fold(Search::new(), Search::limit).controlled_by(control).on_progress(progress);
        let search = if clock.is_some() { search } else { search.proving_for(PROOF_TIME) };
        engine.search(&self.game, search).map(Answer::Analysis)
    }

    fn review(&self, record: &Record, engine: &mut Engine, control: &Control) -> Result<String, SearchError> {
        let inquiry = match Inquiry::new(record.clone(), self.game.kind(), self.game.rules()) {
            Ok(inquiry) => inquiry,
            Err(error) => return Ok(format!("There is no review: {}.", error.cause)),
        };
        let run = || inquiry.run(engine, Effort::default().or_nodes(REVIEW_NODES), control, |_| {});
        // The caller's stack may be too small.
        let reviewed = thread::scope(|scope| {
            let reviewing = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run);
            reviewing.map_err(SearchError::System)?.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })?;
        Ok(reviewed
            .map_or(String::new(), |game| summary::text_of(&game, 1, &Side::BOTH).trim_end().to_owned()))
    }
}

/// A move as players read it.
pub fn spell(game: &Game, mv: Move) -> String {
    if mv.is_pass() { "pass".to_owned() } else { game.notation(mv).unwrap_or_else(|_| mv.to_string()) }
}

/// Who stands better in `game`, and by how much.
pub fn assessment(game: &Game, analysis: &Analysis) -> String {
    let mover = game.side_to_move();
    let name = |side: Side| game.kind().side_name(side);
    let standing = match analysis.score {
        Score::Win(moves) => format!("{} can win in {moves}", name(mover)),
        Score::Loss(moves) => format!("{} can win in {moves}", name(!mover)),
        Score::Centipawns(score) => {
            let leader = if score < 0 { !mover } else { mover };
            format!("{} {:+.2}", name(leader), f64::from(score.abs()) / 100.0)
        }
    };
    format!("depth {}, {standing}", analysis.depth)
}

pub fn expected_play(game: &Game, analysis: &Analysis) -> String {
    let spell_and_play = |game: &mut Game, &mv: &Move| {
        let text = spell(game, mv);
        game.play(mv).ok().map(|()| text)
    };
    analysis.line.iter().scan(game.clone(), spell_and_play).collect::<Vec<_>>().join(" ")
}
