//! Pooling with channels of 16 bits, by which the networks that were made for it keep their exact scores.

use super::{POOLED_UNIT, grid};
use crate::nnue::{Inputs, Network};
use crate::simd::{BYTE_UNIT, Block, CHANNELS, Channels, Cpu, Map};

/// Does for the two groups of the map `index` what [`Cpu::pool`] does, and fills `map` for the preferences.
#[inline(never)]
pub fn pool<G: Inputs>(
    cpu: impl Cpu,
    network: &Network<G>,
    index: usize,
    inputs: &[u16],
    map: &mut Map,
) -> [Block; 2] {
    cpu.enter(
        #[inline(always)]
        || {
            let (mut pooled, mut fine) = ([Block::ZERO; 2], [Channels::ZERO; 64]);
            for group in 2 * index..network.row_blocks.min(2 * index + 2) {
                grid::fill(
                    &mut fine,
                    #[inline(always)]
                    |square| Channels::halves(&network.row(inputs[square].into())[group]),
                    #[inline(always)]
                    |a, b| cpu.add(a, b),
                    #[inline(always)]
                    |value| Channels(value.0.map(|channel| channel.clamp(0, POOLED_UNIT))),
                );
                let (mut sum, mut largest) = (Channels::ZERO, Channels::ZERO);
                for (&channels, bytes) in fine.iter().zip(map.iter_mut()) {
                    let doubled = cpu.add(channels, channels);
                    sum = cpu.add(sum, cpu.scale(doubled, doubled));
                    for channel in 0..CHANNELS {
                        largest.0[channel] = largest.0[channel].max(8 * channels.0[channel]);
                        bytes.0[group % 2 * CHANNELS + channel] = coarsened(channels.0[channel]);
                    }
                }
                pooled[group % 2] = Channels::join([sum, cpu.scale(largest, largest)]);
            }
            pooled
        },
    )
}

#[inline(always)]
fn coarsened(channel: i16) -> i8 {
    const STEP: i16 = POOLED_UNIT / BYTE_UNIT as i16;
    ((channel + STEP / 2) / STEP) as i8
}
