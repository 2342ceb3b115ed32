//! Layers of quantised weights, and how they lie in a file.

use std::array;
use std::ops::RangeInclusive;

use crate::simd::{Block, LANES};
use crate::storage::{Cursor, StorageError};

pub const MAX_WIDTH: usize = 2048;

pub fn is_valid_width(width: usize) -> bool {
    (LANES..=MAX_WIDTH).contains(&width) && width.is_multiple_of(LANES)
}

/// Declares a struct with one `T` for each named layer of a network: its weights, its shape, its gradient.
macro_rules! layers {
    ($(#[$doc:meta])* pub struct $name:ident { $($(#[$layer_doc:meta])* $layer:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name<T> {
            $($(#[$layer_doc])* pub $layer: T,)*
        }

        impl<T> $name<T> {
            pub fn each(&self) -> Vec<&T> {
                vec![$(&self.$layer),*]
            }

            pub fn into_list(self) -> Vec<T> {
                vec![$(self.$layer),*]
            }
        }

        impl<T> FromIterator<T> for $name<T> {
            fn from_iter<I: IntoIterator<Item = T>>(list: I) -> Self {
                let mut list = list.into_iter();
                $name { $($layer: list.next().expect("there is one for each layer")),* }
            }
        }
    };
}

pub(crate) use layers;

/// All that is fixed about a layer, whatever the network's width.
#[derive(Clone)]
pub struct Shape {
    /// A file has rows of one width for all layers. These are this layer's.
    pub file_rows: Vec<usize>,
    /// Otherwise a row is one block, at any width.
    is_wide: bool,
    /// For each lane of a block, the integer that stands for 1.0.
    pub units: [f32; LANES],
    pub range: RangeInclusive<i16>,
}

impl Shape {
    pub fn wide(file_rows: impl IntoIterator<Item = usize>, unit: impl Into<f32>) -> Shape {
        let file_rows = Vec::from_iter(file_rows);
        Shape { file_rows, is_wide: true, units: [unit.into(); LANES], range: i16::MIN..=i16::MAX }
    }

    pub fn narrow(self) -> Shape {
        Shape { is_wide: false, ..self }
    }

    pub fn within(self, range: RangeInclusive<i16>) -> Shape {
        Shape { range, ..self }
    }

    pub fn rows(&self) -> usize {
        self.file_rows.len()
    }

    /// The blocks in one of its rows, in a network of this width.
    pub fn columns(&self, width: usize) -> usize {
        if self.is_wide { width / LANES } else { 1 }
    }

    /// Rounds the real `weight` of each row and lane, and cuts off those that are too large.
    pub fn quantise(&self, width: usize, weight: impl Fn(usize, usize) -> f32) -> Layer {
        Layer::from_fn(self.rows(), self.columns(width), |row, column| {
            Block(array::from_fn(|lane| {
                let rounded = (weight(row, column * LANES + lane) * self.units[lane]).round() as i16;
                rounded.clamp(*self.range.start(), *self.range.end())
            }))
        })
    }

    /// As narrow as it can be.
    pub fn zeros(&self) -> Layer {
        self.quantise(LANES, |_, _| 0.0)
    }

    /// This layer, out of all the rows of a file.
    pub fn pick_from(&self, file: &Layer) -> Layer {
        Layer::from_fn(self.rows(), self.columns(file.width()), |row, column| {
            file.row(self.file_rows[row])[column]
        })
    }
}

/// Rows of 16-bit weights, each a whole number of blocks long.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    blocks: Vec<Block>,
    columns: usize,
}

impl Layer {
    pub fn from_fn(rows: usize, columns: usize, block: impl Fn(usize, usize) -> Block) -> Layer {
        let blocks = (0..rows * columns).map(|index| block(index / columns, index % columns));
        Layer { blocks: blocks.collect(), columns }
    }

    pub fn read(body: &mut Cursor, rows: usize, width: usize) -> Result<Layer, StorageError> {
        let numbers = body.take(size_of::<i16>() * rows * width)?.as_chunks().0;
        let blocks = numbers.as_chunks().0.iter().map(|lanes| Block(lanes.map(i16::from_le_bytes)));
        Ok(Layer { blocks: blocks.collect(), columns: width / LANES })
    }

    pub fn to_bytes(&self) -> impl Iterator<Item = u8> {
        self.blocks.iter().flat_map(|block| block.0).flat_map(i16::to_le_bytes)
    }

    /// The rows of a file: the reverse of [`Shape::pick_from`].
    pub fn join(layers: &[&Layer], shapes: &[&Shape]) -> Layer {
        let (rows, columns) = (shapes.iter().map(|shape| shape.rows()).sum(), layers[0].columns);
        let mut file = Layer::from_fn(rows, columns, |_, _| Block::ZERO);
        for (layer, shape) in layers.iter().zip(shapes) {
            for (blocks, file_row) in layer.blocks.chunks(layer.columns).zip(&shape.file_rows) {
                file.blocks[file_row * columns..][..blocks.len()].copy_from_slice(blocks);
            }
        }
        file
    }

    #[inline(always)]
    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn width(&self) -> usize {
        self.columns * LANES
    }

    /// Row after row.
    #[inline(always)]
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Block] {
        &self.blocks[row * self.columns..][..self.columns]
    }
}
