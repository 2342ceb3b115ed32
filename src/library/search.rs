//! What a search is asked for, and how it is steered.

use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use thiserror::Error;

use super::{Analysis, Game, Move, with_history};
use crate::search::{Budget, Clock, Limits, Searchable, Signals};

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
    /// On finding a win in this many moves, or on giving that up.
    Mate(u32),
    /// When the engine sees fit, with this much on its clock.
    Clock(Clock),
}

/// All that can be asked of one search. A [`Limit`] alone converts into one.
///
/// ```
/// use std::time::Duration;
///
/// use ambidex::{Engine, Game, GameKind, Limit, Rules, Search};
///
/// let game = Game::new(GameKind::Chess, Rules::Standard);
/// let mut depths = Vec::new();
/// let search = Search::new()
///     .limit(Limit::Depth(6))
///     .limit(Limit::Time(Duration::from_secs(60)))
///     .lines(3)
///     .on_progress(|analysis| depths.push(analysis.depth));
/// assert_eq!(Engine::new().search(&game, search)?.lines.len(), 3);
/// assert_eq!(depths, [1, 2, 3, 4, 5]);
/// # Ok::<(), ambidex::SearchError>(())
/// ```
#[must_use]
pub struct Search<'a> {
    limits: Vec<Limit>,
    lines: usize,
    moves: Vec<Move>,
    move_overhead: Duration,
    proof_time: Option<Duration>,
    pub(super) control: Control,
    pub(super) progress: Option<Progress<'a>>,
    pub(super) plays_on: bool,
    pub(super) is_on_this_thread: bool,
}

type Progress<'a> = Box<dyn FnMut(&Analysis) + Send + 'a>;

impl<'a> Search<'a> {
    /// A search without a limit, which only a [`Control`] or the greatest depth ends.
    pub fn new() -> Search<'a> {
        Search {
            limits: Vec::new(),
            lines: 1,
            moves: Vec::new(),
            move_overhead: Duration::ZERO,
            proof_time: None,
            control: Control::new(),
            progress: None,
            plays_on: false,
            is_on_this_thread: cfg!(target_family = "wasm"),
        }
    }

    /// Adds a limit, in place of any of the same kind. The first that is reached ends the search.
    pub fn limit(mut self, limit: Limit) -> Self {
        self.limits.push(limit);
        self
    }

    /// Finds this many of the best moves, each with an exact score (MultiPV).
    pub fn lines(self, lines: usize) -> Self {
        Search { lines, ..self }
    }

    /// Chooses among these moves alone, unless there are none.
    pub fn among(self, moves: impl IntoIterator<Item = Move>) -> Self {
        Search { moves: moves.into_iter().collect(), ..self }
    }

    /// Allows for this much time that each move loses on its way to a [`Limit::Clock`]. A [`Limit::Time`] gives up at most half.
    pub fn move_overhead(self, move_overhead: Duration) -> Self {
        Search { move_overhead, ..self }
    }

    /// Calls `progress` after each iteration but the last, at least once a second, and more often once the search is long.
    pub fn on_progress(self, progress: impl FnMut(&Analysis) + Send + 'a) -> Self {
        Search { progress: Some(Box::new(progress)), ..self }
    }

    /// Lets `control`, or a clone of it, stop the search.
    pub fn controlled_by(self, control: &Control) -> Self {
        Search { control: control.clone(), ..self }
    }

    /// Searches even in a chess draw that could be claimed, where [`Game::play_on`] still takes a move.
    pub fn playing_on(self) -> Self {
        Search { plays_on: true, ..self }
    }

    /// Searches on the calling thread, whose stack must have 8 MB. An engine of one thread then starts no other.
    /// On WebAssembly every search does so.
    pub fn on_this_thread(self) -> Self {
        Search { is_on_this_thread: true, ..self }
    }

    /// How long the exact search for short wins may take, whatever the limits say.
    pub(crate) fn proving_for(self, time: Duration) -> Self {
        Search { proof_time: Some(time), ..self }
    }

    /// The soft and the hard limit of time.
    pub(crate) fn budget(&self, game: &Game) -> Budget {
        Budget::new(
            &self.limits::<()>(Vec::new()),
            with_history!(&game.0, |history| history.current().moves_to_plan_for()),
        )
    }

    pub(super) fn limits_in<G: Searchable>(&self, position: &G) -> Result<Limits<G::Move>, SearchError> {
        let moves =
            self.moves.iter().map(|&mv| mv.within(position).map_err(|_| SearchError::IllegalMove(mv)));
        Ok(self.limits(moves.collect::<Result<_, _>>()?))
    }

    fn limits<M>(&self, root_moves: Vec<M>) -> Limits<M> {
        // No game lasts so long, and sums of such times cannot overflow.
        let bounded = |time: Duration| time.min(Duration::from_secs(1 << 40));
        let (lines, overhead, proof_time) = (self.lines, bounded(self.move_overhead), self.proof_time);
        let mut limits = Limits { root_moves, lines, overhead, proof_time, ..Limits::NONE };
        for &limit in &self.limits {
            match limit {
                Limit::Depth(depth) => limits.depth = Some(depth),
                Limit::Nodes(nodes) => limits.nodes = Some(nodes),
                Limit::Time(time) => limits.move_time = Some(time),
                Limit::Mate(moves) => limits.mate = Some(moves),
                Limit::Clock(clock) => {
                    limits.clock = Some(Clock {
                        remaining: bounded(clock.remaining),
                        increment: bounded(clock.increment),
                        ..clock
                    })
                }
            }
        }
        limits
    }
}

impl Default for Search<'_> {
    fn default() -> Self {
        Search::new()
    }
}

impl From<Limit> for Search<'_> {
    fn from(limit: Limit) -> Self {
        Search::new().limit(limit)
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Search").field("limits", &self.limits).finish_non_exhaustive()
    }
}

/// Steers a search from another thread, or from its own progress. Its clones steer the same one.
///
/// ```
/// use std::thread;
///
/// use ambidex::{Control, Engine, Game, GameKind, Rules, Search};
///
/// let (game, control) = (Game::new(GameKind::Ataxx, Rules::Standard), Control::new());
/// let search = Search::new().controlled_by(&control);
/// let thinking = thread::spawn(move || Engine::new().search(&game, search));
/// control.stop();
/// println!("{}", thinking.join().unwrap()?.best_move);
/// # Ok::<(), ambidex::SearchError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Control(pub(super) Arc<Signals>);

impl Control {
    /// For a search that heeds its limits from the start.
    pub fn new() -> Control {
        Control::default()
    }

    /// For a search on the opponent's time, which heeds no limit of time until [`Control::ponder_hit`].
    pub fn pondering() -> Control {
        Control(Arc::new(Signals::new(true)))
    }

    /// Ends the search, with the best move so far. A stop lasts, so it may come before the search starts.
    pub fn stop(&self) {
        self.0.stop();
    }

    /// Says that the opponent has played the expected move.
    pub fn ponder_hit(&self) {
        self.0.ponder_hit();
    }

    /// Whether [`Control::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }

    /// Whether it still waits for [`Control::ponder_hit`].
    pub fn is_pondering(&self) -> bool {
        self.0.is_pondering()
    }

    /// Blocks until a finished search may give its move: not while pondering, and an endless one only on a stop.
    pub(crate) fn wait_for_release(&self, is_endless: bool) {
        self.0.wait_for_release(is_endless);
    }
}

/// Why there was no search.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum SearchError {
    /// There is no move to find.
    #[error("the game is over")]
    GameOver,
    /// A move in [`Search::among`] is not legal.
    #[error("{0} is not a legal move")]
    IllegalMove(Move),
    /// The system refused the memory or the thread.
    #[error("cannot start the search: {0}")]
    System(io::Error),
}
