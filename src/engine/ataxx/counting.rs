//! With the last squares left, one stone more or less decides the game. The network blurs that, so they are played out exactly.

use arrayvec::ArrayVec;

use crate::ataxx::{Move, Position};
use crate::game::{Game, MoveList, Side};
use crate::simd::Cpu;

pub const LAST_SQUARES: usize = 2;
/// Enough for the winner to fill them all, whoever moves first.
const PLIES: usize = 2 * LAST_SQUARES;

/// The moves that end the game, the last one first.
pub type Finish = ArrayVec<Move, PLIES>;

/// The side that is sure to win by filling the last squares, if there is one.
#[inline(always)]
pub fn count_out(cpu: impl Cpu, position: &Position) -> Option<(Side, Finish)> {
    if position.empty().len() > LAST_SQUARES {
        return None;
    }
    for plies in 1..=PLIES {
        let winner = if plies % 2 == 1 { position.side_to_move() } else { !position.side_to_move() };
        if let Some(finish) = finish(cpu, position, winner, plies) {
            return Some((winner, finish));
        }
    }
    None
}

/// How `winner` ends the game within `plies`, against the longest defence.
#[inline(always)]
fn finish(cpu: impl Cpu, position: &Position, winner: Side, plies: usize) -> Option<Finish> {
    if let Some(outcome) = position.outcome(&[]) {
        return (outcome.winner == Some(winner)).then(Finish::new);
    }
    let is_winner = position.side_to_move() == winner;
    // The winner's moves beyond one for each empty square. With none to spare, it must extend.
    let spare_moves = ((plies + usize::from(is_winner)) / 2).checked_sub(position.empty().len())?;
    cpu.enter(
        #[inline(always)]
        || {
            let mut longest = None::<Finish>;
            let mut moves = MoveList::new();
            if is_winner && spare_moves == 0 {
                position.generate_extends(position.empty(), &mut moves);
            } else {
                position.generate_to(position.empty(), &mut moves);
            }
            for &mv in &moves {
                match finish(cpu, &position.after(mv), winner, plies - 1) {
                    Some(mut rest) => {
                        rest.push(mv);
                        if is_winner {
                            return Some(rest);
                        }
                        longest = longest.filter(|line| line.len() >= rest.len()).or(Some(rest));
                    }
                    None if is_winner => {}
                    None => return None,
                }
            }
            longest
        },
    )
}
