//! Self-play.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result, anyhow};
use indicatif::HumanCount;
use rand::RngExt;

use super::Learnable;
use super::data::{DataFile, GameResult, MAX_PLIES, PlayedGame, positions_in};
use crate::arena::{Balance, random_line, random_opening, random_plies};
use crate::game::{History, Side, mix};
use crate::nnue::Network;
use crate::random::{Random, random_stream};
use crate::resources::STACK_BYTES;
use crate::search::{Limits, Report, Score, Searcher, score};
use crate::system::progress::Progress;

/// Small enough to stay in the processor's cache.
pub(super) const TABLE_MEGABYTES: usize = 1;
/// A search that starts no iteration after some nodes takes about this many times as many.
pub(super) const OVERSHOOT: f64 = 1.5;
/// An opening only has to leave a game to play, which a glance can tell.
const PLAYABLE: Balance = Balance { margin: 600, nodes: 200 };
/// An exercise may be more one-sided, and gets a few random moves to vary the side to move.
const UNDECIDED: Balance = Balance { margin: 900, ..PLAYABLE };
const EXERCISE_PLIES: usize = 2;
const EXERCISE_ATTEMPTS: usize = 50;
/// The games that are played to the end, so that the network also learns how to finish.
const SHARE_PLAYED_OUT: f64 = 0.1;
const WINNING_PLIES: usize = 4;
const DRAWISH_SCORE: i16 = 12;
const DRAWISH_PLIES: usize = 12;
const EARLIEST_DRAW: usize = 80;

#[derive(Clone, Copy)]
pub struct Settings {
    pub threads: usize,
    pub seed: u64,
}

/// Plays the games of one thread.
pub trait Player<G: Learnable> {
    /// Games that belong together.
    fn play(&mut self, random: &mut Random) -> Result<Vec<PlayedGame<G>>>;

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
    fn play(&mut self, random: &mut Random) -> Result<Vec<PlayedGame<G>>> {
        let exercise =
            random.random_bool(G::EXERCISE_SHARE).then(|| exercise(&mut self.searcher, random)).flatten();
        let start = exercise.unwrap_or_else(|| opening(&mut self.searcher, random));
        Ok(vec![play_out(start, random, |game| self.searcher.search_quietly(game, &self.limits))])
    }
}

/// Appends games to the file at `path` until it has gained so many `positions`.
pub fn run<G: Learnable, P: Player<G>>(
    path: &Path,
    positions: u64,
    settings: Settings,
    new_player: impl Fn() -> Result<P> + Sync,
) -> Result<()> {
    let output = Output::open::<G>(path)?;
    let progress = Progress::new(positions, "positions");
    progress.say(&format!("{} holds {} positions", path.display(), HumanCount(output.positions())));
    let count = |games: &[PlayedGame<G>]| progress.advance(positions_in(games));
    output.fill(settings, new_player, || progress.done() < positions, count)?;
    progress.finish();
    Ok(())
}

/// A file that several threads play games into.
pub struct Output<'a> {
    path: &'a Path,
    file: DataFile,
}

impl<'a> Output<'a> {
    pub fn open<G: Learnable>(path: &'a Path) -> Result<Self> {
        Ok(Output { path, file: DataFile::open(path, G::KIND).with_context(|| cannot_write(path))? })
    }

    pub fn positions(&self) -> u64 {
        self.file.positions
    }

    /// Each thread asks `goes_on` before it plays, and tells `note` of the games that it has written.
    pub fn fill<G: Learnable, P: Player<G>>(
        self,
        settings: Settings,
        new_player: impl Fn() -> Result<P> + Sync,
        goes_on: impl Fn() -> bool + Sync,
        note: impl Fn(&[PlayedGame<G>]) + Sync,
    ) -> Result<()> {
        // A rerun with the same seed must not play the same games again.
        let (seed, games_started) = (mix(settings.seed, self.file.positions), AtomicU64::new(0));
        // Taken away after a failed write, so that nothing follows the broken game.
        let file = Mutex::new(Some(self.file));
        let work = || -> Result<()> {
            let mut player = new_player()?;
            while goes_on() {
                let games = player.play(&mut random_stream(seed, games_started.fetch_add(1, Relaxed)))?;
                let mut slot = file.lock().map_err(|_| anyhow!("a thread failed"))?;
                let Some(mut open) = slot.take() else { break };
                open.append(&games).with_context(|| cannot_write(self.path))?;
                *slot = Some(open);
                note(&games);
            }
            player.finish()
        };
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            let threads: Vec<_> = (0..settings.threads).map(spawn).collect();
            threads
                .into_iter()
                .try_for_each(|thread| thread?.join().map_err(|_| anyhow!("a thread failed"))?)
        })
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write to {}", path.display())
}

pub(super) fn opening<G: Learnable>(searcher: &mut Searcher<G>, random: &mut Random) -> G {
    *random_opening(G::random_start(random), random_plies(G::KIND), PLAYABLE, searcher, random).current()
}

fn exercise<G: Learnable>(searcher: &mut Searcher<G>, random: &mut Random) -> Option<G> {
    searcher.clear();
    (0..EXERCISE_ATTEMPTS)
        .find_map(|_| random_line(G::random_exercise(random)?, EXERCISE_PLIES, UNDECIDED, searcher, random))
        .map(|line| *line.current())
}

/// No iteration starts after `nodes`.
pub(super) fn move_limits<M>(nodes: u64) -> Limits<M> {
    Limits {
        soft_nodes: Some(nodes),
        nodes: Some(nodes.saturating_mul(8)),
        is_thrifty: true,
        proves_wins: false,
        ..Limits::NONE
    }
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
        let is_known_draw =
            game.current().rule_on(mv).is_some_and(|ruling| ruling.score == Some(score::DRAW));
        moves.push((mv, score as i16));
        game.play(mv);
        if score::is_decisive(score) || !is_played_out && is_decided::<G>(&moves) {
            break Some(leader(mover, score));
        }
        if !is_played_out && (is_known_draw || is_drawish(&moves)) {
            break None;
        }
    };
    PlayedGame { start, moves, result: GameResult::of_winner(winner) }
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
