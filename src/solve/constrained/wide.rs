//! Finds one solution of a board with more than 64 open columns.

use fastrand::Rng;

use super::local::LocalSearch;
use super::remainder::Remainder;
use crate::board::{Board, Placement};
use crate::error::Error;
use crate::solve::control::Control;

/// Local search nearly always needs fewer tries. If it needs more, matching is worth its time.
const USUAL_TRIES: u64 = 200_000;

/// `None` is a proof that there is none.
pub fn place(board: &Board, seed: u64, control: &Control) -> Result<Option<Placement>, Error> {
    let Some(remainder) = Remainder::of(board) else { return Ok(None) };
    let mut local = LocalSearch::scattered(&remainder, Rng::with_seed(seed));
    if let Some(found) = local.run(USUAL_TRIES, control)? {
        return Ok(Some(found));
    }
    match remainder.usable_squares(control) {
        Err(_) => return Ok(None),
        Ok(Some(squares)) => local = local.confined_to(&squares),
        Ok(None) => {}
    }
    // Finding nothing proves nothing.
    let mut tries = USUAL_TRIES;
    loop {
        tries = tries.saturating_mul(2);
        if let Some(found) = local.run(tries, control)? {
            return Ok(Some(found));
        }
    }
}
