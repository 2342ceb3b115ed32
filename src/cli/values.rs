//! Values that several commands take.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result};
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::game::GameKind;
use crate::learn::{Learnable, Origin};
use crate::library;
use crate::nnue::{Evaluable, MAX_WIDTH, Network, is_valid_width};
use crate::resources::ensure_threads;
use crate::search::THREAD_BYTES;
use crate::simd::LANES;
use crate::system::is_standard_stream;

pub const NODES_HELP: &str =
    "Start no deeper search of a move after this many nodes [default: 250 in chess, 100 in Ataxx]";

/// A file that is read once, for which `-` is standard input.
pub fn input() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match is_standard_stream(&path) {
        true if cfg!(windows) => Err("on Windows this must be a file; ./- names one"),
        true => Ok("/dev/stdin".into()),
        false => Ok(path),
    })
}

/// A file or folder that no stream can stand for.
pub fn on_disk() -> impl TypedValueParser<Value = PathBuf> {
    let refusal =
        "standard input or output cannot serve here, since it is opened more than once; ./- names a file";
    PathBufValueParser::new()
        .try_map(move |path| if is_standard_stream(&path) { Err(refusal) } else { Ok(path) })
}

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// A number of threads that the machine can give, each with a search of its own.
pub fn threads(text: &str) -> Result<usize, String> {
    let count = within(text, library::Engine::THREADS)?;
    ensure_threads(count, count * THREAD_BYTES).map(|()| count).map_err(|error| error.to_string())
}

/// A number above zero, which may end in `k`, `M` or `G`.
pub fn count(text: &str) -> Result<u64, String> {
    let multiples = [('k', 1e3), ('m', 1e6), ('g', 1e9)];
    let digits = text.to_ascii_lowercase().replace('_', "");
    let scaled =
        multiples.into_iter().find_map(|(letter, multiple)| Some((digits.strip_suffix(letter)?, multiple)));
    let (digits, multiple) = scaled.unwrap_or((&digits, 1.0));
    let count = digits.parse::<f64>().ok().map(|number| (number * multiple).round());
    let count = count.filter(|count| (1.0..=1e15).contains(count));
    count
        .map(|count| count as u64)
        .ok_or_else(|| "expected a count above zero, such as 5000, 20k or 1.5M".to_owned())
}

pub fn within<N>(text: &str, range: RangeInclusive<N>) -> Result<N, String>
where
    N: std::str::FromStr + PartialOrd + std::fmt::Display,
{
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

pub fn width(text: &str) -> Result<usize, String> {
    let width = within(text, LANES..=MAX_WIDTH)?;
    if is_valid_width(width) { Ok(width) } else { Err(format!("expected a multiple of {LANES}")) }
}

pub fn load_network<G: Evaluable>(path: &Path) -> Result<Network<G>> {
    Network::load(path).with_context(|| cannot_load(path))
}

/// The network in a file, or the built-in one.
pub fn network<G: Evaluable>(path: Option<&Path>) -> Result<Arc<Network<G>>> {
    path.map_or_else(|| Ok(Network::built_in()), load_network).map(Arc::new)
}

/// The same, for the library's engine.
pub fn engine_network(game: GameKind, path: Option<&Path>) -> Result<library::Network> {
    let load = |path| library::Network::load(game, path).with_context(|| cannot_load(path));
    path.map_or_else(|| Ok(library::Network::built_in(game)), load)
}

fn cannot_load(path: &Path) -> String {
    format!("cannot load the network {}", path.display())
}

/// What self-play starts from.
pub fn origin<G: Learnable>(path: Option<&Path>, is_material: bool) -> Result<Origin<G>> {
    match path {
        Some(path) => load_network(path).map(Origin::File),
        None => Ok(if is_material { Origin::Material } else { Origin::BuiltIn }),
    }
}
