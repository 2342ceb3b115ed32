use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io, panic, thread};

use thiserror::Error;

use super::game::Inner;
use super::{Game, Move};
use crate::game::{History, Rules};
use crate::nnue::Network;
use crate::search::{Appraisal, Limits, Report, Searchable, Searcher, Signals, Skill, Value};
use crate::system::resources::STACK_BYTES;
use crate::{ataxx, chess};

const TABLE_MEGABYTES: usize = 16;

/// Searches games of either kind, on one thread. What it learns in one search speeds up the next.
///
/// ```
/// use ambidex::{Engine, Game, GameKind, Limit, Rules, Score};
///
/// let game = Game::from_fen(GameKind::Chess, Rules::Standard, "7k/R7/8/8/8/8/8/1R2K3 w")?;
/// let analysis = Engine::new().search(&game, Limit::Depth(4))?;
/// assert_eq!(game.notation(analysis.best_move)?, "Rb8#");
/// assert_eq!(analysis.score, Score::Win(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    skill: Skill,
    chess: Slot<chess::Position>,
    ataxx: Slot<ataxx::Position>,
}

/// A game's searcher, made when it is first needed, with the rules that its table holds scores for.
type Slot<G> = Option<(Searcher<G>, Rules)>;

/// When a search ends. It may end sooner, on a forced win or below full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// After looking this many plies ahead.
    Depth(u32),
    /// After visiting about this many positions.
    Nodes(u64),
    /// After this long.
    Time(Duration),
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The move that the engine plays.
    pub best_move: Move,
    /// That move, and the play that it expects to follow.
    pub line: Vec<Move>,
    /// How the game stands for the side to move.
    pub score: Score,
    /// How many plies it looked ahead.
    pub depth: u32,
    /// How many positions it visited.
    pub nodes: u64,
}

/// How a game stands for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// An estimate, as `score cp` gives it in the protocol: +100 expects about three quarters of the points.
    Centipawns(i32),
    /// It wins within this many of its own moves.
    Win(u32),
    /// It loses within this many of the opponent's moves.
    Loss(u32),
}

/// Why there was no search.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum SearchError {
    /// There is no move to find.
    #[error("the game is over")]
    GameOver,
    /// The system refused the memory or the thread.
    #[error("cannot start the search: {0}")]
    System(io::Error),
}

/// How the terminal game follows and steers a search.
pub(crate) struct Control<'a> {
    pub skill: Skill,
    pub proof_time: Option<Duration>,
    pub signals: &'a Signals,
    pub progress: &'a (dyn Fn(Analysis) + Sync),
}

impl Engine {
    /// An engine at full strength. It takes 16 MB for each kind of game, when it first searches one.
    pub fn new() -> Engine {
        Engine { skill: Skill { level: Skill::FULL, seed: 0 }, chess: None, ataxx: None }
    }

    /// An engine at a level from 0, a child's opponent, to 20, full strength. Higher levels count as 20.
    /// The same seed makes the same mistakes in the same game.
    ///
    /// ```
    /// use ambidex::{Engine, Game, GameKind, Limit, Rules};
    ///
    /// let mut game = Game::new(GameKind::Ataxx, Rules::Classroom);
    /// let mut engine = Engine::with_level(3, 42);
    /// while game.outcome().is_none() {
    ///     game.play(engine.search(&game, Limit::Nodes(10_000))?.best_move)?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_level(level: u8, seed: u64) -> Engine {
        Engine { skill: Skill { level: level.min(Skill::FULL), seed }, ..Engine::new() }
    }

    /// Finds a move for the side to move.
    pub fn search(&mut self, game: &Game, limit: Limit) -> Result<Analysis, SearchError> {
        let signals = &Signals::default();
        self.search_under(
            game,
            limit,
            &Control { skill: self.skill, proof_time: None, signals, progress: &drop },
        )
    }

    /// Searches on a thread of its own, since the caller's stack may be too small.
    pub(crate) fn search_under(
        &mut self,
        game: &Game,
        limit: Limit,
        control: &Control,
    ) -> Result<Analysis, SearchError> {
        if game.outcome().is_some() {
            return Err(SearchError::GameOver);
        }
        let work = || match &game.0 {
            Inner::Chess(history) => search(&mut self.chess, history, limit, control),
            Inner::Ataxx(history) => search(&mut self.ataxx, history, limit, control),
        };
        thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })
        .map_err(SearchError::System)
    }
}

fn search<G: Searchable>(
    slot: &mut Slot<G>,
    game: &History<G>,
    limit: Limit,
    control: &Control,
) -> io::Result<Analysis> {
    let rules = game.current().variant().rules;
    let (searcher, known_rules) = match slot {
        Some(ready) => ready,
        None => slot.insert((Searcher::new(Arc::new(Network::built_in()), TABLE_MEGABYTES)?, rules)),
    };
    // With nothing remembered, a weaker level's move depends on the seed and the game alone.
    if std::mem::replace(known_rules, rules) != rules || control.skill.level < Skill::FULL {
        searcher.clear();
    }
    let unlimited = Limits { proof_time: control.proof_time, ..Limits::NONE };
    let limits = match limit {
        Limit::Depth(depth) => Limits { depth: Some(depth), ..unlimited },
        Limit::Nodes(nodes) => Limits { nodes: Some(nodes), ..unlimited },
        Limit::Time(time) => Limits { move_time: Some(time), ..unlimited },
    };
    let network = searcher.network().clone();
    let mut listener =
        |report: &Report<G::Move>| (control.progress)(Analysis::of(&network, game.current(), report));
    let report =
        searcher.search_with_skill(game, &limits, control.skill, control.signals, Some(&mut listener));
    Ok(Analysis::of(&network, game.current(), &report))
}

impl Analysis {
    /// The game must not be over.
    fn of<G: Searchable>(network: &Network<G>, root: &G, report: &Report<G::Move>) -> Analysis {
        let best = report.best();
        let convert =
            |position: &mut G, &mv| Some(Move::of(&std::mem::replace(position, position.after(mv)), mv));
        let line: Vec<Move> = best.moves.iter().scan(*root, convert).collect();
        let score = match Appraisal::new(network, root, best.score).value {
            Value::Centipawns(centipawns) => Score::Centipawns(centipawns),
            Value::Mate(moves @ 1..) => Score::Win(moves.unsigned_abs()),
            Value::Mate(moves) => Score::Loss(moves.unsigned_abs()),
        };
        Analysis { best_move: line[0], line, score, depth: best.depth.unsigned_abs(), nodes: report.nodes }
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Engine").field("level", &self.skill.level).finish_non_exhaustive()
    }
}
