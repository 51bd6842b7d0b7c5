//! Recursive backtracking: the page to read first.
//!
//! Two queens never share a column, so we fill the columns from left to right and only choose a
//! row for each. A row that an earlier queen attacks is *pruned*: nothing that follows from it is
//! ever looked at. When a column has no safe row left, we step back to the one before. Rows are
//! tried from the bottom up, so solutions come out in increasing order.
//!
//! Three sets of rows say what is attacked in the next column. With queens on a2 and b4:
//!
//! ```text
//!             rows  rising  falling
//!   6  . . .    .      .       .      safe
//!   5  . . x    .      x       .
//!   4  . Q x    x      x       .
//!   3  . . x    .      .       x
//!   2  Q . x    x      .       .
//!   1  . . .    .      .       .      safe
//!      a b c
//! ```

use std::ops::ControlFlow::{self, Continue};

use crate::board::{Rows, all_rows, each_row};

/// Follows a search, and may end it by answering `Break`.
///
/// The search is compiled anew for each observer, so the events that it ignores cost nothing.
/// Columns and rows count from 0.
pub trait Observer {
    /// Why the observer ended the search.
    type Stop;

    /// Every column is filled. `queens` holds the row of each.
    fn solved(&mut self, queens: &[u8]) -> ControlFlow<Self::Stop>;

    /// The rows that the next column may use at all, attacked or not.
    fn open_rows(&mut self, _queens: &[u8]) -> Rows {
        Rows::MAX
    }

    /// A queen was added: the last of `queens`.
    fn placed(&mut self, _queens: &[u8]) -> ControlFlow<Self::Stop> {
        Continue(())
    }

    /// These rows of the next column were passed over, because `queens` attack them.
    fn pruned(&mut self, _queens: &[u8], _rows: Rows) {}

    /// The last of `queens` is about to be taken back.
    fn stepped_back(&mut self, _queens: &[u8]) {}
}

/// Walks the whole tree of a board of up to 64, unless the observer ends the search.
pub fn search<O: Observer>(n: usize, observer: &mut O) -> ControlFlow<O::Stop> {
    fill(&mut [0; 64][..n], 0, Attacked::default(), observer)
}

/// Tries every way to fill `column` and those to its right.
fn fill<O: Observer>(
    queens: &mut [u8],
    column: usize,
    attacked: Attacked,
    observer: &mut O,
) -> ControlFlow<O::Stop> {
    if column >= queens.len() {
        return observer.solved(queens);
    }
    let mut untried = all_rows(queens.len()) & observer.open_rows(&queens[..column]);
    for row in each_row(untried & !attacked.any()) {
        let below = (1 << row) - 1;
        observer.pruned(&queens[..column], untried & below);
        untried &= !below << 1;

        queens[column] = row as u8;
        observer.placed(&queens[..=column])?;
        fill(queens, column + 1, attacked.after(row), observer)?;
        observer.stepped_back(&queens[..=column]);
    }
    observer.pruned(&queens[..column], untried);
    Continue(())
}

/// The rows of one column that the queens to its left attack, by the line of attack.
#[derive(Clone, Copy, Default)]
struct Attacked {
    rows: Rows,
    rising: Rows,
    falling: Rows,
}

impl Attacked {
    fn any(self) -> Rows {
        self.rows | self.rising | self.falling
    }

    /// What is attacked one column further on, with a new queen on `row` of this one.
    fn after(self, row: usize) -> Self {
        let queen = 1 << row;
        Self {
            rows: self.rows | queen,
            rising: (self.rising | queen) << 1,
            falling: (self.falling | queen) >> 1,
        }
    }
}
