//! Counts, lists and places on a board with up to 64 open columns, by the exact search.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use fastrand::Rng;

use super::exact::{ExactSearch, Order, VisitRows};
use super::matching;
use super::packed::{Packing, Position};
use super::remainder::{NARROW, Remainder, bytes_to_search};
use crate::board::{Board, Placement, Symmetry};
use crate::error::Error;
use crate::memory;
use crate::solve::control::Control;
use crate::solve::team::Team;

/// Enough positions to keep many threads busy, and to tell the progress by.
const TASKS: usize = 2048;

/// What a walk of this many steps finds, in any order, is soon found and soon sorted.
const SORTED_STEPS: u64 = 50_000;

/// A random solution is drawn from all that a walk of this many steps finds.
const SAMPLED_STEPS: u64 = 20_000;

/// A board that is ready for the exact search.
pub struct Narrow<'a> {
    remainder: Remainder<'a>,
    packing: Packing<NARROW>,
    control: &'a Control,
}

impl<'a> Narrow<'a> {
    /// `None` if a clash or matching shows that there is no solution.
    pub fn of(board: &'a Board, control: &'a Control) -> Result<Option<Self>, Error> {
        memory::ensure(bytes_to_search(board))?;
        let Some(remainder) = Remainder::of(board) else { return Ok(None) };
        let squares = remainder.free_squares();
        // Only the verdict is used: the search soon finds for itself which squares are useless.
        let matched = matching::rule_out(&mut squares.clone(), remainder.width(), control);
        control.check()?;
        if matched.is_err() {
            return Ok(None);
        }
        let packing = Packing::new(&squares, remainder.width()).expect("the remainder is narrow");
        Ok(Some(Self { remainder, packing, control }))
    }

    /// One solution. `None` is a proof that there is none.
    pub fn place(&self) -> Result<Option<Placement>, Error> {
        self.answer(self.search(Order::Likeliest).first(&self.start()))
    }

    /// Like [`Self::place`], but drawn at random.
    pub fn draw(&self, seed: u64) -> Result<Option<Placement>, Error> {
        let mut random = Rng::with_seed(seed);
        let mut search = ExactSearch::new(Order::Random, random.u64(..), self.control);
        let mut seen = 0;
        let mut kept = None;
        let _ = search.walk(&self.start(), SAMPLED_STEPS, &mut |queens| {
            // Keeping the kth with a chance of one in k gives each the same chance.
            seen += 1;
            if random.u32(..seen) == 0 {
                kept = Some(queens.to_vec());
            }
            Continue(())
        });
        self.answer(kept.or_else(|| search.first(&self.start())))
    }

    /// Visits every solution, in increasing order.
    pub fn list_in_order(&self, visit: impl FnMut(&Placement) -> ControlFlow<()>) {
        let _ = self.list_from(&self.start(), &mut self.visiting_placements(visit));
    }

    /// Sorts the solutions if they are few. If not, tries each row of the first undecided column.
    fn list_from(&self, position: &Position<NARROW>, visit: VisitRows) -> ControlFlow<()> {
        if self.control.check().is_err() {
            return Break(());
        }
        let Some(position) = position.matched(self.control) else { return Continue(()) };
        let mut search = self.search(Order::Likeliest);
        let mut found = Vec::new();
        let walk = search.walk(&position, SORTED_STEPS, &mut |queens| {
            found.push(queens.to_vec());
            Continue(())
        });
        if walk.is_continue() {
            found.sort_unstable();
            return found.iter().try_for_each(|queens| visit(queens));
        }
        // Column by column would be a slow way to learn that there is nothing here.
        if found.is_empty() && search.first(&position).is_none() {
            return Continue(());
        }
        drop(found);
        let Some((column, _)) = position.undecided().next() else { return Continue(()) };
        position.with_each_queen_in(column).try_for_each(|next| self.list_from(&next, visit))
    }

    /// Visits every solution. It starts from a known one, and so cannot get lost before its first.
    pub fn list_in_any_order(&self, visit: impl FnMut(&Placement) -> ControlFlow<()>) {
        let Ok(Some(found)) = self.place() else { return };
        // The smallest image counts as unique too.
        let images = Symmetry::images(&found).map(|(_, image)| image);
        let guide = images.filter(|image| self.board().allows(image)).min().unwrap_or(found);
        let mut search = self.search(Order::Following(self.remainder.rows_of(&guide)));
        let _ = search.walk(&self.start(), u64::MAX, &mut self.visiting_placements(visit));
    }

    /// Guesses how many steps [`Self::count`] would take.
    pub fn estimate_steps(&self) -> f64 {
        self.search(Order::Likeliest).estimate_steps(&self.start())
    }

    /// Counts by visiting every solution, on this thread alone or else shared among a team.
    pub fn count(&self, unique: bool, team: Option<Team>) -> Result<u64, Error> {
        let Some(team) = team else {
            let count = self.count_from(&self.start(), unique, u64::MAX);
            self.control.check()?;
            return Ok(count);
        };
        let tasks = self.tasks();
        let counts = team.share(tasks.len() as u64, |queue| {
            let starts = queue.drain().map(|task| &tasks[task as usize]);
            Ok::<u64, Error>(starts.map(|start| self.count_from(start, unique, u64::MAX)).sum())
        })?;
        Ok(counts.into_iter().sum())
    }

    /// The solutions that so many steps find.
    pub fn count_from(&self, start: &Position<NARROW>, unique: bool, steps: u64) -> u64 {
        let mut count = 0;
        let mut solution = Placement::from_indices(&[]);
        let _ = self.search(Order::Likeliest).walk(start, steps, &mut |queens| {
            if unique {
                self.remainder.fill(&mut solution, queens);
            }
            count += u64::from(!unique || self.board().lists_as_unique(&solution));
            Continue(())
        });
        count
    }

    /// Positions with more queens, which between them have each solution once.
    fn tasks(&self) -> Vec<Position<'_, NARROW>> {
        let mut divisible = VecDeque::from([self.start()]);
        let mut tasks = Vec::new();
        while divisible.len() + tasks.len() < TASKS
            && let Some(position) = divisible.pop_front()
        {
            match position.undecided().min_by_key(|&(_, rows)| rows) {
                Some((column, _)) => divisible.extend(position.with_each_queen_in(column)),
                None => tasks.push(position),
            }
        }
        tasks.extend(divisible);
        // Neighbours are alike, so shuffling makes the progress even.
        Rng::with_seed(0).shuffle(&mut tasks);
        tasks
    }

    fn board(&self) -> &Board {
        self.remainder.board
    }

    pub fn start(&self) -> Position<'_, NARROW> {
        Position::new(&self.packing)
    }

    /// Its seed is fixed, so that the same question always gets the same answer.
    fn search(&self, order: Order) -> ExactSearch<'a, NARROW> {
        ExactSearch::new(order, 0, self.control)
    }

    /// A search that was stopped finds nothing, and that must not pass for a proof.
    fn answer(&self, queens: Option<Vec<u8>>) -> Result<Option<Placement>, Error> {
        self.control.check()?;
        Ok(queens.map(|queens| self.remainder.placement(&queens)))
    }

    /// Turns the remainder's rows, as the search finds them, into the board's solutions.
    fn visiting_placements(
        &self,
        mut visit: impl FnMut(&Placement) -> ControlFlow<()>,
    ) -> impl FnMut(&[u8]) -> ControlFlow<()> {
        let mut solution = Placement::from_indices(&[]);
        move |queens| {
            self.remainder.fill(&mut solution, queens);
            visit(&solution)
        }
    }
}
