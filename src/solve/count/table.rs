//! Every way to fill a few columns, looked up by the set of rows that it uses.

use std::ops::Range;

use super::claim::{Claim, Column};
use super::list::PADDING;
use super::vector::WIDEST;
use crate::board::{Rows, each_row};

pub struct Table {
    index: SetIndex,
    /// Where each set's lines start.
    starts: Vec<u32>,
    lines: Vec<Line>,
}

/// The claims of eight fillings, or of fewer and padding.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Line {
    pub crossing: [u64; WIDEST],
    pub local: [u64; WIDEST],
}

impl Table {
    /// Columns in a table. A fifth makes it ten times as large, and cache misses eat the gain.
    pub const COLUMNS: usize = 4;

    /// Four queens have 24 orders.
    pub const MOST_LINES: usize = 24 / WIDEST;

    pub fn new(columns: &[Column]) -> Self {
        let n = columns.first().map_or(0, |column| column.claims.len());
        let (mut starts, mut lines, mut claims) = (vec![0], Vec::new(), Vec::new());
        for rows in sets_of(columns.len(), n) {
            claims.clear();
            fill(columns, rows, Claim::default(), &mut claims);
            let padding = Claim { crossing: PADDING, local: PADDING };
            claims.resize(claims.len().next_multiple_of(WIDEST), padding);
            lines.extend(claims.as_chunks::<WIDEST>().0.iter().map(|claims| Line {
                crossing: claims.map(|claim| claim.crossing),
                local: claims.map(|claim| claim.local),
            }));
            starts.push(lines.len() as u32);
        }
        Self { index: SetIndex::new(columns.len(), n), starts, lines }
    }

    #[inline(always)]
    pub fn lines_of(&self, rows: Rows) -> Range<u32> {
        let set = self.index.of(rows);
        self.starts[set]..self.starts[set + 1]
    }

    #[inline(always)]
    pub fn line(&self, line: u32) -> &Line {
        &self.lines[line as usize]
    }
}

fn fill(columns: &[Column], rows: Rows, placed: Claim, out: &mut Vec<Claim>) {
    let Some((column, rest)) = columns.split_first() else {
        return out.push(placed);
    };
    for row in each_row(rows & column.open) {
        if !column.claims[row].clashes_with(placed) {
            fill(rest, rows ^ 1 << row, placed | column.claims[row], out);
        }
    }
}

/// The sets of `size` rows out of `n`, in increasing order.
fn sets_of(size: usize, n: usize) -> impl Iterator<Item = Rows> {
    let next = |&set: &Rows| {
        // Gosper's step: carry the lowest run of ones up, and drop what is left to the bottom.
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(move |&set| set < 1 << n)
}

/// Finds a set's position in [`sets_of`] with two look-ups, one for each half of its bits.
struct SetIndex {
    low_bits: usize,
    /// The position of the first set with the same high bits.
    high: Vec<u32>,
    /// The position among the sets that share their high bits.
    low: Vec<u32>,
}

impl SetIndex {
    fn new(size: usize, n: usize) -> Self {
        let low_bits = n / 2;
        let (mut high, mut low) = (vec![u32::MAX; 1 << (n - low_bits)], vec![0; 1 << low_bits]);
        for (position, set) in (0..).zip(sets_of(size, n)) {
            let first = &mut high[set as usize >> low_bits];
            *first = position.min(*first);
            low[set as usize % (1 << low_bits)] = position - *first;
        }
        Self { low_bits, high, low }
    }

    #[inline(always)]
    fn of(&self, set: Rows) -> usize {
        let low = set as usize & ((1 << self.low_bits) - 1);
        (self.high[set as usize >> self.low_bits] + self.low[low]) as usize
    }
}
