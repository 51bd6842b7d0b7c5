//! Finds one solution of any board. `None` is always a proof that there is none.

use std::ops::ControlFlow::Continue;

use fastrand::Rng;

use super::exact::{Completer, Order};
use super::local::Repair;
use super::position::Position;
use super::remainder::{Remainder, SIDE};
use super::table::Table;
use crate::board::{Board, Placement};
use crate::solve::closed_form;
use crate::solve::control::{Control, Stopped};

/// A random solution is drawn from all that a walk of this many steps finds.
const SAMPLED_STEPS: u64 = 20_000;

/// Local search nearly always needs fewer tries. If it needs more, matching is worth its time.
const USUAL_TRIES: u64 = 200_000;

pub fn any(board: &Board, control: &Control) -> Result<Option<Placement>, Stopped> {
    // Local search can hardly finish a part of the closed form, so that gets the first try.
    if board.n() > 3 && (!board.is_constrained() || board.open_columns() > SIDE) {
        let closed_form = closed_form::staircases(board.n() as u32);
        if board.allows(&closed_form) {
            return Ok(Some(closed_form));
        }
    }
    one(board, 0, control, |start| Completer::new(Order::Likeliest, control).first(start))
}

pub fn at_random(
    board: &Board,
    seed: u64,
    control: &Control,
) -> Result<Option<Placement>, Stopped> {
    one(board, seed, control, |start| {
        let mut random = Rng::with_seed(seed);
        let mut completer = Completer::new(Order::Random { seed: random.u64(..) }, control);
        // Keeping the kth with a chance of one in k gives each the same chance.
        let (mut seen, mut kept) = (0, None);
        let _ = completer.walk(start, SAMPLED_STEPS, &mut |queens| {
            seen += 1;
            if random.u32(..seen) == 0 {
                kept = Some(queens.to_vec());
            }
            Continue(())
        });
        kept.or_else(|| completer.first(start))
    })
}

/// Searches the remainder in full with `search` if it is small enough, and else locally.
fn one(
    board: &Board,
    seed: u64,
    control: &Control,
    search: impl FnOnce(&Position) -> Option<Vec<u8>>,
) -> Result<Option<Placement>, Stopped> {
    let Some(remainder) = Remainder::of(board) else { return Ok(None) };
    if remainder.side() > SIDE {
        return locally(&remainder, seed, control);
    }
    let found = Table::new(remainder, control)
        .and_then(|table| Some(table.remainder.placement(&search(&Position::new(&table))?)));
    control.check().and(Ok(found))
}

fn locally(
    remainder: &Remainder,
    seed: u64,
    control: &Control,
) -> Result<Option<Placement>, Stopped> {
    let mut repair = Repair::scattered(remainder, Rng::with_seed(seed));
    if let Some(found) = repair.run(USUAL_TRIES, control)? {
        return Ok(Some(found));
    }
    match remainder.usable_spots(control) {
        Err(_) => return Ok(None),
        Ok(Some(spots)) => repair = repair.confined_to(&spots),
        Ok(None) => {}
    }
    // Finding nothing proves nothing.
    let mut tries = USUAL_TRIES;
    loop {
        tries = tries.saturating_mul(2);
        if let Some(found) = repair.run(tries, control)? {
            return Ok(Some(found));
        }
    }
}
