//! Playing below full strength, with the faults that people have.
//!
//! A weaker player overlooks moves, sometimes plays what looks best without asking what the reply is,
//! is tempted by loot, calculates less, and misjudges what it has calculated. No move is ever picked blindly.

use std::ops::Range;

use rand::{RngExt, SeedableRng};

use super::{Limits, Listener, Report, Score, Searchable, Searcher, Signals, score};
use crate::game::{History, mix};
use crate::random::Random;

/// How many of its best moves a weaker player weighs against each other.
const CANDIDATES: usize = 4;
/// From the first of these levels on, a player has learnt the routine wins, and plays them as the second does.
const ROUTINE_LEVELS: Range<u8> = 5..16;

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

    /// As [`Searcher::search`], with the line that a player of this skill picks as the report's choice.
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
        let position = game.current();
        if ROUTINE_LEVELS.contains(&self.level) && position.is_routine_win() {
            return Skill { level: ROUTINE_LEVELS.end, ..self }
                .search(searcher, game, limits, signals, listener);
        }
        let random = &mut Random::seed_from_u64(mix(self.seed, position.key()) ^ game.moves().len() as u64);
        let shown = limits.lines.max(1);
        let allowed =
            if limits.root_moves.is_empty() { &position.legal_moves()[..] } else { &limits.root_moves };
        let noticed = self.moves_noticed(searcher, position, allowed, random);
        // Whoever asks for several lines gets them, even if that takes moves that the player overlooks.
        let mut overlooked = Vec::from_iter(allowed.iter().copied().filter(|mv| !noticed.contains(mv)));
        if shown > noticed.len() {
            overlooked.sort_by_cached_key(|&mv| -glance(searcher, position, mv));
        }
        overlooked.truncate(shown.saturating_sub(noticed.len()));
        let narrowed = Limits {
            root_moves: [&noticed[..], &overlooked].concat(),
            soft_nodes: Some(self.nodes()),
            lines: shown.max(CANDIDATES),
            proves_wins: false,
            ..limits.clone()
        };
        let mut relay = |report: &Report<G::Move>| {
            if let Some(listener) = &mut listener {
                listener(&Report {
                    lines: report.lines.iter().take(shown).cloned().collect(),
                    choice: None,
                    ..*report
                });
            }
        };
        let mut report = searcher.search(game, &narrowed, signals, Some(&mut relay));
        let candidates =
            report.lines.iter().filter(|line| line.moves.first().is_some_and(|mv| noticed.contains(mv)));
        let picked = candidates
            .take(CANDIDATES)
            .max_by_key(|line| self.misjudge(line.score, position.lure(line.moves[0]), random));
        report.choice = picked.cloned();
        if shown == 1
            && let Some(choice) = report.choice.take()
        {
            report.lines[0] = choice;
        }
        report.lines.truncate(shown);
        report
    }

    /// The move that looks best at a glance, and unless it is played in haste, the others that are seen.
    fn moves_noticed<G: Searchable>(
        self,
        searcher: &mut Searcher<G>,
        position: &G,
        allowed: &[G::Move],
        random: &mut Random,
    ) -> Vec<G::Move> {
        let mut moves = allowed.to_vec();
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
