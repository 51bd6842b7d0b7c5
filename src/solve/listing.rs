//! Lists solutions with the backtracker: to a callback, or as an iterator.

use std::iter::FusedIterator;
use std::ops::ControlFlow::{self, Break, Continue};

use super::backtrack::{self, Observer};
use super::control::Control;
use crate::board::{Board, Placement, Rows, all_rows};

/// Visits the solutions of a board of up to 64 in increasing order. If only the `unique` ones are
/// wanted, it skips many of the others.
pub fn for_each(
    board: &Board,
    unique: bool,
    control: &Control,
    mut visit: impl FnMut(&Placement) -> ControlFlow<()>,
) {
    let n = board.n();
    let mut open = [0; 64];
    (0..n).for_each(|column| open[column] = board.open_rows(column));
    if unique && !board.is_constrained() {
        // Turning a solution upside down makes it smaller if it starts in the upper half.
        open[0] = all_rows(n.div_ceil(2));
    }
    let mut solution = Placement::from_indices(&[]);
    let visit = &mut |queens: &[u8]| {
        solution.set_indices(queens);
        visit(&solution)
    };
    let _ = backtrack::search(n, &mut Lister { open, control, visit });
}

struct Lister<'a> {
    /// The rows that each column may use.
    open: [Rows; 64],
    control: &'a Control,
    visit: &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>,
}

impl Observer for Lister<'_> {
    type Stop = ();

    fn solved(&mut self, queens: &[u8]) -> ControlFlow<()> {
        (self.visit)(queens)
    }

    fn open_rows(&mut self, queens: &[u8]) -> Rows {
        self.open[queens.len() % 64]
    }

    fn placed(&mut self, _: &[u8]) -> ControlFlow<()> {
        if self.control.check().is_ok() { Continue(()) } else { Break(()) }
    }
}

/// The solutions of an empty board in increasing order, each found when it is asked for.
///
/// [`enumerate`](crate::enumerate) makes one.
#[derive(Clone, Debug)]
pub struct Solutions {
    n: usize,
    /// The last solution, or nothing before the first. `None` after the end.
    last: Option<Vec<u8>>,
}

impl Solutions {
    pub(crate) fn new(n: usize) -> Self {
        Self { n, last: Some(Vec::new()) }
    }
}

impl Iterator for Solutions {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        let last = self.last.take()?;
        self.last = backtrack::search(self.n, &mut Resume { path: &last }).break_value();
        self.last.as_deref().map(Placement::from_indices)
    }
}

impl FusedIterator for Solutions {}

/// Leads the search straight back to just after the last solution, and stops at the next.
struct Resume<'a> {
    /// What is left of the way there.
    path: &'a [u8],
}

impl Observer for Resume<'_> {
    type Stop = Vec<u8>;

    fn solved(&mut self, queens: &[u8]) -> ControlFlow<Vec<u8>> {
        Break(queens.to_vec())
    }

    fn open_rows(&mut self, _: &[u8]) -> Rows {
        match self.path.split_off_first() {
            Some(&row) if self.path.is_empty() => Rows::MAX << row << 1,
            Some(&row) => Rows::MAX << row,
            None => Rows::MAX,
        }
    }
}
