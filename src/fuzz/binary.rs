//! The parsers of binary files. Those of our own get the bytes as they are, and again with the right checksums and
//! length, since a fuzzer would never get past those. Each returns whether the bytes got as far as its checks.

use std::sync::Arc;

use super::text::assert_searchable;
use crate::chess;
use crate::game::{Game, History, Variant};
use crate::learn::Learnable;
use crate::learn::data::{self, Record, Records, read_pgn};
use crate::learn::plot::loss_chart;
use crate::learn::train::checkpoint::{self, Checkpoint, Opened};
use crate::learn::train::model::Model;
use crate::learn::train::{Recipe, Sample, export, retired};
use crate::nnue::{self, Network};
use crate::random::random_stream;
use crate::record::pgn::Reader;
use crate::record::polyglot::PolyglotBook;
use crate::search::Searcher;
use crate::simd::LANES;
use crate::storage::Cursor;

/// `length` bytes: `pattern` over and over.
fn repeated(pattern: &[u8], length: usize) -> Vec<u8> {
    let pattern = if pattern.is_empty() { &[0] } else { pattern };
    pattern.repeat(length.div_ceil(pattern.len()))[..length].to_vec()
}

/// The shape, then a pattern for the weights, then the calibration.
pub fn network<G: Learnable>(bytes: &[u8]) -> bool {
    let _ = Network::<G>::from_bytes(bytes);
    let Some((shape, rest)) = bytes.split_at_checked(3) else { return false };
    // A scheme is as long as what it takes from more than enough.
    let (pattern, calibration) = rest.split_at(rest.len().min(62));
    let weights = repeated(pattern, 2 << 20);
    let mut unread = Cursor(&weights);
    let _ = G::read_layers(shape[0], LANES, &mut unread);
    let body = [shape, &weights[..weights.len() - unread.0.len()], calibration].concat();
    let file = nnue::FORMAT.seal(G::KIND, &body);
    let Ok(network) = Network::<G>::from_bytes(&file).map(Arc::new) else { return false };

    let (mut searcher, start) = (Searcher::new(network.clone(), 1).unwrap(), G::start(Variant::STANDARD));
    let wdl = network.calibration.wdl(searcher.evaluate(&start), start.stage());
    assert_eq!(wdl.permille().iter().sum::<u32>(), 1000);
    assert_searchable(&mut searcher, start);
    true
}

pub fn data<G: Learnable>(bytes: &[u8]) -> bool {
    let mut has_samples = false;
    for records in [bytes, Record::framing(bytes[..bytes.len().min(60_000)].to_vec(), 0).bytes()] {
        let file = [&data::FORMAT.header(G::KIND), records].concat();
        let mut records = Records::new(&file[..], G::KIND).unwrap();
        for game in records.by_ref().map_while(Result::ok).filter_map(|record| record.game::<G>().ok()) {
            let snapshots = game.positions().filter_map(|(position, mv, _)| position.snapshot(mv));
            let samples = Vec::from_iter(snapshots.map(|snapshot| Sample { snapshot, target: 0.5 }));
            let weights = Model::<G>::new(&Recipe { width: LANES, ..G::RECIPE }, &[]).weights;
            assert!(G::pass(&mut Default::default(), &weights, &samples, None).value.is_finite());
            has_samples |= !samples.is_empty();
        }
        assert!(records.offset <= file.len() as u64);
    }
    has_samples
}

/// The games of any PGN survive as training data.
pub fn scored_games<G: Learnable>(bytes: &[u8]) {
    let _ = read_pgn::<G>("".as_ref(), Reader::new(bytes), &|_| 400, |game| {
        assert_eq!(Record::of(&game, 0).game::<G>().unwrap().moves, game.moves);
        Ok(())
    });
}

/// The header, and after a zero byte a pattern for the numbers.
pub fn checkpoint<G: Learnable>(bytes: &[u8]) -> bool {
    let _ = Checkpoint::<G>::from_bytes(&checkpoint::FORMAT.seal(G::KIND, bytes));
    let (header, pattern) = bytes.split_at(bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len()));
    let scheme =
        serde_json::from_slice::<serde_json::Value>(header).ok().and_then(|json| json["scheme"].as_u64());
    let scheme = scheme.map_or(G::SCHEME, |scheme| scheme.clamp(1, G::SCHEME.into()) as u8);
    let rows = checkpoint::stored_rows::<G>(scheme)
        .map_or_else(|| retired::table_rows::<G>(scheme), |rows| rows.len());
    let numbers = repeated(pattern, 3 * rows * LANES * size_of::<f32>());
    let body = [&(header.len() as u32).to_le_bytes()[..], header, &numbers].concat();
    let network = match Checkpoint::<G>::from_bytes(&checkpoint::FORMAT.seal(G::KIND, &body)) {
        Ok(Opened::Run(checkpoint)) => {
            loss_chart(&checkpoint.losses).unwrap();
            Network::uncalibrated(export::<G>(&checkpoint.model.weights))
        }
        Ok(Opened::Network(network)) => network,
        Err(_) => return false,
    };
    assert!(Network::from_bytes(&network.to_bytes()).unwrap() == network);
    true
}

pub fn book(bytes: &[u8]) -> bool {
    let (file, start) = (tempfile::NamedTempFile::new().unwrap(), chess::Position::start(Variant::STANDARD));
    std::fs::write(&file, bytes).unwrap();
    let Ok(book) = PolyglotBook::open(file.path()) else { return false };
    let chosen = book.choose(&History::new(start), &mut random_stream(0, 0)).unwrap();
    chosen.inspect(|&mv| assert!(start.is_legal(mv))).is_some()
}
