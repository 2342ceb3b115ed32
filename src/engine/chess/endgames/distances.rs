//! How far off the mate is, in the endings that no rule of thumb is sure to win in fifty moves of a short clock.

use std::iter;

use super::placement::{Placement, Slot};
use super::table::Table;
use crate::chess::{Move, Position};
use crate::game::{Game, Side};
use crate::host::data_file;

/// One byte for each position: the moves in which the side to move mates, or zero.
static MOVES_TO_MATE: Table = Table::new(|| data_file!("distances.bin"));

/// For a position of up to four pieces. `None` if `hunter` does not win it, or the table leaves its ending out.
pub fn plies_to_mate(position: &Position, hunter: Side) -> Option<usize> {
    if position.side_to_move() == hunter {
        let (placement, king) = Placement::of(position, hunter);
        let Slot { section, row, mirror } = placement.slot();
        let moves = MOVES_TO_MATE.byte(section, 64 * row + mirror.apply(king).index());
        return (2 * usize::from(moves)).checked_sub(1);
    }
    let moves = position.legal_moves();
    if moves.is_empty() {
        return position.in_check().then_some(0);
    }
    moves.iter().try_fold(0, |most, &mv| Some(most.max(1 + plies_to_mate(&position.after(mv), hunter)?)))
}

/// The best moves of both sides up to the mate, from a position that has [`plies_to_mate`].
pub fn line(mut position: Position, hunter: Side) -> impl Iterator<Item = Move> {
    iter::from_fn(move || {
        let left = plies_to_mate(&position, hunter)?.checked_sub(1);
        let is_best = |&mv: &Move| plies_to_mate(&position.after(mv), hunter) == left;
        let best = position.legal_moves().into_iter().find(is_best)?;
        position = position.after(best);
        Some(best)
    })
}
