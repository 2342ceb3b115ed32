//! What the engine is asked to think about, and how its thoughts are put.

use std::time::Duration;

use crate::game::{GameKind, Rules, Side};
use crate::library::{Analysis, Engine, Game, Limit, Move, Score, Search, SearchError};

/// Classroom Ataxx promises a move within ten seconds.
const LONGEST_CLASSROOM_MOVE: Duration = Duration::from_secs(9);
/// It also promises to find short wins, so their proof, which takes milliseconds, does not heed `move_time`.
const PROOF_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Strength {
    pub level: u8,
    pub seed: u64,
    pub move_time: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Move,
    Hint,
}

/// A search that a session waits for.
#[derive(Clone, PartialEq, Eq)]
pub struct Task {
    pub game: Game,
    pub purpose: Purpose,
    pub strength: Strength,
}

impl Task {
    pub fn run(&self, engine: &mut Engine, search: Search) -> Result<Analysis, SearchError> {
        let Strength { level, seed, mut move_time } = self.strength;
        engine.set_level(if self.purpose == Purpose::Hint { u8::MAX } else { level });
        engine.set_seed(Some(seed));
        if (self.game.kind(), self.game.rules()) == (GameKind::Ataxx, Rules::Classroom) {
            move_time = move_time.min(LONGEST_CLASSROOM_MOVE);
        }
        engine.search(&self.game, search.limit(Limit::Time(move_time)).proving_for(PROOF_TIME))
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
