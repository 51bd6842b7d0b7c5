//! Recursive backtracking: the page to read first.
//!
//! Two queens never share a column, so we fill the columns from left to right and only choose a
//! row for each. A row that an earlier queen attacks is *pruned*: nothing that follows from it is
//! ever looked at. When a column has no safe row left, we step back to the one before. Rows are
//! tried from the bottom up, so solutions come out in increasing order.
//!
//! Three sets of rows, each held in the bits of a word, say which are safe in the next column. A
//! safe row is unused, and on no queen's rising or falling diagonal. With queens on a2 and b4:
//!
//! ```text
//!             unused  rising  falling
//!   6  . . .     x       .       .      safe
//!   5  . . *     x       x       .
//!   4  . Q *     .       x       .
//!   3  . . *     x       .       x
//!   2  Q . *     .       .       .
//!   1  . . .     x       .       .      safe
//!      a b c
//! ```

use std::ops::ControlFlow::{self, Continue};

use crate::board::{Rows, all_rows};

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

    /// These rows of the next column were passed over: `queens` attack them, or they are not open.
    fn pruned(&mut self, _queens: &[u8], _rows: Rows) {}

    /// The last of `queens` is about to be taken back.
    fn stepped_back(&mut self, _queens: &[u8]) {}
}

/// Walks the whole tree of a board of up to 64, unless the observer ends the search.
pub fn search<O: Observer>(n: usize, observer: &mut O) -> ControlFlow<O::Stop> {
    Backtracker { n, queens: [0; 64], observer }.fill(0, all_rows(n), 0, 0)
}

struct Backtracker<'a, O> {
    n: usize,
    /// The row of the queen in each column that is filled.
    queens: [u8; 64],
    observer: &'a mut O,
}

impl<O: Observer> Backtracker<'_, O> {
    /// Tries every way to fill `column` and those to its right.
    ///
    /// Many columns are dead ends. Inlining this half of the recursion spares them a call.
    #[inline(always)]
    fn fill(
        &mut self,
        column: usize,
        unused: Rows,
        rising: Rows,
        falling: Rows,
    ) -> ControlFlow<O::Stop> {
        if unused == 0 {
            return self.observer.solved(&self.queens[..column]);
        }
        let safe = unused & !(rising | falling) & self.observer.open_rows(&self.queens[..column]);
        if safe == 0 {
            self.observer.pruned(&self.queens[..column], all_rows(self.n));
            return Continue(());
        }
        self.try_each(safe, column, unused, rising, falling)
    }

    /// Puts a queen on each safe row of `column` in turn, and goes on from there.
    fn try_each(
        &mut self,
        mut safe: Rows,
        column: usize,
        unused: Rows,
        rising: Rows,
        falling: Rows,
    ) -> ControlFlow<O::Stop> {
        let mut untried = all_rows(self.n);
        while safe != 0 {
            let queen = safe & safe.wrapping_neg();
            let below = queen - 1;
            self.observer.pruned(&self.queens[..column], untried & below);
            untried &= !(below | queen);
            safe ^= queen;

            self.queens[column] = queen.trailing_zeros() as u8;
            self.observer.placed(&self.queens[..=column])?;
            // One column further on, each diagonal is one row higher or lower.
            self.fill(column + 1, unused ^ queen, (rising | queen) << 1, (falling | queen) >> 1)?;
            self.observer.stepped_back(&self.queens[..=column]);
        }
        self.observer.pruned(&self.queens[..column], untried);
        Continue(())
    }
}
