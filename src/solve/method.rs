//! Which method answers which question. Of a question's rows, the first that fits is taken.
//!
//! ```text
//!   Question  Board                                   Method                     File
//!   --------  --------------------------------------  -------------------------  --------------
//!   count     empty                                   by colours                 count/
//!             under 5 ms one by one, by an estimate   one by one                 narrow.rs
//!             quicker by colours, by an estimate      by colours                 count/
//!             a year or more one by one               none: it is refused
//!             any other                               one by one                 narrow.rs
//!
//!   list      empty, or n up to 16                    backtracking               listing.rs
//!             n up to 32                              exact search, in order     narrow.rs
//!             any other                               exact search, any order    narrow.rs
//!
//!   place     n up to 10                              the first that is listed   listing.rs
//!             empty, or wide and the formula fits it  closed form                closed_form.rs
//!             narrow                                  exact search               narrow.rs
//!             wide                                    three searches, by turns   wide.rs
//!
//!   place at  narrow                                  exact search               narrow.rs
//!   random    wide                                    three searches, by turns   wide.rs
//! ```
//!
//! A board is *narrow* if at most 64 columns have no fixed queen, and else *wide*. One with
//! constraints can be counted and listed only if it is narrow. Each of the first four functions is
//! one question's rows, in the same order. The estimates are those of [`cost`]. Colours take n up
//! to 30, and with constraints only count all solutions. Past 28 an empty board's count does not fit
//! 64 bits, and only the program does it, in parts. The program counts an empty board through
//! `Search::tally`, which is the first row with its class sizes kept.

use std::ops::ControlFlow::{self, Break, Continue};

use super::constrained::narrow::Narrow;
use super::constrained::remainder::NARROW;
use super::constrained::wide;
use super::control::Control;
use super::count::{Backend, LARGEST, Plan, Scope, Tally};
#[cfg(feature = "cli")]
use super::forecast;
use super::team::Team;
use super::{closed_form, cost, listing};
use crate::board::{Board, Placement};
use crate::error::{Error, Limit};

/// A year, in the seconds of [`cost`].
const OUT_OF_REACH: f64 = 3e7;

/// A quicker count is over before it could be shared out, or one by colours planned.
const WORTH_PLANNING: f64 = 0.005;

/// Up to this size, plain backtracking beats choosing lines with care.
const LISTED_BY_BACKTRACKING: usize = 16;

/// Up to this size, `place` gives the smallest solution, as an online judge's samples do.
const PLACED_IN_ORDER: usize = 10;

pub fn count(board: &Board, unique: bool, team: Team, backend: Backend) -> Result<u64, Error> {
    if !board.is_constrained() {
        let scope = Scope { all: true, turned: unique };
        let tally = by_colours(board, &plan(board)?, scope, team, backend)?;
        return Ok(if unique { tally.unique(board.n()) } else { tally.all });
    }

    Limit::OpenColumns.admit(board.open_columns())?;
    let Some(narrow) = Narrow::of(board, team.control)? else { return Ok(0) };
    let one_by_one = cost::one_by_one(narrow.estimate_steps());
    let is_long = one_by_one > WORTH_PLANNING;
    // Whether an image meets the constraints can be asked only of a solution, and counting by
    // colours never sees one.
    let compares_images = unique && board.might_allow_images();
    if is_long && !compares_images && board.n() <= LARGEST {
        let plan = Plan::new(board)?;
        if cost::by_colours(board, &plan) < one_by_one.min(OUT_OF_REACH) {
            let scope = Scope { all: true, turned: false };
            return Ok(by_colours(board, &plan, scope, team, backend)?.all);
        }
    }

    if one_by_one > OUT_OF_REACH {
        // The estimate cannot see a contradiction that the search would learn about at once.
        return narrow.place()?.map_or(Ok(0), |_| Err(Error::OutOfReach));
    }
    #[cfg(feature = "cli")]
    forecast::one_by_one(one_by_one, team, &narrow, compares_images)?;
    narrow.count(compares_images, is_long.then_some(team))
}

pub fn list(
    board: &Board,
    unique: bool,
    control: &Control,
    mut visit: impl FnMut(&Placement) -> ControlFlow<()>,
) -> Result<(), Error> {
    board.admit_listing()?;
    let visit = |solution: &Placement| {
        if unique && !board.lists_as_unique(solution) { Continue(()) } else { visit(solution) }
    };
    if !board.is_constrained() {
        listing::for_each(board, unique, control, visit);
    } else if let Some(narrow) = Narrow::of(board, control)? {
        if board.n() <= LISTED_BY_BACKTRACKING {
            listing::for_each(board, unique, control, visit);
        } else if board.n() <= Limit::List.largest() {
            narrow.list_in_order(visit);
        } else {
            narrow.list_in_any_order(visit);
        }
    }
    Ok(control.check()?)
}

pub fn place(board: &Board, control: &Control) -> Result<Option<Placement>, Error> {
    Limit::Place.admit(board.n())?;
    if board.n() <= PLACED_IN_ORDER {
        let mut first = None;
        list(board, false, control, |solution| {
            first = Some(solution.clone());
            Break(())
        })?;
        return Ok(first);
    }

    // Local search can hardly finish a part of the closed form, so that gets the first try.
    if !board.is_constrained() || is_wide(board) {
        let staircases = closed_form::staircases(board.n() as u32)?;
        if board.allows(&staircases) {
            return Ok(Some(staircases));
        }
    }

    if is_wide(board) {
        wide::place(board, 0, control)
    } else {
        Narrow::of(board, control)?.map_or(Ok(None), |narrow| narrow.place())
    }
}

pub fn place_at_random(
    board: &Board,
    seed: u64,
    control: &Control,
) -> Result<Option<Placement>, Error> {
    Limit::Constrained.admit(board.n())?;
    if is_wide(board) {
        wide::place(board, seed, control)
    } else {
        Narrow::of(board, control)?.map_or(Ok(None), |narrow| narrow.draw(seed))
    }
}

fn is_wide(board: &Board) -> bool {
    board.open_columns() > NARROW
}

/// Whether a board with constraints would take long by colours, and no time beside that one by one.
#[cfg(feature = "cli")]
pub fn is_far_quicker_one_by_one(
    board: &Board,
    plan: &Plan,
    control: &Control,
) -> Result<bool, Error> {
    let by_colours = cost::by_colours(board, plan);
    if !board.is_constrained() || by_colours < 60.0 {
        return Ok(false);
    }
    let steps = Narrow::of(board, control)?.map_or(0.0, |narrow| narrow.estimate_steps());
    Ok(cost::one_by_one(steps) < by_colours / 100.0)
}

/// For a count that is done whole.
pub fn plan(board: &Board) -> Result<Plan, Error> {
    Limit::Count.admit(board.n())?;
    Plan::new(board)
}

#[cfg_attr(not(feature = "cli"), expect(unused_variables, reason = "only the program forecasts"))]
pub fn by_colours(
    board: &Board,
    plan: &Plan,
    scope: Scope,
    team: Team,
    backend: Backend,
) -> Result<Tally, Error> {
    #[cfg(feature = "cli")]
    if scope.all {
        forecast::by_colours(cost::by_colours(board, plan), team, backend)?;
    }
    plan.tally(scope, team, backend)
}
