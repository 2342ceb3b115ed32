//! There is a factor for each piece, wherever it stands. Then each group of relations has one for each value of its
//! first part, and one for each pair of that with a value of another part.

use crate::chess::Piece;
use crate::engine::chess::features::groups::{GROUPS, Group};
use crate::learn::train::Factors;

pub fn factors(feature: usize) -> Factors {
    let Some(group) = GROUPS.iter().rposition(|group| group.start <= feature) else {
        return Factors::from_iter([feature as u16 / 64]);
    };
    let Group { start, parts } = GROUPS[group];
    let (mut rest, mut offset, mut places) = (feature - start, 1, vec![0]);
    for size in parts[1..].iter().rev() {
        places.push(offset + rest % size);
        (rest, offset) = (rest / size, offset + size);
    }
    let of_group = |Group { parts, .. }: &Group| parts[0] * (1 + parts[1..].iter().sum::<usize>());
    let first = Piece::COUNT + GROUPS[..group].iter().map(of_group).sum::<usize>();
    places.into_iter().map(|place| (first + rest * offset + place) as u16).collect()
}
