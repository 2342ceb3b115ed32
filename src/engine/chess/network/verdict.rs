//! What the network says of a position: a score, and by how much it expects that to be wrong.

use crate::search::Score;

/// The uncertainty that an output of zero stands for.
pub const USUAL_UNCERTAINTY: Score = 112;
/// The uncertainties that are told apart, each a third above the one before.
const UNCERTAINTIES: [Score; 8] = [47, 63, 84, USUAL_UNCERTAINTY, 149, 199, 265, 354];
const USUAL_LEVEL: i32 = 3;
/// What the output gains from one level to the next. It is a logarithm, on the scale of a score.
const LEVEL_STEP: i32 = 115;
/// Packed, this is still an evaluation.
const LARGEST_SCORE: Score = 7400;

/// Half the score and then three bits for the uncertainty, so that both fit where the table keeps an evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict(pub i32);

impl Verdict {
    #[inline(always)]
    pub fn new(score: Score, uncertainty_output: i32) -> Verdict {
        let level = (uncertainty_output + LEVEL_STEP * USUAL_LEVEL + LEVEL_STEP / 2) / LEVEL_STEP;
        Verdict((score.clamp(-LARGEST_SCORE, LARGEST_SCORE) / 2) << 3 | level.clamp(0, 7))
    }

    #[inline(always)]
    pub fn score(self) -> Score {
        self.0 >> 3 << 1
    }

    /// The mean error of the score: little in a dead ending, and much where both kings are open.
    #[inline(always)]
    pub fn uncertainty(self) -> Score {
        UNCERTAINTIES[(self.0 & 7) as usize]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::conformance::seeded;
    use crate::nnue::SCORE_SCALE;
    use crate::search::score::MAX_EVALUATION;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_verdict_keeps_both_outputs_nearly_and_fits_into_the_table(score in -40_000..40_000, output in -900..900) {
            let verdict = Verdict::new(score, output);
            prop_assert!(verdict.0.abs() <= MAX_EVALUATION);
            prop_assert!((verdict.score() - score.clamp(-LARGEST_SCORE, LARGEST_SCORE)).abs() <= 1);
            let meant = f64::from(USUAL_UNCERTAINTY) * (f64::from(output) / f64::from(SCORE_SCALE)).exp();
            let ratio = f64::from(verdict.uncertainty()) / meant.clamp(47.0, 354.0);
            prop_assert!((0.85..1.17).contains(&ratio), "{}", ratio);
        }
    }
}
