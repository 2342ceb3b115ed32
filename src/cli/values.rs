//! Values that several commands take.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result};

use crate::game::GameKind;
use crate::learn::data;
use crate::nnue::{Inputs, Network};
use crate::search::THREAD_BYTES;
use crate::system::resources::ensure_threads;

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// A number of threads that the machine can give, each with a search of its own.
pub fn threads(text: &str) -> Result<usize, String> {
    let count = within(text, 1..=1024)?;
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

/// The network in a file, or the built-in one.
pub fn network<G: Inputs>(path: Option<&Path>) -> Result<Arc<Network<G>>> {
    let Some(path) = path else { return Ok(Arc::new(Network::built_in())) };
    Network::load(path).map(Arc::new).with_context(|| format!("cannot load the network {}", path.display()))
}

pub fn game_of_data(path: &Path) -> Result<GameKind> {
    data::game_of(path).with_context(|| format!("cannot read {}", path.display()))
}
