//! The solver's front: a board, the settings, and the questions that can be asked.

use std::num::NonZero;
use std::ops::ControlFlow;

use super::control::Control;
use super::count::Backend;
use super::method;
use super::team::{self, Team};
#[cfg(feature = "cli")]
use super::{
    constrained::matching::Shortage,
    constrained::remainder::{Remainder, bytes_to_search},
    cost,
    count::{Finished, Part, Plan, Scope, Tally},
    forecast,
};
use crate::board::{Board, Placement};
use crate::error::Error;
#[cfg(feature = "cli")]
use crate::memory;

/// A question about a [`Board`], and how to go about it.
///
/// Any question may end with [`Error::NoMemory`], if the system refuses what it needs.
///
/// ```
/// use std::ops::ControlFlow;
/// use queens::{Board, Search};
///
/// let board = Board::new(8)?;
/// let search = Search::new(&board).unique(true);
/// assert_eq!(search.count()?, 12);
///
/// let mut in_a_corner = 0;
/// search.for_each(|solution| {
///     in_a_corner += usize::from(solution.rows()[0] == 1);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(in_a_corner, 2);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Search<'a> {
    board: &'a Board,
    unique: bool,
    threads: Option<NonZero<usize>>,
    control: Option<&'a Control>,
    backend: Backend,
}

impl<'a> Search<'a> {
    /// Asks about all solutions, on all cores.
    pub fn new(board: &'a Board) -> Self {
        Self { board, unique: false, threads: None, control: None, backend: Backend::best() }
    }

    /// Whether to keep only the smallest of the solutions that are symmetric to each other.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// How many threads a count may use. 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        // More threads than cores would only take memory.
        Self { threads: NonZero::new(threads).map(|threads| threads.min(team::cores())), ..self }
    }

    /// Lets another thread stop the search and watch its progress.
    pub fn control(self, control: &'a Control) -> Self {
        Self { control: Some(control), ..self }
    }

    /// The number of solutions.
    ///
    /// # Errors
    ///
    /// If an empty board is larger than 28, or one with constraints has more than 64 open columns
    /// or is out of reach, or the search is stopped.
    pub fn count(self) -> Result<u64, Error> {
        self.with_team(|team| method::count(self.board, self.unique, team, self.backend))
    }

    /// Hands each solution to `visit`, until that answers `Break`. It takes constant memory.
    /// The order is increasing on boards of up to 32.
    ///
    /// # Errors
    ///
    /// If an empty board is larger than 32, or one with constraints has more than 64 open columns,
    /// or the search is stopped.
    pub fn for_each(self, visit: impl FnMut(&Placement) -> ControlFlow<()>) -> Result<(), Error> {
        self.with_team(|team| method::list(self.board, self.unique, team.control, visit))
    }

    /// One solution, or `None` if there is none. Up to n = 10 it is the smallest.
    ///
    /// With more than 1,024 open columns, a board that has no solution may be searched until the
    /// [`Control`] stops it.
    ///
    /// # Errors
    ///
    /// If the board is larger than 10,000,000, or the search is stopped.
    pub fn place(self) -> Result<Option<Placement>, Error> {
        self.with_team(|team| method::place(self.board, team.control))
    }

    /// Like [`Self::place`], but any solution may come up. Within a release, one seed gives one
    /// answer. The draw is uniform on small boards only.
    ///
    /// ```
    /// use queens::{Board, Search, Square};
    ///
    /// let mut board = Board::new(1000)?;
    /// board.fix(Square::new(1, 500))?;
    /// let drawn = Search::new(&board).place_at_random(7)?.unwrap();
    /// assert!(drawn.is_solution() && drawn.rows()[0] == 500);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board is larger than 1,000,000, or the search is stopped.
    pub fn place_at_random(self, seed: u64) -> Result<Option<Placement>, Error> {
        self.with_team(|team| method::place_at_random(self.board, seed, team.control))
    }

    fn with_team<T>(self, work: impl FnOnce(Team) -> T) -> T {
        work(Team { threads: self.threads, control: self.control.unwrap_or(&Control::new()) })
    }
}

/// What only the program asks.
#[cfg(feature = "cli")]
impl Search<'_> {
    /// Why a board with constraints has no solution, if matching can tell in the memory there is.
    pub(crate) fn shortage(self) -> Option<Shortage> {
        memory::ensure(bytes_to_search(self.board)).ok()?;
        let remainder = Remainder::of(self.board)?;
        memory::ensure(remainder.bytes_to_match()).ok()?;
        self.with_team(|team| remainder.usable_squares(team.control)).err()
    }

    pub(crate) fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The counter's numbers, for callers that keep or share out the work themselves.
    pub(crate) fn tally(self, scope: Scope) -> Result<Tally, Error> {
        let plan = method::plan(self.board)?;
        self.with_team(|team| method::by_colours(self.board, &plan, scope, team, self.backend))
    }

    /// How to count a board of up to 30 in parts, unless it is far quicker to do without them.
    pub(crate) fn plan_parts(self) -> Result<Option<Plan>, Error> {
        let plan = Plan::new(self.board)?;
        let is_wasteful = self
            .with_team(|team| method::is_far_quicker_one_by_one(self.board, &plan, team.control))?;
        Ok((!is_wasteful).then_some(plan))
    }

    /// Counts some parts, and hands each to `finished` as it ends.
    pub(crate) fn tally_parts(
        self,
        plan: &Plan,
        parts: &[Part],
        finished: Finished,
    ) -> Result<(), Error> {
        let scope = Scope { all: true, turned: self.unique };
        let share: f64 = parts.iter().map(|part| f64::from(part.of()).recip()).sum();
        self.with_team(|team| {
            forecast::by_colours(share * cost::by_colours(self.board, plan), team, self.backend)?;
            plan.tally_parts(scope, parts, team, self.backend, finished)
        })
    }
}
