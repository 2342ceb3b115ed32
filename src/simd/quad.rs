use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use super::{Cpu, Words};

/// Four words with operators that work on each, within the limits that [`WordKernels`](super::WordKernels) states.
#[derive(Clone, Copy)]
pub struct Quad<C> {
    cpu: C,
    words: Words,
}

/// What may stand on the right of an operator. One word stands for four of the same.
pub trait Operand {
    fn words(self) -> Words;
}

impl Operand for u64 {
    #[inline(always)]
    fn words(self) -> Words {
        Words([self; 4])
    }
}

impl Operand for [u64; 4] {
    #[inline(always)]
    fn words(self) -> Words {
        Words(self)
    }
}

impl<C> Operand for Quad<C> {
    #[inline(always)]
    fn words(self) -> Words {
        self.words
    }
}

impl<C: Cpu> Quad<C> {
    #[inline(always)]
    pub fn new(cpu: C, words: impl Operand) -> Self {
        Quad { cpu, words: words.words() }
    }

    #[inline(always)]
    pub fn word(self, place: usize) -> u64 {
        self.words.0[place]
    }

    /// The bits that are in any word.
    #[inline(always)]
    pub fn union(self) -> u64 {
        self.cpu.union(self.words)
    }

    /// A bit for each word that is not zero.
    #[inline(always)]
    pub fn words_in_use(self) -> u8 {
        self.cpu.words_in_use(self.words)
    }

    /// All bits where a word has none, and else none.
    #[inline(always)]
    pub fn where_zero(self) -> Self {
        Quad { words: self.cpu.where_zero(self.words), ..self }
    }

    /// `value` where a word has any bit, and else zero.
    #[inline(always)]
    pub fn flag(self, value: u64) -> Self {
        !self.where_zero() & value
    }

    #[inline(always)]
    pub fn count(self) -> Self {
        Quad { words: self.cpu.count_ones(self.words), ..self }
    }

    /// The bits in each word, counted up to two.
    #[inline(always)]
    pub fn few(self) -> Self {
        self.flag(1) + (self & (self - 1)).flag(1)
    }

    #[inline(always)]
    pub fn at_most(self, limit: u64) -> Self {
        Quad { words: self.cpu.least(self.words, limit.words()), ..self }
    }

    #[inline(always)]
    pub fn lowest_bit(self) -> Self {
        self & !(self - 1)
    }

    #[inline(always)]
    pub fn reverse_bytes(self, [a, b, c, d]: [bool; 4]) -> Self {
        let mask = |is_chosen: bool| u64::from(is_chosen).wrapping_neg();
        Quad {
            words: self.cpu.reverse_bytes(self.words, Words([mask(a), mask(b), mask(c), mask(d)])),
            ..self
        }
    }

    /// The words at these places.
    #[inline(always)]
    pub fn pick(self, places: [u64; 4]) -> Self {
        Quad { words: self.cpu.pick(self.words, Words(places)), ..self }
    }

    /// The first and the third word of each, in turn.
    #[inline(always)]
    pub fn interleave(self, other: Self) -> Self {
        Quad { words: self.cpu.interleave(self.words, other.words), ..self }
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident = $kernel:ident;)*) => {$(
        impl<C: Cpu, O: Operand> $operator<O> for Quad<C> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: O) -> Self {
                Quad { words: self.cpu.$kernel(self.words, other.words()), ..self }
            }
        }
    )*};
}

operators! {
    BitAnd::bitand = bitand;
    BitOr::bitor = bitor;
    BitXor::bitxor = bitxor;
    Add::add = plus;
    Sub::sub = minus;
    Mul::mul = times;
    Shl::shl = shift_up;
    Shr::shr = shift_down;
}

impl<C: Cpu> Not for Quad<C> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ u64::MAX
    }
}
