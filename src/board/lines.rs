//! Sets of lines, held in bits: the rows of a small board, and all lines of a board of any size.

use super::square::{Line, Square};

/// A set of rows: bit 0 is the bottom row.
pub type Rows = u64;

/// Every row of a board of up to 64.
#[inline]
pub fn all_rows(n: usize) -> Rows {
    Rows::MAX.unbounded_shr(Rows::BITS - n as u32)
}

/// The members of a set, from the bottom up.
#[inline]
pub fn each_row(mut rows: Rows) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (rows != 0).then(|| rows.trailing_zeros() as usize)?;
        rows &= rows - 1;
        Some(lowest)
    })
}

/// The four lines through a square, in the order of [`LINES`]. Each line of an n x n board has a
/// number of its own, below `line_count(n)`.
#[inline]
pub fn lines_through(square: Square, n: usize) -> [usize; 4] {
    let (column, row) = square.indices();
    [column, n + row, 3 * n + row - column, 4 * n + row + column]
}

pub const LINES: [Line; 4] = [Line::Column, Line::Row, Line::Rising, Line::Falling];

pub fn line_count(n: usize) -> usize {
    6 * n
}

/// The lines that some queens attack, at a bit each: those of a million queens fit in the cache.
#[derive(Clone)]
pub struct Attacks {
    n: usize,
    lines: Vec<u64>,
}

impl Attacks {
    pub fn new(n: usize) -> Self {
        Self { n, lines: vec![0; line_count(n).div_ceil(64)] }
    }

    #[inline]
    pub fn reach(&self, square: Square) -> bool {
        let bit = |line: usize| self.lines[line / 64] >> (line % 64) & 1;
        lines_through(square, self.n).map(bit) != [0; 4]
    }

    /// Adds a queen, attacked or not.
    #[cfg(feature = "cli")]
    pub fn add(&mut self, queen: Square) {
        for line in lines_through(queen, self.n) {
            self.lines[line / 64] |= 1 << (line % 64);
        }
    }

    /// Adds a queen, unless she is attacked.
    #[inline]
    pub fn admit(&mut self, queen: Square) -> bool {
        let is_safe = !self.reach(queen);
        for line in lines_through(queen, self.n) {
            self.lines[line / 64] |= u64::from(is_safe) << (line % 64);
        }
        is_safe
    }
}
