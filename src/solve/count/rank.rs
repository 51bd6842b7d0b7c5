//! Ranks, which spare the join one of each solution and its transpose.
//!
//! Walk inwards from the left edge, and note for each column whether its queen is in the lower or
//! the upper half of the board. The places where the answer changes, read as a binary number, are
//! the *rank* of that edge. All four edges have one, and no mirror changes its value.
//!
//! A job's set of rows settles the ranks of the bottom and top edges, and the larger of them is
//! its *ceiling*. Transposing swaps those two edges with left and right. So a job drops the halves
//! that rank above its ceiling, counts twice the pairs that both rank below, and the rest once.

use fearless_simd::prelude::*;

use super::claim::Claim;
use super::vector::{Flags, Words};
use crate::board::{Rows, mirror_rows};

/// A half carries its answers in the spare bits of its crossing claim, from here downwards.
const EDGE_BIT: usize = 62;

/// As many answers as fit above the 54 diagonals of the largest board.
const DEPTH: usize = 9;

/// The answer of a queen in the lower half of the board, in a column so far from the edge.
pub fn lower_side(from_edge: usize) -> Claim {
    Claim { crossing: u64::from(from_edge < DEPTH) << (EDGE_BIT - from_edge), local: 0 }
}

/// The highest rank that a job counts.
#[derive(Clone, Copy)]
pub struct Ceiling {
    /// The digits of a rank that are known and compared.
    digits: u64,
    rank: u64,
}

impl Ceiling {
    /// For cuts that do not rank: every half is below it.
    pub const NONE: Self = Self { digits: 0, rank: 1 };

    /// The ceiling of the job whose left half has these rows.
    pub fn of(rows: Rows, n: usize) -> Self {
        let digits = digits(n / 2);
        let rank = |rows: Rows| {
            let sides = rows.reverse_bits() >> (63 - EDGE_BIT);
            (sides ^ sides << 1) & digits
        };
        Self { digits, rank: rank(rows).max(rank(mirror_rows(rows, n))) }
    }

    /// The same ceiling, for when only the outermost columns are filled yet.
    pub fn after(self, columns: usize) -> Self {
        Self { digits: self.digits & digits(columns), ..self }
    }

    /// Which halves rank no higher than the ceiling.
    #[inline(always)]
    pub fn admits<S: Simd>(self, crossing: Words<S>) -> Flags<S> {
        self.ranks::<S>(crossing).simd_le(self.rank)
    }

    #[inline(always)]
    pub fn is_above<S: Simd>(self, crossing: Words<S>) -> Flags<S> {
        self.ranks::<S>(crossing).simd_lt(self.rank)
    }

    #[inline(always)]
    pub fn is_level_with<S: Simd>(self, crossing: Words<S>) -> Flags<S> {
        self.ranks::<S>(crossing).simd_eq(self.rank)
    }

    #[inline(always)]
    fn ranks<S: Simd>(self, crossing: Words<S>) -> Words<S> {
        (crossing ^ crossing << 1) & self.digits
    }
}

/// The digits that so many answers give: one for each step from a column to the next.
fn digits(columns: usize) -> u64 {
    (1..columns.min(DEPTH)).map(|column| lower_side(column - 1).crossing).sum()
}
