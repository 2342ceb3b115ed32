use super::{Block, LANES};

pub const CHANNELS: usize = LANES / 2;

/// Half a [`Block`], which is one AVX2 vector. [`Cpu`](super::Cpu) has its arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Channels(pub [i16; CHANNELS]);

impl Channels {
    pub const ZERO: Channels = Channels::all(0);

    #[inline(always)]
    pub const fn all(value: i16) -> Channels {
        Channels([value; CHANNELS])
    }

    #[inline(always)]
    pub fn halves(block: &Block) -> [Channels; 2] {
        let halves = block.0.as_chunks().0;
        [Channels(halves[0]), Channels(halves[1])]
    }

    #[inline(always)]
    pub fn join(halves: [Channels; 2]) -> Block {
        let mut block = Block::ZERO;
        block.0[..CHANNELS].copy_from_slice(&halves[0].0);
        block.0[CHANNELS..].copy_from_slice(&halves[1].0);
        block
    }

    #[inline(always)]
    pub(super) fn combine(mut self, other: Channels, operation: impl Fn(i16, i16) -> i16) -> Channels {
        for channel in 0..CHANNELS {
            self.0[channel] = operation(self.0[channel], other.0[channel]);
        }
        self
    }
}
