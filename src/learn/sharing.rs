//! The rows that exist only in training. Each is added to several rows of the network, so that what it learns from
//! one serves the others. They follow the network's own: the inputs' factors, then what all buckets share.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::Learnable;
use crate::nnue::Rows;

pub fn first_output<G: Learnable>(rows: Rows<G>) -> usize {
    rows.count() + G::FACTORS[usize::from(rows.scheme) - 1]
}

pub fn first_mixer<G: Learnable>(rows: Rows<G>) -> usize {
    first_output(rows) + G::VIEWS
}

/// The one for a row of the first bucket's mixing layer.
pub fn of_mixing<G: Learnable>(rows: Rows<G>, row: usize) -> usize {
    first_mixer(rows) + row - rows.mixing().start
}

/// Those for the weights and biases that lead into the units of a mixing layer.
pub fn into_mixers<G: Learnable>(rows: Rows<G>) -> Range<usize> {
    first_mixer(rows)..of_mixing(rows, rows.mixer_output(0))
}

/// How many rows there are with the shared ones.
pub fn end<G: Learnable>(rows: Rows<G>) -> usize {
    first_mixer(rows) + rows.mixing().len() / G::BUCKETS
}

/// Those that are added to one row of the network.
pub fn added_to<G: Learnable>(rows: Rows<G>, row: usize) -> ArrayVec<usize, 8> {
    if row < rows.inputs {
        return G::factors(rows.scheme, row).into_iter().map(|factor| rows.count() + factor).collect();
    }
    let shared = |first: usize| match rows.mixing().contains(&first) {
        true => of_mixing(rows, first),
        false => first_output(rows) + first - rows.outputs().start,
    };
    rows.in_first_bucket(row).map(shared).into_iter().collect()
}
