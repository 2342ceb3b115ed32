//! How to play chess at a given rating.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt};

use super::Skill;

/// Grades with their ratings; `docs/analysis.md` says which were measured, and how.
/// A grade is a skill level, or beyond those, full skill on a ration of nodes.
const ANCHORS: [(f64, u32); 5] = [(6.9, 1350), (7.9, 1500), (14.6, 2000), (20.0, 2300), (26.0, 2500)];

pub const RATINGS: RangeInclusive<u32> = ANCHORS[0].1..=ANCHORS[ANCHORS.len() - 1].1;

/// The ration at the first grade of full skill, which is about what the level below spends on its best line.
const FIRST_RATION: f64 = 60_000.0;
const RATION_GROWTH: f64 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Handicap {
    pub level: u8,
    /// The nodes after which no iteration starts, where the level sets none.
    pub soft_nodes: Option<u64>,
}

impl Handicap {
    /// For one move. A rating between two grades plays some moves at each.
    pub fn for_rating(rating: u32, random: &mut impl Rng) -> Handicap {
        let rating = rating.clamp(*RATINGS.start(), *RATINGS.end());
        let upper = ANCHORS.partition_point(|&(_, anchor)| anchor < rating).max(1);
        let [(low_grade, low), (high_grade, high)] = [ANCHORS[upper - 1], ANCHORS[upper]];
        let exact = low_grade + (high_grade - low_grade) * f64::from(rating - low) / f64::from(high - low);
        let grade = (exact + random.random::<f64>()) as u8;
        let ration = |beyond: u8| (FIRST_RATION * RATION_GROWTH.powi(beyond.into())) as u64;
        Handicap { level: grade.min(Skill::FULL), soft_nodes: grade.checked_sub(Skill::FULL).map(ration) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::random_stream;

    #[test]
    fn a_higher_rating_has_a_lighter_handicap_and_every_rating_has_one() {
        let handicaps = |rating| {
            Vec::from_iter((0..200).map(|seed| Handicap::for_rating(rating, &mut random_stream(seed, 0))))
        };
        for rating in RATINGS.step_by(50).skip(1) {
            let (weaker, stronger) = (handicaps(rating - 50), handicaps(rating));
            assert!(
                weaker != stronger
                    && weaker.iter().zip(&stronger).all(|(weaker, stronger)| weaker <= stronger)
            );
        }
        assert!(
            handicaps(u32::MAX)
                .iter()
                .all(|handicap| handicap.level < Skill::FULL || handicap.soft_nodes.is_some())
        );
    }
}
