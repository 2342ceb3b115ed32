//! The squares that pieces attack, and lines across the board.

use super::{BLACK, Piece, Role, WHITE};
use crate::game::{Bitboard, Side, Square};

/// A perfect hash from a bishop's blockers to its attacks. `build.rs` finds them.
struct Magic {
    mask: u64,
    factor: u64,
    shift: u32,
    offset: u32,
}

include!(concat!(env!("OUT_DIR"), "/magics.rs"));

#[repr(align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

static BISHOP_ATTACKS: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/bishops.bin")));

const KING_STEPS: [(i8, i8); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
const KNIGHT_STEPS: [(i8, i8); 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

static KING: [u64; 64] = reach_table(&KING_STEPS, 1);
static KNIGHT: [u64; 64] = reach_table(&KNIGHT_STEPS, 1);
static PAWN: [[u64; 64]; 2] = [reach_table(&[(-1, 1), (1, 1)], 1), reach_table(&[(-1, -1), (1, -1)], 1)];
static RISING_DIAGONAL: [u64; 64] = reach_table(&[(1, 1), (-1, -1)], 7);
static FALLING_DIAGONAL: [u64; 64] = reach_table(&[(1, -1), (-1, 1)], 7);
/// By the six inner squares of a rank, and by the file.
static RANK_ATTACKS: [[u8; 8]; 64] = rank_table();
static BETWEEN: [[u64; 64]; 64] = ray_table(false);
static RAY_THROUGH: [[u64; 64]; 64] = ray_table(true);

impl Magic {
    #[inline(always)]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        let slot = ((occupied.0 & self.mask).wrapping_mul(self.factor) >> self.shift) as usize;
        Bitboard(u64::from_le_bytes(BISHOP_ATTACKS.0.as_chunks().0[self.offset as usize + slot]))
    }
}

/// Worked out, since a magic table for rooks would be too large to stay in the cache beside the network.
#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let (rank_start, piece) = (from.index() & 56, from.set().0);
    let in_rank = RANK_ATTACKS[(occupied.0 >> rank_start >> 1) as usize & 63][from.index() & 7];
    // Subtracting the piece from the blockers changes every bit up to the first one above it.
    let file = Bitboard::file(from.file()).0 ^ piece;
    let blockers = occupied.0 & file;
    let in_file =
        blockers.wrapping_sub(piece) ^ blockers.swap_bytes().wrapping_sub(piece.swap_bytes()).swap_bytes();
    Bitboard(u64::from(in_rank) << rank_start | in_file & file)
}

#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    BISHOP_MAGICS[from.index()].attacks(occupied)
}

#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    Bitboard(KNIGHT[from.index()])
}

#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    Bitboard(KING[from.index()])
}

#[inline(always)]
pub fn pawn(side: Side, from: Square) -> Bitboard {
    Bitboard(PAWN[side.index()][from.index()])
}

#[inline(always)]
pub fn pawns(side: Side, pawns: Bitboard) -> Bitboard {
    (pawns & !Bitboard::file(0)).shifted(forward(side) - 1)
        | (pawns & !Bitboard::file(7)).shifted(forward(side) + 1)
}

#[inline(always)]
pub fn piece(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.role() {
        Role::Pawn => pawn(piece.side(), from),
        Role::Knight => knight(from),
        Role::Bishop => bishop(from, occupied),
        Role::Rook => rook(from, occupied),
        Role::Queen => bishop(from, occupied) | rook(from, occupied),
        Role::King => king(from),
    }
}

/// The step of a pawn's advance.
#[inline(always)]
pub const fn forward(side: Side) -> i8 {
    match side {
        WHITE => 8,
        BLACK => -8,
    }
}

/// A rank as `side` counts them, from 0 for its back rank.
#[inline(always)]
pub const fn relative_rank(side: Side, rank: u8) -> Bitboard {
    Bitboard::rank(rank ^ (7 * side.index() as u8))
}

/// What a bishop would attack on an empty board, along a1–h8 and along a8–h1.
#[inline(always)]
pub fn diagonals(from: Square) -> [Bitboard; 2] {
    [Bitboard(RISING_DIAGONAL[from.index()]), Bitboard(FALLING_DIAGONAL[from.index()])]
}

/// The squares strictly between two that share a line; otherwise none.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(BETWEEN[from.index()][to.index()])
}

/// The squares from beside `from`, through `through`, to the edge.
#[inline(always)]
pub fn ray_through(from: Square, through: Square) -> Bitboard {
    Bitboard(RAY_THROUGH[from.index()][through.index()])
}

const fn ray(from: usize, (across, up): (i8, i8), mut length: u8) -> u64 {
    let (mut file, mut rank, mut squares) = ((from % 8) as i8 + across, (from / 8) as i8 + up, 0);
    while length > 0 && matches!((file, rank), (0..8, 0..8)) {
        squares |= 1 << (rank * 8 + file);
        (file, rank, length) = (file + across, rank + up, length - 1);
    }
    squares
}

const fn reach_table(steps: &[(i8, i8)], length: u8) -> [u64; 64] {
    let mut table = [0; 64];
    let mut case = 0;
    while case < 64 * steps.len() {
        table[case % 64] |= ray(case % 64, steps[case / 64], length);
        case += 1;
    }
    table
}

const fn rank_table() -> [[u8; 8]; 64] {
    let mut table = [[0; 8]; 64];
    let mut case = 0;
    while case < 64 * 8 * 8 {
        let (inner, from, to) = (case / 64, case / 8 % 8, case % 8);
        let between =
            if from < to { (1 << to) - (2 << from) } else { (1usize << from).saturating_sub(2 << to) };
        table[inner][from] |= ((from != to && between & inner << 1 == 0) as u8) << to;
        case += 1;
    }
    table
}

const fn ray_table(to_edge: bool) -> [[u64; 64]; 64] {
    let mut table = [[0; 64]; 64];
    let mut case = 0;
    while case < 64 * 8 * 7 {
        let (from, step, passed) = (case % 64, KING_STEPS[case / 64 % 8], (case / 512) as u8);
        let target = ray(from, step, passed + 1) ^ ray(from, step, passed);
        if target != 0 {
            table[from][target.trailing_zeros() as usize] = ray(from, step, if to_edge { 7 } else { passed });
        }
        case += 1;
    }
    table
}
