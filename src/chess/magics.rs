//! Finds the magic multipliers of `attacks.rs`. It is part of `build.rs`, not of the library, and so has a little geometry of its own.

use std::fmt::Write;
use std::iter;

const DIAGONALS: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// The source of their table, and the sets of attacks that they point into.
pub fn for_bishops() -> (String, Vec<u8>) {
    let (mut table, mut source) = (Vec::new(), String::from("static BISHOP_MAGICS: [Magic; 64] = [\n"));
    for square in 0..64 {
        let mask = blocker_mask(square);
        let (factor, attacks) = find_magic(square, mask);
        let (shift, offset) = (64 - mask.count_ones(), table.len());
        let _ =
            writeln!(source, "Magic {{ mask: {mask}, factor: {factor}, shift: {shift}, offset: {offset} }},");
        table.extend(attacks);
    }
    source.push_str("];\n");
    (source, table.iter().flat_map(|set| set.to_le_bytes()).collect())
}

/// The last square of a ray hides nothing, so it need not be looked at.
fn blocker_mask(square: usize) -> u64 {
    DIAGONALS
        .into_iter()
        .flat_map(|direction| ray(square, direction).zip(ray(square, direction).skip(1)))
        .map(|(square, _next)| 1 << square)
        .sum()
}

/// Tries sparse random factors until one sends no two different attack sets to the same slot.
fn find_magic(square: usize, mask: u64) -> (u64, Vec<u64>) {
    let cases: Vec<(u64, u64)> =
        iter::successors(Some(mask), |&set| set.checked_sub(1).map(|set| set & mask))
            .map(|blockers| (blockers, attacks(square, blockers)))
            .collect();
    let mut state = mask;
    let mut random = || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        state
    };
    loop {
        let factor = random() & random() & random();
        if (mask.wrapping_mul(factor) >> 56).count_ones() < 6 {
            continue;
        }
        let mut slots = vec![0; cases.len()];
        let fits = cases.iter().all(|&(blockers, attacks)| {
            let slot = &mut slots[(blockers.wrapping_mul(factor) >> (64 - mask.count_ones())) as usize];
            [0, attacks].contains(&std::mem::replace(slot, attacks))
        });
        if fits {
            return (factor, slots);
        }
    }
}

fn attacks(square: usize, blockers: u64) -> u64 {
    let mut attacks = 0;
    for direction in DIAGONALS {
        for square in ray(square, direction) {
            attacks |= 1 << square;
            if blockers >> square & 1 != 0 {
                break;
            }
        }
    }
    attacks
}

fn ray(square: usize, (across, up): (i32, i32)) -> impl Iterator<Item = usize> {
    (1..8)
        .map(move |steps| (square as i32 % 8 + across * steps, square as i32 / 8 + up * steps))
        .take_while(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank))
        .map(|(file, rank)| (rank * 8 + file) as usize)
}
