//! Games on disk, read in bounded memory.
//!
//! The files are cut into chunks of whole games. Each epoch shuffles the chunks and deals them into slices, and the
//! positions of one slice are shuffled in memory.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use rand::seq::SliceRandom;

use super::targets::samples_of;
use super::{Recipe, Sample};
use crate::game::mix;
use crate::learn::Learnable;
use crate::learn::data::{self, Record, Records, Source};
use crate::nnue::Calibration;
use crate::random::random_stream;
use crate::storage::{StorageError, read_up_to};
use crate::system::progress::say;

/// A slice takes some hundreds of chunks from all over the files.
const CHUNK_POSITIONS: u64 = 1 << 13;
pub const SLICE_POSITIONS: u64 = 1 << 22;
/// One game in this many is held out. Whole games are, since positions of one game are much alike.
const VALIDATION_PERIOD: u32 = 50;
const MOST_FOR_VALIDATION: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub struct Chunk {
    /// Its place among the paths.
    file: usize,
    offset: u64,
    bytes: usize,
    positions: u64,
}

pub struct Dataset<G> {
    paths: Vec<PathBuf>,
    /// The games of all PGN files as training data, in a file that goes when the program ends.
    converted: Option<Mutex<File>>,
    is_converted: Vec<bool>,
    chunks: Vec<Chunk>,
    /// Games with a checksum up to this are held out, so that a game stays on its side as more are added.
    held_out: u32,
    pub positions: u64,
    /// Tells sets of games apart, whatever their files are called.
    pub fingerprint: u64,
    game: PhantomData<G>,
}

impl<G: Learnable> Dataset<G> {
    /// Reads through all files once. `scale` is what the scores in PGN were shown on.
    pub fn open(paths: &[PathBuf], scale: &Calibration) -> Result<Self> {
        let (mut chunks, mut converted, mut is_converted) = (Vec::<Chunk>::new(), None, Vec::new());
        let (mut fingerprint, mut lowest, mut highest, mut converted_bytes) = (0u64, u32::MAX, 0, 0);
        for (file, path) in paths.iter().enumerate() {
            let mut note = |record: &Record| {
                match chunks.last_mut() {
                    Some(last) if last.file == file && last.positions < CHUNK_POSITIONS => {
                        (last.bytes, last.positions) =
                            (last.bytes + record.bytes().len(), last.positions + record.positions());
                    }
                    _ => chunks.push(Chunk {
                        file,
                        offset: record.offset,
                        bytes: record.bytes().len(),
                        positions: record.positions(),
                    }),
                }
                fingerprint = fingerprint.wrapping_add(mix(record.checksum().into(), record.positions()));
                (lowest, highest) = (lowest.min(record.checksum()), highest.max(record.checksum()));
            };
            let mut index = || -> Result<bool> {
                match Source::open(path, G::KIND)? {
                    Source::Data(mut records) => {
                        records.try_for_each(|record| record.map(|record| note(&record)))?;
                        Ok(false)
                    }
                    Source::Pgn(games) => {
                        let spool = match &mut converted {
                            Some(spool) => spool,
                            none => none.insert(BufWriter::new(tempfile::tempfile()?)),
                        };
                        let notice =
                            data::read_pgn::<G>(path, games, &|stage| scale.unit(G::KIND, stage), |game| {
                                let record = Record::of(&game, converted_bytes);
                                converted_bytes += record.bytes().len() as u64;
                                note(&record);
                                spool
                                    .write_all(record.bytes())
                                    .context("cannot write to the folder for temporary files")
                            })?;
                        notice.inspect(|notice| say(notice));
                        Ok(true)
                    }
                }
            };
            is_converted.push(index().with_context(|| format!("cannot read {}", path.display()))?);
        }
        ensure!(lowest < highest, "it takes two games at least, one to train on and one to validate with");
        Ok(Dataset {
            paths: paths.to_vec(),
            converted: converted.map(BufWriter::into_inner).transpose()?.map(Mutex::new),
            is_converted,
            held_out: (u32::MAX / VALIDATION_PERIOD).clamp(lowest, highest - 1),
            positions: chunks.iter().map(|chunk| chunk.positions).sum(),
            chunks,
            fingerprint,
            game: PhantomData,
        })
    }

    /// The slices of one epoch, which are all about as large.
    pub fn slices(&self, recipe: &Recipe, epoch: usize) -> Vec<Vec<Chunk>> {
        let mut chunks = self.chunks.clone();
        chunks.shuffle(&mut random_stream(mix(recipe.seed, epoch as u64), 1));
        let count = (self.positions.div_ceil(SLICE_POSITIONS) as usize).max(1);
        (0..count).map(|slice| chunks.iter().copied().skip(slice).step_by(count).collect()).collect()
    }

    /// Replaces `samples` by the shuffled positions of a slice, without those that are held out.
    pub fn load(
        &self,
        slice: &[Chunk],
        recipe: &Recipe,
        samples: &mut Vec<Sample<G::Snapshot>>,
        seed: u64,
    ) -> Result<()> {
        samples.clear();
        samples.try_reserve_exact(positions_in(slice) as usize).context("there is not enough memory")?;
        self.extend(samples, slice, recipe, false)?;
        samples.shuffle(&mut random_stream(seed, 2));
        Ok(())
    }

    /// The positions that are held out, or of a large set an even sample of them.
    pub fn validation(&self, recipe: &Recipe) -> Result<Vec<Sample<G::Snapshot>>> {
        let stride = self.positions.div_ceil(MOST_FOR_VALIDATION * u64::from(VALIDATION_PERIOD)).max(1);
        let (chunks, mut samples) =
            (Vec::from_iter(self.chunks.iter().copied().step_by(stride as usize)), Vec::new());
        self.extend(&mut samples, &chunks, recipe, true).map(|()| samples)
    }

    fn extend(
        &self,
        samples: &mut Vec<Sample<G::Snapshot>>,
        chunks: &[Chunk],
        recipe: &Recipe,
        is_held_out: bool,
    ) -> Result<()> {
        let decode = |chunk: &Chunk| -> Result<_, StorageError> {
            let (bytes, mut samples) = (self.read(chunk)?, Vec::new());
            let mut records = Records::continuing(&bytes[..], chunk.offset);
            for record in &mut records {
                let record = record?;
                if (record.checksum() <= self.held_out) == is_held_out {
                    samples.extend(samples_of(&record.game::<G>()?, recipe));
                }
            }
            if records.offset != chunk.offset + chunk.bytes as u64 {
                return Err(io::Error::other("it has changed since training began").into());
            }
            Ok(samples)
        };
        let decode = |chunk| {
            decode(chunk).with_context(|| format!("cannot read {}", self.paths[chunk.file].display()))
        };
        // A few at a time, so that the samples are not held twice.
        for some in chunks.chunks(8 * rayon::current_num_threads()) {
            let parts: Vec<_> = super::parallel::map(some, decode).into_iter().collect::<Result<_>>()?;
            parts.iter().for_each(|part| samples.extend_from_slice(part));
        }
        Ok(())
    }

    fn read(&self, chunk: &Chunk) -> io::Result<Vec<u8>> {
        let read = |file: &mut File| {
            file.seek(SeekFrom::Start(chunk.offset))?;
            read_up_to(file, chunk.bytes)
        };
        match self.converted.as_ref().filter(|_| self.is_converted[chunk.file]) {
            Some(converted) => read(&mut converted.lock().unwrap_or_else(PoisonError::into_inner)),
            None => read(&mut File::open(&self.paths[chunk.file])?),
        }
    }
}

pub fn positions_in(chunks: &[Chunk]) -> u64 {
    chunks.iter().map(|chunk| chunk.positions).sum()
}
