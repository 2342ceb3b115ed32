use std::fmt;
use std::str::FromStr;

use thiserror::Error;

/// A text that names no square.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("a square is a file and a rank, such as c3")]
#[non_exhaustive]
pub struct SquareError;

/// A square of an 8×8 grid, counted from a1 along the ranks. Ataxx uses the 7×7 corner at a1.
///
/// ```
/// use ambidex::Square;
///
/// let square: Square = "E4".parse()?;
/// assert_eq!(Square::new(4, 3), Some(square));
/// assert!(square.is_adjacent("d5".parse()?));
/// # Ok::<(), ambidex::SquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, if both are below 8.
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < 8 && rank < 8 { Some(Square::at(file, rank)) } else { None }
    }

    /// Takes the low six bits of `index`.
    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Square {
        Square(index as u8 & 63)
    }

    #[inline(always)]
    pub(crate) const fn at(file: u8, rank: u8) -> Square {
        Square::from_index((rank * 8 + file) as usize)
    }

    /// Reads a name such as `e4`, in either letter case, on a board of `size` files and ranks.
    pub(crate) fn parse(name: &[u8], size: u8) -> Option<Square> {
        let &[file, rank] = name else { return None };
        let (file, rank) = (file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
        (file < size && rank < size).then(|| Square::at(file, rank))
    }

    /// The mask lets the compiler drop bounds checks.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    /// The file, from 0 for a.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// The rank, from 0 for the first.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 3
    }

    #[inline(always)]
    pub(crate) const fn shifted(self, step: i8) -> Square {
        Square(self.0.wrapping_add_signed(step) & 63)
    }

    /// The number of king steps to `other`.
    #[inline(always)]
    pub fn distance(self, other: Square) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    /// Whether the two touch, at an edge or a corner.
    pub fn is_adjacent(self, other: Square) -> bool {
        self.distance(other) == 1
    }
}

impl FromStr for Square {
    type Err = SquareError;

    fn from_str(name: &str) -> Result<Square, SquareError> {
        Square::parse(name.trim().as_bytes(), 8).ok_or(SquareError)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
