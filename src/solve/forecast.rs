//! Tells the control how long a count will take, before its progress can.
//!
//! One piece of a large count takes seconds, and many are needed for a fair sample. So the time
//! comes from [`cost`], scaled by how fast this machine does a small count of the same kind.

use std::time::{Duration, Instant};

use super::constrained::narrow::Narrow;
use super::control::Control;
use super::cost;
use super::count::{Backend, Plan, Scope};
use super::team::Team;
use crate::board::Board;
use crate::error::Error;

/// A count that costs each thread fewer seconds soon has progress to go by.
const WORTH_FORECASTING: f64 = 10.0;

/// How long small counts are timed for.
const TIMING: Duration = Duration::from_millis(50);

/// The empty board whose count by colours is timed.
const SAMPLE_BOARD: usize = 15;

/// The steps of the exact search that are timed.
const SAMPLE_STEPS: u64 = 50_000;

/// For a count by colours that has this cost.
pub fn by_colours(cost: f64, team: Team, backend: Backend) -> Result<(), Error> {
    announce(cost, team, |alone| {
        let board = Board::new(SAMPLE_BOARD)?;
        let plan = Plan::new(&board)?;
        plan.tally(Scope { all: true, turned: false }, alone, backend)?;
        Ok(cost::by_colours(&board, &plan))
    })
}

/// For a count one by one that has this cost.
pub fn one_by_one(cost: f64, team: Team, narrow: &Narrow, unique: bool) -> Result<(), Error> {
    announce(cost, team, |_| {
        std::hint::black_box(narrow.count_from(&narrow.start(), unique, SAMPLE_STEPS));
        Ok(cost::one_by_one(SAMPLE_STEPS as f64))
    })
}

/// `sample` does a little work on one thread, and says what that costs.
fn announce(
    cost: f64,
    team: Team,
    sample: impl Fn(Team) -> Result<f64, Error> + Sync,
) -> Result<(), Error> {
    // The first test spares a small count the system calls of the second.
    if cost < WORTH_FORECASTING || cost < WORTH_FORECASTING * team.size() as f64 {
        return Ok(());
    }
    // All threads are timed at once, since they may share cores. It is no part of the progress.
    let timed = Team { control: &Control::new(), ..team };
    let paces = timed.share(0, |_| {
        let start = Instant::now();
        let mut done = 0.0;
        while done == 0.0 || start.elapsed() < TIMING {
            done += sample(timed.alone())?;
        }
        Ok::<f64, Error>(done / start.elapsed().as_secs_f64())
    })?;
    team.control.set_forecast(cost / paces.into_iter().sum::<f64>());
    Ok(())
}
