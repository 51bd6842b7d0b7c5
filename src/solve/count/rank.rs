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
use super::vector::Words;
use crate::board::{Rows, mirror_rows};

/// A half carries its answers in the spare bits of its claim, from here downwards.
const EDGE_BIT: usize = 62;

/// Answers that are kept: as many as fit above the 54 diagonals of the largest board, or fewer
/// where that keeps claims from spilling.
pub fn depth(n: usize) -> usize {
    (n / 2).min(if n == 20 { 7 } else { 9 })
}

/// The bits that hold the answers.
pub fn sides(n: usize) -> u64 {
    (0..depth(n)).map(|from_edge| lower_side(n, from_edge).word).sum()
}

/// Comparing by a carry into this bit lets several tests share one trip from words to flags.
const SIGN: u64 = 1 << 63;

/// The answer of a queen in the lower half of the board, in a column so far from the edge.
pub fn lower_side(n: usize, from_edge: usize) -> Claim {
    Claim { word: u64::from(from_edge < depth(n)) << (EDGE_BIT - from_edge), spill: 0 }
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
        let digits = digits(depth(n));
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

    /// Whether any half can rank above it.
    pub fn binds(self) -> bool {
        self.digits != 0
    }

    /// Not zero for the halves that rank above the ceiling.
    #[inline(always)]
    pub fn exceeded<S: Simd>(self, words: Words<S>) -> Words<S> {
        (self.ranks::<S>(words) + (SIGN - 1 - self.rank)) & SIGN
    }

    /// Not zero for the halves that rank as high as the ceiling, or higher.
    #[inline(always)]
    pub fn reached<S: Simd>(self, words: Words<S>) -> Words<S> {
        (self.ranks::<S>(words) + (SIGN - self.rank)) & SIGN
    }

    /// Zero for the halves that are level with the ceiling.
    #[inline(always)]
    pub fn difference<S: Simd>(self, words: Words<S>) -> Words<S> {
        self.ranks::<S>(words) ^ self.rank
    }

    #[inline(always)]
    fn ranks<S: Simd>(self, words: Words<S>) -> Words<S> {
        (words ^ words << 1) & self.digits
    }
}

/// The digits that so many answers give: one for each step from a column to the next.
fn digits(columns: usize) -> u64 {
    !(u64::MAX >> columns.max(1)) & !SIGN
}
