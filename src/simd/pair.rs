#![cfg_attr(target_arch = "x86_64", allow(unsafe_code))]

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Two words that are worked on at once. Left to itself, the compiler keeps moving them in and out of vectors.
#[derive(Clone, Copy)]
pub struct Pair(lanes::Lanes);

#[cfg(target_arch = "x86_64")]
mod lanes {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    pub type Lanes = __m128i;

    /// Each is an instruction of SSE2, or changes nothing but the type of 16 bytes of plain integers.
    macro_rules! operations {
        ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
            #[inline(always)]
            pub fn $name($($argument: $type),*) -> $result {
                // SAFETY: see above; every x86-64 processor has SSE2.
                unsafe { $body }
            }
        )*};
    }

    operations! {
        join(words: [u64; 2]) -> Lanes = transmute::<[u64; 2], Lanes>(words);
        split(lanes: Lanes) -> [u64; 2] = transmute::<Lanes, [u64; 2]>(lanes);
        swap(lanes: Lanes) -> Lanes = _mm_shuffle_epi32::<0b01_00_11_10>(lanes);
        shift_up(lanes: Lanes, bits: i32) -> Lanes = _mm_sll_epi64(lanes, _mm_cvtsi32_si128(bits));
        shift_down(lanes: Lanes, bits: i32) -> Lanes = _mm_srl_epi64(lanes, _mm_cvtsi32_si128(bits));
        bitand(a: Lanes, b: Lanes) -> Lanes = _mm_and_si128(a, b);
        bitor(a: Lanes, b: Lanes) -> Lanes = _mm_or_si128(a, b);
        bitxor(a: Lanes, b: Lanes) -> Lanes = _mm_xor_si128(a, b);
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod lanes {
    #[cfg(target_feature = "simd128")]
    use std::arch::wasm32::*;

    #[cfg(target_feature = "simd128")]
    pub type Lanes = v128;
    #[cfg(not(target_feature = "simd128"))]
    pub type Lanes = [u64; 2];

    macro_rules! operations {
        ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
            #[inline(always)]
            pub fn $name($($argument: $type),*) -> $result {
                $body
            }
        )*};
    }

    #[cfg(target_feature = "simd128")]
    operations! {
        join(words: [u64; 2]) -> Lanes = u64x2(words[0], words[1]);
        split(lanes: Lanes) -> [u64; 2] = [u64x2_extract_lane::<0>(lanes), u64x2_extract_lane::<1>(lanes)];
        swap(lanes: Lanes) -> Lanes = u64x2_shuffle::<1, 0>(lanes, lanes);
        shift_up(lanes: Lanes, bits: i32) -> Lanes = u64x2_shl(lanes, bits as u32);
        shift_down(lanes: Lanes, bits: i32) -> Lanes = u64x2_shr(lanes, bits as u32);
        bitand(a: Lanes, b: Lanes) -> Lanes = v128_and(a, b);
        bitor(a: Lanes, b: Lanes) -> Lanes = v128_or(a, b);
        bitxor(a: Lanes, b: Lanes) -> Lanes = v128_xor(a, b);
    }

    #[cfg(not(target_feature = "simd128"))]
    operations! {
        join(words: Lanes) -> Lanes = words;
        split(lanes: Lanes) -> Lanes = lanes;
        swap(lanes: Lanes) -> Lanes = [lanes[1], lanes[0]];
        shift_up(lanes: Lanes, bits: i32) -> Lanes = [lanes[0] << bits, lanes[1] << bits];
        shift_down(lanes: Lanes, bits: i32) -> Lanes = [lanes[0] >> bits, lanes[1] >> bits];
        bitand(a: Lanes, b: Lanes) -> Lanes = [a[0] & b[0], a[1] & b[1]];
        bitor(a: Lanes, b: Lanes) -> Lanes = [a[0] | b[0], a[1] | b[1]];
        bitxor(a: Lanes, b: Lanes) -> Lanes = [a[0] ^ b[0], a[1] ^ b[1]];
    }
}

impl Pair {
    #[inline(always)]
    pub fn new(first: u64, second: u64) -> Pair {
        Pair(lanes::join([first, second]))
    }

    #[inline(always)]
    pub fn twice(word: u64) -> Pair {
        Pair::new(word, word)
    }

    #[inline(always)]
    pub fn words(self) -> [u64; 2] {
        lanes::split(self.0)
    }

    #[inline(always)]
    pub fn swapped(self) -> Pair {
        Pair(lanes::swap(self.0))
    }

    /// The bits that are in either word.
    #[inline(always)]
    pub fn either(self) -> u64 {
        (self | self.swapped()).words()[0]
    }

    /// Each word shifted up by `bits`, and each shifted down.
    #[inline(always)]
    pub fn shifts(self, bits: i32) -> (Pair, Pair) {
        (Pair(lanes::shift_up(self.0, bits)), Pair(lanes::shift_down(self.0, bits)))
    }
}

macro_rules! operator {
    ($operator:ident::$method:ident) => {
        impl $operator for Pair {
            type Output = Pair;

            #[inline(always)]
            fn $method(self, other: Pair) -> Pair {
                Pair(lanes::$method(self.0, other.0))
            }
        }
    };
}

operator!(BitAnd::bitand);
operator!(BitOr::bitor);
operator!(BitXor::bitxor);

impl Not for Pair {
    type Output = Pair;

    #[inline(always)]
    fn not(self) -> Pair {
        self ^ Pair::twice(!0)
    }
}
