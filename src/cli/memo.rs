//! Remembers finished counts, so that no long search is run twice.

use std::collections::HashMap;

use crate::board::Board;
use crate::error::Error;
use crate::solve::{Scope, Search, Tally};

#[derive(Default)]
pub struct Memo {
    /// For empty boards the two searches are kept apart, so that either mode reuses the other's.
    all: HashMap<usize, u64>,
    turned: HashMap<usize, Tally>,
    /// The counts of all solutions, then those of unique ones.
    constrained: [HashMap<Board, u64>; 2],
}

impl Memo {
    /// `search` must be a search of `board`.
    pub fn count(&mut self, search: Search, board: &Board, unique: bool) -> Result<u64, Error> {
        if let Some(count) = self.known(board, unique) {
            return Ok(count);
        }
        if board.is_constrained() {
            let count = search.unique(unique).count()?;
            self.constrained[usize::from(unique)].insert(board.clone(), count);
            return Ok(count);
        }
        let tally = self.tally(search, board.n(), unique)?;
        Ok(if unique { tally.unique(board.n()) } else { tally.all })
    }

    pub fn known(&self, board: &Board, unique: bool) -> Option<u64> {
        let n = board.n();
        match unique {
            _ if board.is_constrained() => {
                self.constrained[usize::from(unique)].get(board).copied()
            }
            true => Some(Tally { all: *self.all.get(&n)?, ..*self.turned.get(&n)? }.unique(n)),
            false => self.all.get(&n).copied(),
        }
    }

    /// The tally of the empty board of n, with the turned solutions if they are asked for.
    pub fn tally(&mut self, search: Search, n: usize, turned: bool) -> Result<Tally, Error> {
        let all = !self.all.contains_key(&n);
        let turned = turned && !self.turned.contains_key(&n);
        if all || turned {
            let found = search.tally(Scope { all, turned })?;
            self.all.extend(all.then_some((n, found.all)));
            self.turned.extend(turned.then_some((n, found)));
        }
        Ok(Tally { all: self.all[&n], ..self.turned.get(&n).copied().unwrap_or_default() })
    }
}
