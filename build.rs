//! Prepares what is built into the program: the chess network and the bishops' attacks.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs, io, iter};

const DIAGONALS: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    choose_chess_network()?;
    write_bishop_attacks()
}

/// `AMBIDEX_CHESS_NET` builds another network in, as OpenBench asks.
fn choose_chess_network() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=AMBIDEX_CHESS_NET");
    let path = PathBuf::from(env::var_os("AMBIDEX_CHESS_NET").unwrap_or_else(|| "nets/chess.net".into()));
    println!("cargo::rerun-if-changed={}", path.display());
    let network =
        fs::read(&path).map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
    fs::write(output("chess.net"), network)
}

fn output(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join(name)
}

/// Finds the magic multipliers, so that the program has nothing to compute when it starts.
fn write_bishop_attacks() -> io::Result<()> {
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
    fs::write(output("magics.rs"), source)?;
    fs::write(output("bishops.bin"), table.iter().flat_map(|set| set.to_le_bytes()).collect::<Vec<_>>())
}

fn ray(square: i32, (across, up): (i32, i32)) -> Vec<u64> {
    (1..8)
        .map(|steps| (square % 8 + across * steps, square / 8 + up * steps))
        .take_while(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank))
        .map(|(file, rank)| 1 << (rank * 8 + file))
        .collect()
}

/// The last square of a ray hides nothing, so it need not be looked at.
fn blocker_mask(square: i32) -> u64 {
    DIAGONALS.into_iter().flat_map(|direction| ray(square, direction).into_iter().rev().skip(1)).sum()
}

fn attacks(square: i32, blockers: u64) -> u64 {
    let reach = |ray: Vec<u64>| {
        let open = ray.iter().take_while(|&bit| bit & blockers == 0).count();
        ray.iter().take(open + 1).sum::<u64>()
    };
    DIAGONALS.into_iter().map(|direction| reach(ray(square, direction))).sum()
}

/// Tries sparse random factors until one sends no two different attack sets to the same slot.
fn find_magic(square: i32, mask: u64) -> (u64, Vec<u64>) {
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
