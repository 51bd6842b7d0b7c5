//! Counts on boards with constraints by visiting every solution.

use std::collections::VecDeque;
use std::ops::ControlFlow::Continue;

use super::exact::{Completer, Estimate, Order};
use super::position::Position;
use super::table::Table;
use crate::board::{Board, Placement};
use crate::solve::control::{Control, Stopped};
use crate::solve::team::Team;

/// Enough positions to keep many threads busy, and to tell the progress by.
const SHARES: usize = 2048;

/// Guesses what [`count`] would cost, and what it would find.
pub fn estimate(board: &Board, control: &Control) -> Estimate {
    let Some(table) = Table::of(board, control) else { return Estimate::default() };
    Completer::new(Order::Likeliest, control).estimate(&Position::new(&table))
}

pub fn count(board: &Board, unique: bool, shared: bool, team: Team) -> Result<u64, Stopped> {
    let Some(table) = Table::of(board, team.control) else { return Ok(0) };
    let (shares, team) = match shared {
        true => (split(Position::new(&table)), team),
        false => (vec![Position::new(&table)], team.alone()),
    };
    let unique = unique && board.might_allow_images();
    let counts = team.share(shares.len() as u64, |queue| {
        let (mut count, mut solution) = (0, Placement::from_indices(&[]));
        for share in queue.drain() {
            let mut completer = Completer::new(Order::Likeliest, team.control);
            let _ = completer.walk(&shares[share as usize], u64::MAX, &mut |queens| {
                if unique {
                    table.remainder.fill(&mut solution, queens);
                }
                count += u64::from(!unique || board.lists_as_unique(&solution));
                Continue(())
            });
        }
        Ok(count)
    });
    Ok(counts?.into_iter().sum())
}

/// Positions with more queens, which between them have each solution once.
fn split(start: Position) -> Vec<Position> {
    let (mut shares, mut full) = (VecDeque::from([start]), Vec::new());
    while shares.len() + full.len() < SHARES
        && let Some(share) = shares.pop_front()
    {
        match share.undecided().min_by_key(|&(_, rows)| rows) {
            Some((column, _)) => shares.extend(share.with_each_queen_in(column)),
            None => full.push(share),
        }
    }
    full.extend(shares);
    // Neighbours are alike, so shuffling makes the progress even.
    fastrand::Rng::with_seed(0).shuffle(&mut full);
    full
}
