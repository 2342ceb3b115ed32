//! The threads' vote on the move to play.

use super::{Limits, Line, Score, score};

/// What the line with the lowest score still weighs for each ply of its depth.
const LEAST_WEIGHT: Score = 24;

/// Whether the helpers' lines answer the same question as the main thread's. They know nothing of where it stops.
pub fn is_held<M>(limits: &Limits<M>) -> bool {
    limits.lines <= 1 && limits.depth.is_none() && limits.mate.is_none()
}

/// Each thread votes for its move, the more heavily the deeper it has searched and the more it has found.
/// A proof needs no majority. On a tie, and for its own move, the `main` thread's line stands.
pub fn elect<M: Eq + Clone>(main: &Line<M>, helpers: &[Line<M>]) -> Line<M> {
    // The last of equals is the maximum.
    let lines = || helpers.iter().filter(|line| line.depth > 0).chain([main]);
    let best = lines().max_by_key(|line| line.score).unwrap_or(main);
    if score::is_win(best.score) {
        return best.clone();
    }
    if score::is_decisive(main.score) {
        return main.clone();
    }
    let lowest = lines().map(|line| line.score).min().unwrap_or(main.score);
    let weight = |line: &Line<M>| i64::from(line.score - lowest + LEAST_WEIGHT) * i64::from(line.depth);
    let agree = |a: &Line<M>, b: &Line<M>| a.moves.first() == b.moves.first();
    let votes = |line| lines().filter(|other| agree(line, other)).map(weight).sum::<i64>();
    lines()
        .max_by_key(|line| (votes(line), agree(line, main), *line == main, weight(line)))
        .unwrap_or(main)
        .clone()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Bound;

    fn line(mv: char, score: Score, depth: i32) -> Line<char> {
        Line { moves: vec![mv], score, bound: Bound::Exact, depth, selective_depth: 0 }
    }

    #[test]
    fn a_majority_or_a_better_score_outvotes_the_main_thread() {
        let main = line('a', 30, 12);
        assert_eq!(elect(&main, &[line('b', 30, 11), line('b', 30, 12)]), line('b', 30, 12));
        assert_eq!(elect(&main, &[line('b', 70, 11)]), line('b', 70, 11));
        for helper in [line('b', 30, 12), line('b', 10, 13), line('a', 90, 14), line('b', 900, 0)] {
            assert_eq!(elect(&main, &[helper]), main);
        }
    }

    #[test]
    fn a_proof_stands_against_any_majority() {
        let [quick, slow] = [3, 9].map(score::win_at);
        let crowd = vec![line('c', 2000, 40); 8];
        let with_crowd = |line| [&crowd[..], &[line]].concat();
        assert_eq!(elect(&line('a', slow, 5), &with_crowd(line('b', quick, 2))), line('b', quick, 2));
        assert_eq!(elect(&line('a', quick, 5), &with_crowd(line('b', slow, 30))), line('a', quick, 5));
        assert_eq!(elect(&line('a', -slow, 5), &crowd), line('a', -slow, 5));
    }
}
