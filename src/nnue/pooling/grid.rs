//! Sums over the nine squares around each one, made from sums along the ranks.
//!
//! Bytes saturate, so the order of the additions is part of the scheme.

use crate::simd::GRID;

/// Each item, with those beside it added.
#[inline(always)]
pub fn with_neighbours<T: Copy>(line: [T; GRID], add: impl Fn(T, T) -> T) -> [T; GRID] {
    let [a, b, c, d, e, f, g] = line;
    let (ab, cd, ef) = (add(a, b), add(c, d), add(e, f));
    [ab, add(ab, c), add(b, cd), add(cd, e), add(d, ef), add(ef, g), add(f, g)]
}

/// Gives each square of `map` the first half of its own cell and the second halves of the nine around it, clipped.
/// `cell` counts the grid's squares along the ranks.
#[inline(always)]
pub fn fill<T: Copy>(
    map: &mut [T; 64],
    cell: impl Fn(usize) -> [T; 2],
    add: impl Fn(T, T) -> T + Copy,
    clip: impl Fn(T) -> T,
) {
    let mut below = [map[0]; GRID];
    for rank in 0..GRID {
        let (mut own, mut line) = (below, below);
        for file in 0..GRID {
            [own[file], line[file]] = cell(GRID * rank + file);
        }
        line = with_neighbours(line, add);
        for file in 0..GRID {
            let square = 8 * rank + file;
            map[square] = add(own[file], line[file]);
            if rank > 0 {
                map[square] = add(map[square], below[file]);
                map[square - 8] = clip(add(map[square - 8], line[file]));
            }
        }
        below = line;
    }
    for value in &mut map[8 * (GRID - 1)..][..GRID] {
        *value = clip(*value);
    }
}
