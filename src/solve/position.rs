//! A partly filled board of up to 64, as the free squares of each column and each row.

use fearless_simd::prelude::*;

use crate::board::{Board, each_row};

pub const SIDE: usize = 64;

/// Something for each column, then for each row.
pub type PerLine<T> = [[T; SIDE]; 2];

/// A column or a row, counted from 0.
#[derive(Clone, Copy)]
pub struct Line {
    /// 0 for a column, 1 for a row.
    pub kind: usize,
    pub index: usize,
}

impl Line {
    /// The column and row of the square at `place` along the line.
    #[inline]
    pub fn at(self, place: usize) -> [usize; 2] {
        if self.kind == 0 { [self.index, place] } else { [place, self.index] }
    }
}

/// For a queen at each place on a line, the squares that she spares on the lines beside it. Her
/// own line is the middle one.
static SPARED: [[u64; 2 * SIDE]; SIDE] = {
    let mut spared = [[0; 2 * SIDE]; SIDE];
    let mut entry = 0;
    while entry < 2 * SIDE * SIDE {
        let (place, line) = (entry / (2 * SIDE), entry % (2 * SIDE));
        let (queen, distance) = (1u64 << place, line.abs_diff(SIDE) as u32);
        spared[place][line] =
            !(queen | queen.unbounded_shl(distance) | queen.unbounded_shr(distance));
        entry += 1;
    }
    spared
};

/// Where adding a queen leads.
pub enum Outcome {
    Solved,
    /// This line needs a queen and has no square left for her.
    RanEmpty(Line),
    /// Every unfilled line still has a choice.
    Open,
}

#[derive(Clone)]
#[repr(align(64))]
pub struct Position {
    free: PerLine<u64>,
    /// The columns and the rows that still need a queen.
    unfilled: [u64; 2],
    n: usize,
}

impl Position {
    pub fn new(board: &Board) -> Self {
        let mut free = [[0; SIDE]; 2];
        for column in 0..board.n() {
            free[0][column] = board.open_rows(column);
            each_row(free[0][column]).for_each(|row| free[1][row] |= 1 << column);
        }
        Self { free, unfilled: [crate::board::all_rows(board.n()); 2], n: board.n() }
    }

    #[inline]
    pub fn free(&self, line: Line) -> u64 {
        self.free[line.kind][line.index]
    }

    /// Adds a queen, then every queen that this forces. Notes each one's row in `queens`.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        mut square: [usize; 2],
        queens: &mut [u8; SIDE],
    ) -> Outcome {
        loop {
            queens[square[0]] = square[1] as u8;
            let Some(line) = self.strike(simd, square) else {
                return if self.unfilled[0] == 0 { Outcome::Solved } else { Outcome::Open };
            };
            match self.free(line) {
                0 => return Outcome::RanEmpty(line),
                only => square = line.at(only.trailing_zeros() as usize),
            }
        }
    }

    /// Strikes out the squares that a new queen attacks. Names a line that this leaves with no
    /// free square or, failing that, with only one.
    #[inline(always)]
    fn strike<S: Simd>(&mut self, simd: S, square: [usize; 2]) -> Option<Line> {
        let (mut empty, mut forced) = ([0; 2], [0; 2]);
        let spared = [0, 1].map(|kind| &SPARED[square[1 - kind]][SIDE - square[kind]..][..SIDE]);
        for first in (0..SIDE).step_by(S::u64s::LEN).take_while(|&first| first < self.n) {
            for kind in 0..2 {
                let lines = first..first + S::u64s::LEN;
                let free = S::u64s::from_slice(simd, &self.free[kind][lines.clone()])
                    & S::u64s::from_slice(simd, &spared[kind][lines.clone()]);
                free.store_slice(&mut self.free[kind][lines]);
                empty[kind] |= free.simd_eq(0).to_bitmask() << first;
                forced[kind] |= (free & (free - 1)).simd_eq(0).to_bitmask() << first;
            }
        }
        for (unfilled, line) in self.unfilled.iter_mut().zip(square) {
            *unfilled &= !(1 << line);
        }
        self.first_unfilled(empty).or(self.first_unfilled(forced))
    }

    #[inline(always)]
    fn first_unfilled(&self, [columns, rows]: [u64; 2]) -> Option<Line> {
        let lines =
            u128::from(rows & self.unfilled[1]) << SIDE | u128::from(columns & self.unfilled[0]);
        let first = lines.trailing_zeros() as usize;
        (lines != 0).then_some(Line { kind: first / SIDE % 2, index: first % SIDE })
    }

    /// The unfilled line whose free squares, times its ease, are the fewest.
    #[inline(always)]
    pub fn hardest_line(&self, ease: &PerLine<f32>) -> Line {
        let mut least = u32::MAX;
        for (kind, (free, ease)) in self.free.iter().zip(ease).enumerate() {
            for (index, (free, ease)) in free.iter().zip(ease).enumerate() {
                // Positive floats sort as their bits do, and the lowest bits can name the line.
                let score = (free.count_ones() as i32 as f32 * ease).to_bits();
                let key = score & !127 | (kind * SIDE + index) as u32;
                let is_unfilled = self.unfilled[kind] >> index & 1 == 1;
                least = least.min(if is_unfilled { key } else { u32::MAX });
            }
        }
        Line { kind: least as usize / SIDE % 2, index: least as usize % SIDE }
    }
}
