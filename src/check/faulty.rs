//! Runs a backtracker whose test for attacks is mistaken.

use crate::board::{Square, Symmetry};
use crate::read::Entry;
use crate::solve::Control;

/// Larger boards, and larger counts, take too long to repeat.
const LARGEST: usize = 12;
const MOST: u64 = 30_000_000;

/// Two queens, as a mistaken program sees them. Lines count from 0, and `a` is left of `b`.
#[derive(Clone, Copy)]
pub struct Pair {
    pub a: [i64; 2],
    pub b: [i64; 2],
}

impl Pair {
    pub fn across(self) -> i64 {
        self.b[0] - self.a[0]
    }

    pub fn up(self) -> i64 {
        self.b[1] - self.a[1]
    }
}

/// Whether the program finds that two queens attack each other.
pub type Test = fn(Pair) -> bool;

/// How many placements pass a test, or something above `most`. `None` if that is out of reach.
pub fn count(n: usize, test: Test, most: u64, control: &Control) -> Option<u64> {
    if n > LARGEST || most > MOST {
        return None;
    }
    let square = |index: usize| [(index / n) as i64, (index % n) as i64];
    // For each square, the rows that a queen on it leaves open in each column.
    let leaves = |a: usize| {
        let open = |column: usize| {
            (0..n).filter(move |row| !test(Pair { a: square(a), b: square(column * n + row) }))
        };
        std::array::from_fn(|column| open(column).map(|row| 1 << row).sum())
    };
    let mut search =
        Search { n, leaves: (0..n * n).map(leaves).collect(), found: 0, most, control };
    search.fill(0, [(1 << n) - 1; 16]);
    Some(search.found)
}

struct Search<'a> {
    n: usize,
    leaves: Vec<[u16; 16]>,
    found: u64,
    most: u64,
    control: &'a Control,
}

impl Search<'_> {
    fn fill(&mut self, column: usize, open: [u16; 16]) {
        let mut rows = open[column];
        if column + 1 == self.n {
            self.found += u64::from(rows.count_ones());
            return;
        }
        while rows != 0 && self.found <= self.most && self.control.check().is_ok() {
            let left = &self.leaves[column * self.n + rows.trailing_zeros() as usize];
            self.fill(column + 1, std::array::from_fn(|at| open[at] & left[at]));
            rows &= rows - 1;
        }
    }
}

/// Whether the first entries pass a test, when the board is turned as the program has it.
pub fn passes(entries: &[Entry], n: usize, test: Test) -> bool {
    let passes = |entry: &Entry, turn: Symmetry| {
        let mut queens: Vec<Square> =
            entry.content.queens().into_iter().map(|queen| turn.move_square(queen, n)).collect();
        queens.sort_unstable();
        let at = |index: usize| {
            [queens[index].column, queens[index].row].map(|line| i64::from(line) - 1)
        };
        queens.iter().map(|queen| queen.column as usize).eq(1..=n)
            && (0..n).all(|b| (0..b).all(|a| !test(Pair { a: at(a), b: at(b) })))
    };
    Symmetry::ALL
        .into_iter()
        .any(|turn| entries.iter().take(10_000).all(|entry| passes(entry, turn)))
}

/// Orders of the rows in which no two neighbours differ by 1 (Hertzsprung's problem).
pub fn without_close_diagonals(n: usize) -> i128 {
    let mut last_four = [1, 1, 0, 0];
    for n in 4..=n as i128 {
        let [d, c, b, a] = last_four;
        last_four = [c, b, a, (n + 1) * a - (n - 2) * b - (n - 5) * c + (n - 3) * d];
    }
    last_four[n.min(3)]
}
