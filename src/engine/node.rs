//! The state of one alpha-beta node, and the bookkeeping that is the same in both games.

use arrayvec::ArrayVec;

use crate::search::score::{self, INFINITE};
use crate::search::{Bound, Query, Score, Searchable, TtEntry, Window, Worker};
use crate::simd::Cpu;

/// Internal iterative reduction (IIR): from this depth on, a node without a move from the table is searched one ply less.
const IIR_DEPTH: i32 = 4;

/// The moves that failed before the best one. Later failures say too little to be worth remembering.
pub type Failures<M> = ArrayVec<M, 32>;

/// What the singular extension has found.
pub enum Extension {
    /// Search the move this many plies deeper, or less deep.
    Extend(i32),
    /// The node needs no more search.
    Cut(Score),
}

/// A node that is being searched.
pub struct Node<'a, G: Searchable> {
    pub position: &'a G,
    /// In Ataxx it takes a while to work out.
    key: u64,
    pub ply: usize,
    pub depth: i32,
    /// Its `alpha` rises as good moves are found.
    pub window: Window,
    pub expects_cut: bool,
    pub excluded: Option<G::Move>,
    /// What the table knows; its bound is [`Bound::None`] if that is no score.
    pub tt: TtEntry<G::Move>,
    /// The network's score, in chess with corrections.
    pub evaluation: Score,
    /// Their sum. The larger it is, the less the evaluation is to be trusted.
    pub correction: Score,
    /// How far it may be wrong: in chess by what the network expects, and in Ataxx by the stage of the game.
    pub uncertainty: Score,
    /// In chess, how many doublings that is above the mean of the search, in 256ths.
    pub sharpness: i32,
    /// Whether the mover stands better than on its last turn.
    pub improving: bool,
    /// How many moves have been searched or pruned.
    pub tried: usize,
    pub best_score: Score,
    /// The last move that raised `alpha`.
    pub best_move: Option<G::Move>,
}

impl<'a, G: Searchable> Node<'a, G> {
    #[inline(always)]
    pub fn new(position: &'a G, query: Query<G::Move>) -> Self {
        let Query { ply, depth, window, expects_cut, excluded } = query;
        let (key, tt, evaluation, improving) = (position.key(), TtEntry::UNKNOWN, INFINITE, false);
        let (tried, best_score, best_move) = (0, -INFINITE, None);
        Node {
            position,
            key,
            ply,
            depth,
            window,
            expects_cut,
            excluded,
            tt,
            evaluation,
            correction: 0,
            uncertainty: 0,
            sharpness: 0,
            improving,
            tried,
            best_score,
            best_move,
        }
    }

    /// The question for the position after a move, given `window` as this node sees it.
    #[inline(always)]
    pub fn reply(&self, depth: i32, window: Window, expects_cut: bool) -> Query<G::Move> {
        Query { ply: self.ply + 1, depth, window: -window, expects_cut, excluded: None }
    }

    /// The question whether, without `mv`, this position still reaches `threshold` at half the depth.
    #[inline(always)]
    pub fn without(&self, mv: G::Move, threshold: Score) -> Query<G::Move> {
        let (depth, window) = ((self.depth - 1) / 2, Window::reaching(threshold));
        Query { ply: self.ply, depth, window, expects_cut: self.expects_cut, excluded: Some(mv) }
    }

    /// The window that asks only whether a move beats `alpha`.
    #[inline(always)]
    pub fn scout_window(&self) -> Window {
        Window::reaching(self.window.alpha + 1)
    }

    /// Whether the table has no entry for it.
    #[inline(always)]
    pub fn is_new(&self) -> bool {
        self.tt.depth < 0
    }

    /// Whether the table has no move for a node that should have one.
    #[inline(always)]
    pub fn needs_iir<const PV: bool>(&self) -> bool {
        (PV || self.expects_cut) && self.depth >= IIR_DEPTH && self.tt.best_move.is_none()
    }

    /// The table's score, if it answers this node's question. A proof does so at any depth.
    #[inline(always)]
    pub fn tt_cutoff(&self) -> Option<Score> {
        let TtEntry { score, depth, bound, .. } = self.tt;
        let is_deep_enough =
            depth >= self.depth || self.tt.is_proof() && (score > 0) == (score >= self.window.beta);
        (self.excluded.is_none() && is_deep_enough && bound.settles(score, self.window.beta)).then_some(score)
    }

    /// The evaluation, or the table's score where that is known to be nearer the truth.
    #[inline(always)]
    pub fn estimate(&self) -> Score {
        let TtEntry { score, bound, .. } = self.tt;
        if !score::is_decisive(score) && bound.settles(score, self.evaluation) {
            score
        } else {
            self.evaluation
        }
    }

    /// Whether `mv` has refuted this position before, deeply enough to ask if it is the only move that does.
    #[inline(always)]
    pub fn may_be_singular(&self, mv: G::Move, root_depth: i32) -> bool {
        let TtEntry { best_move, score, depth, bound, .. } = self.tt;
        best_move == Some(mv)
            && bound.is_at_least()
            && depth >= self.depth - 3
            && !score::is_decisive(score)
            && self.ply < 2 * root_depth as usize
    }

    /// Extends the table's move if the `others` fall short of `threshold`, and twice if by more than `margin`.
    /// If they beat beta too, the node is cut; if they come close, the move matters less, and loses `reduction` plies.
    #[inline(always)]
    pub fn singular_extension<const PV: bool>(
        &self,
        others: Score,
        threshold: Score,
        margin: Score,
        reduction: i32,
    ) -> Extension {
        if others < threshold {
            Extension::Extend(1 + i32::from(!PV && others < threshold - margin))
        } else if !PV && others >= self.window.beta && !score::is_decisive(others) {
            Extension::Cut(others)
        } else if self.tt.score >= self.window.beta || self.expects_cut {
            Extension::Extend(-reduction)
        } else {
            Extension::Extend(0)
        }
    }

    /// Takes in the score of a move, and returns whether it ends the node.
    #[inline(always)]
    pub fn consider<const PV: bool>(
        &mut self,
        worker: &mut Worker<G, impl Cpu>,
        mv: G::Move,
        score: Score,
    ) -> bool {
        self.best_score = self.best_score.max(score);
        if score > self.window.alpha {
            (self.window.alpha, self.best_move) = (score, Some(mv));
            if PV {
                worker.pv.extend(self.ply, mv);
            }
        }
        self.window.is_empty()
    }

    /// Moves may be pruned only once one is known not to lose, or a loss would be claimed unproven.
    #[inline(always)]
    pub fn may_prune_moves(&self) -> bool {
        !score::is_loss(self.best_score)
    }

    /// A move that futility prunes might have reached `futility_score`, so the node's upper bound must allow for that.
    #[inline(always)]
    pub fn prunes_as_futile(&mut self, futility_score: Score) -> bool {
        // No evaluation tells which move leads to a quicker win.
        let is_futile = futility_score <= self.window.alpha && !score::is_win(self.window.alpha);
        if is_futile {
            self.best_score = self.best_score.max(score::clamp_evaluation(futility_score));
        }
        is_futile
    }

    /// Fail-high blending draws a score that beats beta back toward it, the more the shallower the search:
    /// pruning overstates such leads.
    #[inline(always)]
    pub fn blend_fail_high(&mut self) {
        let (score, beta, weight) = (self.best_score, self.window.beta, self.depth.max(1));
        if score > beta && !score::is_decisive(score) && !score::is_decisive(beta) {
            self.best_score = (score * weight + beta) / (weight + 1);
        }
    }

    #[inline(always)]
    pub fn bound(&self) -> Bound {
        match self.best_move {
            _ if self.best_score >= self.window.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        }
    }

    /// By how much the search has shown the evaluation to be wrong, if it has.
    #[inline(always)]
    pub fn evaluation_error(&self) -> Option<Score> {
        let is_shown =
            self.bound().settles(self.best_score, self.evaluation) && !score::is_decisive(self.best_score);
        is_shown.then_some(self.best_score - self.evaluation)
    }
}

/// The node and the transposition table.
impl<'a, G: Searchable> Node<'a, G> {
    /// A node with what the table knows of it. It has no evaluation yet.
    #[inline(always)]
    pub fn open(worker: &Worker<G, impl Cpu>, position: &'a G, query: Query<G::Move>, is_pv: bool) -> Self {
        let mut node = Node::new(position, query);
        node.probe_tt(worker, is_pv);
        node
    }

    #[inline(always)]
    pub fn prefetch(&self, worker: &Worker<G, impl Cpu>) {
        worker.tt.prefetch(worker.cpu, self.key);
    }

    #[inline(always)]
    pub fn probe_tt(&mut self, worker: &Worker<G, impl Cpu>, is_pv: bool) {
        self.tt = worker.tt.probe(self.key, self.ply).unwrap_or(TtEntry::UNKNOWN);
        self.tt.was_pv |= is_pv;
    }

    /// Spares the next iteration the network, at a node that may be pruned before it has a score to store.
    #[inline(always)]
    pub fn store_evaluation(&self, worker: &Worker<G, impl Cpu>) {
        if self.is_new() {
            worker.tt.store(self.key, self.ply, self.tt);
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn store(&self, worker: &Worker<G, impl Cpu>, bound: Bound) {
        let mut entry = TtEntry {
            best_move: self.best_move,
            score: self.best_score,
            depth: self.depth,
            bound,
            ..self.tt
        };
        // A search that finds less than is proven has only shown that there is no quicker win.
        if self.tt.is_proof() && !entry.proves(self.tt.score) {
            entry = TtEntry { depth: self.depth, bound: Bound::Exact, ..self.tt };
        }
        worker.tt.store(self.key, self.ply, entry);
    }
}
