//! What a network's scores mean in won, drawn and lost games.

use super::SCORE_SCALE;
use crate::game::GameKind;

/// The chances of the side to move, which sum to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wdl {
    pub win: f64,
    pub draw: f64,
    pub loss: f64,
}

impl Wdl {
    /// The points to expect, from 0 to 1.
    pub fn expectation(self) -> f64 {
        self.win + self.draw / 2.0
    }

    /// The chances of 0, 1 and 2 half points.
    pub(crate) fn by_half_points(self) -> [f64; 3] {
        [self.loss, self.draw, self.win]
    }

    /// Wins, draws and losses in a thousand games.
    pub fn permille(self) -> [u32; 3] {
        let win = (1000.0 * self.win).round() as u32;
        let loss = ((1000.0 * self.loss).round() as u32).min(1000 - win);
        [win, 1000 - win - loss, loss]
    }
}

/// What a score's meaning depends on. Both numbers are from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// How much of the game is still to come.
    pub phase: f64,
    /// How much has passed of the moves without progress that end a game.
    pub standstill: f64,
}

impl Stage {
    pub const TERMS: usize = 8;

    fn terms(self) -> [f64; Stage::TERMS] {
        let centred = 2.0 * self.phase - 1.0;
        // The last few squares or pieces, and the first few idle moves, each change more than many others do.
        let (ending, idleness) = (1.0 / (1.0 + 20.0 * self.phase), self.standstill.sqrt());
        [
            1.0,
            centred,
            centred * centred,
            ending,
            self.standstill,
            idleness,
            idleness * centred,
            idleness * ending,
        ]
    }
}

/// Two logistic models: whether the game is drawn and, if it is not, who wins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration {
    /// The weights of [`Calibration::draw_features`].
    pub draw: [f32; 3 * Stage::TERMS],
    /// The weights of [`Calibration::win_features`].
    pub win: [f32; Stage::TERMS],
}

impl Calibration {
    /// No fit leaves this range, and within it all results are finite.
    pub const LIMIT: f32 = 100.0;
    /// For a network that has not been calibrated: about what training aims at, with a few draws.
    pub const UNFITTED: Calibration = {
        let mut calibration = Calibration { draw: [0.0; _], win: [0.0; _] };
        (calibration.draw[0], calibration.draw[Stage::TERMS], calibration.win[0]) = (-1.0, -1.0, 1.3);
        calibration
    };
    /// A score within about this of zero often means that the search has seen the draw.
    const DEAD_EVEN: f64 = 12.0;
    /// The least and the most score that +100 may stand for.
    const UNITS: [i32; 2] = [50, 4000];

    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.draw.iter_mut().chain(&mut self.win)
    }

    /// Each term of the stage alone, times the lead, and times the nearness to dead even.
    pub fn draw_features(score: i32, stage: Stage) -> [f64; 3 * Stage::TERMS] {
        let (lead, terms) = (f64::from(score.abs()), stage.terms());
        let shapes = [1.0, lead / f64::from(SCORE_SCALE), 1.0 / (1.0 + lead / Calibration::DEAD_EVEN)];
        std::array::from_fn(|index| shapes[index / Stage::TERMS] * terms[index % Stage::TERMS])
    }

    pub fn win_features(score: i32, stage: Stage) -> [f64; Stage::TERMS] {
        stage.terms().map(|term| term * f64::from(score) / f64::from(SCORE_SCALE))
    }

    pub fn wdl(&self, score: i32, stage: Stage) -> Wdl {
        let dot = |weights: &[f32], features: &[f64]| -> f64 {
            weights.iter().zip(features).map(|(&weight, feature)| f64::from(weight) * feature).sum()
        };
        // At stages that no game reached, the fit could make a lead count against its owner.
        let lead = f64::from(score.abs()) / f64::from(SCORE_SCALE);
        let drawish = |score| dot(&self.draw, &Calibration::draw_features(score, stage));
        let draw = logistic(drawish(score).min(drawish(0) - lead / 4.0));
        let leader = logistic(dot(&self.win, &Calibration::win_features(score.abs(), stage)).max(lead / 4.0));
        let win = (1.0 - draw) * if score > 0 { leader } else { 1.0 - leader };
        Wdl { win, draw, loss: (1.0 - draw - win).max(0.0) }
    }

    /// The score on the scale where +100 is an even chance of winning. Ataxx has few draws, so its even chance
    /// is near 0; there +100 is three quarters of the points.
    pub fn centipawns(&self, game: GameKind, score: i32, stage: Stage) -> i32 {
        const LARGEST: f64 = 19_000.0;
        (100.0 * f64::from(score) / f64::from(self.unit(game, stage))).clamp(-LARGEST, LARGEST).round() as i32
    }

    /// The score that is shown as +100.
    pub fn unit(&self, game: GameKind, stage: Stage) -> i32 {
        let is_enough = |wdl: Wdl| match game {
            GameKind::Chess => wdl.win >= 0.5,
            GameKind::Ataxx => wdl.expectation() >= 0.75,
        };
        let [mut low, mut unit] = Calibration::UNITS;
        while unit - low > 1 {
            let middle = low.midpoint(unit);
            *(if is_enough(self.wdl(middle, stage)) { &mut unit } else { &mut low }) = middle;
        }
        unit
    }
}

pub fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}
