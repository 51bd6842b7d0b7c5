//! Makes lists of fillings: first the *bases*, by backtracking, and then the heads, by *sifting*,
//! which adds a queen to a whole list at once.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::colour::{Colour, Filling, IS_PADDING, LANE, Lattice, PADDING};
use super::lines::{Lines, PLACES, each, size, split_innermost};
use super::tail::ORDERS;
use super::tuning::{MOST_BASES, STEP};
use super::vector::{Words, pack};
use crate::error::Error;
use crate::memory::grow;

/// Lists that lie end to end, each padded to a whole number of steps.
#[derive(Default)]
pub struct Lists {
    /// Never shortened, so that writing past `end` needs no initialising.
    room: Vec<Filling>,
    /// Where the list that is being written lies.
    start: usize,
    end: usize,
}

impl Lists {
    pub fn clear(&mut self) {
        // A vector that straddles two cache lines takes twice as long to load.
        self.start = self.room.as_ptr().addr().wrapping_neg() % 64 / size_of::<Filling>();
        self.end = self.start;
    }

    /// Of the list that is being written.
    pub fn len(&self) -> usize {
        self.end - self.start
    }

    #[inline(always)]
    pub fn get(&self, list: &Range<u32>) -> &[Filling] {
        &self.room[list.start as usize..list.end as usize]
    }

    #[inline(always)]
    pub fn padded(&self, list: &Range<u32>) -> &[Filling] {
        &self.room[list.start as usize..][..list.len().next_multiple_of(STEP)]
    }

    /// Appends each filling of a padded list that `queen` fits, with her added.
    #[inline(always)]
    pub fn sift<S: Simd>(
        &mut self,
        simd: S,
        list: &[Filling],
        queen: Filling,
    ) -> Result<(), Error> {
        debug_assert!(list.len().is_multiple_of(STEP));
        grow(&mut self.room, self.end + list.len(), 0)?;
        // Narrower than an index, so that one comparison is the whole bounds check.
        let mut len = 0u32;
        let room = &mut self.room[self.end..];
        for fillings in list.as_chunks::<STEP>().0 {
            let out = &mut room[len as usize..len as usize + STEP];
            let mut kept = 0;
            for fillings in fillings.chunks_exact(Words::<S>::LEN) {
                let fillings = Words::<S>::from_slice(simd, fillings);
                let out = &mut out[kept..][..Words::<S>::LEN];
                kept += pack::<S>(fillings | queen, fillings & queen, out) as usize;
            }
            len += kept as u32;
        }
        self.end += len as usize;
        Ok(())
    }

    /// Appends a padded list, less its padding.
    #[inline(always)]
    pub fn copy<S: Simd>(&mut self, simd: S, list: &[Filling]) -> Result<(), Error> {
        for fillings in list.chunks_exact(Words::<S>::LEN) {
            let fillings = Words::<S>::from_slice(simd, fillings);
            self.append::<S, 1>([(fillings, fillings >> IS_PADDING as u32)])?;
        }
        Ok(())
    }

    /// Takes fillings beside their clashes, and appends those that have none.
    #[inline(always)]
    pub fn append<S: Simd, const N: usize>(
        &mut self,
        candidates: [(Words<S>, Words<S>); N],
    ) -> Result<(), Error> {
        grow(&mut self.room, self.end + N * Words::<S>::LEN, 0)?;
        let mut len = 0u32;
        let room = &mut self.room[self.end..];
        for (fillings, clashes) in candidates {
            let out = &mut room[len as usize..len as usize + Words::<S>::LEN];
            len += pack::<S>(fillings, clashes, out);
        }
        self.end += len as usize;
        Ok(())
    }

    /// Ends the list that is being written, and says where it lies.
    #[inline(always)]
    pub fn finish(&mut self) -> Result<Range<u32>, Error> {
        grow(&mut self.room, self.end + STEP, 0)?;
        self.room[self.end..][..STEP].fill(PADDING);
        let end = u32::try_from(self.end).map_err(|_| Error::NoMemory)?;
        let list = self.start as u32..end;
        self.start += list.len().next_multiple_of(STEP);
        self.end = self.start;
        Ok(list)
    }
}

/// For one row, each tag's queen in its first column, in its second, and so on.
type Row<S> = [Words<S>; PLACES];

/// Collects bases, and hands them on as a padded list when there are too many, and at the end.
pub struct Bases<'a> {
    pub list: &'a mut Lists,
    pub take: &'a mut dyn FnMut(&[Filling]) -> Result<(), Error>,
}

impl Bases<'_> {
    fn hand_on(&mut self) -> Result<(), Error> {
        let list = self.list.finish()?;
        (self.take)(self.list.padded(&list))?;
        self.list.clear();
        Ok(())
    }
}

/// Fills the odd columns, for several tags at once. Such a filling is a *base*.
///
/// All tags have the same number of columns, so one backtracking search serves a vector of them:
/// where it says "the third column", each word of the vector uses its own tag's third. A word whose
/// queens attack each other turns into padding, and the search goes on while any other is left.
#[simd]
pub fn find_bases<S: Simd>(
    simd: S,
    lattice: &Lattice,
    rows: Lines,
    tags: &[Lines],
    out: &mut Bases<'_>,
) -> Result<(), Error> {
    debug_assert!(tags.iter().all(|&tag| size(tag) == size(rows)));
    let padding = Words::<S>::splat(simd, PADDING);
    let mut queens = [[padding; PLACES]; PLACES];
    let queens = &mut queens[..size(rows)];
    out.list.clear();
    for (tags, first) in tags.chunks(Words::<S>::LEN).zip((0..).step_by(Words::<S>::LEN)) {
        let mut empty = padding;
        for (word, &tag) in tags.iter().enumerate() {
            empty[word] = ((first + word) as Filling) << LANE;
            for (queens, row) in queens.iter_mut().zip(each(rows)) {
                for (queens, column) in queens.iter_mut().zip(each(tag)) {
                    let is_open = lattice.is_open(row, column);
                    queens[word] = if is_open { lattice.queens[row][column] } else { PADDING };
                }
            }
        }
        search(simd, queens, (1 << queens.len()) - 1, &empty, out)?;
    }
    out.hand_on()
}

/// Fills the rows from the last, which is the innermost and prunes the most.
#[simd]
fn search<S: Simd>(
    simd: S,
    rows: &[Row<S>],
    unused: Lines,
    fillings: &Words<S>,
    out: &mut Bases<'_>,
) -> Result<(), Error> {
    let fillings = *fillings;
    if out.list.len() >= MOST_BASES {
        out.hand_on()?;
    }
    let [others @ .., row] = rows else {
        return out.list.append::<S, _>([(fillings, fillings >> IS_PADDING as u32)]);
    };
    for column in each(unused) {
        let queens = row[column % PLACES];
        let fits = (fillings & queens).simd_eq(0);
        if fits.any_true() {
            let fillings = fits.select(fillings | queens, Words::<S>::splat(simd, PADDING));
            let unused = unused ^ 1 << column;
            match others.try_into() {
                Ok(rows) => out.list.append::<S, _>(last_three::<S>(rows, unused, fillings))?,
                Err(_) => search(simd, others, unused, &fillings, out)?,
            }
        }
    }
    Ok(())
}

/// Every way to fill three rows, beside its clashes. Most of the tree is here, where looking for
/// dead ends would not pay.
#[inline(always)]
fn last_three<S: Simd>(
    [first, second, third]: &[Row<S>; 3],
    unused: Lines,
    fillings: Words<S>,
) -> [(Words<S>, Words<S>); ORDERS.len()] {
    let mut unused = each(unused);
    let columns = [(); 3].map(|()| unused.next().unwrap_or(0) % PLACES);
    let mut candidates = [(fillings, fillings); ORDERS.len()];
    for (candidate, [x, y, z]) in candidates.iter_mut().zip(ORDERS) {
        let [a, b, c] = [first[columns[x]], second[columns[y]], third[columns[z]]];
        let clashes = fillings & a | (fillings | a) & b | (fillings | a | b) & c;
        *candidate = (fillings | a | b | c, clashes);
    }
    candidates
}

/// Adds the head's queens to a batch of bases, a row at a time.
///
/// After each row there is one list for each set of even columns that the head has used. To make
/// the list for a set, put the new row's queen in each of its columns in turn, and sift the list
/// for the other columns:
///
/// ```text
///   list {b, d} --- sifted by a queen in f ---\
///   list {b, f} --- sifted by a queen in d ----+--->  list {b, d, f}
///   list {d, f} --- sifted by a queen in b ---/
/// ```
///
/// Every list is read many times, so a batch is small enough for them all to stay in the cache.
/// The lists of the last row are read only once. They pile up, batch after batch, until there are
/// enough to fill the leaves.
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
        grow(&mut self.spans, colour.column_sets.iter().map(Vec::len).sum(), 0..0)?;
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
