//! Counts solutions by colours. `docs/counting.md` follows an example on a board.
//!
//! A diagonal has one colour, so queens on black squares never meet those on white squares along
//! one. The colours compete only for rows and columns. A *split* says which of those are white's,
//! and leaves two puzzles that have nothing to do with each other, so their *ways* multiply.
//!
//! `plain` below is the whole method. The list after it has everything that makes it faster.

/// The whole method. The tests hold everything else in this folder to it.
#[cfg(test)]
mod plain {
    use std::collections::HashMap;

    use crate::board::{Rows, Square, all_rows, each_row};

    pub fn count(n: usize) -> u64 {
        let all = all_rows(n);
        let mut solutions = 0;
        for rows in 0..=all {
            let mut white = HashMap::new();
            let mut black = HashMap::new();
            tally_ways(true, rows, all, &mut Vec::new(), &mut white);
            tally_ways(false, all ^ rows, all, &mut Vec::new(), &mut black);
            for (columns, white_ways) in white {
                solutions += white_ways * black.get(&(all ^ columns)).unwrap_or(&0);
            }
        }
        solutions
    }

    /// Puts a queen on one colour in each of these rows, and tallies the ways by the columns that
    /// they leave free.
    pub fn tally_ways(
        is_white: bool,
        rows: Rows,
        free: Rows,
        queens: &mut Vec<Square>,
        ways: &mut HashMap<Rows, u64>,
    ) {
        let Some(row) = each_row(rows).next() else { return *ways.entry(free).or_default() += 1 };
        for column in each_row(free).filter(|column| ((column + row) % 2 == 1) == is_white) {
            let queen = Square::from_indices(column, row);
            if queens.iter().all(|other| other.line_to(queen).is_none()) {
                queens.push(queen);
                tally_ways(is_white, rows ^ 1 << row, free ^ 1 << column, queens, ways);
                queens.pop();
            }
        }
    }
}

// Each gain is how many times longer one AVX2 core takes with that one thing taken out, on a tenth
// of n = 20. The first needs the whole design, and has no figure.
//
//   Optimisation                                              File           Gain
//   Test tails against leaves, and never place them           leaf.rs
//   Work out one split of each eight symmetric ones           splits.rs      6.3 on all of n = 18
//   Share leaves among a group of sets of rows                division.rs    3.9 on all of n = 18
//   List a leaf's targets once for many bases                 tail.rs        1.20
//   Lend the lanes of tags that have run out                  loans.rs       1.15
//   Test only the orders that an ending allows                tail.rs        1.13
//   Sift a vector of fillings at a time                       fillings.rs    1.13
//   Skip the splits that have too little spread               splits.rs      1.03
//
// From the top down: plan.rs hands out the pieces of division.rs, and piece.rs works one out. For
// each colour, fillings.rs makes the lists, loans.rs evens them out, leaf.rs tests the endings of
// tail.rs against them, and ways.rs keeps the sums.

mod colour;
mod division;
mod fillings;
mod leaf;
mod lines;
mod loans;
mod piece;
mod plan;
mod splits;
mod tail;
#[cfg(test)]
mod tests;
mod tuning;
mod unique;
mod vector;
mod ways;

pub use self::plan::{Plan, Scope};
pub use self::tuning::LARGEST;
pub use self::unique::Tally;
pub use self::vector::Backend;
#[cfg(feature = "cli")]
pub use self::{division::DIVISION, division::Part, plan::Finished};
