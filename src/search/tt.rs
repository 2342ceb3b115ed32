//! The transposition table, shared by all threads without locks.
//!
//! A cluster holds three entries of one word each, and a fourth word with a 21-bit tag for each. A tag mixes
//! the key with the entry, so an entry that two threads have torn apart reads as a miss.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::{io, thread};

use super::clusters::{Cluster, Clusters};
use super::score::{self, Bound, Score};
use crate::game::PackedMove;
use crate::game::high_product;
use crate::simd::Cpu;

const SLOTS: usize = 3;
const TAG_BITS: usize = 21;
const TAG_MASK: u64 = (1 << TAG_BITS) - 1;
const GENERATIONS: u8 = 32;
/// How many plies of depth an entry is thought to lose with each search that passes.
const DEPTH_PER_GENERATION: i32 = 4;
/// A result replaces one for the same position unless that is deeper by more than this.
const REPLACEMENT_SLACK: i32 = 3;
/// One huge page.
const WIPED_AT_ONCE: usize = (2 << 20) / size_of::<Cluster>();
/// Even in a hurry: the default size, which takes about a millisecond. Less is not worth a thread either.
const ALWAYS_WIPED: usize = (16 << 20) / size_of::<Cluster>();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry<M> {
    /// May be illegal, since keys can collide.
    pub best_move: Option<M>,
    pub score: Score,
    /// In chess, a packed `Verdict`. It is `INFINITE` if there is none, as always in Ataxx.
    pub evaluation: Score,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl<M> TtEntry<M> {
    pub const UNKNOWN: Self = TtEntry {
        best_move: None,
        score: 0,
        evaluation: score::INFINITE,
        depth: -1,
        bound: Bound::None,
        was_pv: false,
    };

    /// Whether it shows a win or a loss, which no deeper search can undo.
    #[inline(always)]
    pub fn is_proof(&self) -> bool {
        score::is_decisive(self.score) && self.proves(self.score)
    }

    /// Whether it shows that win or loss, or a quicker one.
    #[inline(always)]
    pub fn proves(&self, result: Score) -> bool {
        self.bound.proves(self.score, result)
    }
}

/// A [`TtEntry`] as stored: move, score and evaluation in 16 bits each, then depth + 1, bound, flag and generation.
#[derive(Clone, Copy)]
struct Word(u64);

impl Word {
    #[inline(always)]
    fn pack<M: PackedMove>(entry: &TtEntry<M>, generation: u8) -> Word {
        Word(
            u64::from(entry.best_move.map_or(0, M::to_bits))
                | u64::from(entry.score as u16) << 16
                | u64::from(entry.evaluation as u16) << 32
                | (entry.depth.clamp(0, 254) as u64 + 1) << 48
                | (entry.bound as u64) << 56
                | u64::from(entry.was_pv) << 58
                | u64::from(generation) << 59,
        )
    }

    #[inline(always)]
    fn unpack<M: PackedMove>(self) -> TtEntry<M> {
        TtEntry {
            best_move: (self.0 as u16 != 0).then(|| M::from_bits(self.0 as u16)),
            score: ((self.0 >> 16) as i16).into(),
            evaluation: ((self.0 >> 32) as i16).into(),
            depth: self.depth(),
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][(self.0 >> 56 & 3) as usize],
            was_pv: self.0 >> 58 & 1 != 0,
        }
    }

    #[inline(always)]
    fn depth(self) -> i32 {
        i32::from((self.0 >> 48) as u8) - 1
    }

    #[inline(always)]
    fn age(self, generation: u8) -> i32 {
        (generation.wrapping_sub((self.0 >> 59) as u8) % GENERATIONS).into()
    }

    #[inline(always)]
    fn tag(self, key: u64) -> u64 {
        (key ^ self.0 ^ self.0 >> TAG_BITS ^ self.0 >> (2 * TAG_BITS)) & TAG_MASK
    }
}

pub struct TranspositionTable {
    clusters: Clusters,
    /// How many clusters are in use. The others are still to be wiped.
    usable: usize,
    /// Whether nothing has been stored since the usable clusters were wiped.
    is_blank: bool,
    generation: u8,
}

impl TranspositionTable {
    /// The memory is claimed only as it is first written; [`TranspositionTable::clear`] claims it all.
    pub fn new(megabytes: usize) -> io::Result<TranspositionTable> {
        let clusters = Clusters::allocate(megabytes.max(1))?;
        Ok(TranspositionTable { usable: clusters.all().len(), clusters, is_blank: false, generation: 0 })
    }

    pub fn megabytes(&self) -> usize {
        size_of_val(self.clusters.all()) >> 20
    }

    /// Once `hurry` is set it stops, and the table is only as large as what has been wiped, until it is widened.
    pub fn clear(&mut self, threads: usize, hurry: &AtomicBool) {
        if !self.is_blank {
            (self.usable, self.is_blank, self.generation) = (0, true, 0);
        }
        self.widen(threads, hurry);
    }

    /// Goes on with a wipe that was cut short. That moves each key's place, so earlier entries are lost.
    pub fn widen(&mut self, threads: usize, hurry: &AtomicBool) {
        let (clusters, claimed) = (self.clusters.all(), AtomicUsize::new(self.usable));
        let claim = || {
            let advance = |start| {
                let is_wanted = start < ALWAYS_WIPED || !hurry.load(Relaxed);
                (start < clusters.len() && is_wanted).then(|| clusters.len().min(start + WIPED_AT_ONCE))
            };
            let start = claimed.fetch_update(Relaxed, Relaxed, advance).ok()?;
            clusters[start..].chunks(WIPED_AT_ONCE).next()
        };
        let wipe = || {
            while let Some(part) = claim() {
                part.as_flattened().iter().for_each(|word| word.store(0, Relaxed));
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads.min((clusters.len() - self.usable) / ALWAYS_WIPED) {
                // The others take on the share of one that cannot start.
                let _ = thread::Builder::new().spawn_scoped(scope, wipe);
            }
            wipe();
        });
        self.usable = claimed.into_inner();
    }

    pub fn start_search(&mut self) {
        self.is_blank = false;
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    /// How many of a thousand slots this search has written.
    pub fn permille_full(&self) -> u32 {
        let words = self.clusters.all().iter().flat_map(|cluster| &cluster[..SLOTS]).take(1000);
        words
            .map(|word| Word(word.load(Relaxed)))
            .filter(|word| word.0 != 0 && word.age(self.generation) == 0)
            .count() as u32
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters.all()[high_product(key, self.usable as u64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, key: u64) {
        cpu.prefetch(self.cluster(key));
    }

    #[inline(always)]
    fn find(cluster: &Cluster, key: u64) -> Option<(usize, Word)> {
        let tags = cluster[SLOTS].load(Relaxed);
        for (slot, word) in cluster[..SLOTS].iter().enumerate() {
            let word = Word(word.load(Relaxed));
            if word.tag(key) == tags >> (slot * TAG_BITS) & TAG_MASK && word.0 != 0 {
                return Some((slot, word));
            }
        }
        None
    }

    #[inline(always)]
    pub fn probe<M: PackedMove>(&self, key: u64, ply: usize) -> Option<TtEntry<M>> {
        let entry = TranspositionTable::find(self.cluster(key), key)?.1.unpack();
        Some(TtEntry { score: shift_decisive(entry.score, -(ply as Score)), ..entry })
    }

    #[inline(always)]
    pub fn store<M: PackedMove>(&self, key: u64, ply: usize, mut entry: TtEntry<M>) {
        let cluster = self.cluster(key);
        let slot = match TranspositionTable::find(cluster, key) {
            Some((slot, old)) => {
                let is_worse = entry.bound != Bound::Exact && entry.depth + REPLACEMENT_SLACK < old.depth();
                entry.best_move = entry.best_move.or(old.unpack().best_move);
                if is_worse && old.age(self.generation) == 0 && !entry.is_proof() {
                    // The deeper score stays, but the latest refutation is the likeliest to refute again.
                    let kept = TtEntry { best_move: entry.best_move, ..old.unpack() };
                    return TranspositionTable::write(cluster, slot, key, Word::pack(&kept, self.generation));
                }
                slot
            }
            None => self.least_useful_slot(cluster),
        };
        entry.score = shift_decisive(entry.score, ply as Score);
        TranspositionTable::write(cluster, slot, key, Word::pack(&entry, self.generation));
    }

    #[inline(always)]
    fn write(cluster: &Cluster, slot: usize, key: u64, word: Word) {
        let shift = slot * TAG_BITS;
        cluster[slot].store(word.0, Relaxed);
        cluster[SLOTS]
            .store(cluster[SLOTS].load(Relaxed) & !(TAG_MASK << shift) | word.tag(key) << shift, Relaxed);
    }

    #[inline(always)]
    fn least_useful_slot(&self, cluster: &Cluster) -> usize {
        let rank = |slot: usize| {
            let word = Word(cluster[slot].load(Relaxed));
            (word.depth() - DEPTH_PER_GENERATION * word.age(self.generation)) * 4 + slot as i32
        };
        (rank(0).min(rank(1)).min(rank(2)) & 3) as usize
    }
}

/// The search counts the plies to a win from the root, and the table from the position itself.
#[inline(always)]
fn shift_decisive(score: Score, plies: Score) -> Score {
    if score::is_decisive(score) {
        (score + score.signum() * plies).clamp(-score::WIN, score::WIN)
    } else {
        score
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ataxx::Move;
    use crate::game::mix;

    const ENTRY: TtEntry<Move> = TtEntry {
        best_move: Some(Move::PASS),
        score: -321,
        evaluation: -45,
        depth: 9,
        bound: Bound::Upper,
        was_pv: true,
    };

    #[test]
    fn an_entry_comes_back_whole_until_the_table_is_cleared() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.store(mix(1, 2), 3, ENTRY);
        assert_eq!(table.probe(mix(1, 2), 7), Some(ENTRY));
        assert_eq!(table.probe::<Move>(mix(1, 2) ^ 1, 7), None);
        table.clear(2, &false.into());
        assert_eq!(table.probe::<Move>(mix(1, 2), 7), None);
    }

    #[test]
    fn a_hurried_clearing_forgets_everything_and_is_finished_later() {
        let (mut table, keys) =
            (TranspositionTable::new(64).unwrap(), (0..1000).map(|number| mix(number, 0)));
        keys.clone().for_each(|key| table.store(key, 0, ENTRY));
        table.clear(2, &true.into());
        assert_eq!(table.usable, ALWAYS_WIPED);
        assert!(keys.clone().all(|key| table.probe::<Move>(key, 0).is_none()));
        table.widen(2, &false.into());
        assert_eq!(table.usable, table.clusters.all().len());
        assert!(keys.clone().all(|key| table.probe::<Move>(key, 0).is_none()));
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(5, 3, TtEntry { score: score::win_at(10), ..ENTRY });
        assert_eq!(table.probe::<Move>(5, 6).unwrap().score, score::win_at(13));
    }

    #[test]
    fn a_much_shallower_result_leaves_only_its_move() {
        let (table, best_move) = (TranspositionTable::new(1).unwrap(), Some(Move::from_bits(0x8001)));
        table.store(5, 0, ENTRY);
        table.store(5, 0, TtEntry { best_move, depth: 1, score: 7, ..ENTRY });
        assert_eq!(table.probe(5, 0), Some(TtEntry { best_move, ..ENTRY }));
    }

    #[test]
    fn the_shallowest_entry_of_a_full_cluster_gives_way() {
        let table = TranspositionTable::new(1).unwrap();
        for (key, depth) in [(1, 5), (2, 2), (3, 8), (4, 1)] {
            table.store(key, 0, TtEntry { depth, ..ENTRY });
        }
        assert_eq!([1, 2, 3, 4].map(|key| table.probe::<Move>(key, 0).is_some()), [true, false, true, true]);
    }

    #[test]
    fn racing_threads_never_read_another_keys_entry() {
        let table = TranspositionTable::new(1).unwrap();
        thread::scope(|scope| {
            for first in [1, 5] {
                let table = &table;
                scope.spawn(move || {
                    for key in (first..first + 4).cycle().take(200_000) {
                        table.store(mix(key, 0) >> 32, 0, TtEntry { score: key as Score, ..ENTRY });
                        let read = table.probe::<Move>(mix(9 - key, 0) >> 32, 0);
                        assert!(read.is_none_or(|entry| entry.score == 9 - key as Score));
                    }
                });
            }
        });
    }
}
