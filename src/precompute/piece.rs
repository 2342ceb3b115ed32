//! How the pieces move.

use super::{DIAGONALS, ray};

const STRAIGHTS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const KNIGHT_JUMPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// For each square, the lines along which a piece moves from it.
pub struct Piece(Vec<Vec<Vec<usize>>>);

impl Piece {
    pub fn rook() -> Piece {
        Piece::new(&STRAIGHTS, 7)
    }

    pub fn bishop() -> Piece {
        Piece::new(&DIAGONALS, 7)
    }

    pub fn knight() -> Piece {
        Piece::new(&KNIGHT_JUMPS, 1)
    }

    pub fn king() -> Piece {
        Piece::new(&[STRAIGHTS, DIAGONALS].concat(), 1)
    }

    fn new(directions: &[(i32, i32)], reach: usize) -> Piece {
        let line = |from, direction| ray(from, direction).take(reach).collect();
        Piece(
            (0..64).map(|from| directions.iter().map(|&direction| line(from, direction)).collect()).collect(),
        )
    }

    pub fn lines(&self, from: usize) -> &[Vec<usize>] {
        &self.0[from]
    }

    pub fn attacks(&self, from: usize, occupied: u64) -> u64 {
        let mut attacks = 0;
        for line in self.lines(from) {
            let mut line: &[usize] = line;
            while let &[square, ref further @ ..] = line {
                attacks |= 1 << square;
                line = if occupied >> square & 1 == 0 { further } else { &[] };
            }
        }
        attacks
    }
}
