//! Counts on boards with constraints, by the join or one by one, whichever looks faster.

use std::collections::VecDeque;
use std::ops::ControlFlow::Continue;

use super::complete::{Completer, Estimate};
use super::team::Team;
use super::{Stopped, list};
use crate::board::{Board, Placement};
use crate::{Error, Limit};

/// A search of more steps would keep a core busy for years.
const OUT_OF_REACH: f64 = 1e15;

/// A search of fewer steps is over before it could be shared out.
const WORTH_SHARING: f64 = 1e5;

/// Enough boards to keep many threads busy, and to tell the progress by.
const SHARES: usize = 2048;

pub enum Method {
    Join,
    OneByOne { shared: bool },
}

pub fn choose(board: &Board, unique: bool, team: Team) -> Result<Method, Error> {
    let estimate = Completer::new(board, team.control).estimate();
    let can_join = !unique && board.n() <= Limit::Count.largest();
    if can_join && join_steps(board, &estimate) < estimate.steps {
        return Ok(Method::Join);
    }
    // The estimate cannot see a contradiction that the search would learn about at once.
    if estimate.steps > OUT_OF_REACH && list::find(board, team.control)?.is_some() {
        return Err(Error::OutOfReach);
    }
    Ok(Method::OneByOne { shared: (WORTH_SHARING..OUT_OF_REACH).contains(&estimate.steps) })
}

/// Roughly what the join would cost, in steps of the search. Listing a band costs about one, and
/// so do ten solutions. Each fixed queen settles which half has her row.
fn join_steps(board: &Board, estimate: &Estimate) -> f64 {
    let halvings = |n: usize| (0..n / 2).map(|k| (n - k) as f64 / (k + 1) as f64).product::<f64>();
    let jobs = halvings(board.n().saturating_sub(board.fixed().len()));
    let tickets = 2f64.powi(board.n() as i32);
    2.0 * jobs * halvings(board.n() / 2) + (tickets + estimate.solutions) / 10.0
}

pub fn one_by_one(board: &Board, unique: bool, shared: bool, team: Team) -> Result<u64, Stopped> {
    let (shares, team) = match shared {
        true => (split(board), team),
        false => (vec![board.clone()], team.alone()),
    };
    team.share(0..shares.len() as u64, 1, |queue| {
        let (mut count, mut solution) = (0, Placement::from_indices(&[]));
        for share in queue.drain() {
            let _ = list::in_any_order(&shares[share as usize], team.control, &mut |queens| {
                solution.set_indices(queens);
                count += u64::from(!unique || board.lists_as_unique(&solution));
                Continue(())
            });
        }
        Ok(count)
    })
}

/// Boards with more fixed queens, which between them have each solution once.
fn split(board: &Board) -> Vec<Board> {
    let (mut shares, mut full) = (VecDeque::from([board.clone()]), Vec::new());
    while shares.len() + full.len() < SHARES
        && let Some(share) = shares.pop_front()
    {
        let choices = |&column: &usize| share.open_rows(column).count_ones();
        match (0..share.n()).filter(|column| choices(column) != 1).min_by_key(choices) {
            Some(column) => shares.extend(list::with_each_queen_in(&share, column)),
            None => full.push(share),
        }
    }
    full.extend(shares);
    // Neighbours are alike, so shuffling makes the progress even.
    fastrand::Rng::with_seed(0).shuffle(&mut full);
    full
}
