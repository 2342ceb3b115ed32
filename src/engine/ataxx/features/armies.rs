//! What the stones of both sides can do, worked out for both at once. Each pair has the viewer's squares first.

use super::Perspective;
use crate::ataxx::geometry::BOARD;
use crate::simd::Pair;

pub struct Armies {
    pub stones: Pair,
    /// These two are the same for both.
    pub empty: Pair,
    pub gaps: Pair,
    /// The squares within one step, and within two.
    pub near: Pair,
    pub reach: Pair,
    pub neighbours: Neighbours,
}

impl Armies {
    #[inline(always)]
    pub fn of(perspective: Perspective) -> Armies {
        let taken = Pair::new(perspective.own.0, perspective.other.0);
        let (gaps, empty) = (taken & taken.swapped(), Pair::twice(BOARD.0) ^ (taken | taken.swapped()));
        let stones = taken ^ gaps;
        let near = spread(stones);
        Armies { stones, empty, gaps, near, reach: spread(near), neighbours: Neighbours::of(stones) }
    }

    /// The squares in reach of a stone whose leaving would expose at most one other.
    #[inline(always)]
    pub fn safe_reach(&self) -> Pair {
        let [_, twos, fours] = self.neighbours.0;
        spread(spread(self.stones & !(self.reach.swapped() & (twos | fours))))
    }

    /// The stones that the other side could turn with a move that turns at least 1, 3, 4 or 5; and last, with an extend.
    #[inline(always)]
    pub fn threatened(&self) -> [Pair; 5] {
        let ([ones, twos, fours], landings) = (self.neighbours.0, self.reach.swapped() & self.empty);
        let mut threats = [landings, ones & twos | fours, fours, fours & (ones | twos), self.near.swapped()];
        for squares in &mut threats {
            *squares = smear(*squares & landings) & self.stones;
        }
        threats
    }
}

/// For each square, the three binary digits of how many of its neighbours are in a set. Eight count as seven.
pub struct Neighbours(pub [Pair; 3]);

impl Neighbours {
    #[inline(always)]
    pub fn of(set: Pair) -> Neighbours {
        let (east, west) = set.shifts(1);
        let (beside, row) = ((east ^ west, east & west), add((east, west), set));
        let (ones, carry) = add(row.0.shifts(8), beside.0);
        let (pairs, quartets) = add(row.1.shifts(8), beside.1);
        let eight = quartets & pairs & carry;
        Neighbours([ones | eight, pairs ^ carry | eight, quartets | pairs & carry])
    }
}

/// The two binary digits of each square's sum.
#[inline(always)]
fn add((a, b): (Pair, Pair), c: Pair) -> (Pair, Pair) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

/// The squares, and all that touch one of them, on the board or off it.
#[inline(always)]
fn smear(squares: Pair) -> Pair {
    let (east, west) = squares.shifts(1);
    let wide = squares | east | west;
    let (north, south) = wide.shifts(8);
    wide | north | south
}

#[inline(always)]
fn spread(squares: Pair) -> Pair {
    smear(squares) & Pair::twice(BOARD.0)
}
