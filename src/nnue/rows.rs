use std::marker::PhantomData;
use std::ops::Range;

use super::{Inputs, NO_INPUT};
use crate::simd::CHANNELS;

/// What one group of channels hands to the hidden layer: a sum and a maximum for each.
pub const POOLED: usize = 2 * CHANNELS;
/// How many preferences a pooled network has for each square.
pub const HEADS: usize = 3;

/// The shape of the networks that a file names by one number. A released scheme never changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scheme {
    pub inputs: usize,
    pub first_layer: FirstLayer,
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
/// the output weights. A pooled network has more, and its hidden layer takes only the first block of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rows<G> {
    pub scheme: u8,
    pub inputs: usize,
    pub first_layer: FirstLayer,
    game: PhantomData<G>,
}

impl<G: Inputs> Rows<G> {
    /// What new networks get.
    pub const NEWEST: Self = Rows::of_scheme(G::SCHEMES.len() as u8).expect("a game has a scheme");

    pub const fn of_scheme(scheme: u8) -> Option<Self> {
        if scheme == 0 || scheme as usize > G::SCHEMES.len() {
            return None;
        }
        let Scheme { inputs, first_layer } = G::SCHEMES[scheme as usize - 1];
        assert!(inputs < NO_INPUT as usize / 2, "all rows must lie below `NO_INPUT`");
        Some(Rows { scheme, inputs, first_layer, game: PhantomData })
    }

    #[inline(always)]
    pub fn is_pooled(self) -> bool {
        G::GRID_INPUTS > 0 && self.first_layer != FirstLayer::Summed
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
        if self.is_pooled() { self.head(HEADS) } else { self.outputs().end }
    }
}
