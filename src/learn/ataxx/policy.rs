//! The loss of the policy. Each move's chance is in proportion to the exponential of the sum of its logits.

use crate::ataxx::Move;
use crate::ataxx::geometry::{BOARD, jumps, spread};
use crate::engine::ataxx::features::Perspective;
use crate::engine::ataxx::network::{EXTENDING, HEADS, LANDING, LEAVING};
use crate::game::Bitboard;

/// Larger logits count as this, so that their exponentials stay finite.
const LOGIT_LIMIT: f32 = 30.0;

/// For each head, a number for each square.
pub type PerSquare = [[f32; 64]; HEADS];

/// For each head, the squares whose logits some legal move depends on.
#[inline(always)]
pub fn squares_of_moves(Perspective { own, other }: Perspective) -> [Bitboard; HEADS] {
    let (stones, empty) = (own & !other, BOARD ^ (own | other));
    let mut squares = [Bitboard::EMPTY; HEADS];
    squares[EXTENDING] = spread(stones) & empty;
    squares[LANDING] = spread(spread(stones)) & empty;
    squares[LEAVING] = spread(spread(empty)) & stones;
    squares
}

/// Returns the cross-entropy of the `chosen` move, and replaces the logits of the `squares` with `weight` times its
/// slope by each.
#[inline(always)]
pub fn cross_entropy(squares: [Bitboard; HEADS], chosen: Move, logits: &mut PerSquare, weight: f32) -> f32 {
    if chosen == Move::PASS {
        return 0.0;
    }
    let mut odds = [[0.0; 64]; HEADS];
    for head in 0..HEADS {
        for square in squares[head] {
            let logit = std::mem::take(&mut logits[head][square.index()]);
            odds[head][square.index()] = logit.clamp(-LOGIT_LIMIT, LOGIT_LIMIT).exp();
        }
    }
    let (shares, mut total) = (logits, 0.0);
    shares[EXTENDING] = odds[EXTENDING];
    for to in squares[LANDING] {
        let mut landing = 0.0;
        for from in jumps(to) & squares[LEAVING] {
            let jump = odds[LANDING][to.index()] * odds[LEAVING][from.index()];
            shares[LEAVING][from.index()] += jump;
            landing += jump;
        }
        shares[LANDING][to.index()] = landing;
        total += landing + odds[EXTENDING][to.index()];
    }

    let scale = weight / total;
    shares.as_flattened_mut().iter_mut().for_each(|share| *share *= scale);
    let parts: &[_] = if chosen.is_jump() {
        &[(LANDING, chosen.to()), (LEAVING, chosen.from())]
    } else {
        &[(EXTENDING, chosen.to())]
    };
    let mut chance = 1.0 / total;
    for &(head, square) in parts {
        shares[head][square.index()] -= weight;
        chance *= odds[head][square.index()];
    }
    -chance.max(f32::MIN_POSITIVE).ln()
}
