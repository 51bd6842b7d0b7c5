//! The backtracker as an iterator.

use std::iter::FusedIterator;
use std::ops::ControlFlow::{self, Break};

use super::backtrack::{self, Observer};
use crate::board::{Placement, Rows};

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
