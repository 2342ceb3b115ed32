//! Keeps what a network knew from games that are gone.
//!
//! Training on new games alone learns their lessons and their accidents, and forgets the rest. Both networks lie in one
//! valley of the loss, though, and their errors are independent, so a mean of their weights is better than either. The
//! games that were held out say which mean.

use super::model::mean_loss;
use super::{Loss, Sample, Trainable, Weights};

/// The shares of the new weights that are tried.
const SHARES: [f32; 9] = [1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2];
/// Fewer positions cannot tell the means apart.
const LEAST_VALIDATION: usize = 2000;

pub struct Average {
    pub weights: Vec<Weights>,
    /// Of the new weights.
    pub share: f32,
    pub loss: f64,
}

/// The mean with the lowest loss once it is quantised, if there are enough positions to judge by.
pub fn best_average<G: Trainable>(
    old: &[Weights],
    new: &[Weights],
    validation: &[Sample<G::Snapshot>],
) -> Option<Average> {
    let plans = G::plans();
    let average = |share: f32| {
        let layers = plans.iter().zip(old.iter().zip(new));
        let quantised =
            layers.map(|(plan, (old, new))| (plan, old.blended(plan, new, share).quantised(&plan.shape)));
        let weights = Vec::from_iter(quantised.map(|(plan, layer)| Weights::dequantised(plan, &layer)));
        let Loss { value, auxiliary } = mean_loss::<G>(&weights, validation);
        log::info!("with {share} of the new weights, the validation loss is {value:.7}");
        (value + auxiliary, Average { weights, share, loss: value })
    };
    let shares = SHARES.into_iter().filter(|_| validation.len() >= LEAST_VALIDATION);
    shares.map(average).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, average)| average)
}
