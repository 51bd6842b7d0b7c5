//! What is left of a board of any size, once its fixed queens stand.
//!
//! ```text
//!   5  . . . . .
//!   4  . Q . . .               5  x . x
//!   3  . . . . .      ->       3  x . .
//!   2  . . . . .               2  . x x
//!   1  Q . . . .                  c d e
//!      a b c d e
//! ```
//!
//! The searches see only the open columns and rows, so a large board that is nearly full is a
//! small one to them, with crooked diagonals.

use super::matching::{self, FreeSquare, Shortage};
use crate::board::{Attacks, Board, LINES, Line, Placement, Square, line_count, lines_through};
use crate::error::Limit;
use crate::solve::control::Control;

/// The most columns of a narrow remainder, whose lines each fit in a word.
pub const NARROW: usize = Limit::OpenColumns.largest();

/// Matching lists every free square, so it stops at this many columns.
const MATCHED: usize = 1024;

pub struct Remainder<'a> {
    pub board: &'a Board,
    /// The columns, and then the rows, counted from 1.
    pub lines: [Vec<u32>; 2],
    /// Those of the fixed queens.
    pub attacks: Attacks,
}

/// More than the exact search's tables and positions take.
const EXACT_BYTES: usize = 20 << 20;

/// More than a search of a board takes, unless it matches a wide remainder.
pub fn bytes_to_search(board: &Board) -> usize {
    80 * board.n() + EXACT_BYTES
}

impl<'a> Remainder<'a> {
    /// `None` if fixed queens attack each other.
    pub fn of(board: &'a Board) -> Option<Self> {
        let mut attacks = Attacks::new(board.n());
        if !board.fixed().iter().all(|&queen| attacks.admit(queen)) {
            return None;
        }
        let mut lines = [(); 2].map(|()| (1..=board.n() as u32).collect::<Vec<_>>());
        // A board that fits stays whole, so that its solutions need no translating.
        if board.n() > NARROW {
            for (column, row) in board.fixed().iter().map(|queen| queen.indices()) {
                (lines[0][column], lines[1][row]) = (0, 0);
            }
            lines.iter_mut().for_each(|lines| lines.retain(|&line| line != 0));
        }
        Some(Self { board, lines, attacks })
    }

    /// The number of its columns, and of its rows.
    pub fn width(&self) -> usize {
        self.lines[0].len()
    }

    fn is_whole(&self) -> bool {
        self.width() == self.board.n()
    }

    /// The board's square at one of the remainder's columns and rows, counted from 0.
    pub fn square(&self, column: usize, row: usize) -> Square {
        Square::new(self.lines[0][column], self.lines[1][row])
    }

    /// Where one of [`Self::free_squares`] is on the board.
    pub fn locate(&self, &[column, row, ..]: &FreeSquare) -> Square {
        self.square(column as usize, row as usize)
    }

    /// Whether one more queen could stand on a square.
    #[inline]
    pub fn is_free(&self, square: Square) -> bool {
        !self.attacks.reach(square) && !self.board.blocked().contains(&square)
    }

    /// Its free and fixed squares, column by column.
    pub fn free_squares(&self) -> Vec<FreeSquare> {
        // Diagonals are numbered as they turn up.
        let mut numbers = vec![0; line_count(self.board.n())];
        let mut diagonals = 0;
        let mut number = |diagonal: usize| {
            if numbers[diagonal] == 0 {
                diagonals += 1;
                numbers[diagonal] = diagonals;
            }
            numbers[diagonal] - 1
        };
        let mut squares = Vec::new();
        for column in 0..self.width() {
            for row in 0..self.width() {
                let square = self.square(column, row);
                if self.is_free(square) || self.board.fixed().contains(&square) {
                    let [_, _, rising, falling] = lines_through(square, self.board.n());
                    squares.push([column as u32, row as u32, number(rising), number(falling)]);
                }
            }
        }
        squares
    }

    /// More than [`Self::usable_squares`] takes, together with the searches that keep to those.
    pub fn bytes_to_match(&self) -> usize {
        let listed = if self.width() > MATCHED { 0 } else { self.width().pow(2) };
        64 * self.board.n() + 160 * listed + EXACT_BYTES
    }

    /// The squares that matching leaves, or `None` if there are too many to list. A shortage names
    /// the board's own lines, counted from 1.
    pub fn usable_squares(&self, control: &Control) -> Result<Option<Vec<FreeSquare>>, Shortage> {
        if self.width() > MATCHED {
            return self.empty_line(control).map_or(Ok(None), Err);
        }
        let mut squares = self.free_squares();
        matching::rule_out(&mut squares, self.width(), control).map_err(|mut shortage| {
            let lines = &self.lines[usize::from(shortage.kind == Line::Row)];
            shortage.lines.iter_mut().for_each(|line| *line = lines[*line as usize]);
            shortage
        })?;
        Ok(Some(squares))
    }

    /// The one kind of shortage that shows without a list: a line with no free square.
    fn empty_line(&self, control: &Control) -> Option<Shortage> {
        [1, 0].into_iter().find_map(|axis| {
            // Attacked squares lie in long stretches, which a shuffled order soon leaves.
            let mut others = self.lines[1 - axis].clone();
            fastrand::Rng::with_seed(0).shuffle(&mut others);
            let mut lines = self.lines[axis].iter().take_while(|_| control.check().is_ok());
            let empty = lines.find(|&&line| {
                !others.iter().any(|&other| self.is_free(crossing(axis, line, other)))
            })?;
            Some(Shortage {
                kind: LINES[axis],
                lines: vec![*empty],
                lacking: LINES[1 - axis],
                is_indirect: false,
            })
        })
    }

    /// The board's solution that has these queens beside the fixed ones.
    pub fn with(&self, queens: impl Iterator<Item = Square>) -> Placement {
        let mut rows = vec![0; self.board.n()];
        for queen in self.board.fixed().iter().copied().chain(queens) {
            rows[queen.indices().0] = queen.row;
        }
        Placement::from_valid_rows(rows)
    }

    /// The board's solution that has the remainder's queens in these of its rows.
    pub fn placement(&self, rows: &[u8]) -> Placement {
        self.with(rows.iter().enumerate().map(|(column, &row)| self.square(column, row.into())))
    }

    /// The reverse of [`Self::placement`].
    pub fn rows_of(&self, solution: &Placement) -> Vec<u8> {
        let [columns, rows] = &self.lines;
        let queens = columns.iter().map(|&column| solution.rows()[column as usize - 1]);
        queens.map(|queen| rows.partition_point(|&row| row < queen) as u8).collect()
    }

    /// Like [`Self::placement`], but on a whole board in the memory that `solution` already has.
    pub fn fill(&self, solution: &mut Placement, rows: &[u8]) {
        if self.is_whole() { solution.set_indices(rows) } else { *solution = self.placement(rows) }
    }
}

/// Where a column (axis 0) or a row (axis 1) crosses a line of the other axis.
#[inline]
pub fn crossing(axis: usize, line: u32, other: u32) -> Square {
    if axis == 0 { Square::new(line, other) } else { Square::new(other, line) }
}
