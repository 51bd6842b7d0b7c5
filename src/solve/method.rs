//! Counts a board with constraints, by colours or one by one, whichever looks faster.

use super::constrained::{count as one_by_one, place};
use super::count::{Backend, Plan, Scope};
use super::team::Team;
use crate::board::Board;
use crate::error::{Error, Limit};

/// In seconds of one core, as all the estimates here are: a year.
const OUT_OF_REACH: f64 = 3e7;

/// A quicker search is over before it could be shared out, or the count by colours planned.
const WORTH_PLANNING: f64 = 0.005;

/// One step of the search that visits every solution.
const STEP: f64 = 1e-7;

pub fn count(board: &Board, unique: bool, team: Team, backend: Backend) -> Result<u64, Error> {
    let searching = one_by_one::estimate(board, team.control).steps * STEP;
    // Whether an image meets the constraints can be asked only of a solution.
    let needs_solutions = unique && board.might_allow_images();
    if searching > WORTH_PLANNING && !needs_solutions && board.n() <= Limit::Count.largest() {
        let plan = Plan::new(board)?;
        if by_colours(board, &plan) < searching.min(OUT_OF_REACH) {
            let scope = Scope { all: true, turned: false };
            return Ok(plan.tally(scope, team, backend)?.all);
        }
    }
    // The estimate cannot see a contradiction that the search would learn about at once.
    if searching > OUT_OF_REACH {
        return place::any(board, team.control)?.map_or(Ok(0), |_| Err(Error::OutOfReach));
    }
    Ok(one_by_one::count(board, unique, searching > WORTH_PLANNING, team)?)
}

/// Fitted to counts with AVX2. A split costs more on a larger board, where it has more fillings.
fn by_colours(board: &Board, plan: &Plan) -> f64 {
    let queens_to_place = board.n().saturating_sub(board.fixed().len()) as i32;
    plan.splits() as f64 * 2e-8 * 1.4f64.powi(queens_to_place - 20)
}
