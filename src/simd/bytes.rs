use super::LANES;

/// The byte that stands for 1.0 in a [`Map`].
pub const BYTE_UNIT: i8 = 64;

/// As many bytes as fill one AVX2 vector. [`Cpu`](super::Cpu) has their arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Bytes(pub [i8; LANES]);

/// For each square of an 8×8 grid, channels from 0 to [`BYTE_UNIT`]. A kernel that takes a `SIZE` may skip the ranks and
/// files from there on, whose channels must be zero.
pub type Map = [Bytes; 64];

/// A number for each square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Ratings(pub [i16; 64]);

impl Bytes {
    pub const ZERO: Bytes = Bytes([0; LANES]);

    #[inline(always)]
    pub(super) fn combine(mut self, other: Bytes, operation: impl Fn(i8, i8) -> i8) -> Bytes {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl Ratings {
    pub const ZERO: Ratings = Ratings([0; 64]);
}
