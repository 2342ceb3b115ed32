//! The surroundings have a group of factors for each of these choices among the parts of a feature, all with its
//! occupant: outlook and counts; zone and counts; zone and outlook; counts; outlook; zone.

use crate::engine::ataxx::features::surroundings::{COUNTS, OUTLOOKS, Parts, ZONES};
use crate::learn::train::Factors;

const GROUP_SIZES: [usize; 6] =
    [OUTLOOKS * COUNTS, ZONES * COUNTS, ZONES * OUTLOOKS, COUNTS, OUTLOOKS, ZONES];

pub fn factors(feature: usize) -> Factors {
    let Parts { zone, occupant, outlook, counts } = Parts::of(feature);
    let places =
        [outlook * COUNTS + counts, zone * COUNTS + counts, zone * OUTLOOKS + outlook, counts, outlook, zone];
    let mut start = occupant * GROUP_SIZES.iter().sum::<usize>();
    let in_group = |(place, size)| {
        start += size;
        (start - size + place) as u16
    };
    places.into_iter().zip(GROUP_SIZES).map(in_group).collect()
}
