#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::{ACTIVATION_MAX, Block, Channels, Cpu, WordKernels};

/// The vectors of 64-bit Arm. Only [`Neon::detect`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Neon> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }
}

impl WordKernels for Neon {}

impl Cpu for Neon {
    /// The whole program is compiled with NEON.
    #[inline]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn squared_dot(self, values: &[Block], weights: &[Block]) -> i32 {
        // SAFETY: `self` exists, so `detect` has found NEON.
        unsafe { squared_dot(values, weights) }
    }

    #[inline(always)]
    fn scale(self, a: Channels, b: Channels) -> Channels {
        // SAFETY: `self` exists, so `detect` has found NEON; and both types are 32 bytes of plain integers.
        unsafe {
            let [a, b] = std::mem::transmute::<[Channels; 2], [[int16x8_t; 2]; 2]>([a, b]);
            std::mem::transmute([vqrdmulhq_s16(a[0], b[0]), vqrdmulhq_s16(a[1], b[1])])
        }
    }

    #[inline(always)]
    fn multiply_add(self, a: f32, b: f32, c: f32) -> f32 {
        a.mul_add(b, c)
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        // SAFETY: every 64-bit Arm processor has this instruction, and it changes no memory.
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags))
        }
    }
}

#[inline(always)]
fn vectors(block: &Block) -> [int16x8_t; 4] {
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { std::mem::transmute(*block) }
}

#[inline]
#[target_feature(enable = "neon")]
fn squared_dot(values: &[Block], weights: &[Block]) -> i32 {
    let (floor, ceiling) = (vdupq_n_s16(0), vdupq_n_s16(ACTIVATION_MAX));
    let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
    for (values, weights) in values.iter().zip(weights) {
        for (values, weights) in vectors(values).into_iter().zip(vectors(weights)) {
            let clipped = vminq_s16(vmaxq_s16(values, floor), ceiling);
            let weighted = vmulq_s16(clipped, weights);
            low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
            high = vmlal_high_s16(high, weighted, clipped);
        }
    }
    vaddvq_s32(vaddq_s32(low, high))
}
