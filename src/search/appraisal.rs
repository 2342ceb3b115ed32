//! A score as people are shown it.

use super::score::{self, Score};
use crate::nnue::{Evaluable, Network, Wdl};

/// A win that a tablebase has proven is shown as this, less the plies to it.
const PROVEN_WIN: i32 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// Normalised, as [`Calibration::centipawns`](crate::nnue::Calibration::centipawns) says.
    Centipawns(i32),
    /// The winner's moves to the end, negative or zero if that is the opponent.
    Mate(i32),
}

/// What a score means for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal {
    pub value: Value,
    pub wdl: Wdl,
}

impl Appraisal {
    /// `score` is what a search with `network` has found for `position`.
    pub fn new<G: Evaluable>(network: &Network<G>, position: &G, score: Score) -> Appraisal {
        let (calibration, stage) = (network.calibration, position.stage());
        if !score::is_decisive(score) {
            let value = Value::Centipawns(calibration.centipawns(G::KIND, score, stage));
            return Appraisal { value, wdl: calibration.wdl(score, stage) };
        }
        let proven = Value::Centipawns(score.signum() * (PROVEN_WIN - (score::TABLEBASE_WIN - score.abs())));
        let wdl = Wdl { win: f64::from(score > 0), draw: 0.0, loss: f64::from(score < 0) };
        Appraisal { value: score::moves_to_win(score).map_or(proven, Value::Mate), wdl }
    }
}
