//! What a queen claims for itself, as bits that no other queen may have.
//!
//! A half is always seen as a left half, with the cut on its right. The right half is seen in a
//! mirror, so its rising diagonals are the left half's falling ones.
//!
//! ```text
//!  63  62       54 53             27 26              0
//! | 0 | sides     | falling         | rising          |   by the height at which they cross
//! ```
//!
//! Some claims are *private* to a half, such as a diagonal that leaves the board before the cut.
//! They get the bits that this leaves spare. Up to n = 20 those are enough, and larger boards spill
//! into a second word. Sides are explained in `rank.rs`.

use std::ops::BitOr;

use fearless_simd::Simd;

use super::vector::Words;
use crate::board::{Rows, all_rows, each_row};

/// Diagonals that cross the cut in each direction on the largest board.
pub const CROSSINGS: usize = 27;

/// Two groups of queens in one half fit together when their claims share no bit.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Claim {
    pub word: u64,
    /// The private claims that found no room in the first word.
    pub spill: u64,
}

impl Claim {
    /// Claimed by no queen, so that testing for it weeds out padding and nothing else.
    pub const PADDING_ONLY: u64 = 1 << 63;

    #[inline]
    pub fn clashes_with(self, other: Self) -> bool {
        self.word & other.word | self.spill & other.spill != 0
    }
}

impl BitOr for Claim {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self { word: self.word | other.word, spill: self.spill | other.spill }
    }
}

/// Says which bit stands for what.
#[derive(Clone, Copy)]
pub struct Layout {
    /// Diagonals that cross the cut in each direction.
    pub heights: usize,
    /// Distances from the centre that can be claimed. `cut.rs` explains them.
    pub distances: usize,
    /// The bits that ranks need.
    pub sides: u64,
}

impl Layout {
    /// The bits of the diagonals that cross the cut.
    pub fn crossings(self) -> u64 {
        all_rows(self.heights) << CROSSINGS | all_rows(self.heights)
    }

    /// The two diagonals that reach the cut at these heights, which may be off the board.
    pub fn diagonals(self, rising: isize, falling: isize) -> Claim {
        let claim = |direction: usize, height: isize| {
            let overshoot = (height - self.heights as isize).max(-1 - height);
            match usize::try_from(overshoot) {
                Ok(by) => self.private(self.distances + 2 * by + direction),
                Err(_) => Claim { word: 1 << (direction * CROSSINGS + height as usize), spill: 0 },
            }
        };
        claim(0, rising) | claim(1, falling)
    }

    /// A distance from the centre, from 1 up.
    pub fn distance(self, distance: usize) -> Claim {
        self.private(distance - 1)
    }

    fn private(self, number: usize) -> Claim {
        let spare = !(self.crossings() | self.sides | Claim::PADDING_ONLY);
        match each_row(spare).nth(number) {
            Some(bit) => Claim { word: 1 << bit, spill: 0 },
            None => Claim { word: 0, spill: 1 << (number - spare.count_ones() as usize) },
        }
    }
}

/// The claim of a queen on each square of a column, from the bottom up.
#[derive(Clone, PartialEq)]
pub struct Column {
    pub open: Rows,
    pub claims: Vec<Claim>,
}

/// Whether queens in two of these columns can clash in their second word.
pub fn spills(columns: &[Column]) -> bool {
    let (mut seen, mut twice) = (0, 0);
    for column in columns {
        let own = each_row(column.open).fold(0, |all, row| all | column.claims[row].spill);
        twice |= seen & own;
        seen |= own;
    }
    twice != 0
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
    pub fn apply<S: Simd>(self, words: Words<S>) -> Words<S> {
        let [low, high] = self.spans;
        words >> low.start & ((1 << low.len) - 1)
            | (words >> high.start & ((1 << high.len) - 1)) << low.len
    }
}
