//! Playing below full strength, with the faults that people have.
//!
//! A weaker player overlooks moves, sometimes plays what looks best without asking what the reply is,
//! is tempted by loot, calculates less, and misjudges what it has calculated. No move is ever picked blindly.

use rand::{RngExt, SeedableRng};

use super::{Limits, Listener, Report, Score, Searchable, Searcher, Signals, score};
use crate::game::{History, mix};
use crate::random::Random;

/// How many of its best moves a weaker player weighs against each other.
const CANDIDATES: usize = 4;

/// How well to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    /// From 0, a child's opponent, to [`Skill::FULL`].
    pub level: u8,
    /// The same seed makes the same mistakes in the same position.
    pub seed: u64,
}

impl Skill {
    pub const FULL: u8 = 20;

    /// The nodes after which it stops calculating: 20 at level 0, and about ten times as many every five levels.
    fn nodes(self) -> u64 {
        (20.0 * 1.6f64.powi(self.level.into())) as u64
    }

    /// The chance that it does not see a move.
    fn blindness(self) -> f64 {
        0.7 * self.inexperience(16)
    }

    /// The chance that it moves without thinking of the reply.
    fn haste(self) -> f64 {
        0.5 * self.inexperience(12)
    }

    /// Falls from 1 at level 0 to nothing at the level at which a fault is outgrown.
    fn inexperience(self, outgrown: u8) -> f64 {
        (f64::from(outgrown.saturating_sub(self.level)) / f64::from(outgrown)).powi(2)
    }

    /// A move's score as it seems. With Gumbel noise, each `vagueness` that it is worse makes it e times rarer.
    fn misjudge(self, score: Score, lure: Score, random: &mut Random) -> Score {
        let vagueness = 300.0 * 0.82f64.powi(self.level.into());
        let noise = -(-random.random_range(f64::EPSILON..1.0).ln()).ln();
        let error = vagueness * noise + self.inexperience(12) * f64::from(lure);
        if score::is_decisive(score) { score } else { score::clamp_evaluation(score + error as Score) }
    }

    /// As [`Searcher::search`], but the first line is the one that a player of this skill picks.
    pub fn search<G: Searchable>(
        self,
        searcher: &mut Searcher<G>,
        game: &History<G>,
        limits: &Limits<G::Move>,
        signals: &Signals,
        mut listener: Listener<G::Move>,
    ) -> Report<G::Move> {
        if self.level >= Skill::FULL {
            return searcher.search(game, limits, signals, listener);
        }
        let random =
            &mut Random::seed_from_u64(mix(self.seed, game.current().key()) ^ game.moves().len() as u64);
        let narrowed = Limits {
            root_moves: self.moves_noticed(searcher, game.current(), &limits.root_moves, random),
            soft_nodes: Some(self.nodes()),
            lines: limits.lines.max(CANDIDATES),
            proves_wins: false,
            ..limits.clone()
        };
        let trimmed = |mut report: Report<G::Move>| {
            report.lines.truncate(limits.lines.max(1));
            report
        };
        let mut relay = |report: &Report<G::Move>| {
            if let Some(listener) = &mut listener {
                listener(&trimmed(report.clone()));
            }
        };
        let mut report = searcher.search(game, &narrowed, signals, Some(&mut relay));
        // A search that was cut short has lines that it never looked at.
        let searched = report.lines.iter().enumerate().filter(|(_, line)| line.depth > 0);
        let picked = searched
            .max_by_key(|(_, line)| self.misjudge(line.score, game.current().lure(line.moves[0]), random));
        let place = picked.map_or(0, |(place, _)| place);
        report.lines[..=place].rotate_right(1);
        trimmed(report)
    }

    /// The move that looks best at a glance, and unless it is played in haste, the others that are seen.
    fn moves_noticed<G: Searchable>(
        self,
        searcher: &mut Searcher<G>,
        position: &G,
        allowed: &[G::Move],
        random: &mut Random,
    ) -> Vec<G::Move> {
        let mut moves = if allowed.is_empty() { position.legal_moves().to_vec() } else { allowed.to_vec() };
        let striking = moves
            .iter()
            .copied()
            .max_by_key(|&mv| self.misjudge(glance(searcher, position, mv), position.lure(mv), random));
        let blindness = if random.random_bool(self.haste()) { 1.0 } else { self.blindness() };
        moves.retain(|&mv| Some(mv) == striking || !random.random_bool(blindness));
        moves
    }
}

/// How good a move looks to one who does not think of the reply.
fn glance<G: Searchable>(searcher: &mut Searcher<G>, position: &G, mv: G::Move) -> Score {
    let next = position.after(mv);
    match next.outcome(&[]) {
        Some(outcome) => score::of_outcome(outcome, position.side_to_move(), 1),
        None => -searcher.evaluate(&next),
    }
}
