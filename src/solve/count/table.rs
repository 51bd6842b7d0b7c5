//! Every way to fill a few columns, looked up by the set of rows that it uses.

use std::ops::Range;

use super::claim::{Claim, Column};
use super::list::{List, PADDING};
use super::sets::{SetIndex, sets_of};
use super::vector::WIDEST;
use crate::board::{Rows, each_row};

/// Each set's claims are padded to whole *lines* of eight, which is a cache line.
pub struct Table {
    index: SetIndex,
    /// Where each set's claims end, before their padding. A 0 comes first.
    ends: Vec<u32>,
    pub words: List,
    spills: Option<List>,
}

impl Table {
    /// Columns in a table. A fifth makes it ten times as large, and cache misses eat the gain.
    pub const COLUMNS: usize = 4;

    /// Four queens have 24 orders.
    pub const MOST_LINES: usize = 24 / WIDEST;

    pub fn new(columns: &[Column], spills: bool) -> Self {
        let n = columns.first().map_or(0, |column| column.claims.len());
        let (mut ends, mut claims) = (vec![0], Vec::new());
        let (mut words, mut spills) = (List::default(), spills.then(List::default));
        for rows in sets_of(columns.len(), n) {
            claims.clear();
            fill(columns, rows, Claim::default(), &mut claims);
            ends.push((words.len() + claims.len()) as u32);
            let padding = Claim { word: PADDING, spill: PADDING };
            claims.resize(claims.len().next_multiple_of(WIDEST), padding);
            for line in claims.as_chunks::<WIDEST>().0 {
                words.extend(&line.map(|claim| claim.word));
                spills.iter_mut().for_each(|spills| spills.extend(&line.map(|claim| claim.spill)));
            }
        }
        Self { index: SetIndex::new(columns.len(), n), ends, words, spills }
    }

    #[inline(always)]
    pub fn spills(&self) -> Option<&[u64]> {
        self.spills.as_ref().map(List::entries)
    }

    /// Where the claims for a set of rows are.
    #[inline(always)]
    pub fn span(&self, rows: Rows) -> Range<usize> {
        let set = self.index.of(rows);
        (self.ends[set] as usize).next_multiple_of(WIDEST)..self.ends[set + 1] as usize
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
