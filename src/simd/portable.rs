use super::{ACTIVATION_MAX, Block, Cpu};

/// Plain Rust, which runs on every processor and defines what the other levels must compute.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn squared_dot(self, values: &[Block], weights: &[Block]) -> i32 {
        let mut sum = 0i32;
        for (values, weights) in values.iter().zip(weights) {
            for (&value, &weight) in values.0.iter().zip(&weights.0) {
                let clipped = value.clamp(0, ACTIVATION_MAX);
                sum = sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
            }
        }
        sum
    }
}

/// Each bit of a byte in a byte of its own.
static SPREAD_BITS: [u64; 256] = {
    let (mut words, mut byte) = ([0; 256], 1);
    while byte < 256 {
        words[byte] = words[byte / 2] << 8 | byte as u64 & 1;
        byte += 1;
    }
    words
};

#[inline(always)]
pub(super) fn weigh_squares<const N: usize>(sets: [u64; N], weights: [u8; N]) -> [u8; 64] {
    let mut sums = [0; 64];
    for (rank, sums) in sums.as_chunks_mut().0.iter_mut().enumerate() {
        let weigh =
            |set: usize| SPREAD_BITS[usize::from(sets[set].to_le_bytes()[rank])] * u64::from(weights[set]);
        *sums = (0..N).map(weigh).sum::<u64>().to_le_bytes();
    }
    sums
}
