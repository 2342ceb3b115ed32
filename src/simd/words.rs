/// As many 64-bit words as fill one AVX2 vector. [`Quad`](super::Quad) is the handy way to work on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Words(pub [u64; 4]);

impl Words {
    #[inline(always)]
    fn combine(self, Words(b): Words, operation: impl Fn(u64, u64) -> u64) -> Words {
        let a = self.0;
        Words([operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])])
    }
}

/// Operations on each of four words, and between them. The bodies here define the results.
pub trait WordKernels: Copy {
    #[inline(always)]
    fn bitand(self, a: Words, b: Words) -> Words {
        a.combine(b, |a, b| a & b)
    }

    #[inline(always)]
    fn bitor(self, a: Words, b: Words) -> Words {
        a.combine(b, |a, b| a | b)
    }

    #[inline(always)]
    fn bitxor(self, a: Words, b: Words) -> Words {
        a.combine(b, |a, b| a ^ b)
    }

    #[inline(always)]
    fn plus(self, a: Words, b: Words) -> Words {
        a.combine(b, u64::wrapping_add)
    }

    #[inline(always)]
    fn minus(self, a: Words, b: Words) -> Words {
        a.combine(b, u64::wrapping_sub)
    }

    /// The factors and the product must be below 2¹⁶.
    #[inline(always)]
    fn times(self, a: Words, b: Words) -> Words {
        a.combine(b, |a, b| a * b)
    }

    /// Both must be below 2³².
    #[inline(always)]
    fn least(self, a: Words, b: Words) -> Words {
        a.combine(b, u64::min)
    }

    /// By less than 64 bits.
    #[inline(always)]
    fn shift_up(self, a: Words, bits: Words) -> Words {
        a.combine(bits, |a, bits| a << bits)
    }

    /// By less than 64 bits.
    #[inline(always)]
    fn shift_down(self, a: Words, bits: Words) -> Words {
        a.combine(bits, |a, bits| a >> bits)
    }

    /// All bits where a word is zero, and else none.
    #[inline(always)]
    fn where_zero(self, a: Words) -> Words {
        a.combine(a, |a, _| u64::from(a == 0).wrapping_neg())
    }

    #[inline(always)]
    fn count_ones(self, a: Words) -> Words {
        a.combine(a, |a, _| a.count_ones().into())
    }

    /// Reverses the bytes of the words where `chosen` has all bits. It has none in the others.
    #[inline(always)]
    fn reverse_bytes(self, a: Words, chosen: Words) -> Words {
        a.combine(chosen, |a, chosen| if chosen == 0 { a } else { a.swap_bytes() })
    }

    /// The words at these places, each below 4.
    #[inline(always)]
    fn pick(self, a: Words, places: Words) -> Words {
        places.combine(places, |place, _| a.0[place as usize])
    }

    /// The first and the third word of each, in turn.
    #[inline(always)]
    fn interleave(self, Words(a): Words, Words(b): Words) -> Words {
        Words([a[0], b[0], a[2], b[2]])
    }

    /// The bits that are in any word.
    #[inline(always)]
    fn union(self, Words(a): Words) -> u64 {
        a[0] | a[1] | a[2] | a[3]
    }

    /// A bit for each word that is not zero.
    #[inline(always)]
    fn words_in_use(self, Words(a): Words) -> u8 {
        u8::from(a[0] != 0) | u8::from(a[1] != 0) << 1 | u8::from(a[2] != 0) << 2 | u8::from(a[3] != 0) << 3
    }

    /// Of the eight first words, and then of the eight third: all their first bytes, all their second, and so on.
    #[inline(always)]
    fn transpose_bytes(self, rows: [Words; 8]) -> [[[u8; 8]; 8]; 2] {
        let mut columns = [[[0; 8]; 8]; 2];
        for (row, Words(words)) in rows.into_iter().enumerate() {
            for (columns, word) in columns.iter_mut().zip([words[0], words[2]]) {
                for (column, byte) in columns.iter_mut().zip(word.to_le_bytes()) {
                    column[row] = byte;
                }
            }
        }
        columns
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::conformance::seeded;
    use crate::simd::{Level, Portable, with_cpu};

    fn results(cpu: impl WordKernels, a: Words, b: Words) -> impl std::fmt::Debug {
        let below = |words: Words, limit: u64| Words(words.0.map(|word| word % limit));
        let chosen = cpu.where_zero(below(b, 2));
        let first = [
            cpu.bitand(a, b),
            cpu.bitor(a, b),
            cpu.bitxor(a, b),
            cpu.plus(a, b),
            cpu.minus(a, b),
            cpu.shift_up(a, below(b, 64)),
            cpu.shift_down(a, below(b, 64)),
            cpu.reverse_bytes(a, chosen),
        ];
        let second = [
            chosen,
            cpu.times(below(a, 1 << 10), below(b, 1 << 6)),
            cpu.least(below(a, 1 << 32), below(b, 1 << 32)),
            cpu.count_ones(cpu.bitor(a, chosen)),
            cpu.pick(a, below(b, 4)),
            cpu.interleave(a, b),
        ];
        (
            first,
            second,
            cpu.union(cpu.bitand(a, b)),
            cpu.words_in_use(below(b, 2)),
            cpu.transpose_bytes(first),
        )
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn every_level_works_on_words_as_the_portable_one_does(a: [u64; 4], b: [u64; 4]) {
            let expected = format!("{:?}", results(Portable, Words(a), Words(b)));
            for level in Level::available() {
                let found = with_cpu!(level, |cpu| format!("{:?}", results(cpu, Words(a), Words(b))));
                prop_assert_eq!(&found, &expected, "{}", level.name());
            }
        }
    }
}
