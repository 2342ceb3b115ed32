//! Where the features for relations lie, and those of the policy. `docs/formats.md` says what they mean.

use super::PLACEMENTS;
use crate::simd::{Cpu, Quad};

pub const FREEDOM: Group = Group { start: PLACEMENTS, parts: &[4, 4, 15] };
pub const CONTACT: Group = FREEDOM.then(&[4, 8, 4]);
pub const STRUCTURE: Group = CONTACT.then(&[3, 6, 2, 2, 2, 8]);
pub const RACE: Group = STRUCTURE.then(&[8, 6, 6]);
pub const PATH: Group = RACE.then(&[8, 3, 16]);
pub const CHECKS: Group = PATH.then(&[2, 4, 16]);
pub const SHELTER: Group = CHECKS.then(&[2, 4, 4, 6]);
pub const BALANCE: Group = SHELTER.then(&[2, 11, 9]);
pub const EXCHANGE: Group = BALANCE.then(&[20, 3, 10, 4]);
pub const TARGET: Group = EXCHANGE.then(&[20, 2, 8]);
pub const PROSPECT: Group = TARGET.then(&[4, 8, 16, 3]);
pub const ESCORT: Group = PROSPECT.then(&[8, 4, 4, 4]);
pub const HANGING: Group = ESCORT.then(&[16, 3, 4]);
pub const DISCOVERY: Group = HANGING.then(&[4, 4, 4]);
pub const FORKS: Group = DISCOVERY.then(&[8, 3, 2, 2]);
pub const SORTIES: Group = FORKS.then(&[3, 3, 8, 2]);
pub const MATING: Group = SORTIES.then(&[4, 3, 4, 4]);
pub const GROUPS: &[Group] = &[
    FREEDOM, CONTACT, STRUCTURE, RACE, PATH, CHECKS, SHELTER, BALANCE, EXCHANGE, TARGET, PROSPECT, ESCORT,
    HANGING, DISCOVERY, FORKS, SORTIES, MATING,
];

pub const MEN: Group = Group { start: 0, parts: &[12, 8, 8] };
pub const STAKES: Group = MEN.then(&[2, 16]);
pub const FORCES: Group = STAKES.then(&[2, 2, 11]);
pub const SQUARE: Group = FORCES.then(&[12, 8, 8]);
pub const SAFETY: Group = SQUARE.then(&[12, 6, 2, 3]);
pub const SETTING: Group = SAFETY.then(&[12, 4, 4, 4]);
pub const AIMS: Group = SETTING.then(&[12, 2, 4, 4, 4]);
pub const DUTIES: Group = AIMS.then(&[12, 4, 4, 4]);
pub const SCOPE: Group = DUTIES.then(&[12, 15, 4]);
pub const KINGS: Group = SCOPE.then(&[12, 8, 8]);
pub const POLICY_GROUPS: &[Group] =
    &[MEN, STAKES, FORCES, SQUARE, SAFETY, SETTING, AIMS, DUTIES, SCOPE, KINGS];

/// A run of features, one for each combination of its parts.
#[derive(Clone, Copy)]
pub struct Group {
    pub start: usize,
    /// How many values each part has, the most significant first.
    pub parts: &'static [usize],
}

impl Group {
    #[inline(always)]
    pub const fn end(self) -> usize {
        let (mut size, mut part) = (1, 0);
        while part < self.parts.len() {
            (size, part) = (size * self.parts[part], part + 1);
        }
        self.start + size
    }

    const fn then(self, parts: &'static [usize]) -> Group {
        Group { start: self.end(), parts }
    }

    #[inline(always)]
    pub(super) fn feature<const PARTS: usize>(self, values: [usize; PARTS]) -> u16 {
        let mut index = 0;
        for (value, size) in values.into_iter().zip(self.parts) {
            debug_assert!(value < *size);
            index = index * size + value;
        }
        (self.start + index) as u16
    }

    /// Given the value of the `first` part, and those of the `others` as one number.
    #[inline(always)]
    pub(super) fn feature_at(self, first: usize, others: usize) -> usize {
        let run = (self.end() - self.start) / self.parts[0];
        debug_assert!(first < self.parts[0] && others < run);
        self.start + first * run + others
    }

    /// Four at once.
    #[inline(always)]
    pub(super) fn features<C: Cpu, const PARTS: usize>(self, values: [Quad<C>; PARTS]) -> Quad<C> {
        let (mut index, mut part) = (values[0], 1);
        while part < PARTS {
            debug_assert!((0..4).all(|place| values[part].word(place) < self.parts[part] as u64));
            let size = self.parts[part] as u64;
            let scaled = if size.is_power_of_two() { index << u64::from(size.ilog2()) } else { index * size };
            (index, part) = (scaled + values[part], part + 1);
        }
        index + self.start as u64
    }
}
