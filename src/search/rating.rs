//! The skill level that plays chess at a given rating.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt};

/// Levels with the ratings that they showed in matches; `docs/analysis.md` has the method.
const MEASURED: [(f64, u32); 3] = [(4.0, 1350), (10.0, 2000), (19.0, 2850)];

pub const RATINGS: RangeInclusive<u32> = MEASURED[0].1..=MEASURED[MEASURED.len() - 1].1;

/// The level for one move. A rating between two levels plays some moves at each.
pub fn level_for_rating(rating: u32, random: &mut impl Rng) -> u8 {
    let rating = rating.clamp(*RATINGS.start(), *RATINGS.end());
    let upper = MEASURED.partition_point(|&(_, measured)| measured < rating).max(1);
    let [(low_level, low), (high_level, high)] = [MEASURED[upper - 1], MEASURED[upper]];
    let level = low_level + (high_level - low_level) * f64::from(rating - low) / f64::from(high - low);
    (level + random.random::<f64>()) as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::random_stream;
    use crate::search::Skill;

    #[test]
    fn a_higher_rating_plays_at_a_higher_level_and_never_at_full_strength() {
        let levels = |rating| (0..200).map(move |seed| level_for_rating(rating, &mut random_stream(seed, 0)));
        let totals: Vec<u32> =
            RATINGS.step_by(50).map(|rating| levels(rating).map(u32::from).sum()).collect();
        assert!(totals.is_sorted_by(|lower, higher| lower < higher));
        assert!(levels(u32::MAX).all(|level| level < Skill::FULL));
    }
}
