//! The parsers of binary files. Those of our own get the bytes as they are, and again with the right checksums and
//! length, since a fuzzer would never get past those.

use std::sync::Arc;

use super::text::assert_searchable;
use crate::chess;
use crate::engine::chess::polyglot::PolyglotBook;
use crate::game::{Game, Variant};
use crate::learn::Learnable;
use crate::learn::checkpoint::{self, Checkpoint};
use crate::learn::data::{self, read_games};
use crate::learn::model::Model;
use crate::learn::plot::loss_chart;
use crate::nnue::{self, Network, Rows};
use crate::random::random_stream;
use crate::search::{Appraisal, Searcher};
use crate::simd::{LANES, Portable};

/// `length` bytes: `pattern` over and over.
fn repeated(pattern: &[u8], length: usize) -> Vec<u8> {
    let pattern = if pattern.is_empty() { &[0] } else { pattern };
    pattern.repeat(length.div_ceil(pattern.len()))[..length].to_vec()
}

/// The shape, then a pattern for the weights, then the calibration.
pub fn network<G: Learnable>(bytes: &[u8]) {
    let _ = Network::<G>::from_bytes(bytes);
    let Some((shape, rest)) = bytes.split_at_checked(3) else { return };
    let rows = Rows::<G>::of_scheme(shape[0]).unwrap_or(Rows::NEWEST);
    let (pattern, calibration) = rest.split_at(rest.len().min(62));
    let body = [shape, &repeated(pattern, 2 * LANES * rows.count()), calibration].concat();
    let file = nnue::file::FORMAT.seal(G::KIND, &body);
    let Ok(network) = Network::<G>::from_bytes(&file).map(Arc::new) else { return };

    let (mut searcher, start) = (Searcher::new(network.clone(), 1).unwrap(), G::start(Variant::STANDARD));
    let outlook = Appraisal::new(&network, &start, searcher.evaluate(&start)).outlook;
    assert_eq!(outlook.permille().iter().sum::<u32>(), 1000);
    assert_searchable(&mut searcher, start);
}

pub fn data<G: Learnable>(bytes: &[u8]) {
    for records in [bytes, &data::framed(bytes[..bytes.len().min(60_000)].to_vec())] {
        let file = [&data::FORMAT.header(G::KIND), records].concat();
        let whole = read_games::<G>(&file[..], |game| {
            for (position, mv, _) in game.positions() {
                let snapshot = position.snapshot(mv);
                assert!(snapshot.is_none_or(|it| G::unpack(
                    Portable,
                    Rows::<G>::NEWEST.scheme,
                    &it,
                    0,
                    &mut Default::default()
                ) < G::BUCKETS));
            }
        });
        assert!(whole.unwrap_or(0) <= file.len() as u64);
    }
}

/// The header, and after a zero byte a pattern for the numbers.
pub fn checkpoint<G: Learnable>(bytes: &[u8]) {
    let _ = Checkpoint::<G>::from_bytes(&checkpoint::FORMAT.seal(G::KIND, bytes));
    let (header, pattern) = bytes.split_at(bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len()));
    let numbers = repeated(pattern, Model::<G>::bytes(Rows::NEWEST, LANES));
    let body = [&(header.len() as u32).to_le_bytes()[..], header, &numbers].concat();
    if let Ok(checkpoint) = Checkpoint::<G>::from_bytes(&checkpoint::FORMAT.seal(G::KIND, &body)) {
        assert_eq!(checkpoint.model.export().width(), LANES);
        loss_chart(&checkpoint.losses).unwrap();
    }
}

pub fn book(bytes: &[u8]) {
    let (file, start) = (tempfile::NamedTempFile::new().unwrap(), chess::Position::start(Variant::STANDARD));
    std::fs::write(&file, bytes).unwrap();
    if let Ok(book) = PolyglotBook::open(file.path()) {
        let chosen = book.choose(&start, &mut random_stream(0, 0)).unwrap();
        assert!(chosen.is_none_or(|mv| start.is_legal(mv)));
    }
}
