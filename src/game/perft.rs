use super::Game;
use crate::host::give_way;
use crate::simd::{Cpu, with_best_cpu};

/// Counts the move sequences of length `depth`, or gives `None` once `interrupted` says so.
pub fn perft<G: Game>(position: &G, depth: u32, interrupted: &dyn Fn() -> bool) -> Option<u64> {
    with_best_cpu!(|cpu| count(cpu, position, depth, interrupted))
}

fn count<G: Game, C: Cpu>(cpu: C, position: &G, depth: u32, interrupted: &dyn Fn() -> bool) -> Option<u64> {
    cpu.enter(
        #[inline(always)]
        || {
            let mut total = 0;
            match depth {
                0 => total = 1,
                1 => total = position.count_moves() as u64,
                2 => {
                    for &mv in &position.legal_moves() {
                        total += position.count_replies(cpu, mv) as u64;
                    }
                }
                _ if interrupted() => return None,
                _ => {
                    give_way();
                    for &mv in &position.legal_moves() {
                        total += count(cpu, &position.after(mv), depth - 1, interrupted)?;
                    }
                }
            }
            Some(total)
        },
    )
}
