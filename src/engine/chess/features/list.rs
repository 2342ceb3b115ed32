use std::ops::Deref;

use crate::game::Side;
use crate::simd::{Cpu, Quad};

/// A board full of pieces and passed pawns has some 270 features. A power of two spares the checks of the index.
const CAPACITY: usize = 512;

/// The active features of one perspective.
pub struct FeatureList {
    /// A [`Bundle`] is written whole, even at the end.
    features: [u16; CAPACITY + 3],
    length: usize,
}

impl FeatureList {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    #[inline(always)]
    pub fn add(&mut self, feature: u16) {
        self.features[self.length % CAPACITY] = feature;
        self.length += 1;
    }

    #[inline(always)]
    fn add_bundled(&mut self, word: u64) {
        let parts = [word as u16, (word >> 16) as u16, (word >> 32) as u16, (word >> 48) as u16];
        self.features[self.length % CAPACITY..][..4].copy_from_slice(&parts);
        self.length += usize::from(parts[3]);
    }
}

impl Default for FeatureList {
    #[inline(always)]
    fn default() -> FeatureList {
        FeatureList { features: [0; CAPACITY + 3], length: 0 }
    }
}

impl Deref for FeatureList {
    type Target = [u16];

    #[inline(always)]
    fn deref(&self) -> &[u16] {
        &self.features[..self.length % CAPACITY]
    }
}

/// In each word, up to three features and then their number, so that a list takes them in one step and without a branch.
#[derive(Clone, Copy)]
pub(super) struct Bundle<C>(Quad<C>);

impl<C: Cpu> Bundle<C> {
    #[inline(always)]
    pub fn of<const N: usize>(features: [Quad<C>; N]) -> Self {
        let mut words = features[0] | (N as u64) << 48;
        for (place, &features) in features.iter().enumerate().skip(1) {
            words = words | features << (16 * place as u64);
        }
        Bundle(words)
    }

    /// Empties the words that have no piece.
    #[inline(always)]
    pub fn only_for(self, pieces: Quad<C>) -> Self {
        Bundle(self.0 & !pieces.where_zero())
    }

    /// Adds each side's first word, or its second, to its perspective.
    #[inline(always)]
    pub fn list(self, word: usize, perspectives: &mut [FeatureList; 2]) {
        for side in Side::BOTH {
            perspectives[side.index()].add_bundled(self.0.word(2 * side.index() + word));
        }
    }
}
