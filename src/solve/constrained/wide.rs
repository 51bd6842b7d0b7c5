//! Finds one solution of a board with more than 64 open columns.
//!
//! Local search goes first. If it is slow, matching may refute the board. After that it takes
//! ever longer turns with the guided search, which finds rare solutions and proves that there are
//! none.

use fastrand::Rng;

use super::guided::{Finding, GuidedSearch};
use super::local::LocalSearch;
use super::remainder::{Remainder, bytes_to_search};
use crate::board::{Board, Placement};
use crate::error::Error;
use crate::memory;
use crate::solve::control::Control;

/// Local search nearly always needs fewer tries. If it needs more, matching is worth its time.
const USUAL_TRIES: u64 = 200_000;

/// The guided search's work for each local try. That gives it about two thirds of the time.
const WORK_PER_TRY: u64 = 4;

/// `None` is a proof that there is none.
pub fn place(board: &Board, seed: u64, control: &Control) -> Result<Option<Placement>, Error> {
    memory::ensure(bytes_to_search(board))?;
    let Some(remainder) = Remainder::of(board) else { return Ok(None) };
    let mut local = LocalSearch::scattered(&remainder, Rng::with_seed(seed));
    if let Some(found) = local.run(USUAL_TRIES, control)? {
        return Ok(Some(found));
    }

    memory::ensure(remainder.bytes_to_match())?;
    let Ok(squares) = remainder.usable_squares(control) else { return Ok(None) };
    // Past the width that matching takes, there is no list of squares to search.
    let mut guided = None;
    if let Some(squares) = squares {
        local = local.confined_to(&squares);
        guided =
            Some(GuidedSearch::new(&squares, remainder.width(), Rng::with_seed(seed), control));
    }
    let mut tries = USUAL_TRIES;
    loop {
        tries = tries.saturating_mul(2);
        if let Some(found) = local.run(tries, control)? {
            return Ok(Some(found));
        }
        match guided.as_mut().and_then(|guided| guided.run(tries.saturating_mul(WORK_PER_TRY))) {
            Some(Finding::Solution(queens)) => {
                return Ok(Some(
                    remainder.with(queens.iter().map(|queen| remainder.locate(queen))),
                ));
            }
            Some(Finding::Impossible) => return Ok(None),
            None => {}
        }
    }
}
