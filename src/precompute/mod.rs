//! Part of `build.rs`, not of the library, and so with a little geometry of its own. Squares count from a1 along the ranks.

pub mod magics;
pub mod piece;
pub mod solved_mates;

const DIAGONALS: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

fn ray(square: usize, (across, up): (i32, i32)) -> impl Iterator<Item = usize> {
    (1..8)
        .map(move |steps| (square as i32 % 8 + across * steps, square as i32 / 8 + up * steps))
        .take_while(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank))
        .map(|(file, rank)| (rank * 8 + file) as usize)
}
