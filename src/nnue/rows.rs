use std::marker::PhantomData;

use super::Inputs;

/// All weights lie in rows as long as the hidden layer is wide: one for each input, the hidden layer's biases,
/// the output's biases, and the output weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rows<G> {
    pub scheme: u8,
    pub inputs: usize,
    game: PhantomData<G>,
}

impl<G: Inputs> Rows<G> {
    /// What new networks get.
    pub const NEWEST: Self =
        Rows { scheme: G::INPUTS.len() as u8, inputs: G::INPUTS[G::INPUTS.len() - 1], game: PhantomData };

    pub fn of_scheme(scheme: u8) -> Option<Self> {
        let &inputs = G::INPUTS.get(usize::from(scheme).checked_sub(1)?)?;
        Some(Rows { scheme, inputs, game: PhantomData })
    }

    #[inline(always)]
    pub const fn hidden_bias(self) -> usize {
        self.inputs
    }

    /// Its first lanes hold one bias for each bucket.
    #[inline(always)]
    pub const fn output_bias(self) -> usize {
        self.inputs + 1
    }

    /// `view` is 0 for the side to move.
    #[inline(always)]
    pub const fn output(self, bucket: usize, view: usize) -> usize {
        self.inputs + 2 + bucket * G::VIEWS + view
    }

    #[inline(always)]
    pub const fn count(self) -> usize {
        self.output(G::BUCKETS, 0)
    }
}
