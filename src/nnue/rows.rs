use std::marker::PhantomData;
use std::ops::Range;

use super::{Inputs, NO_INPUT};
use crate::simd::{CHANNELS, DOTS};

/// What one group of channels hands to the hidden layer: a sum and a maximum for each.
pub const POOLED: usize = 2 * CHANNELS;
/// How many preferences a pooled network has for each square.
pub const HEADS: usize = 3;
/// The units of a mixing layer.
pub const MIXERS: usize = DOTS;
/// The rows of one bucket's mixing layer: each unit's weights for each view, the biases, and the output weights.
const MIXING_ROWS: usize = 2 * MIXERS + 2;

/// The shape of the networks that a file names by one number. A released scheme never changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scheme {
    pub inputs: usize,
    pub first_layer: FirstLayer,
    /// Whether a small layer that sees both views of the hidden layer adds to the output too.
    pub is_mixed: bool,
}

impl Scheme {
    pub const fn new(inputs: usize, first_layer: FirstLayer) -> Scheme {
        Scheme { inputs, first_layer, is_mixed: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FirstLayer {
    /// The hidden layer is the sum of the inputs' rows.
    Summed,
    /// It is pooled from channels on a grid, which are bytes.
    Pooled,
    /// The same with channels of 16 bits, at about half the speed.
    FinelyPooled,
}

/// All weights lie in rows of one width: one for each input, the hidden layer's biases, the output's biases, and
/// the output weights. Mixed and pooled networks have more. The hidden layer of a pooled one takes only the first block of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rows<G> {
    pub scheme: u8,
    pub inputs: usize,
    pub first_layer: FirstLayer,
    is_mixed: bool,
    game: PhantomData<G>,
}

impl<G: Inputs> Rows<G> {
    /// What new networks get.
    pub const NEWEST: Self = Rows::of_scheme(G::SCHEMES.len() as u8).expect("a game has a scheme");

    pub const fn of_scheme(scheme: u8) -> Option<Self> {
        if scheme == 0 || scheme as usize > G::SCHEMES.len() {
            return None;
        }
        let Scheme { inputs, first_layer, is_mixed } = G::SCHEMES[scheme as usize - 1];
        assert!(inputs < NO_INPUT as usize / 2, "all rows must lie below `NO_INPUT`");
        Some(Rows { scheme, inputs, first_layer, is_mixed, game: PhantomData })
    }

    #[inline(always)]
    pub fn is_pooled(self) -> bool {
        G::GRID_INPUTS > 0 && self.first_layer != FirstLayer::Summed
    }

    #[inline(always)]
    pub fn is_mixed(self) -> bool {
        G::VIEWS == 2 && self.is_mixed
    }

    /// The inputs that are added straight to the hidden layer.
    pub fn summed_inputs(self) -> Range<usize> {
        if self.is_pooled() { G::GRID_INPUTS..self.inputs } else { 0..self.inputs }
    }

    #[inline(always)]
    pub fn hidden_bias(self) -> usize {
        self.inputs
    }

    /// Its first lanes hold one bias for each bucket.
    #[inline(always)]
    pub fn output_bias(self) -> usize {
        self.inputs + 1
    }

    /// `view` is 0 for the side to move.
    #[inline(always)]
    pub fn output(self, bucket: usize, view: usize) -> usize {
        self.inputs + 2 + bucket * G::VIEWS + view
    }

    #[inline(always)]
    pub fn outputs(self) -> Range<usize> {
        self.output(0, 0)..self.output(G::BUCKETS, 0)
    }

    /// The mixing layers of all buckets, if there are any.
    #[inline(always)]
    pub fn mixing(self) -> Range<usize> {
        self.outputs().end..self.mixer(if self.is_mixed() { G::BUCKETS } else { 0 }, 0, 0)
    }

    /// What one view of the hidden layer adds to a unit.
    #[inline(always)]
    pub fn mixer(self, bucket: usize, view: usize, unit: usize) -> usize {
        self.outputs().end + bucket * MIXING_ROWS + view * MIXERS + unit
    }

    /// Its first lanes hold one bias for each unit.
    #[inline(always)]
    pub fn mixer_bias(self, bucket: usize) -> usize {
        self.mixer(bucket, 2, 0)
    }

    /// Its first lanes hold one output weight for each unit.
    #[inline(always)]
    pub fn mixer_output(self, bucket: usize) -> usize {
        self.mixer_bias(bucket) + 1
    }

    /// The row of the first bucket that has the same job, for one of those that each bucket has.
    pub fn in_first_bucket(self, row: usize) -> Option<usize> {
        let kinds = [(self.outputs(), G::VIEWS), (self.mixing(), MIXING_ROWS)];
        let (rows, period) = kinds.into_iter().find(|(rows, _)| rows.contains(&row))?;
        Some(rows.start + (row - rows.start) % period)
    }

    /// Each block holds what one pooled value of its group adds to the hidden layer.
    #[inline(always)]
    pub fn pooled(self, index: usize) -> usize {
        self.outputs().end + index
    }

    /// The first half of each block weighs its group of channels.
    #[inline(always)]
    pub fn head(self, head: usize) -> usize {
        self.pooled(POOLED) + head
    }

    /// Whether the search reads a row's weights as bytes.
    pub fn holds_bytes(self, row: usize) -> bool {
        self.first_layer == FirstLayer::Pooled && (row < G::GRID_INPUTS || row >= self.head(0))
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        if self.is_pooled() { self.head(HEADS) } else { self.mixing().end }
    }
}
