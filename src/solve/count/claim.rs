//! What a queen claims for itself, as bits that no other queen may have.
//!
//! A half is always seen as a left half, with the cut on its right. The right half is seen in a
//! mirror, so its rising diagonals are the left half's falling ones.
//!
//! ```text
//!             63  62       54 53            27 26            0
//! crossing   | 0 | sides     | falling        | rising        |   by the height of the crossing
//!                    47       32 31          16 15           0
//! local      | 0 ...| distances | falling      | rising       |   by how far short they fall
//! ```
//!
//! Sides are explained in `rank.rs`, and distances in `cut.rs`.

use std::ops::BitOr;

use fearless_simd::Simd;

use super::vector::Words;
use crate::board::{Rows, all_rows};

/// Diagonals that cross the cut in each direction on the largest board.
pub const CROSSINGS: usize = 27;

/// Bits in each field of [`Claim::local`]. No half has more columns.
const LOCAL_FIELD: usize = 16;

/// Two groups of queens in one half fit together when their claims share no bit.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Claim {
    /// The diagonals that cross into the other half.
    pub crossing: u64,
    /// The diagonals that leave the board first, which only this half needs to know.
    pub local: u64,
}

impl Claim {
    /// Claimed by no queen, so that testing for it weeds out padding and nothing else.
    pub const PADDING_ONLY: u64 = 1 << 63;

    /// The two diagonals that reach the cut at these heights, of which `0..heights` are on the board.
    pub fn diagonals(rising: isize, falling: isize, heights: usize) -> Self {
        let claim = |direction: usize, height: isize| {
            let overshoot = (height - heights as isize).max(-1 - height);
            match usize::try_from(overshoot) {
                Ok(by) => Self { crossing: 0, local: 1 << (direction * LOCAL_FIELD + by) },
                Err(_) => {
                    Self { crossing: 1 << (direction * CROSSINGS + height as usize), local: 0 }
                }
            }
        };
        claim(0, rising) | claim(1, falling)
    }

    /// A set of distances from the centre.
    pub fn distances(set: u64) -> Self {
        Self { crossing: 0, local: set << (2 * LOCAL_FIELD) }
    }

    #[inline]
    pub fn clashes_with(self, other: Self) -> bool {
        self.crossing & other.crossing | self.local & other.local != 0
    }
}

impl BitOr for Claim {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self { crossing: self.crossing | other.crossing, local: self.local | other.local }
    }
}

/// The claim of a queen on each square of a column, from the bottom up.
#[derive(Clone, PartialEq)]
pub struct Column {
    pub open: Rows,
    pub claims: Vec<Claim>,
}

/// The same crossing diagonals, as the other half sees them.
pub fn from_other_side(crossing: u64) -> u64 {
    let field = all_rows(CROSSINGS);
    (crossing & field) << CROSSINGS | crossing >> CROSSINGS & field
}

/// Turns a claim into a *signature*: its diagonals that both halves of a job can reach, packed
/// into the low bits, in an order that the halves agree on.
#[derive(Clone, Copy)]
pub struct Trim {
    spans: [Span; 2],
}

#[derive(Clone, Copy)]
struct Span {
    start: u32,
    len: u32,
}

impl Trim {
    /// The left and the right half's trim, for the diagonals that the left half sees as `shared`.
    pub fn pair(shared: u64) -> [Self; 2] {
        let [rising, falling] = [0, CROSSINGS as u32].map(|field| {
            let heights = shared >> field & all_rows(CROSSINGS);
            let lowest = heights.trailing_zeros() % u64::BITS;
            Span { start: lowest, len: u64::BITS - (heights >> lowest).leading_zeros() }
        });
        let upper = |span: Span| Span { start: span.start + CROSSINGS as u32, ..span };
        [Self { spans: [rising, upper(falling)] }, Self { spans: [upper(rising), falling] }]
    }

    /// Bits in a signature.
    pub fn width(self) -> usize {
        (self.spans[0].len + self.spans[1].len) as usize
    }

    #[inline(always)]
    pub fn apply<S: Simd>(self, crossing: Words<S>) -> Words<S> {
        let [low, high] = self.spans;
        crossing >> low.start & ((1 << low.len) - 1)
            | (crossing >> high.start & ((1 << high.len) - 1)) << low.len
    }
}
