//! What is known of one colour's squares before the count begins.

use super::lattice::Lattice;
use super::lines::{EVEN, Lines, ODD, all_lines, size, subsets};
use super::tail::{Ending, TAIL, tail_of};
use crate::board::Board;

/// A colour is named by the parity of its rows in the even columns. So a1 is black.
pub const BLACK: usize = EVEN;
pub const WHITE: usize = ODD;

pub struct Colour {
    /// Its squares in the even columns.
    pub even: Lattice,
    /// Its squares in the odd columns.
    pub odd: Lattice,
    /// The sets of even columns, by size.
    pub column_sets: Vec<Vec<Lines>>,
    /// For each set of even columns, its index among those of its size.
    pub ranks: Vec<u16>,
    /// The tails of `even` in the order of their rows, each with its endings by rank.
    tails: Vec<(Lines, Vec<Ending>)>,
}

impl Colour {
    pub fn new(board: &Board, colour: usize) -> Self {
        let all = all_lines(board.n());
        let (even, odd) = (Lattice::new(board, colour, EVEN), Lattice::new(board, 1 - colour, ODD));
        let column_sets = subsets(all[EVEN]);
        let mut ranks = vec![0; usize::from(all[EVEN]) + 1];
        for (&columns, rank) in column_sets.iter().flat_map(|sets| sets.iter().zip(0..)) {
            ranks[usize::from(columns)] = rank;
        }
        let endings = |rows| {
            let sets = column_sets[size(rows)].iter();
            sets.map(|&columns| Ending::new(&even, rows, columns)).collect()
        };
        let tails = (0..=all[colour]).filter(|&rows| size(rows) <= TAIL);
        let tails = tails.map(|rows| (rows, endings(rows))).collect();
        Self { even, odd, column_sets, ranks, tails }
    }

    /// Those of the tail of these rows of `even`.
    pub fn endings(&self, rows: Lines) -> &[Ending] {
        let tail = tail_of(rows);
        &self.tails[self.tails.partition_point(|&(other, _)| other < tail)].1
    }

    /// The ways of one split, by plain backtracking. Each pair holds the lines that this colour has
    /// in `even`, and then those in `odd`.
    pub fn ways(&self, rows: [Lines; 2], columns: [Lines; 2]) -> u64 {
        let mut ways = 0;
        self.odd.backtrack(0, rows[ODD], columns[ODD], &mut |filling| {
            self.even.backtrack(filling, rows[EVEN], columns[EVEN], &mut |_| ways += 1);
        });
        ways
    }
}
