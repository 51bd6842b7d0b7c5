//! Adds the head's queens to a batch of bases, a row at a time.
//!
//! After each row there is one list for each set of even columns that the head has used. To make
//! the list for a set, put the new row's queen in each of its columns in turn, and sift the list
//! for the other columns:
//!
//! ```text
//!   list {b, d} --- sifted by a queen in f ---\
//!   list {b, f} --- sifted by a queen in d ----+--->  list {b, d, f}
//!   list {d, f} --- sifted by a queen in b ---/
//! ```
//!
//! Every list is read many times, so a batch is small enough for them all to stay in the cache.
//! The lists of the last row are read only once. They pile up, batch after batch, until there are
//! enough to fill the leaves.

use std::ops::Range;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::colour::Colour;
use super::lattice::Filling;
use super::lines::{Lines, PLACES, each, size, split_innermost};
use super::list::Lists;
use crate::error::Error;
use crate::memory::grow;

#[derive(Default)]
pub struct Head {
    /// The lists of one row, and those of the next.
    lists: [Lists; 2],
    /// Where the list for each set of columns lies in those.
    spans: Vec<Range<u32>>,
    /// The lists with a whole head: for each batch, one for each set of columns that is asked for.
    pile: Lists,
    piled: Vec<Range<u32>>,
}

impl Head {
    pub fn clear(&mut self) {
        self.pile.clear();
        self.piled.clear();
    }

    /// The room that the pile takes, in fillings.
    pub fn len(&self) -> usize {
        self.piled.last().map_or(0, |last| last.end as usize) + self.piled.len()
    }

    /// The lists for one of so many sets of columns.
    #[inline(always)]
    pub fn lists(&self, index: usize, of: usize) -> impl Iterator<Item = &[Filling]> {
        self.piled[index..].iter().step_by(of).map(|list| self.pile.get(list))
    }

    /// Piles up the ways to add queens in `rows` to a batch, for each of these sets of columns. The
    /// batch comes in padded stretches.
    #[simd]
    pub fn add<'a, S: Simd>(
        &mut self,
        simd: S,
        colour: &Colour,
        mut rows: Lines,
        column_sets: &[Lines],
        batch: impl Iterator<Item = &'a [Filling]>,
    ) -> Result<(), Error> {
        debug_assert!(column_sets.iter().all(|&columns| size(columns) == size(rows)));
        grow(&mut self.spans, 1 << (PLACES - 2), 0..0)?;
        let [before, after] = &mut self.lists;
        before.clear();
        let first = if rows == 0 { &mut self.pile } else { &mut *before };
        for stretch in batch {
            first.copy(simd, stretch)?;
        }
        self.spans[0] = first.finish()?;
        self.piled.extend((rows == 0).then(|| self.spans[0].clone()));
        for depth in 1..=size(rows) {
            let row;
            (row, rows) = split_innermost(rows);
            after.clear();
            let (sets, out) = match rows {
                0 => (column_sets, &mut self.pile),
                _ => (&colour.column_sets[depth][..], &mut *after),
            };
            for &columns in sets {
                for column in each(columns & colour.even.open[row]) {
                    let others = before.padded(&self.spans[usize::from(columns ^ 1 << column)]);
                    out.sift(simd, others, colour.even.queens[row][column])?;
                }
                match rows {
                    0 => self.piled.push(out.finish()?),
                    _ => self.spans[usize::from(columns)] = out.finish()?,
                }
            }
            std::mem::swap(before, after);
        }
        Ok(())
    }
}
