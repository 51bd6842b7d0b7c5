//! Fills the odd columns, for several tags at once. Such a filling is a *base*.
//!
//! All tags have the same number of columns, so one backtracking search serves a vector of them:
//! where it says "the third column", each word of the vector uses its own tag's third. A word whose
//! queens attack each other turns into padding, and the search goes on while any other is left.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::lattice::{Filling, GUARD, IS_PADDING, LANE, Lattice, PADDING};
use super::lines::{Lines, PLACES, each, size};
use super::list::Lists;
use super::tuning::MOST_BASES;
use super::vector::Words;
use crate::error::Error;

/// The ways to give three rows a column each.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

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

/// Finds every base of these rows for each tag.
#[simd]
pub fn fill<S: Simd>(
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
    for (tags, first_lane) in tags.chunks(Words::<S>::LEN).zip((0..).step_by(Words::<S>::LEN)) {
        let mut empty = padding;
        for (word, &tag) in tags.iter().enumerate() {
            empty[word] = GUARD | ((first_lane + word) as Filling) << LANE;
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
    match rows {
        [] => out.list.append::<S, _>([(fillings, fillings >> IS_PADDING as u32)]),
        // Most of the tree is in the last rows, where looking for dead ends would not pay.
        [first, second, third] => {
            let mut rest = each(unused);
            let columns = [(); 3].map(|()| rest.next().unwrap_or(0) % PLACES);
            let mut candidates = [(fillings, fillings); ORDERS.len()];
            for (candidate, [x, y, z]) in candidates.iter_mut().zip(ORDERS) {
                let (a, b, c) = (first[columns[x]], second[columns[y]], third[columns[z]]);
                let clashes = fillings & a | (fillings | a) & b | (fillings | a | b) & c;
                *candidate = (fillings | a | b | c, clashes);
            }
            out.list.append::<S, _>(candidates)
        }
        [others @ .., row] => {
            for column in each(unused) {
                let queens = row[column % PLACES];
                let fits = (fillings & queens).simd_eq(0);
                if fits.any_true() {
                    let fillings = fits.select(fillings | queens, Words::<S>::splat(simd, PADDING));
                    search(simd, others, unused ^ 1 << column, &fillings, out)?;
                }
            }
            Ok(())
        }
    }
}
