//! Opening books in the Polyglot format: entries of 16 bytes, sorted by the position's key.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use rand::Rng;
use rand::seq::IndexedRandom;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{EnPassantMode, Position as _};

use crate::chess::{Move, Position, Role};
use crate::game::{MAX_MOVES, Square};

const ENTRY_BYTES: u64 = 16;
/// How many entries are checked for their order when a book is opened.
const SAMPLES: u64 = 64;

/// The file is read only where it is needed, so its size does not matter.
pub struct PolyglotBook {
    file: File,
    entries: u64,
}

struct BookEntry {
    key: u64,
    packed_move: u16,
    weight: u16,
}

impl PolyglotBook {
    pub fn open(path: &Path) -> io::Result<PolyglotBook> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        let book = PolyglotBook { file, entries: length / ENTRY_BYTES };
        let sample = |index: u64| Ok(book.entry(book.entries * index / SAMPLES)?.key);
        if length == 0
            || !length.is_multiple_of(ENTRY_BYTES)
            || !(0..SAMPLES).map(sample).collect::<io::Result<Vec<_>>>()?.is_sorted()
        {
            return Err(io::Error::other("it is not a Polyglot book"));
        }
        Ok(book)
    }

    fn entry(&self, index: u64) -> io::Result<BookEntry> {
        let (mut file, mut bytes) = (&self.file, [0; ENTRY_BYTES as usize]);
        file.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        file.read_exact(&mut bytes)?;
        let fields = u128::from_be_bytes(bytes);
        Ok(BookEntry {
            key: (fields >> 64) as u64,
            packed_move: (fields >> 48) as u16,
            weight: (fields >> 32) as u16,
        })
    }

    /// One of the book's legal moves, each as often as its weight says.
    pub fn choose(&self, position: &Position, random: &mut impl Rng) -> io::Result<Option<Move>> {
        let Some(key) = key_of(position) else { return Ok(None) };
        let (mut first, mut end) = (0, self.entries);
        while first < end {
            let middle = first.midpoint(end);
            (first, end) = if self.entry(middle)?.key < key { (middle + 1, end) } else { (first, middle) };
        }
        let mut moves = Vec::new();
        for index in (first..self.entries).take(MAX_MOVES) {
            let entry = self.entry(index)?;
            if entry.key != key {
                break;
            }
            moves.extend(unpack(position, entry.packed_move).map(|mv| (mv, u32::from(entry.weight))));
        }
        Ok(moves.choose_weighted(random, |&(_, weight)| weight).ok().map(|&(mv, _)| mv))
    }
}

fn key_of(position: &Position) -> Option<u64> {
    Some(position.to_shakmaty()?.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0)
}

/// Six bits of target, six of source, and the piece promoted to. Castling is "king takes rook".
fn unpack(position: &Position, packed: u16) -> Option<Move> {
    let [to, from, promotion] = [0, 6, 12].map(|shift| usize::from(packed >> shift));
    let promotion = Role::ALL.get(promotion).copied().filter(|&role| role != Role::Pawn);
    position.find_move(Square::from_index(from), Square::from_index(to), promotion).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Variant};
    use crate::random::random_stream;

    fn book(mut entries: Vec<(u64, u16, u16)>) -> io::Result<PolyglotBook> {
        entries.sort_unstable();
        let pack = |(key, mv, weight): (u64, u16, u16)| {
            (u128::from(key) << 64 | u128::from(mv) << 48 | u128::from(weight) << 32).to_be_bytes()
        };
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, entries.into_iter().flat_map(pack).collect::<Vec<_>>())?;
        PolyglotBook::open(file.path())
    }

    #[test]
    fn the_start_has_the_key_that_the_format_gives_it() {
        assert_eq!(key_of(&Position::start(Variant::STANDARD)), Some(0x463B_9618_1691_FC9C));
    }

    #[test]
    fn legal_moves_come_as_often_as_their_weights_say() {
        let position = Position::from_fen("4k3/P7/8/8/8/8/8/4K2R w K", Variant::STANDARD).unwrap();
        let key = key_of(&position).unwrap();
        let [castles, promotes, unweighted, illegal] =
            [4 << 6 | 7, 1 << 12 | 48 << 6 | 56, 7 << 6 | 15, 7 << 6 | 14];
        let book = book(vec![
            (0, 0, 1),
            (key, castles, 3),
            (key, promotes, 1),
            (key, unweighted, 0),
            (key, illegal, 99),
            (!0, 0, 1),
        ])
        .unwrap();
        let mut random = random_stream(1, 0);
        let chosen: Vec<_> = (0..400)
            .map(|_| position.move_text(book.choose(&position, &mut random).unwrap().unwrap()))
            .collect();
        let [castled, promoted] =
            ["e1g1", "a7a8n"].map(|text| chosen.iter().filter(|&mv| mv == text).count());
        assert!(castled + promoted == 400 && (270..330).contains(&castled), "{castled} {promoted}");
        assert_eq!(book.choose(&Position::start(Variant::STANDARD), &mut random).unwrap(), None);
    }

    #[test]
    fn a_file_of_another_kind_is_refused() {
        assert!(book(Vec::new()).is_err());
        assert!(PolyglotBook::open(Path::new(file!())).is_err());
    }
}
