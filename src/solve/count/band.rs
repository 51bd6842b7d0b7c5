//! Bands: a few adjacent columns, and the ways to fill them with queens on given rows.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::claim::{Claim, Column};
use super::list::List;
use super::rank::Ceiling;
use super::table::Table;
use super::vector::{Packer, WIDEST, Words, is_zero, load};
use crate::board::{Rows, each_row};

pub struct Band {
    /// Columns that are filled by backtracking each time.
    searched: Vec<Column>,
    /// The rest, which were filled once for every set of rows.
    table: Table,
    width: usize,
}

/// Which fillings a job has a use for.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// Crossing diagonals that must stay free.
    pub free: u64,
    pub ceiling: Ceiling,
}

/// The memory that the fillings of a band reuse.
#[derive(Default)]
pub struct Store {
    words: List,
    spills: List,
    spans: Vec<Range<usize>>,
    /// Fillings of the searched columns, each with the number of its set of rows.
    starts: Vec<(usize, Claim)>,
    visits: Vec<Visit>,
}

/// A line of the table to copy from, and the start that goes with it.
#[derive(Clone, Copy)]
struct Visit {
    line: u32,
    start: u32,
}

/// The claims of a band's fillings. The slices run on for a register or more past the last span.
#[derive(Clone, Copy)]
pub struct Fillings<'a> {
    pub words: &'a [u64],
    /// Means nothing unless the claims spill.
    pub spills: &'a [u64],
    /// Where the fillings for each set of rows are.
    pub spans: &'a [Range<usize>],
}

impl Band {
    pub fn new(columns: &[Column], spills: bool) -> Self {
        let (searched, tabled) = columns.split_at(columns.len().saturating_sub(Table::COLUMNS));
        let table = Table::new(tabled, spills);
        Self { searched: searched.to_vec(), table, width: columns.len() }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Lists the wanted ways to fill the band with queens on exactly each of these sets of rows.
    ///
    /// Planning all visits to the table before making any lets the CPU overlap their cache misses.
    #[inline(always)]
    pub fn fill<'a, S: Simd>(
        &'a self,
        simd: S,
        sets: impl Iterator<Item = Rows>,
        wanted: Wanted,
        store: &'a mut Store,
    ) -> Fillings<'a> {
        let table = &self.table;
        store.spans.clear();
        if self.searched.is_empty() && wanted.free == 0 && !wanted.ceiling.binds() {
            store.spans.extend(sets.map(|rows| table.span(rows)));
            let words = table.words.entries();
            return Fillings {
                words,
                spills: table.spills().unwrap_or(words),
                spans: &store.spans,
            };
        }
        store.starts.clear();
        store.visits.clear();
        for rows in sets {
            match &self.searched[..] {
                [] => self.plan(rows, Claim::default(), store),
                columns => self.search(columns, rows, wanted.free, Claim::default(), store),
            }
            store.spans.push(0..0);
        }
        match (table.spills().is_some(), wanted.ceiling.binds()) {
            (false, false) => copy::<S, false, false>(simd, table, wanted, store),
            (false, true) => copy::<S, false, true>(simd, table, wanted, store),
            (true, _) => copy::<S, true, true>(simd, table, wanted, store),
        }
        Fillings {
            words: store.words.entries(),
            spills: store.spills.entries(),
            spans: &store.spans,
        }
    }

    fn search(&self, columns: &[Column], rows: Rows, free: u64, placed: Claim, store: &mut Store) {
        let (column, rest) = (&columns[0], &columns[1..]);
        for row in each_row(rows & column.open) {
            let (claim, rows) = (column.claims[row], rows ^ 1 << row);
            if !claim.clashes_with(placed) && claim.word & free == 0 {
                match rest {
                    [] => self.plan(rows, placed | claim, store),
                    _ => self.search(rest, rows, free, placed | claim, store),
                }
            }
        }
    }

    /// Plans the visits that complete a start with queens on these rows.
    #[inline(always)]
    fn plan(&self, rows: Rows, placed: Claim, store: &mut Store) {
        let (span, start) = (self.table.span(rows), store.starts.len() as u32);
        store.starts.push((store.spans.len(), placed));
        // Writing the most there can be and taking some back beats an unpredictable loop.
        let len = store.visits.len() + (span.end - span.start).div_ceil(WIDEST);
        let visit = |index| Visit { line: (span.start / WIDEST + index) as u32, start };
        store.visits.extend(std::array::from_fn::<_, { Table::MOST_LINES }, _>(visit));
        store.visits.truncate(len);
    }
}

/// Copies the table's fillings that are wanted, and that fit the searched queens.
#[simd]
fn copy<S: Simd, const SPILLS: bool, const RANKS: bool>(
    simd: S,
    table: &Table,
    wanted: Wanted,
    store: &mut Store,
) {
    store.words.clear();
    store.spills.clear();
    let most = store.visits.len() * WIDEST;
    let mut words = Packer::new(store.words.room(most));
    let mut spills = Packer::new(store.spills.room(most));
    let table_words = table.words.entries().as_chunks::<WIDEST>().0;
    let table_spills = table.spills().unwrap_or(&[]).as_chunks::<WIDEST>().0;
    let (starts, spans) = (&store.starts[..], &mut store.spans[..]);
    for &Visit { line, start } in &store.visits {
        let (set, placed) = starts[start as usize];
        for first in (0..WIDEST).step_by(Words::<S>::LEN) {
            let word = load(simd, &table_words[line as usize][first..]);
            let mut faults = word & (placed.word | wanted.free | Claim::PADDING_ONLY);
            if RANKS {
                faults |= wanted.ceiling.exceeded::<S>(word | placed.word);
            }
            if SPILLS {
                let spill = load(simd, &table_spills[line as usize][first..]);
                faults |= spill & placed.spill;
                spills.add(simd, spill, is_zero::<S>(faults), placed.spill);
            }
            words.add(simd, word, is_zero::<S>(faults), placed.word);
        }
        spans[set].end = words.len();
    }
    // Each set starts where the one before it ends, and one that had no visit ends there too.
    let mut end = 0;
    for span in spans {
        *span = end..span.end.max(end);
        end = span.end;
    }
    // What lies past the end is never used, but a register may load it.
    store.words.keep(end + WIDEST);
    store.spills.keep(end + WIDEST);
}
