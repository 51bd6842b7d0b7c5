//! Lists the signatures of a half board's fillings, by pairing an outer band with an inner one.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::band::{Band, Fillings, Wanted};
use super::claim::{Claim, Column, Trim};
use super::join::Batch;
use super::list::{List, PADDING};
use super::rank::Ceiling;
use super::vector::{WIDEST, Words, is_zero, load, pack};
use crate::board::{Rows, each_row};
use crate::solve::{Control, Stopped};

/// About how many fillings of a band are listed at a time: few enough to stay in the cache.
const FILLINGS: usize = 2048;

pub struct Half {
    outer: Band,
    inner: Band,
    /// For each row, the crossing diagonals that a queen on it might take.
    reach: Vec<u64>,
    /// The rows that have an open square.
    open: Rows,
}

impl Half {
    /// Takes the half's columns from the edge inwards.
    pub fn new(n: usize, columns: &[Column]) -> Self {
        let mut reach = vec![0; n];
        for column in columns {
            each_row(column.open).for_each(|row| reach[row] |= column.claims[row].crossing);
        }
        let (outer, inner) = columns.split_at(columns.len() / 2);
        let open = columns.iter().fold(0, |all, column| all | column.open);
        Self { outer: Band::new(outer), inner: Band::new(inner), reach, open }
    }

    pub fn can_use(&self, rows: Rows) -> bool {
        rows & !self.open == 0
    }

    /// The crossing diagonals that queens on these rows might take.
    pub fn reach(&self, rows: Rows) -> u64 {
        each_row(rows).fold(0, |all, row| all | self.reach[row])
    }
}

/// Which fillings of a half a job needs.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub half: &'a Half,
    pub rows: Rows,
    /// Crossing diagonals that must be taken.
    pub taken: u64,
    pub wanted: Wanted,
    pub trim: Trim,
}

/// Works through an [`Order`] one batch at a time, in memory that it reuses.
#[derive(Default)]
pub struct Builder {
    pub batch: Batch,
    /// The sets of rows that the outer band has yet to be given.
    outer_sets: Vec<Rows>,
    outer: Fillings,
    inner: Fillings,
    fresh: List,
}

impl Builder {
    #[inline(always)]
    pub fn start(&mut self, order: Order) {
        let subsets = 1 << order.rows.count_ones();
        self.outer_sets.resize(subsets + 1, 0);
        let (mut subset, mut count) = (order.rows, 0);
        for _ in 0..subsets {
            self.outer_sets[count] = subset;
            count += usize::from(subset.count_ones() as usize == order.half.outer.width());
            subset = subset.wrapping_sub(1) & order.rows;
        }
        self.outer_sets.truncate(count);
    }

    /// Replaces the batch with the next `size` or so signatures. Says whether there were any.
    #[inline(always)]
    pub fn next_batch<S: Simd>(
        &mut self,
        simd: S,
        order: Order,
        size: usize,
        control: &Control,
    ) -> Result<bool, Stopped> {
        let Order { half, wanted, .. } = order;
        let outer_wanted = Wanted { ceiling: wanted.ceiling.after(half.outer.width()), ..wanted };
        let inner_wanted = Wanted { ceiling: Ceiling::NONE, ..wanted };
        let sets_at_once = FILLINGS.div_ceil((1..=half.inner.width()).product());
        self.batch.clear();
        while self.batch.len() < size && !self.outer_sets.is_empty() {
            control.check()?;
            let rest = self.outer_sets.len().saturating_sub(sets_at_once);
            let sets = self.outer_sets[rest..].iter().copied();
            half.outer.fill(simd, sets.clone(), outer_wanted, &mut self.outer);
            half.inner.fill(simd, sets.map(|set| order.rows ^ set), inner_wanted, &mut self.inner);
            self.outer_sets.truncate(rest);
            pair(simd, &self.outer, &self.inner, &mut self.fresh);
            sort_out(simd, &mut self.fresh, order, &mut self.batch);
        }
        Ok(self.batch.len() > 0)
    }
}

/// Lists the crossing claims of every outer and inner filling that fit together.
#[simd]
fn pair<S: Simd>(simd: S, outers: &Fillings, inners: &Fillings, out: &mut List) {
    /// Loaded at the right offset, this pads the words that are past the end of a group.
    static TAIL: [[u64; WIDEST]; 2] = [[0; WIDEST], [PADDING; WIDEST]];
    out.clear();
    for (outer, inner) in outers.groups().zip(inners.groups()) {
        for start in (0..inner.len).step_by(Words::<S>::LEN) {
            let tail = load(simd, &TAIL.as_flattened()[WIDEST.saturating_sub(inner.len - start)..]);
            let crossing = load(simd, &inner.crossing[start..]) | tail;
            let local = load(simd, &inner.local[start..]);
            let (window, mut count) = (out.window(), 0);
            for (&outer_crossing, &outer_local) in
                outer.crossing[..outer.len].iter().zip(outer.local)
            {
                let fits = is_zero(simd, crossing & outer_crossing | local & outer_local);
                count += pack(
                    simd,
                    crossing | outer_crossing,
                    fits,
                    &mut window[count as u16 as usize..],
                );
            }
            out.keep(count);
        }
    }
}

/// Adds the signatures that were ordered to the batch, each to the list for its rank.
#[simd]
fn sort_out<S: Simd>(simd: S, fresh: &mut List, order: Order, batch: &mut Batch) {
    let (below, level) = (batch.below.room(fresh.len()), batch.level.room(fresh.len()));
    let (mut below_count, mut level_count) = (0, 0);
    for words in fresh.padded().chunks_exact(Words::<S>::LEN) {
        let crossing = load(simd, words);
        let ordered = (crossing & (order.taken | Claim::PADDING_ONLY)).simd_eq(order.taken);
        let is_below = ordered & order.wanted.ceiling.is_above::<S>(crossing);
        let is_level = ordered & order.wanted.ceiling.is_level_with::<S>(crossing);
        let signatures = order.trim.apply::<S>(crossing);
        below_count += pack(simd, signatures, is_below, &mut below[below_count..]);
        level_count += pack(simd, signatures, is_level, &mut level[level_count..]);
    }
    batch.below.keep(below_count);
    batch.level.keep(level_count);
}
