//! Each group of features has a factor for each value of its first part, and one for each pair of that with a value of
//! another part. A placement has only that of its piece.

use crate::chess::Piece;
use crate::engine::chess::features::PLACEMENTS;
use crate::engine::chess::features::groups::{GROUPS, Group, POLICY_GROUPS};
use crate::learn::train::Factors;

pub fn factors(feature: usize) -> Factors {
    if feature < PLACEMENTS {
        Factors::from_iter([feature as u16 / 64])
    } else {
        among(GROUPS, Piece::COUNT, feature)
    }
}

pub fn policy_factors(feature: usize) -> Factors {
    among(POLICY_GROUPS, 0, feature)
}

/// So many factors come `before` those of the groups.
fn among(groups: &[Group], before: usize, feature: usize) -> Factors {
    let group = groups.partition_point(|group| group.end() <= feature);
    let Group { start, parts } = groups[group];
    let (mut rest, mut offset, mut places) = (feature - start, 1, vec![0]);
    for size in parts[1..].iter().rev() {
        places.push(offset + rest % size);
        (rest, offset) = (rest / size, offset + size);
    }
    let of_group = |Group { parts, .. }: &Group| parts[0] * (1 + parts[1..].iter().sum::<usize>());
    let first = before + groups[..group].iter().map(of_group).sum::<usize>();
    places.into_iter().map(|place| (first + rest * offset + place) as u16).collect()
}
