use std::ops::{Index, IndexMut};

use super::Tile;

/// Something for each row and block of a layer, column after column.
///
/// A pass over one column of a wide layer then stays in the processor's cache, where a pass over whole rows would not.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix<T = Tile> {
    rows: usize,
    pub cells: Vec<T>,
}

impl<T> Matrix<T> {
    pub const EMPTY: Self = Matrix { rows: 0, cells: Vec::new() };

    pub fn from_fn(rows: usize, columns: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        Matrix { rows, cells: (0..rows * columns).map(|index| cell(index % rows, index / rows)).collect() }
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Matrix<U> {
        Matrix { rows: self.rows, cells: self.cells.iter().map(convert).collect() }
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline(always)]
    pub fn columns(&self) -> usize {
        self.cells.len().checked_div(self.rows).unwrap_or(0)
    }

    #[inline(always)]
    pub fn column(&self, column: usize) -> &[T] {
        &self.cells[column * self.rows..][..self.rows]
    }

    #[inline(always)]
    pub fn column_mut(&mut self, column: usize) -> &mut [T] {
        &mut self.cells[column * self.rows..][..self.rows]
    }
}

/// By row and column.
impl<T> Index<(usize, usize)> for Matrix<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, (row, column): (usize, usize)) -> &T {
        &self.cells[column * self.rows + row]
    }
}

impl<T> IndexMut<(usize, usize)> for Matrix<T> {
    #[inline(always)]
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut T {
        &mut self.cells[column * self.rows + row]
    }
}
