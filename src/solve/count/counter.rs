//! Counts the ways to place one colour's queens, for many splits at once.
//!
//! Bases come first, the head is added to them, and the tails are tested against the result. All
//! but the last step is shared by the sets of rows in a group, and by every set of columns that the
//! tails can add.

use fearless_simd::Simd;

use super::base::{self, Bases};
use super::colour::Colour;
use super::head::Head;
use super::lattice::Filling;
use super::leaf::{Leaf, Tests};
use super::lines::Lines;
use super::list::Lists;
use super::tail::{Targets, head_of, tail_of};
use super::tuning::{BATCH, PILE, STRETCH};
use super::ways::Ways;
use crate::error::Error;
use crate::solve::control::Control;

/// Some splits, as the lines that one colour has.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub colour: &'a Colour,
    /// Its rows in the odd columns.
    pub base_rows: Lines,
    /// Its sets of odd columns, one for each lane.
    pub tags: &'a [Lines],
    /// Its sets of rows in the even columns, and its sets of even columns.
    pub targets: &'a Targets,
}

/// The memory that one thread reuses from request to request.
pub struct Counter<'a, S: Simd> {
    control: &'a Control,
    bases: Lists,
    head: Head,
    leaf: Leaf<S>,
}

impl<'a, S: Simd> Counter<'a, S> {
    pub fn new(simd: S, control: &'a Control) -> Result<Self, Error> {
        let (bases, head) = Default::default();
        Ok(Self { control, bases, head, leaf: Leaf::new(simd)? })
    }

    pub fn count(
        &mut self,
        simd: S,
        request: &Request<'_>,
        ways: &mut Ways<'_, S>,
    ) -> Result<(), Error> {
        ways.clear(simd);
        let mut list = std::mem::take(&mut self.bases);
        let take = &mut |bases: &[Filling]| self.add_heads(simd, request, bases, ways);
        let out = &mut Bases { list: &mut list, take };
        base::fill(simd, &request.colour.odd, request.base_rows, request.tags, out)?;
        self.bases = list;
        Ok(())
    }

    fn add_heads(
        &mut self,
        simd: S,
        request: &Request,
        bases: &[Filling],
        ways: &mut Ways<'_, S>,
    ) -> Result<(), Error> {
        let Request { colour, targets, .. } = *request;
        let rows = head_of(targets.group[0].rows);
        let batches = bases.len().div_ceil(BATCH);
        for batch in 0..batches {
            self.control.check()?;
            // Short stretches from all over give each tag its share, and so keep the leaves full.
            let stretches = bases.chunks(STRETCH).skip(batch).step_by(batches);
            self.head.add(simd, colour, rows, &targets.head_columns, stretches)?;
            if self.head.len() >= PILE || batch + 1 == batches {
                self.test_tails(simd, request, ways)?;
                self.head.clear();
            }
        }
        Ok(())
    }

    /// Makes a leaf for each set of columns that the head can use, and tests the tails against it.
    fn test_tails(&mut self, simd: S, request: &Request, ways: &mut Ways<S>) -> Result<(), Error> {
        let Request { colour, targets, .. } = *request;
        let rows = targets.group.iter().fold(0, |rows, member| rows | tail_of(member.rows));
        let all_columns = colour.even.open_columns();
        for (index, &head_columns) in targets.head_columns.iter().enumerate() {
            self.control.check()?;
            let tests = Tests {
                lattice: &colour.even,
                rows,
                columns: all_columns & !head_columns,
                endings: &targets.endings,
                targets: targets.of_leaf(index),
            };
            let lists = self.head.lists(index, targets.head_columns.len());
            self.leaf.add_ways(simd, lists, &tests, ways);
        }
        Ok(())
    }
}
