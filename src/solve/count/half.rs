//! Lists the signatures of a half board's fillings, by pairing an outer band with an inner one.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::band::{Band, Store, Wanted};
use super::claim::{Claim, Column, Layout, Trim, spills};
use super::join::Batch;
use super::list::List;
use super::pair::pair;
use super::rank::Ceiling;
use super::sets::{Picker, sets_of};
use super::vector::{Packer, Words, is_zero, load};
use crate::board::{Rows, each_row};
use crate::solve::{Control, Stopped};

/// About how many fillings of a band are listed at a time: few enough to stay in the cache.
const FILLINGS: usize = 4096;

pub struct Half {
    outer: Band,
    inner: Band,
    /// Each way to pick the outer band's rows from the half's.
    picks: Vec<Rows>,
    /// For each row, the crossing diagonals that a queen on it might take.
    reach: Vec<u64>,
    /// The rows that have an open square.
    open: Rows,
    /// Whether its claims need their second word.
    spills: bool,
}

impl Half {
    /// Takes the half's columns from the edge inwards.
    pub fn new(n: usize, columns: &[Column], layout: Layout) -> Self {
        let mut reach = vec![0; n];
        for Column { open, claims } in columns {
            each_row(*open).for_each(|row| reach[row] |= claims[row].word & layout.crossings());
        }
        let (outer, inner) = columns.split_at(columns.len() / 2);
        let picks = sets_of(outer.len(), columns.len()).collect();
        let open = columns.iter().fold(0, |all, column| all | column.open);
        let spills = spills(columns);
        let [outer, inner] = [outer, inner].map(|columns| Band::new(columns, spills));
        Self { outer, inner, picks, reach, open, spills }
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
    outer: Store,
    inner: Store,
    fresh: List,
}

impl Builder {
    #[inline(always)]
    pub fn start(&mut self, order: Order) {
        let picker = Picker::among(order.rows);
        self.outer_sets.clear();
        self.outer_sets.extend(order.half.picks.iter().map(|&pick| picker.pick(pick)));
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
            let others = sets.clone().map(|set| order.rows ^ set);
            let outers = half.outer.fill(simd, sets, outer_wanted, &mut self.outer);
            let inners = half.inner.fill(simd, others, inner_wanted, &mut self.inner);
            match half.spills {
                true => pair::<S, true>(simd, outers, inners, &mut self.fresh),
                false => pair::<S, false>(simd, outers, inners, &mut self.fresh),
            }
            sort_out(simd, &mut self.fresh, order, &mut self.batch);
            self.outer_sets.truncate(rest);
        }
        Ok(self.batch.len() > 0)
    }
}

/// Adds the signatures that were ordered to the batch, each to the list for its rank.
#[simd]
fn sort_out<S: Simd>(simd: S, fresh: &mut List, order: Order, batch: &mut Batch) {
    let mut below = Packer::new(batch.below.room(fresh.len()));
    let mut level = Packer::new(batch.level.room(fresh.len()));
    let ceiling = order.wanted.ceiling;
    for words in fresh.padded().chunks_exact(Words::<S>::LEN) {
        let words = load(simd, words);
        let unordered = words & (order.taken | Claim::PADDING_ONLY) ^ order.taken;
        let signatures = order.trim.apply::<S>(words);
        below.add(simd, signatures, is_zero::<S>(unordered | ceiling.reached::<S>(words)), 0);
        let is_level = is_zero::<S>(unordered | ceiling.difference::<S>(words));
        if is_level != 0 {
            level.add(simd, signatures, is_level, 0);
        }
    }
    let (below, level) = (below.len(), level.len());
    batch.below.keep(below);
    batch.level.keep(level);
}
