//! Sums over the nine squares around each one, made from sums along the ranks.
//!
//! Bytes saturate, so the order of the additions is part of the scheme.

use crate::simd::{Bytes, Cpu, Map};

/// The ranks and the files of a [`Map`] that the board fills.
pub const GRID: usize = crate::ataxx::SIZE as usize;

/// Each item, with those beside it added.
#[inline(always)]
pub fn with_neighbours<T: Copy>(line: [T; GRID], add: impl Fn(T, T) -> T) -> [T; GRID] {
    let [a, b, c, d, e, f, g] = line;
    let (ab, cd, ef) = (add(a, b), add(c, d), add(e, f));
    [ab, add(ab, c), add(b, cd), add(cd, e), add(d, ef), add(ef, g), add(f, g)]
}

/// Gives each square of `map` the first half of its own cell and the second halves of the nine around it, clipped.
#[inline(always)]
pub fn fill(cpu: impl Cpu, map: &mut Map, cell: impl Fn(usize) -> [Bytes; 2]) {
    let mut below = [Bytes::ZERO; GRID];
    for rank in 0..GRID {
        let (mut own, mut line) = (below, below);
        for file in 0..GRID {
            [own[file], line[file]] = cell(8 * rank + file);
        }
        line = with_neighbours(
            line,
            #[inline(always)]
            |a, b| cpu.add_bytes(a, b),
        );
        for file in 0..GRID {
            let square = 8 * rank + file;
            map[square] = cpu.add_bytes(own[file], line[file]);
            if rank > 0 {
                map[square] = cpu.add_bytes(map[square], below[file]);
                map[square - 8] = cpu.clip_bytes(cpu.add_bytes(map[square - 8], line[file]));
            }
        }
        below = line;
    }
    for value in &mut map[8 * (GRID - 1)..][..GRID] {
        *value = cpu.clip_bytes(*value);
    }
}
