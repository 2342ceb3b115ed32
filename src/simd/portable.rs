use super::{ACTIVATION_MAX, Block, Bytes, CHANNELS, Cpu, DOTS, LANES, Map, Ratings, WordKernels};

/// Plain Rust, which runs on every processor and defines what the other levels must compute.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl WordKernels for Portable {}

impl Cpu for Portable {
    const HAS_VECTORS: bool = false;

    #[inline(never)]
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

#[inline(always)]
pub(super) fn squared_dots(values: [&[Block]; 2], weights: [&[Block]; 2]) -> [i32; DOTS] {
    let mut sums = [0i32; DOTS];
    for (values, weights) in values.into_iter().zip(weights) {
        for (place, block) in values.iter().enumerate() {
            let squares = block.0.map(|value| ((value.clamp(0, ACTIVATION_MAX) as u16).pow(2) / 2) as i16);
            for (row, sum) in sums.iter_mut().enumerate() {
                for (&square, &weight) in squares.iter().zip(&weights[row * values.len() + place].0) {
                    *sum = sum.wrapping_add(i32::from(square) * i32::from(weight));
                }
            }
        }
    }
    sums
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

#[inline(always)]
pub(super) fn pool<const SIZE: usize>(map: &Map) -> [Block; 2] {
    let (mut sums, mut largest) = ([0; LANES], [0; LANES]);
    for rank in &map.as_chunks::<8>().0[..SIZE] {
        let mut in_rank = [0; LANES];
        for square in &rank[..SIZE] {
            for lane in 0..LANES {
                let value = i16::from(square.0[lane] as u8);
                in_rank[lane] += value * value;
                largest[lane] = value.max(largest[lane]);
            }
        }
        for lane in 0..LANES {
            sums[lane] += (in_rank[lane] + 4) >> 3;
        }
    }
    let mut pooled = [Block::ZERO; 2];
    for lane in 0..LANES {
        pooled[lane / CHANNELS].0[lane % CHANNELS] = sums[lane];
        pooled[lane / CHANNELS].0[CHANNELS + lane % CHANNELS] = 2 * largest[lane] * largest[lane];
    }
    pooled
}

#[inline(always)]
pub(super) fn rate_squares<const SIZE: usize, const N: usize>(
    map: &Map,
    weights: &[Bytes; N],
) -> [Ratings; N] {
    let (mut ratings, weights) = ([Ratings::ZERO; N], weights.map(|weights| weights.0.map(i16::from)));
    for (square, channels) in map[..8 * SIZE].iter().enumerate() {
        for (ratings, weights) in ratings.iter_mut().zip(&weights) {
            let mut sum = 0i16;
            for (&channel, weight) in channels.0.iter().zip(weights) {
                sum = sum.wrapping_add(i16::from(channel as u8) * weight);
            }
            ratings.0[square] = sum;
        }
    }
    ratings
}

#[inline(always)]
pub(super) fn highest(ratings: &Ratings, mut squares: u64) -> i16 {
    let mut highest = i16::MIN;
    while squares != 0 {
        highest = highest.max(ratings.0[squares.trailing_zeros() as usize]);
        squares &= squares - 1;
    }
    highest
}

#[inline(always)]
pub(super) fn highest_on_ring(ratings: &Ratings, mut squares: u64) -> Ratings {
    // With a border of two squares on every side.
    let mut board = [[i16::MIN; 12]; 12];
    while squares != 0 {
        let square = squares.trailing_zeros() as usize;
        board[2 + square / 8][2 + square % 8] = ratings.0[square];
        squares &= squares - 1;
    }
    let mut highest = Ratings([i16::MIN; 64]);
    for (rank, highest) in highest.0.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        for (up, across) in (0..25).map(|index| (index / 5, index % 5)) {
            if up % 4 == 0 || across % 4 == 0 {
                for file in 0..8 {
                    highest[file] = highest[file].max(board[rank + up][file + across]);
                }
            }
        }
    }
    highest
}

#[inline(always)]
pub(super) fn at_least(ratings: &Ratings, floor: i16) -> u64 {
    /// Brings the lowest bits of eight bytes together in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (is_good, mut ranks) = (ratings.0.map(|rating| u8::from(rating >= floor)), [0; 8]);
    for (rank, &is_good) in ranks.iter_mut().zip(is_good.as_chunks().0) {
        *rank = (u64::from_le_bytes(is_good).wrapping_mul(GATHER) >> 56) as u8;
    }
    u64::from_le_bytes(ranks)
}
