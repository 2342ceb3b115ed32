//! Real numbers in whole vectors.

use crate::simd::{Block, Cpu, LANES};

/// Adding this leaves the rounded integer in the lowest bits, which vectors can do and a saturating cast cannot.
const ROUNDER: f32 = (3 << 22) as f32;

/// `N` numbers that are worked on at once. Loops over them compile to whole vectors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Floats<const N: usize>(pub [f32; N]);

/// What a block of the quantised network is made from.
pub type Tile = Floats<LANES>;

impl<const N: usize> Floats<N> {
    pub const ZERO: Self = Floats([0.0; N]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for lane in 0..N {
            self.0[lane] += other.0[lane];
        }
    }

    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Self, scale: f32) {
        for lane in 0..N {
            self.0[lane] += other.0[lane] * scale;
        }
    }

    /// The same in one instruction, where the processor has it.
    #[inline(always)]
    pub fn add_fused(&mut self, cpu: impl Cpu, other: &Self, scale: f32) {
        for lane in 0..N {
            self.0[lane] = cpu.multiply_add(other.0[lane], scale, self.0[lane]);
        }
    }

    #[inline(always)]
    pub fn combine(mut self, other: &Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..N {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn times(self, other: &Self) -> Self {
        self.combine(other, |a, b| a * b)
    }

    #[inline(always)]
    pub fn minus(self, other: &Self) -> Self {
        self.combine(other, |a, b| a - b)
    }

    /// Unlike `f32::max` it need not mind a NaN, and so takes one instruction.
    #[inline(always)]
    pub fn at_least(self, other: &Self) -> Self {
        self.combine(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub fn within(self, least: &Self, most: &Self) -> Self {
        self.at_least(least).combine(most, |a, b| if a < b { a } else { b })
    }

    #[inline(always)]
    pub fn clipped(self) -> Self {
        self.within(&Self::ZERO, &Floats([1.0; N]))
    }

    #[inline(always)]
    pub fn squared(self) -> Self {
        self.times(&self)
    }

    /// For values that have been clipped: the gradient before SCReLU, given that after it.
    #[inline(always)]
    pub fn through_screlu(self, by_squares: &Self) -> Self {
        self.combine(by_squares, |value, slope| if value < 1.0 { 2.0 * value * slope } else { 0.0 })
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        self.times(other).sum()
    }

    /// Adds the terms of the dot product to one vector of partial sums.
    #[inline(always)]
    pub fn add_products(&self, cpu: impl Cpu, other: &Self, sums: &mut [f32; 8]) {
        for (a, b) in self.0.as_chunks::<8>().0.iter().zip(other.0.as_chunks::<8>().0) {
            for lane in 0..8 {
                sums[lane] = cpu.multiply_add(a[lane], b[lane], sums[lane]);
            }
        }
    }

    #[inline(always)]
    pub fn sum(&self) -> f32 {
        let mut sums = [0.0; 8];
        for lanes in self.0.as_chunks::<8>().0 {
            for lane in 0..8 {
                sums[lane] += lanes[lane];
            }
        }
        // Otherwise the compiler takes the last additions as its pattern, and works on two lanes at a time all along.
        let sums = std::hint::black_box(&sums);
        ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
    }
}

impl Tile {
    /// Rounded to whole multiples of one over each lane's unit.
    #[inline(always)]
    pub fn in_steps(self, units: &Tile) -> Tile {
        self.combine(units, |value, unit| (value * unit + ROUNDER - ROUNDER) / unit)
    }

    /// In fixed point, where `unit` stands for 1.0.
    #[inline(always)]
    pub fn to_block(self, unit: f32) -> Block {
        let limit = f32::from(i16::MAX);
        self.times(&Floats([unit; LANES])).within(&Floats([-limit; LANES]), &Floats([limit; LANES])).rounded()
    }

    /// The numbers must fit into 16 bits.
    #[inline(always)]
    pub fn rounded(self) -> Block {
        let mut block = Block::ZERO;
        for lane in 0..LANES {
            block.0[lane] = (self.0[lane] + ROUNDER).to_bits() as i16;
        }
        block
    }

    #[inline(always)]
    pub fn from_block(block: &Block, unit: f32) -> Tile {
        let mut tile = Tile::ZERO;
        for lane in 0..LANES {
            tile.0[lane] = f32::from(block.0[lane]) * (1.0 / unit);
        }
        tile
    }
}
