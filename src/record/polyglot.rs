//! Opening books in the Polyglot format: entries of 16 bytes, sorted by the position's key.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use rand::Rng;
use rand::seq::IndexedRandom;
use shakmaty::zobrist::{Zobrist64, ZobristValue};
use shakmaty::{EnPassantMode, Position as _};

use crate::chess::{Move, Position, Role};
use crate::game::{Game, History, MAX_MOVES, Square};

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

    /// One of the book's legal moves, each as often as its weight says. It leaves out those that lead back to a position
    /// of the game: a book knows nothing of repetition, and the search can judge it.
    pub fn choose(&self, game: &History<Position>, random: &mut impl Rng) -> io::Result<Option<Move>> {
        let (position, Some(key)) = (game.current(), key_of(game)) else { return Ok(None) };
        let is_new = |&mv: &Move| {
            let next = position.after(mv).key();
            game.earlier().iter().all(|earlier| earlier.key() != next)
        };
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
            moves.extend(
                unpack(position, entry.packed_move).filter(is_new).map(|mv| (mv, u32::from(entry.weight))),
            );
        }
        Ok(moves.choose_weighted(random, |&(_, weight)| weight).ok().map(|&(mv, _)| mv))
    }
}

fn key_of(game: &History<Position>) -> Option<u64> {
    let position = game.current().to_shakmaty()?;
    let mut key = position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal);
    // The format counts en passant even where a pin forbids it, and our positions do not.
    if let Some(pawn) = exposed_pawn(game).filter(|_| position.legal_ep_square().is_none()) {
        key ^= Zobrist64::zobrist_for_en_passant_file(shakmaty::Square::ALL[pawn.index()].file());
    }
    Some(key.0)
}

/// The pawn that has just stepped two squares, if it stands beside one of the mover's.
fn exposed_pawn(game: &History<Position>) -> Option<Square> {
    let (position, &last) = (game.current(), game.moves().last()?);
    let is_double_step =
        position.by_role(Role::Pawn).contains(last.to()) && last.from().distance(last.to()) == 2;
    let is_beside = |own: Square| own.rank() == last.to().rank() && own.is_adjacent(last.to());
    (is_double_step && position.pieces(position.side_to_move(), Role::Pawn).into_iter().any(is_beside))
        .then(|| last.to())
}

/// Six bits of target, six of source, and the piece promoted to. Castling is "king takes rook".
fn unpack(position: &Position, packed: u16) -> Option<Move> {
    let [to, from, promotion] = [0, 6, 12].map(|shift| usize::from(packed >> shift));
    let promotion = Role::ALL.get(promotion).copied().filter(|&role| role != Role::Pawn);
    position.find_move(Square::from_index(from), Square::from_index(to), promotion).ok()
}

#[cfg(test)]
mod tests {
    use shakmaty::uci::UciMove;

    use super::*;
    use crate::game::conformance::random_game;
    use crate::game::{Rules, Variant};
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

    fn after(moves: &str) -> History<Position> {
        let mut game = History::new(Position::start(Variant::STANDARD));
        moves.split_whitespace().for_each(|text| game.play(game.current().parse_move(text).unwrap()));
        game
    }

    #[test]
    fn a_pinned_pawn_counts_for_en_passant() {
        assert_eq!(key_of(&after("e2e4 e7e5 d2d4 e5d4 e4e5 d8e7 a2a3 f7f5")), Some(0x239E_6A7A_DCB4_5015));
    }

    #[test]
    fn the_key_is_that_of_shakmaty_after_the_same_moves() {
        for seed in 0..100 {
            let game = random_game::<Position>(seed, Rules::Standard, 80);
            let (mut ours, mut theirs) = (History::new(*game.start()), game.start().to_shakmaty().unwrap());
            for &mv in game.moves() {
                let text = ours.current().move_text(mv);
                theirs.play_unchecked(text.parse::<UciMove>().unwrap().to_move(&theirs).unwrap());
                ours.play(mv);
                assert_eq!(
                    key_of(&ours),
                    Some(theirs.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0)
                );
            }
        }
    }

    #[test]
    fn a_move_back_to_a_position_of_the_game_is_left_to_the_search() {
        let (fresh, shuffled) = (after(""), after("g1f3 g8f6 f3g1 f6g8"));
        let book = book(vec![(key_of(&fresh).unwrap(), 6 << 6 | 21, 1)]).unwrap();
        let is_found = |game| book.choose(game, &mut random_stream(1, 0)).unwrap().is_some();
        assert_eq!([&fresh, &shuffled].map(is_found), [true, false]);
    }

    #[test]
    fn the_start_has_the_key_that_the_format_gives_it() {
        assert_eq!(key_of(&after("")), Some(0x463B_9618_1691_FC9C));
    }

    #[test]
    fn legal_moves_come_as_often_as_their_weights_say() {
        let position = Position::from_fen("4k3/P7/8/8/8/8/8/4K2R w K", Variant::STANDARD).unwrap();
        let game = History::new(position);
        let key = key_of(&game).unwrap();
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
        let chosen: Vec<_> =
            (0..400).map(|_| position.move_text(book.choose(&game, &mut random).unwrap().unwrap())).collect();
        let [castled, promoted] =
            ["e1g1", "a7a8n"].map(|text| chosen.iter().filter(|&mv| mv == text).count());
        assert!(castled + promoted == 400 && (270..330).contains(&castled), "{castled} {promoted}");
        assert_eq!(book.choose(&after(""), &mut random).unwrap(), None);
    }

    #[test]
    fn a_file_of_another_kind_is_refused() {
        assert!(book(Vec::new()).is_err());
        assert!(PolyglotBook::open(Path::new(file!())).is_err());
    }
}
