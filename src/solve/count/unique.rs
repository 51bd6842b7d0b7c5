//! What a count finds, and how the classes under symmetry follow from it.

use super::tuning::LARGEST;
use crate::board::{Rows, all_rows, each_row};

const _: () = {
    assert!(2 * LARGEST <= u64::BITS as usize, "the diagonals of one way must fit a word");
    // A turned solution has its rows in opposite pairs: there are n (n - 2) (n - 4) ... at most.
    let (mut turned, mut rows) = (1u64, LARGEST as u64);
    while rows > 1 {
        (turned, rows) = (turned * rows, rows - 2);
    }
    assert!(3 * turned < 1 << 63, "the turned solutions must fit beside all the others");
};

/// Numbers of solutions, from which the classes under symmetry follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub all: u64,
    /// Those that a half turn leaves unchanged.
    pub half_turn: u64,
    /// Those that a quarter turn leaves unchanged.
    pub quarter_turn: u64,
}

impl Tally {
    /// The solutions that each of the eight symmetries leaves unchanged, added up. By Burnside's
    /// lemma, that is eight times the number of classes.
    pub fn unchanged(self, n: usize) -> u64 {
        // A reflection that left a solution unchanged would put two queens on one line.
        let by_reflections = if n == 1 { 4 * self.all } else { 0 };
        self.all + self.half_turn + 2 * self.quarter_turn + by_reflections
    }

    pub fn unique(self, n: usize) -> u64 {
        self.unchanged(n) / 8
    }

    /// The sum, unless it or its [`Self::unchanged`] could overflow. The published Q(28) is under a
    /// third of this limit, and Q(29) is three times over it.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        Some(Self {
            all: self.all.checked_add(other.all).filter(|&all| all < 1 << 63)?,
            half_turn: self.half_turn + other.half_turn,
            quarter_turn: self.quarter_turn + other.quarter_turn,
        })
    }
}

/// Counts the solutions that a half turn, or even a quarter turn, leaves unchanged.
///
/// Their queens come in opposite pairs, so only half of the columns are searched. That makes the
/// search tiny beside the full count.
///
/// The search is divided into tasks by the rows of its first few queens.
pub struct Turned {
    n: usize,
    /// Columns that a task's number settles, one digit in base n for each.
    pub settled: usize,
    pub tasks: u64,
}

/// What the pairs placed so far attack. Diagonals are numbered from 0 to 2n - 2.
#[derive(Clone, Copy)]
struct Attacks {
    rows: Rows,
    rising: u64,
    falling: u64,
}

impl Turned {
    pub fn new(n: usize) -> Self {
        // That leaves nine columns at most to a task, which take a millisecond or so.
        let settled = (n / 2).saturating_sub(9).max(n / 7);
        Self { n, settled, tasks: (n as u64).pow(settled as u32) }
    }

    /// Runs one of so many shares of the tasks.
    pub fn run_share(&self, share: u64, of: u64, tally: &mut Tally) {
        let n = self.n;
        // A queen on a main diagonal would attack her opposite. On an odd board the centre queen
        // has those two, and the middle row.
        let main = 1 << (n - 1);
        let middle_row = (n as Rows % 2) << (n / 2);
        let attacks = Attacks { rows: middle_row, rising: main, falling: main };
        for task in (share..self.tasks).step_by(of as usize) {
            self.extend(0, task, attacks, &mut [n / 2; LARGEST], tally);
        }
    }

    /// Fills the columns from the centre outwards, where the pruning is strongest first.
    fn extend(
        &self,
        step: usize,
        task: u64,
        taken: Attacks,
        rows: &mut [usize],
        tally: &mut Tally,
    ) {
        let n = self.n;
        let last = self.n - 1;
        if step == n / 2 {
            // Each find stands for its mirror image too, which only a lone queen lacks.
            let weight = if n == 1 { 1 } else { 2 };
            tally.half_turn += weight;
            if (0..n).all(|column| rows[rows[column]] == last - column) {
                tally.quarter_turn += weight;
            }
            return;
        }
        let column = n / 2 - 1 - step;
        let mut safe = all_rows(if step == 0 { n / 2 } else { n })
            & !(taken.rows | taken.rising >> (last - column) | taken.falling >> column);
        let mut rest = task;
        if step < self.settled {
            safe &= 1 << (task % n as u64);
            rest /= n as u64;
        }
        let both = |line: usize, last: usize| 1 << line | 1 << (last - line);
        for row in each_row(safe) {
            (rows[column], rows[last - column]) = (row, last - row);
            let taken = Attacks {
                rows: taken.rows | both(row, last),
                rising: taken.rising | both(row + last - column, 2 * last),
                falling: taken.falling | both(row + column, 2 * last),
            };
            self.extend(step + 1, rest, taken, rows, tally);
        }
    }
}
