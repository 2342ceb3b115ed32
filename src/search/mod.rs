//! The search that both games share: all but the alpha-beta node, which each game supplies as [`Searchable`].

mod clusters;
mod deepening;
pub mod history;
mod limits;
pub mod lmr;
pub mod parameters;
mod proof;
mod pv;
mod query;
mod report;
mod root;
pub mod score;
mod searcher;
mod signals;
mod skill;
mod tablebase;
mod time;
mod trend;
mod tt;
mod vote;
mod worker;

pub use limits::{Clock, Limits};
pub use proof::{Patience, Proof, Solution};
pub use query::Query;
pub use report::{Line, Listener, Report};
pub use score::{Bound, Score, Window};
pub use searcher::{Searcher, THREAD_BYTES};
pub use signals::Signals;
pub use skill::Skill;
pub use tablebase::{Ruling, Tablebase};
pub use time::Budget;
pub use tt::{TranspositionTable, TtEntry};
pub use worker::Worker;

use crate::game::History;
use crate::nnue::Evaluable;
use crate::simd::Cpu;

/// No line is followed further than this.
pub const MAX_PLY: usize = 128;
pub const MAX_DEPTH: i32 = MAX_PLY as i32 - 1;

/// A game with an alpha-beta search below the root.
pub trait Searchable: Evaluable {
    /// What one thread learns about moves, and keeps from one search to the next.
    type Heuristics: Default + Send;

    const PARAMETERS: &'static [parameters::Parameter];

    /// How many more moves of its own a side should plan its time for.
    fn moves_to_plan_for(&self) -> u32;

    /// What the game's own knowledge says of a move at the root, where no tablebase does. It knows all moves or none.
    fn rule_on(&self, _mv: Self::Move) -> Option<Ruling> {
        None
    }

    /// Lets a `_helper` thread learn in the same tables as the `_main` one, where that pays.
    fn share(_main: &Self::Heuristics, _helper: &mut Self::Heuristics) {}

    /// Called on each thread as its search starts.
    fn prepare(_: &mut Worker<Self, impl Cpu>) {}

    /// How far from the last iteration's score the next one is first looked for.
    fn aspiration_radius(&self) -> Score;

    /// How early to try each move at the root: the higher, the earlier.
    fn root_order(worker: &mut Worker<Self, impl Cpu>) -> impl Fn(Self::Move) -> i32;

    /// How many moves at the root a [thrifty](Limits::is_thrifty) search tries.
    fn root_breadth(_depth: i32) -> usize {
        usize::MAX
    }

    /// How much a move tempts a beginner, beyond what the network sees in it.
    fn lure(&self, _mv: Self::Move) -> Score {
        0
    }

    /// Whether the mover has a win that every club player has learnt.
    fn is_routine_win(&self) -> bool {
        false
    }

    /// An exact search for a win that starts with one of `moves`, in the `wanted` number of moves if given.
    fn prove_win(
        game: &History<Self>,
        moves: &[Self::Move],
        wanted: Option<u32>,
        patience: &mut Patience,
    ) -> Proof<Self::Move>;

    /// An exact search among `_moves`, of so many `_nodes` at most, if the usual one's `_score` says that the game is decided.
    fn solve(
        &self,
        _moves: &[Self::Move],
        _score: Score,
        _nodes: u64,
        _: &TranspositionTable,
        _patience: impl FnMut(u64) -> bool,
    ) -> Option<Solution<Self::Move>> {
        None
    }

    /// The node: the score of a position below the root.
    fn search<const PV: bool>(
        worker: &mut Worker<Self, impl Cpu>,
        position: &Self,
        query: Query<Self::Move>,
    ) -> Score;

    /// The score of a move at the root, of which `tried` others have been searched before.
    fn search_root_move(
        worker: &mut Worker<Self, impl Cpu>,
        mv: Self::Move,
        tried: usize,
        depth: i32,
        window: Window,
    ) -> Score;

    /// Learns from a search of all moves at the root, as any node does. The best of those `tried` is the first.
    fn finish_root(
        _: &mut Worker<Self, impl Cpu>,
        _tried: impl Iterator<Item = Self::Move>,
        _depth: i32,
        _: Window,
        _: Score,
    ) {
    }
}
