//! Self-play.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result, anyhow};
use indicatif::HumanCount;
use rand::RngExt;

use super::Learnable;
use super::data::{DataFile, MAX_PLIES, PlayedGame};
use super::opening::random_opening;
use crate::game::{History, Side, mix};
use crate::nnue::Network;
use crate::progress::Progress;
use crate::random::{Random, random_stream};
use crate::search::{Limits, Report, Score, Searcher, score};
use crate::system::resources::STACK_BYTES;

/// Small enough to stay in the processor's cache.
pub(super) const TABLE_MEGABYTES: usize = 1;
const OPENING_MARGIN: Score = 600;
/// The games that are played to the end, so that the network also learns how to finish.
const SHARE_PLAYED_OUT: f64 = 0.1;
const WINNING_PLIES: usize = 4;
const DRAWISH_SCORE: i16 = 12;
const DRAWISH_PLIES: usize = 12;
const EARLIEST_DRAW: usize = 80;

pub struct Settings {
    /// How many to add to the file.
    pub positions: u64,
    pub threads: usize,
    pub seed: u64,
}

/// Plays the games of one thread.
pub trait Player<G: Learnable> {
    fn play(&mut self, random: &mut Random) -> Result<PlayedGame<G>>;

    /// After the last game.
    fn finish(&self) -> Result<()> {
        Ok(())
    }
}

/// One searcher for both sides, so that each move starts from what the last one found.
pub struct Solitaire<G: Learnable> {
    searcher: Searcher<G>,
    limits: Limits<G::Move>,
}

impl<G: Learnable> Solitaire<G> {
    pub fn new(network: &Arc<Network<G>>, nodes: u64) -> Result<Self> {
        Ok(Solitaire {
            searcher: Searcher::new(network.clone(), TABLE_MEGABYTES)?,
            limits: move_limits(nodes),
        })
    }
}

impl<G: Learnable> Player<G> for Solitaire<G> {
    fn play(&mut self, random: &mut Random) -> Result<PlayedGame<G>> {
        let start = opening(&mut self.searcher, random);
        Ok(play_out(start, random, |game| self.searcher.search_quietly(game, &self.limits)))
    }
}

/// Appends games to the file at `path` until it has gained the positions asked for.
pub fn run<G: Learnable, P: Player<G>>(
    path: &Path,
    settings: &Settings,
    new_player: impl Fn() -> Result<P> + Sync,
) -> Result<()> {
    let cannot_write = || format!("cannot write to {}", path.display());
    let file = DataFile::open::<G>(path).with_context(cannot_write)?;
    // A rerun with the same seed must not play the same games again.
    let seed = mix(settings.seed, file.earlier_positions);
    let progress = Progress::new(settings.positions, "positions");
    progress.say(&format!("{} holds {} positions", path.display(), HumanCount(file.earlier_positions)));

    // Taken away after a failed write, so that nothing follows the broken game.
    let file = Mutex::new(Some(file));
    let games_started = AtomicU64::new(0);
    let work = || -> Result<()> {
        let mut player = new_player()?;
        while progress.done() < settings.positions {
            let mut random = random_stream(seed, games_started.fetch_add(1, Relaxed));
            let game = player.play(&mut random)?;
            let mut slot = file.lock().map_err(|_| anyhow!("a thread failed"))?;
            let Some(mut open) = slot.take() else { break };
            open.append(&game).with_context(cannot_write)?;
            *slot = Some(open);
            progress.advance(game.moves.len() as u64);
        }
        player.finish()
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let threads: Vec<_> = (0..settings.threads).map(spawn).collect();
        threads.into_iter().try_for_each(|thread| thread?.join().map_err(|_| anyhow!("a thread failed"))?)
    })?;
    progress.finish();
    Ok(())
}

pub(super) fn opening<G: Learnable>(searcher: &mut Searcher<G>, random: &mut Random) -> G {
    random_opening(G::random_start(random), G::RANDOM_PLIES, OPENING_MARGIN, searcher, random)
}

/// No iteration starts after `nodes`.
pub(super) fn move_limits<M>(nodes: u64) -> Limits<M> {
    Limits { soft_nodes: Some(nodes), nodes: Some(nodes.saturating_mul(8)), is_thrifty: true, ..Limits::NONE }
}

pub(super) fn play_out<G: Learnable>(
    start: G,
    random: &mut Random,
    mut search: impl FnMut(&History<G>) -> Report<G::Move>,
) -> PlayedGame<G> {
    let is_played_out = random.random_bool(SHARE_PLAYED_OUT);
    let (mut game, mut moves) = (History::new(start), Vec::new());
    let winner = loop {
        if let Some(outcome) = game.outcome() {
            break outcome.winner;
        }
        let report = search(&game);
        let (mover, score) = (game.current().side_to_move(), report.best().score);
        let Some(mv) = report.best_move().filter(|_| moves.len() < MAX_PLIES) else { break None };
        moves.push((mv, score as i16));
        game.play(mv);
        if score::is_decisive(score) || !is_played_out && is_decided::<G>(&moves) {
            break Some(leader(mover, score));
        }
        if !is_played_out && is_drawish(&moves) {
            break None;
        }
    };
    PlayedGame { start, moves, winner }
}

fn leader(mover: Side, score: Score) -> Side {
    if score > 0 { mover } else { !mover }
}

/// Whether both sides have agreed for some plies that the same one is winning.
fn is_decided<G: Learnable>(moves: &[(G::Move, i16)]) -> bool {
    moves.last_chunk::<WINNING_PLIES>().is_some_and(|last| {
        last.iter().all(|&(_, score)| Score::from(score.abs()) >= G::WINNING_SCORE)
            && last.windows(2).all(|pair| (pair[0].1 > 0) != (pair[1].1 > 0))
    })
}

fn is_drawish<M>(moves: &[(M, i16)]) -> bool {
    moves.len() >= EARLIEST_DRAW
        && moves.iter().rev().take(DRAWISH_PLIES).all(|(_, score)| score.abs() <= DRAWISH_SCORE)
}
