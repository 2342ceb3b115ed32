//! Who wins each position of up to four pieces, with best play and no fifty-move rule.

use super::placement::{Placement, Slot};
use super::table::Table;
use crate::chess::Position;
use crate::game::{Game, Rules, Side};
use crate::host::data_file;

pub const MOST_PIECES: usize = 4;

/// One bit for each position: whether the side to move wins.
static WINS: Table = Table::new(|| data_file!("bitbases.bin"));

#[inline(always)]
pub fn covers(position: &Position) -> bool {
    position.occupied().len() <= MOST_PIECES
        && position.variant().rules == Rules::Standard
        && !position.has_castling_rights()
}

/// `None` in a draw. The position must be [covered](covers).
#[inline(never)]
pub fn winner(position: &Position) -> Option<Side> {
    let mover = position.side_to_move();
    if wins(position) { Some(mover) } else { loses(position).then_some(!mover) }
}

fn wins(position: &Position) -> bool {
    if position.can_capture_en_passant() {
        return position.legal_moves().into_iter().any(|mv| loses(&position.after(mv)));
    }
    let (placement, king) = Placement::of(position, position.side_to_move());
    let Slot { section, row, mirror } = placement.slot();
    let king = mirror.apply(king);
    WINS.byte(section, 8 * row + usize::from(king.rank())) >> king.file() & 1 != 0
}

fn loses(position: &Position) -> bool {
    if !position.by_side(!position.side_to_move()).has_several() {
        return false;
    }
    let moves = position.legal_moves();
    (position.in_check() || !moves.is_empty()) && moves.iter().all(|&mv| wins(&position.after(mv)))
}
