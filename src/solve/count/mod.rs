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

// Each gain is how many times longer n = 20 takes on one AVX2 core with that one thing taken out.
//
//   Optimisation                                              Files                  Gain
//   Test tails against leaves, and never place them           leaf.rs, tail.rs       30
//   Work out one split of each eight symmetric ones           weight.rs              7.3
//   Share leaves among a group of sets of rows                division.rs            2.7
//   Sift a vector of fillings at a time                       head.rs, list.rs       1.4
//   Backtrack the bases of several tags in one vector         base.rs                1.2
//   Skip the splits that have too little spread               spread.rs              1.1
//   Put tags of like spread in one window                     division.rs            1.07 at n = 22
//   Send the bases through the head in cache-sized batches    counter.rs             1.04 at n = 26
//
// From the top down: plan.rs hands out the pieces of division.rs, product.rs works one out, and
// counter.rs finds each colour's ways for it.

mod colour;
mod division;
mod fillings;
mod leaf;
mod lines;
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
pub use self::unique::Tally;
pub use self::vector::Backend;
#[cfg(feature = "cli")]
pub use self::{division::DIVISION, division::Part, plan::Finished};
