use std::marker::PhantomData;
use std::ops::Range;

use super::Inputs;
use crate::simd::CHANNELS;

/// What one group of channels hands to the hidden layer: a sum and a maximum for each.
pub const POOLED: usize = 2 * CHANNELS;
/// How many preferences a pooled network has for each square.
pub const HEADS: usize = 3;

/// All weights lie in rows of one width: one for each input, the hidden layer's biases, the output's biases, and
/// the output weights. A pooled network has more, and its hidden layer takes only the first block of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rows<G> {
    pub scheme: u8,
    pub inputs: usize,
    game: PhantomData<G>,
}

impl<G: Inputs> Rows<G> {
    /// What new networks get.
    pub const NEWEST: Self = Rows::of_scheme(G::INPUTS.len() as u8).expect("a game has a scheme");

    pub const fn of_scheme(scheme: u8) -> Option<Self> {
        if scheme == 0 || scheme as usize > G::INPUTS.len() {
            return None;
        }
        Some(Rows { scheme, inputs: G::INPUTS[scheme as usize - 1], game: PhantomData })
    }

    #[inline(always)]
    pub fn is_pooled(self) -> bool {
        G::POOLED_SCHEME == Some(self.scheme)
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

    #[inline(always)]
    pub fn count(self) -> usize {
        if self.is_pooled() { self.head(HEADS) } else { self.outputs().end }
    }
}
