//! Finds one solution of a board with more than 64 open columns.
//!
//! Local search goes first. If it is slow, matching may refute the board. After that, up to three
//! searches take ever longer turns, since none can tell beforehand which suits the board:
//!
//! ```text
//!   Search  Takes                                  Is best at
//!   local   any remainder                          plentiful solutions
//!   guided  up to 1,024 columns                    rare solutions; a small part that has none
//!   exact   up to 128, with 64 squares in a line   proving that a sparse board has none
//! ```

use fastrand::Rng;

use super::exact::{ExactSearch, Halt, Order};
use super::guided::{Finding, GuidedSearch};
use super::local::LocalSearch;
use super::packed::{Packing, Position, WIDEST};
use super::remainder::{Remainder, bytes_to_search};
use crate::board::{Board, Placement};
use crate::error::Error;
use crate::memory;
use crate::solve::control::Control;

/// Local search nearly always needs fewer tries. If it needs more, matching is worth its time.
const USUAL_TRIES: u64 = 200_000;

/// The guided search's work for each local try. It takes about three times as long as the try.
const WORK_PER_TRY: u64 = 6;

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
    let width = remainder.width();
    let mut guided = None;
    let mut packing = None;
    if let Some(squares) = squares {
        local = local.confined_to(&squares);
        guided = Some(GuidedSearch::new(&squares, width, Rng::with_seed(seed), control));
        packing = Packing::<WIDEST>::new(&squares, width);
    }
    let mut exact = ExactSearch::new(Order::Likeliest, seed, control);

    let mut tries = USUAL_TRIES;
    loop {
        tries = tries.saturating_mul(2);
        if let Some(found) = local.run(tries, control)? {
            return Ok(Some(found));
        }
        if let Some(guided) = &mut guided
            && let Some(finding) = guided.run(tries.saturating_mul(WORK_PER_TRY))
        {
            let Finding::Solution(queens) = finding else { return Ok(None) };
            return Ok(Some(remainder.with(queens.iter().map(|queen| remainder.locate(queen)))));
        }
        if let Some(packing) = &packing
            && let Ok(found) = exact_turn(&mut exact, &Position::new(packing), tries)
        {
            return Ok(found.map(|rows| remainder.placement(&rows)));
        }
    }
}

/// The exact search is of use only if it can reach the end of its tree. A short walk teaches it
/// which lines are hard, and then it can tell whether a long one is worth the time.
fn exact_turn(
    search: &mut ExactSearch<WIDEST>,
    start: &Position<WIDEST>,
    tries: u64,
) -> Result<Option<Vec<u8>>, Halt> {
    search.find(start, tries / 16).or_else(|halt| {
        let long_walk = tries.saturating_mul(8);
        // It goes on learning as it walks, so the estimate tends to be too high.
        let is_within_reach = search.estimate_steps(start) < 4.0 * long_walk as f64;
        if is_within_reach { search.find(start, long_walk) } else { Err(halt) }
    })
}
