//! The ratings that make all games of a tournament likeliest, with a draw as half a win (the Bradley–Terry model).

use std::f64::consts::LN_10;

use super::{LEAST_PAIRS, PAIR_SCORES, Tally, Z_95};
use crate::nnue::logistic;

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
const MOST_STEPS: usize = 100;

type Matrix = Vec<Vec<f64>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// Above the mean of all that have one. An entrant has none if no finite number would do, as when it has won every game.
    pub elo: Option<f64>,
    /// Half the width of the 95 % interval.
    pub margin: Option<f64>,
    /// Ranks the entrants where ratings cannot. It is the same for all that have one.
    pub tier: i64,
}

/// The `tallies` are those of the first entrant of each pairing.
pub fn ratings(entrants: usize, pairings: &[[usize; 2]], tallies: &[Tally]) -> Vec<Rating> {
    let reaches = &chains_of_points(entrants, pairings, tallies);
    let peers_of = |one: usize| {
        Vec::from_iter((0..entrants).filter(|&other| reaches[one][other] && reaches[other][one]))
    };
    let rated = (0..entrants).rev().map(peers_of).max_by_key(Vec::len).unwrap_or_default();
    let place = |entrant| rated.binary_search(&entrant).ok();
    let among_rated = pairings
        .iter()
        .zip(tallies)
        .filter_map(|(&[host, guest], &tally)| Some(([place(host)?, place(guest)?], tally)));
    let fit = Fit::new(rated.len(), among_rated.collect());
    let rating = |entrant: usize| {
        let place = place(entrant).filter(|_| rated.len() > 1);
        Rating {
            elo: place.map(|place| ELO_PER_LOGIT * fit.strengths[place]),
            margin: place.and_then(|place| fit.error(place)).map(|error| ELO_PER_LOGIT * Z_95 * error),
            tier: (0..entrants)
                .map(|other| i64::from(reaches[entrant][other]) - i64::from(reaches[other][entrant]))
                .sum(),
        }
    };
    (0..entrants).map(rating).collect()
}

/// For each two entrants, whether the first has scored against someone who has scored against … the second.
fn chains_of_points(entrants: usize, pairings: &[[usize; 2]], tallies: &[Tally]) -> Vec<Vec<bool>> {
    let mut reaches =
        Vec::from_iter((0..entrants).map(|one| Vec::from_iter((0..entrants).map(|other| one == other))));
    for (&[host, guest], tally) in pairings.iter().zip(tallies) {
        (reaches[host][guest], reaches[guest][host]) =
            (tally.points() > 0.0, tally.reversed().points() > 0.0);
    }
    for link in 0..entrants {
        let onward = reaches[link].clone();
        for row in reaches.iter_mut().filter(|row| row[link]) {
            row.iter_mut().zip(&onward).for_each(|(reached, onward)| *reached |= onward);
        }
    }
    reaches
}

struct Fit {
    results: Vec<([usize; 2], Tally)>,
    /// In logits, with a mean of zero.
    strengths: Vec<f64>,
    /// How far each strength moves for one more point of each entrant: the inverse of the likelihood's curvature.
    response: Matrix,
}

impl Fit {
    /// By Newton's method.
    fn new(entrants: usize, results: Vec<([usize; 2], Tally)>) -> Fit {
        let mut fit = Fit { results, strengths: vec![0.0; entrants], response: Vec::new() };
        for _ in 0..MOST_STEPS {
            // Games tell only differences. The ones hold the sum of the strengths where it is.
            let (mut curvature, mut surplus) = (vec![vec![1.0; entrants]; entrants], vec![0.0; entrants]);
            for &(pairing @ [host, guest], tally) in &fit.results {
                let (games, expected) = (tally.played() as f64, fit.expected(pairing));
                for (one, other, sign) in [(host, guest, 1.0), (guest, host, -1.0)] {
                    surplus[one] += sign * (tally.points() - games * expected);
                    curvature[one][one] += games * expected * (1.0 - expected);
                    curvature[one][other] -= games * expected * (1.0 - expected);
                }
            }
            fit.response = inverse(curvature);
            let steps =
                Vec::from_iter(fit.response.iter().map(|row| {
                    row.iter().zip(&surplus).map(|(weight, surplus)| weight * surplus).sum::<f64>()
                }));
            // A long step might overshoot.
            let longest = steps.iter().fold(0f64, |longest, step| longest.max(step.abs()));
            fit.strengths
                .iter_mut()
                .zip(steps)
                .for_each(|(strength, step)| *strength += step / longest.max(1.0));
            if longest < 1e-9 {
                break;
            }
        }
        fit
    }

    fn expected(&self, [host, guest]: [usize; 2]) -> f64 {
        logistic(self.strengths[host] - self.strengths[guest])
    }

    /// The standard error of a strength, from how the pairs are spread around what the fit expects.
    fn error(&self, entrant: usize) -> Option<f64> {
        let (mut variance, mut own_pairs) = (0.0, 0);
        for &(pairing @ [host, guest], tally) in
            self.results.iter().filter(|(_, tally)| tally.pair_count() > 0)
        {
            let spread = tally
                .distribution()
                .expect(PAIR_SCORES.map(|score| (score - self.expected(pairing)).powi(2)));
            let leverage = self.response[entrant][host] - self.response[entrant][guest];
            variance += leverage.powi(2) * 2.0 * tally.played() as f64 * spread;
            own_pairs += if pairing.contains(&entrant) { tally.pair_count() } else { 0 };
        }
        (own_pairs >= LEAST_PAIRS && variance > 1e-12).then(|| variance.sqrt())
    }
}

/// Of a positive definite matrix, by Gauss–Jordan elimination in place.
fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let divisor = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        let row = Vec::from_iter(matrix[pivot].iter().map(|value| value / divisor));
        for other in &mut matrix {
            let factor = std::mem::take(&mut other[pivot]);
            other.iter_mut().zip(&row).for_each(|(value, above)| *value -= factor * above);
        }
        matrix[pivot] = row;
    }
    matrix
}
