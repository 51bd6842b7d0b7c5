//! A partly filled remainder of up to 64, as the free squares of each column and each row.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::matching;
use super::remainder::SIDE;
use super::table::{Cell, Layers, Line, PerLine, Table};
use crate::board::{all_rows, each_row};
use crate::solve::control::Control;

/// Where adding a queen leads.
pub enum Outcome {
    Solved,
    /// This line needs a queen and has no square left for her.
    RanEmpty(Line),
    /// Every unfilled line still has a choice.
    Open,
}

#[derive(Clone)]
pub struct Position<'a> {
    pub table: &'a Table<'a>,
    /// A filled line keeps its queen's square.
    free: Layers,
    /// The columns and the rows that still need a queen.
    unfilled: [u64; 2],
    /// The row of the queen in each filled column.
    queens: [u8; SIDE],
}

impl<'a> Position<'a> {
    pub fn new(table: &'a Table<'a>) -> Self {
        let (free, all) = (table.set_of(0..table.spots.len()), all_rows(table.remainder.side()));
        Self { table, free, unfilled: [all; 2], queens: [0; SIDE] }
    }

    /// The row of each column's queen, if all are filled.
    pub fn solution(&self) -> Option<&[u8]> {
        (self.unfilled[0] == 0).then(|| self.queens())
    }

    #[inline]
    pub fn queens(&self) -> &[u8] {
        &self.queens[..self.table.remainder.side()]
    }

    /// The places of a line's free squares.
    #[inline(always)]
    pub fn free(&self, Line { kind, index }: Line) -> u64 {
        let layers = self.free[..self.table.depth].iter().rev();
        layers.fold(0, |places, layer| places << 8 | u64::from(layer.0[kind][index]))
    }

    /// A column's free squares, from the bottom up.
    fn cells_in(&self, column: usize) -> impl Iterator<Item = Cell> {
        let line = Line { kind: 0, index: column };
        each_row(self.free(line)).map(move |place| self.table.cell(line, place))
    }

    /// The columns that have a choice of rows, and of how many.
    pub fn undecided(&self) -> impl Iterator<Item = (usize, usize)> {
        let columns = each_row(self.unfilled[0]);
        columns.map(|column| (column, self.cells_in(column).count())).filter(|&(_, rows)| rows > 1)
    }

    /// With a queen on each free square of a column in turn, but for those that lead nowhere.
    pub fn with_each_queen_in(&self, column: usize) -> impl Iterator<Item = Self> {
        self.cells_in(column).filter_map(|cell| {
            let mut next = self.clone();
            let outcome = dispatch!(Level::new(), simd => next.add(simd, cell));
            (!matches!(outcome, Outcome::RanEmpty(_))).then_some(next)
        })
    }

    /// Without the squares that [`matching`] rules out, or `None` if it finds a shortage.
    pub fn narrowed(&self, control: &Control) -> Option<Self> {
        let Table { spots, remainder, .. } = self.table;
        let cells = (0..remainder.side()).flat_map(|column| self.cells_in(column));
        let mut left: Vec<_> = cells.map(|cell| spots[usize::from(cell.spot)]).collect();
        matching::narrow(&mut left, remainder.side(), control).ok()?;
        let indices = left.iter().filter_map(|spot| spots.binary_search(spot).ok());
        Some(Self { free: self.table.set_of(indices), ..*self })
    }

    /// Like `clone_from`, for a position of the same table. It copies only the layers in use.
    #[inline(always)]
    pub fn reset_to(&mut self, other: &Self) {
        let layers = self.free.iter_mut().zip(&other.free).enumerate();
        // Copying a slice would call `memcpy`, which costs the search a tenth of its time.
        for (_, (own, layer)) in layers.filter(|&(depth, _)| depth < other.table.depth) {
            *own = *layer;
        }
        (self.unfilled, self.queens) = (other.unfilled, other.queens);
    }

    /// Adds a queen, then every queen that this forces.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, mut queen: Cell) -> Outcome {
        loop {
            let [empty, forced] = self.strike(simd, queen);
            let [column, row] = queen.lines;
            self.queens[usize::from(column)] = row;
            self.unfilled = [self.unfilled[0] & !(1 << column), self.unfilled[1] & !(1 << row)];
            if let Some(line) = self.first_unfilled(empty) {
                return Outcome::RanEmpty(line);
            }
            let Some(line) = self.first_unfilled(forced) else {
                return if self.unfilled[0] == 0 { Outcome::Solved } else { Outcome::Open };
            };
            queen = self.table.cell(line, self.free(line).trailing_zeros() as usize);
        }
    }

    /// Strikes out the squares that a new queen attacks. Returns the lines that are left with no
    /// free square, and those with at most one.
    #[inline(always)]
    fn strike<S: Simd>(&mut self, simd: S, queen: Cell) -> [[u64; 2]; 2] {
        let (mut empty, mut forced) = ([0; 2], [0; 2]);
        let attacks = self.table.attacks(queen);
        for first in (0..SIDE).step_by(S::u8s::LEN) {
            let lines = first..first + S::u8s::LEN;
            // The bits that some layer has, and those that several have.
            let [mut once, mut twice] = [[S::u8s::splat(simd, 0); 2]; 2];
            for (layer, attacked) in self.free.iter_mut().zip(attacks) {
                for kind in 0..2 {
                    let bytes = &mut layer.0[kind][lines.clone()];
                    let free = S::u8s::from_slice(simd, bytes)
                        & !S::u8s::from_slice(simd, &attacked.0[kind][lines.clone()]);
                    free.store_slice(bytes);
                    twice[kind] |= once[kind] & free;
                    once[kind] |= free;
                }
            }
            for kind in 0..2 {
                let several = twice[kind] | once[kind] & (once[kind] - 1);
                empty[kind] |= once[kind].simd_eq(0).to_bitmask() << first;
                forced[kind] |= several.simd_eq(0).to_bitmask() << first;
            }
        }
        [empty, forced]
    }

    #[inline(always)]
    fn first_unfilled(&self, [columns, rows]: [u64; 2]) -> Option<Line> {
        let lines =
            u128::from(rows & self.unfilled[1]) << SIDE | u128::from(columns & self.unfilled[0]);
        let first = lines.trailing_zeros() as usize;
        (lines != 0).then_some(Line { kind: first / SIDE % 2, index: first % SIDE })
    }

    /// How many free squares each line has.
    #[inline(always)]
    pub fn choices<S: Simd>(&self, simd: S) -> PerLine<u8> {
        let mut choices = [[0; SIDE]; 2];
        for first in (0..2 * SIDE).step_by(S::u8s::LEN) {
            let lines = first..first + S::u8s::LEN;
            let mut sum = S::u8s::splat(simd, 0);
            for layer in &self.free[..self.table.depth] {
                sum +=
                    S::u8s::from_slice(simd, &layer.0.as_flattened()[lines.clone()]).count_ones();
            }
            sum.store_slice(&mut choices.as_flattened_mut()[lines]);
        }
        choices
    }

    /// The unfilled line whose choices, times its ease, are the fewest.
    #[inline(always)]
    pub fn hardest_line<S: Simd>(
        &self,
        simd: S,
        choices: &PerLine<u8>,
        ease: &PerLine<f32>,
    ) -> Line {
        let mut least = S::u32s::splat(simd, u32::MAX);
        for kind in 0..2 {
            for first in (0..SIDE).step_by(S::u32s::LEN) {
                // Positive floats sort as their bits do, and the lowest bits can name the line.
                let keys = S::u32s::from_fn(simd, |lane| {
                    let index = first + lane;
                    let score = f32::from(choices[kind][index]) * ease[kind][index];
                    score.to_bits() & !127 | (kind * SIDE + index) as u32
                });
                let is_unfilled = S::mask32s::from_bitmask(simd, self.unfilled[kind] >> first);
                least = is_unfilled.select(least.min(keys), least);
            }
        }
        let least = least.reduce_min() as usize;
        Line { kind: least / SIDE % 2, index: least % SIDE }
    }
}
