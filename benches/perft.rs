//! Times chess perft beside the `cozy-chess` crate. Both count the last ply in bulk, on one thread, without hashing.
//!
//! That crate does not choose its instructions at run time, so be fair to it:
//! `RUSTFLAGS='-C target-cpu=native' cargo bench --bench perft`

use std::io::{self, Write};
use std::time::Instant;

use assert_cmd::Command;
use cozy_chess::Board;

const ROUNDS: usize = 9;
const CASES: [(&str, &str, u32); 3] = [
    ("opening", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("middlegame", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("endgame", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
];

fn main() -> io::Result<()> {
    for (name, fen, depth) in CASES {
        let board = fen.parse().expect("the position is valid");
        let mut speeds = [(); ROUNDS].map(|()| {
            let (ours, our_speed) = timed(|| ambidex_perft(fen, depth));
            let (theirs, their_speed) = timed(|| cozy_perft(&board, depth));
            assert_eq!(ours, theirs, "{name}");
            (our_speed / their_speed, our_speed, their_speed)
        });
        speeds.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (ratio, ours, theirs) = speeds[ROUNDS / 2];
        writeln!(
            io::stdout(),
            "{name:<12}{ours:6.0} against {theirs:4.0} million nodes a second: {ratio:.2} times"
        )?;
    }
    Ok(())
}

/// The nodes, and how many millions of them were counted in a second.
fn timed(count: impl FnOnce() -> u64) -> (u64, f64) {
    let started = Instant::now();
    let nodes = count();
    (nodes, nodes as f64 / started.elapsed().as_secs_f64() / 1e6)
}

/// The time to start the program counts against it.
fn ambidex_perft(fen: &str, depth: u32) -> u64 {
    let commands = format!("position fen {fen}\ngo perft {depth}\n");
    let output = Command::new(env!("CARGO_BIN_EXE_ambidex")).write_stdin(commands).unwrap();
    let total = String::from_utf8_lossy(&output.stdout).split_whitespace().last().map(str::parse);
    total.and_then(Result::ok).expect("the answer ends with the total")
}

fn cozy_perft(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            nodes += moves.len() as u64;
            false
        });
        return nodes;
    }
    board.generate_moves(|moves| {
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            nodes += cozy_perft(&next, depth - 1);
        }
        false
    });
    nodes
}
