//! Works out one piece: white's ways, times black's ways, times the weights.
//!
//! The sums here are bounded where they are made, or are 128 bits wide. That is enough for all the
//! 30! < 2^108 ways to give each column a row.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::colour::{BLACK, Colour, Filling, WHITE};
use super::division::Piece;
use super::fillings::{Bases, Head, Lists, find_bases};
use super::leaf::{Leaf, Tests};
use super::lines::{EVEN, Lines, MOST_SETS, ODD};
use super::splits::Setting;
use super::tail::{Member, Targets, head_of, tail_of};
use super::tuning::{BATCH, PILE, STRETCH, largest_group};
use super::vector::{Lanes, seat};
use super::ways::{TOO_MANY, Table, Ways};
use crate::error::Error;
use crate::solve::control::Control;

/// One thread, and the memory that it reuses from piece to piece.
pub struct Worker<'a, S: Simd> {
    simd: S,
    setting: &'a Setting,
    control: &'a Control,
    counter: Counter<'a, S>,
    /// For all of a piece's rows.
    white: Table<S>,
    /// For one set of odd rows at a time.
    black: Table<S>,
    white_targets: Targets,
    black_targets: Targets,
}

impl<'a, S: Simd> Worker<'a, S> {
    pub fn new(simd: S, setting: &'a Setting, control: &'a Control) -> Result<Self, Error> {
        let column_sets = setting.colours[0].column_sets.iter().map(Vec::len).max().unwrap_or(0);
        let group = largest_group(setting.n);
        Ok(Self {
            simd,
            setting,
            control,
            counter: Counter::new(simd, control)?,
            white: Table::new(group, group * column_sets)?,
            black: Table::new(1, group * column_sets)?,
            white_targets: Targets::default(),
            black_targets: Targets::default(),
        })
    }

    /// The solutions that a piece stands for.
    pub fn count(&mut self, piece: &Piece) -> Result<u128, Error> {
        let Setting { weights, spreads, .. } = self.setting;
        let mut even_columns =
            spreads.possible(piece.even_columns, [piece.even_rows, piece.odd_rows], piece.tags);
        if even_columns.is_empty() {
            return Ok(0);
        }
        // So that those under any one ceiling come first.
        even_columns.sort_by_cached_key(|&columns| {
            piece.odd_rows.partition_point(|&ceiling| weights.even_columns(ceiling, columns) == 0)
        });
        let vectors = piece.tags.chunks(Lanes::<S>::LEN);
        vectors
            .map(|tags| self.count_vector(&Piece { tags, even_columns: &even_columns, ..*piece }))
            .sum()
    }

    /// The same for a piece whose tags fit one vector.
    fn count_vector(&mut self, piece: &Piece) -> Result<u128, Error> {
        let Piece { odd_rows, even_rows, even_columns, .. } = *piece;
        let weights = &self.setting.weights;
        self.white.reshape(self.simd, even_rows.len(), even_columns.len() * odd_rows.len());
        self.black.reshape(self.simd, 1, even_columns.len() * even_rows.len());
        for even_index in 0..even_rows.len() {
            self.count_white(piece, even_index)?;
        }
        let mut total = 0;
        for (odd_index, &odd) in odd_rows.iter().enumerate() {
            let has_weight = |&index: &usize| weights.even_rows(odd, even_rows[index]) > 0;
            let even_indices: Vec<_> = (0..even_rows.len()).filter(has_weight).collect();
            if !even_indices.is_empty() {
                self.count_black(piece, odd)?;
            }
            for even_index in even_indices {
                total += self.multiply(self.simd, piece, even_index, odd_index)?;
            }
        }
        Ok(total)
    }

    /// How many of a piece's sets of even columns have weight under this ceiling.
    fn columns_under(&self, piece: &Piece, ceiling: Lines) -> usize {
        let weights = &self.setting.weights;
        piece.even_columns.partition_point(|&columns| weights.even_columns(ceiling, columns) > 0)
    }

    /// White's ways, with one of its sets of even rows and each set of odd ones.
    fn count_white(&mut self, piece: &Piece, even_index: usize) -> Result<(), Error> {
        let Setting { colours, tails, weights, .. } = self.setting;
        let Piece { odd_rows, even_columns, tags, .. } = *piece;
        let base_rows = piece.even_rows[even_index];
        let member = |&odd: &Lines| {
            let has_weight = weights.even_rows(odd, base_rows) > 0;
            let column_sets = if has_weight { self.columns_under(piece, odd) } else { 0 };
            Member { rows: odd, column_sets }
        };
        let group: Vec<_> = odd_rows.iter().map(member).collect();
        let targets = &mut self.white_targets;
        targets.prepare(&colours[WHITE], &tails[WHITE], &group, even_columns)?;
        let request = Request { colour: &colours[WHITE], base_rows, tags, targets };
        let ways = &mut self.white.ways(even_index, even_columns.len() * odd_rows.len());
        self.counter.count(self.simd, &request, ways)
    }

    /// Black's ways, on the lines that white has not: with one set of odd rows, and each set of
    /// even ones.
    fn count_black(&mut self, piece: &Piece, odd: Lines) -> Result<(), Error> {
        let Setting { all, colours, tails, weights, .. } = self.setting;
        let others = |sets: &[Lines], all| sets.iter().map(|set| all ^ set).collect::<Vec<_>>();
        let tags = &others(piece.tags, all[ODD]);
        let even_columns = &others(piece.even_columns, all[EVEN]);
        let member = |&even: &Lines| {
            let column_sets = if weights.even_rows(odd, even) > 0 { even_columns.len() } else { 0 };
            Member { rows: all[EVEN] ^ even, column_sets }
        };
        let group: Vec<_> = piece.even_rows.iter().map(member).collect();
        // Cutting the table short leaves out the other columns, with no need to list targets anew.
        let entries = self.columns_under(piece, odd) * group.len();
        let targets = &mut self.black_targets;
        targets.prepare(&colours[BLACK], &tails[BLACK], &group, even_columns)?;
        let request = Request { colour: &colours[BLACK], base_rows: all[ODD] ^ odd, tags, targets };
        self.counter.count(self.simd, &request, &mut self.black.ways(0, entries))
    }

    /// The solutions that one choice of white's rows stands for in a piece.
    #[simd]
    fn multiply(
        &mut self,
        simd: S,
        piece: &Piece<'_>,
        even_index: usize,
        odd_index: usize,
    ) -> Result<u128, Error> {
        let Piece { odd_rows, even_rows, even_columns, .. } = *piece;
        let weights = &self.setting.weights;
        let rows = [even_rows[even_index], odd_rows[odd_index]];
        let ceiling = rows[ODD];
        let even_columns = &even_columns[..self.columns_under(piece, ceiling)];
        let white = self.white.ways(even_index, even_columns.len() * odd_rows.len());
        let black = self.black.ways(0, even_columns.len() * even_rows.len());
        // By the weight of the even columns, and by lane. Each adds up products of bytes.
        const { assert!(MOST_SETS * 255 * 255 <= u32::MAX as usize) };
        let mut sums = [[S::u32s::splat(simd, 0); 4]; 3];
        let lanes =
            (0..Lanes::<S>::LEN).filter_map(|lane| Some((piece.tags.get(seat::<S>(lane))?, lane)));
        let mut total = 0;
        for (place, &columns) in even_columns.iter().enumerate() {
            let even = weights.even_columns(ceiling, columns);
            let white_entry = place * odd_rows.len() + odd_index;
            let black_entry = place * even_rows.len() + even_index;
            if let (Some(white), Some(black)) =
                (white.as_bytes(white_entry), black.as_bytes(black_entry))
            {
                let (first, second) = white.widening_mul(black);
                let [(a, b), (c, d)] = [first.widen(), second.widen()];
                let sums = &mut sums[even as usize];
                *sums = [sums[0] + a, sums[1] + b, sums[2] + c, sums[3] + d];
                continue;
            }
            for (&tag, lane) in lanes.clone() {
                let white = white.get(white_entry, lane);
                let black = black.get(black_entry, lane);
                let solutions = if white.max(black) < TOO_MANY {
                    u128::from(u32::from(white) * u32::from(black))
                } else {
                    // Such splits are rare at most, so backtracking is fast enough.
                    self.control.check()?;
                    self.setting.solutions(rows, [columns, tag])
                };
                total += u128::from(weights.columns(ceiling, even, tag)) * solutions;
            }
        }
        for (even, sums) in (1..).zip(&sums[1..]) {
            for (&tag, lane) in lanes.clone() {
                let sum = sums[lane / S::u32s::LEN][lane % S::u32s::LEN];
                total += u128::from(weights.columns(ceiling, even, tag) * u64::from(sum));
            }
        }
        Ok(u128::from(weights.odd_rows(ceiling) * weights.even_rows(ceiling, rows[EVEN])) * total)
    }
}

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

/// Counts the ways to place one colour's queens, for many splits at once.
///
/// Bases come first, the head is added to them, and the tails are tested against the result. All
/// but the last step is shared by the sets of rows in a group, and by every set of columns that the
/// tails can add.
pub struct Counter<'a, S: Simd> {
    control: &'a Control,
    bases: Lists,
    head: Head,
    leaf: Leaf<S>,
}

impl<'a, S: Simd> Counter<'a, S> {
    pub fn new(simd: S, control: &'a Control) -> Result<Self, Error> {
        Ok(Self { control, bases: Lists::default(), head: Head::default(), leaf: Leaf::new(simd)? })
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
        find_bases(simd, &request.colour.odd, request.base_rows, request.tags, out)?;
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

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::super::Backend;
    use super::*;
    use crate::board::Board;

    /// No real split is known to have so many, so this adds ways to one that has been counted.
    #[test]
    fn ways_that_do_not_fit_are_counted_again() {
        fn before_and_after<S: Simd>(simd: S, setting: &Setting, piece: &Piece) -> [u128; 3] {
            let control = Control::new();
            let mut worker = Worker::new(simd, setting, &control).unwrap();
            let before = worker.count(piece).unwrap();
            let mut after = |times: usize, found: u8| {
                worker.count(piece).unwrap();
                for _ in 0..times {
                    worker.white.ways(0, 1).add(0, Lanes::<S>::splat(simd, found));
                }
                worker.multiply(simd, piece, 0, 0).unwrap()
            };
            [before, after(1000, 240), after(1, u8::MAX)]
        }
        let setting = Setting::new(&Board::new(20).unwrap());
        let piece = Piece {
            odd_rows: &[0x325],
            even_rows: &[0x1a9],
            even_columns: &[0x166],
            tags: &[0x239],
        };
        for (name, backend) in Backend::available() {
            let [before, after @ ..] =
                dispatch!(backend.0, simd => before_and_after(simd, &setting, &piece));
            assert!(before > 0);
            assert_eq!(after, [before; 2], "{name}");
        }
    }
}
