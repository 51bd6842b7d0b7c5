//! Counts, lists and places N queens that do not attack each other.
//!
//! The functions here answer the usual questions about an empty board. [`Search`] answers them for
//! a [`Board`] with fixed queens and blocked squares too, and a [`Control`] stops it.
//!
//! ```
//! let all = queens::solutions(6)?;
//! assert_eq!(all.len(), 4);
//! assert_eq!(queens::unique(all)[0].to_string(), "{2,4,6,1,3,5}");
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! The default `cli` feature holds the program. With `default-features = false`, the library builds
//! without any crate that knows of terminals.

#[cfg(feature = "cli")]
mod assignment;
mod board;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod cli;
mod error;
#[cfg(feature = "cli")]
mod grade;
mod memory;
#[cfg(feature = "cli")]
mod parts;
#[cfg(feature = "cli")]
mod published;
#[cfg(feature = "cli")]
mod read;
mod solve;

use std::collections::HashSet;

use crate::board::Symmetry;
pub use crate::board::{Board, Placement, Square};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use crate::cli::main as run_command_line;
pub use crate::error::{Error, Limit};
pub use crate::solve::{Control, Search, Solutions};

/// All solutions of the n x n board, in increasing order.
///
/// They take about a gigabyte at n = 16. [`enumerate`] and [`count`] go further.
///
/// ```
/// let arrays: Vec<_> = queens::solutions(4)?.iter().map(|found| found.to_string()).collect();
/// assert_eq!(arrays, ["{2,4,1,3}", "{3,1,4,2}"]);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// # Errors
///
/// If n is 0 or above 32, or the system refuses the memory.
pub fn solutions(n: usize) -> Result<Vec<Placement>, Error> {
    let mut all = Vec::new();
    for (index, solution) in enumerate(n)?.enumerate() {
        memory::reserve(&mut all, index + 1)?;
        memory::ensure_more(index)?;
        all.push(solution);
    }
    Ok(all)
}

/// Keeps the first of each group of placements that turn or flip into each other.
///
/// The list may be in any order, mix sizes, and hold repeats or attacking queens.
///
/// ```
/// assert_eq!(queens::unique(queens::solutions(8)?).len(), 12);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn unique(list: impl IntoIterator<Item = Placement>) -> Vec<Placement> {
    let mut classes = HashSet::new();
    list.into_iter().filter(|member| classes.insert(Symmetry::smallest_image(member))).collect()
}

/// The same solutions as [`solutions`], each found only when it is asked for.
///
/// ```
/// let first = queens::enumerate(20)?.next().unwrap();
/// assert_eq!(first.rows()[..5], [1, 3, 5, 2, 4]);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// # Errors
///
/// If n is 0 or above 32.
pub fn enumerate(n: usize) -> Result<Solutions, Error> {
    Board::new(n)?.admit_listing()?;
    Ok(Solutions::new(n))
}

/// The number of solutions, counted on all cores without listing them.
///
/// ```
/// assert_eq!(queens::count(12)?, 14_200);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// # Errors
///
/// If n is 0 or above 28.
pub fn count(n: usize) -> Result<u64, Error> {
    Search::new(&Board::new(n)?).count()
}

/// One solution, or `None` for n = 2 and 3. Up to n = 10 it is the smallest.
///
/// ```
/// assert!(queens::place(1_000_000)?.unwrap().is_solution());
/// assert_eq!(queens::place(3)?, None);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// # Errors
///
/// If n is 0 or above 10,000,000.
pub fn place(n: usize) -> Result<Option<Placement>, Error> {
    Search::new(&Board::new(n)?).place()
}

/// Settings for property tests that try the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1850);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
