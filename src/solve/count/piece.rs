//! Works out one piece: white's ways, times black's ways, times the weights.
//!
//! The sums here are bounded where they are made, or are 128 bits wide. That is enough for all the
//! 28! < 2^98 ways to give each column a row.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::colour::{BLACK, Colour, Filling, WHITE};
use super::division::Piece;
use super::fillings::{Bases, Head, Lists, find_bases};
use super::leaf::{Leaf, Tests};
use super::lines::{EVEN, Lines, ODD};
use super::splits::Setting;
use super::tail::{Member, Targets, head_of, tail_of};
use super::tuning::{BATCH, PILE, STRETCH, largest_group};
use super::vector::Lanes;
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
        let Setting { all, colours: [black, white], tails, weights, .. } = self.setting;
        let Piece { odd_rows, even_rows, even_columns, tags } = *piece;
        let under = |ceiling| {
            even_columns.partition_point(|&columns| weights.even_columns(ceiling, columns) > 0)
        };
        let member = |rows, is_wanted, column_sets| Member {
            rows,
            column_sets: if is_wanted { column_sets } else { 0 },
        };

        let entries = even_columns.len() * odd_rows.len();
        self.white.reshape(self.simd, even_rows.len(), entries);
        for (index, &even) in even_rows.iter().enumerate() {
            let group = odd_rows
                .iter()
                .map(|&odd| member(odd, weights.even_rows(odd, even) > 0, under(odd)));
            let targets = &mut self.white_targets;
            targets.prepare(white, &tails[WHITE], &group.collect::<Vec<_>>(), even_columns)?;
            let request = Request { colour: white, base_rows: even, tags, targets };
            self.counter.count(self.simd, &request, &mut self.white.ways(index, entries))?;
        }

        // Black has the lines that white has not.
        let others = |sets: &[Lines], all| sets.iter().map(|set| all ^ set).collect::<Vec<_>>();
        let tags = &others(tags, all[ODD]);
        let columns = &others(even_columns, all[EVEN]);
        self.black.reshape(self.simd, 1, columns.len() * even_rows.len());
        let mut total = 0;
        for (odd_index, &odd) in odd_rows.iter().enumerate() {
            let is_wanted = |even| weights.even_rows(odd, even) > 0;
            if !even_rows.iter().any(|&even| is_wanted(even)) {
                continue;
            }
            let group = even_rows
                .iter()
                .map(|&even| member(all[EVEN] ^ even, is_wanted(even), columns.len()));
            let targets = &mut self.black_targets;
            targets.prepare(black, &tails[BLACK], &group.collect::<Vec<_>>(), columns)?;
            let request = Request { colour: black, base_rows: all[ODD] ^ odd, tags, targets };
            let piece = &Piece { even_columns: &even_columns[..under(odd)], ..*piece };
            let ways = &mut self.black.ways(0, piece.even_columns.len() * even_rows.len());
            self.counter.count(self.simd, &request, ways)?;
            for even_index in (0..even_rows.len()).filter(|&index| is_wanted(even_rows[index])) {
                total += self.multiply(self.simd, piece, even_index, odd_index)?;
            }
        }
        Ok(total)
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
        let white = self.white.ways(even_index, even_columns.len() * odd_rows.len());
        let black = self.black.ways(0, even_columns.len() * even_rows.len());
        // By the weight of the even columns, and by tag. Each adds up fewer than 2^12 products of
        // bytes, so it stays below 2^28.
        let mut sums = [[S::u32s::splat(simd, 0); 4]; 3];
        let mut total = 0;
        for (place, &columns) in piece.even_columns.iter().enumerate() {
            let even = weights.even_columns(ceiling, columns);
            let white_entry = place * odd_rows.len() + odd_index;
            let black_entry = place * even_rows.len() + even_index;
            if let (Some(white), Some(black)) =
                (white.as_bytes(white_entry), black.as_bytes(black_entry))
            {
                let (first, second) = white.widening_mul(black);
                let ((a, b), (c, d), sums) =
                    (first.widen(), second.widen(), &mut sums[even as usize]);
                *sums = [sums[0] + a, sums[1] + b, sums[2] + c, sums[3] + d];
                continue;
            }
            for (lane, &tag) in piece.tags.iter().enumerate() {
                let (white, black) = (white.get(white_entry, lane), black.get(black_entry, lane));
                let solutions = if white.max(black) < TOO_MANY {
                    u128::from(u32::from(white) * u32::from(black))
                } else {
                    // No such split is known, so backtracking is fast enough.
                    self.control.check()?;
                    self.setting.solutions(rows, [columns, tag])
                };
                total += u128::from(weights.columns(ceiling, even, tag)) * solutions;
            }
        }
        for (even, sums) in (1..).zip(&sums[1..]) {
            for (tags, sums) in piece.tags.chunks(S::u32s::LEN).zip(sums) {
                for (&tag, &sum) in tags.iter().zip(sums.as_slice()) {
                    total += u128::from(weights.columns(ceiling, even, tag) * u64::from(sum));
                }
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
        fn before_and_after<S: Simd>(simd: S, setting: &Setting, piece: &Piece) -> [u128; 2] {
            let control = Control::new();
            let mut worker = Worker::new(simd, setting, &control).unwrap();
            let before = worker.count(piece).unwrap();
            for _ in 0..200 {
                worker.white.ways(0, 1).add(simd, 0, [Lanes::<S>::splat(simd, 240); 5]);
            }
            [before, worker.multiply(simd, piece, 0, 0).unwrap()]
        }
        let setting = Setting::new(&Board::new(20).unwrap());
        let piece = Piece {
            odd_rows: &[0x325],
            even_rows: &[0x1a9],
            even_columns: &[0x166],
            tags: &[0x239],
        };
        for (name, backend) in Backend::available() {
            let [before, after] =
                dispatch!(backend.0, simd => before_and_after(simd, &setting, &piece));
            assert!(before > 0);
            assert_eq!(after, before, "{name}");
        }
    }
}
