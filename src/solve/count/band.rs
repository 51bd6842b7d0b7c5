//! Bands: a few adjacent columns, and the ways to fill them with queens on given rows.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::claim::{Claim, Column};
use super::list::List;
use super::rank::Ceiling;
use super::table::Table;
use super::vector::{WIDEST, Words, is_zero, load, pack};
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

/// The fillings of a band for several sets of rows, one set after another.
#[derive(Default)]
pub struct Fillings {
    crossing: List,
    local: List,
    /// Where each set's fillings end, or 0 if it has none.
    ends: Vec<usize>,
    visits: Vec<Visit>,
}

/// A line of the table to copy from, and the searched queens that go with it.
#[derive(Clone, Copy)]
struct Visit {
    set: u32,
    line: u32,
    placed: Claim,
}

impl Band {
    pub fn new(columns: &[Column]) -> Self {
        let (searched, tabled) = columns.split_at(columns.len().saturating_sub(Table::COLUMNS));
        Self { searched: searched.to_vec(), table: Table::new(tabled), width: columns.len() }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Lists the wanted ways to fill the band with queens on exactly each of these sets of rows.
    ///
    /// Planning all visits to the table before making any lets the CPU overlap their cache misses.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &self,
        simd: S,
        sets: impl Iterator<Item = Rows>,
        wanted: Wanted,
        out: &mut Fillings,
    ) {
        out.visits.clear();
        out.ends.clear();
        for (set, rows) in (0..).zip(sets) {
            let visit = Visit { set, line: 0, placed: Claim::default() };
            match &self.searched[..] {
                [] => self.visit(rows, visit, &mut out.visits),
                columns => self.search(columns, rows, visit, &mut out.visits),
            }
            out.ends.push(0);
        }
        copy(simd, &self.table, wanted, out);
    }

    fn search(&self, columns: &[Column], rows: Rows, so_far: Visit, visits: &mut Vec<Visit>) {
        let (column, rest) = (&columns[0], &columns[1..]);
        for row in each_row(rows & column.open) {
            let claim = column.claims[row];
            if !claim.clashes_with(so_far.placed) {
                let visit = Visit { placed: so_far.placed | claim, ..so_far };
                match rest {
                    [] => self.visit(rows ^ 1 << row, visit, visits),
                    _ => self.search(rest, rows ^ 1 << row, visit, visits),
                }
            }
        }
    }

    #[inline(always)]
    fn visit(&self, rows: Rows, visit: Visit, visits: &mut Vec<Visit>) {
        // Writing the most there can be and taking some back beats an unpredictable loop.
        let lines = self.table.lines_of(rows);
        let len = visits.len() + lines.len();
        let line = |index| Visit { line: lines.start + index as u32, ..visit };
        visits.extend_from_slice(&std::array::from_fn::<_, { Table::MOST_LINES }, _>(line));
        visits.truncate(len);
    }
}

/// Copies the table's fillings that are wanted, and that fit the searched queens.
#[simd]
fn copy<S: Simd>(simd: S, table: &Table, wanted: Wanted, out: &mut Fillings) {
    let Fillings { crossing, local, ends, visits } = out;
    crossing.clear();
    local.clear();
    let most = visits.len() * WIDEST;
    let crossings = &mut crossing.room(most)[..most + WIDEST];
    let locals = &mut local.room(most)[..most + WIDEST];
    let mut count = 0;
    for &Visit { set, line, placed } in visits.iter() {
        let line = table.line(line);
        let registers = line.crossing.chunks_exact(Words::<S>::LEN);
        for (crossing, local) in registers.zip(line.local.chunks_exact(Words::<S>::LEN)) {
            let crossing = load(simd, crossing);
            let local = load(simd, local);
            let clashes = crossing & placed.crossing | local & placed.local;
            let (crossing, local) = (crossing | placed.crossing, local | placed.local);
            let unwanted = crossing & (wanted.free | Claim::PADDING_ONLY);
            let keep = is_zero(simd, clashes | unwanted) & wanted.ceiling.admits::<S>(crossing);
            pack(simd, crossing, keep, &mut crossings[count..]);
            count += pack(simd, local, keep, &mut locals[count..]);
        }
        ends[set as usize] = count;
    }
    // What lies past the end is never used, but a register may load it.
    crossing.keep(count + WIDEST);
    local.keep(count + WIDEST);
}

/// The fillings for one set of rows. The slices run on for a register or more past `len`.
pub struct Group<'a> {
    pub crossing: &'a [u64],
    pub local: &'a [u64],
    pub len: usize,
}

impl Fillings {
    /// The fillings, set by set.
    #[inline(always)]
    pub fn groups(&self) -> impl Iterator<Item = Group<'_>> {
        let (crossing, local) = (self.crossing.entries(), self.local.entries());
        self.ends.iter().scan(0, move |start, &end| {
            let len = end.saturating_sub(*start);
            let group = Group { crossing: &crossing[*start..], local: &local[*start..], len };
            *start += len;
            Some(group)
        })
    }
}
