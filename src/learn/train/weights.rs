use std::array;

use super::{Floats, Kind, Matrix, Plan};
use crate::nnue::{Layer, Shape};
use crate::simd::{Block, LANES};

/// One layer as the passes read it, with its factoriser folded in.
#[derive(Clone)]
pub struct Weights {
    pub real: Matrix,
    /// Empty unless the layer is [`Kind::FixedPoint`].
    pub fixed: Matrix<Block>,
}

impl Weights {
    pub fn new(plan: &Plan, real: Matrix) -> Weights {
        let fixed = if let Kind::FixedPoint(unit) = plan.kind {
            real.map(|tile| tile.to_block(unit))
        } else {
            Matrix::EMPTY
        };
        Weights { real, fixed }
    }

    pub fn dequantised(plan: &Plan, layer: &Layer) -> Weights {
        let tile = |row, column: usize| {
            Floats(array::from_fn(|lane| f32::from(layer.row(row)[column].0[lane]) / plan.shape.units[lane]))
        };
        Weights::new(plan, Matrix::from_fn(plan.shape.rows(), layer.columns(), tile))
    }

    pub fn quantised(&self, shape: &Shape) -> Layer {
        shape
            .quantise(self.real.columns() * LANES, |row, lane| self.real[(row, lane / LANES)].0[lane % LANES])
    }

    /// The weighted mean of two, in which `other` has this `share`.
    pub fn blended(&self, plan: &Plan, other: &Weights, share: f32) -> Weights {
        let mut real = self.real.clone();
        for (tile, other) in real.cells.iter_mut().zip(&other.real.cells) {
            tile.add_scaled(&other.minus(tile), share);
        }
        Weights::new(plan, real)
    }
}
