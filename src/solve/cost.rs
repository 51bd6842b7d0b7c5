//! What each way of counting costs, in seconds of the AVX2 core of `docs/performance.md`.

use super::count::Plan;
use crate::board::Board;

/// Of so many steps of the exact search.
pub fn one_by_one(steps: f64) -> f64 {
    steps * 1e-7
}

/// A split costs more on a larger board, where it has more fillings. From about 24 on, it grows
/// faster still.
pub fn by_colours(board: &Board, plan: &Plan) -> f64 {
    let queens = board.open_columns() as i32;
    let per_split = 1e-8 * 1.36f64.powi(queens - 20) * 1.5f64.powi((queens - 24).max(0));
    plan.splits() as f64 * per_split
}
