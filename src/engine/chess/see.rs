//! Static exchange evaluation (SEE): what a run of captures on one square would win.

use crate::chess::{Move, MoveKind, Position, Role, attacks};
use crate::game::{Game, Side};

/// The textbook values.
#[inline(always)]
pub const fn value(role: Role) -> i32 {
    [100, 300, 300, 500, 900, 10_000][role.index()]
}

/// What all pieces of a side but its king are worth together.
#[inline(always)]
pub fn material(position: &Position, side: Side) -> i32 {
    let mut sum = 0;
    for &role in &Role::ALL[..5] {
        sum += value(role) * position.pieces(side, role).len() as i32;
    }
    sum
}

/// What a move takes and promotes to, before any reply.
#[inline(always)]
pub fn material_gain(position: &Position, mv: Move) -> i32 {
    position.victim(mv).map_or(0, value) + mv.promotion().map_or(0, |role| value(role) - value(Role::Pawn))
}

/// Whether `mv` gains `threshold` when both sides recapture with their least piece for as long as it pays.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn see_at_least(position: &Position, mv: Move, threshold: i32) -> bool {
    let surplus = material_gain(position, mv) - threshold;
    if surplus < 0 || mv.kind() == MoveKind::Castling {
        return surplus >= 0;
    }
    // From here on, what the side that captured last has to spare if its piece is taken.
    let mut surplus = surplus - value(mv.promotion().unwrap_or(position.mover(mv).role()));
    let (us, to) = (position.side_to_move(), mv.to());
    if surplus >= 0 || !position.threats().contains(to) && !position.threats().contains(mv.from()) {
        return true;
    }

    let mut occupied = position.occupied() ^ mv.from().set();
    if mv.kind() == MoveKind::EnPassant {
        occupied ^= to.shifted(-attacks::forward(us)).set();
    }
    let mut attackers = position.attackers(to, occupied) & occupied;
    let mut side = !us;
    loop {
        let own = attackers & position.by_side(side);
        let Some(role) = Role::ALL.into_iter().find(|&role| (own & position.by_role(role)).any()) else {
            return side != us;
        };
        surplus = -surplus - 1 - value(role);
        if surplus >= 0 {
            return side == us;
        }
        occupied ^= (own & position.by_role(role)).first().set();
        attackers |= attacks::bishop(to, occupied) & position.diagonal_sliders();
        attackers |= attacks::rook(to, occupied) & position.straight_sliders();
        attackers &= occupied;
        side = !side;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Variant;

    #[test]
    fn exchanges_come_out_as_counted_on_the_board() {
        for (fen, text, gain) in [
            ("4k3/8/8/3p4/4P3/8/8/4K3 w", "e4d5", 100),
            ("4k3/8/2p5/3p4/8/8/8/3QK3 w", "d1d5", -800),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "d2d5", -400),
            ("4k3/3p4/8/8/8/8/3R4/3RK3 w", "d2d7", 100),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 100),
            ("3rk3/1P6/8/8/8/8/8/4K3 w", "b7b8q", -100),
            ("3rk3/8/8/8/3Q4/8/8/6K1 w", "d4d2", -900),
        ] {
            let position = Position::from_fen(fen, Variant::STANDARD).unwrap();
            let mv = position.parse_move(text).unwrap();
            assert!(
                see_at_least(&position, mv, gain) && !see_at_least(&position, mv, gain + 1),
                "{fen} {text}"
            );
        }
    }
}
