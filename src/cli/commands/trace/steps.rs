//! An observer that turns the backtracker's work into steps of one square each.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::board::{Board, Line, Placement, Rows, Square, each_row};
use crate::cli::output::palette::{Meaning, Palette};
use crate::solve::backtrack::{self, Observer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Placed(Square),
    Pruned(Square),
    SteppedBack(Square),
    Solved,
}

/// The work up to a step, and with it.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub steps: u64,
    pub tried: u64,
    pub solutions: u64,
}

pub struct Step<'a> {
    pub event: Event,
    pub board: &'a Board,
    /// The rows, from 0, of the columns that the search has filled after it.
    pub rows: &'a [u8],
    pub totals: Totals,
}

impl Step<'_> {
    /// From left to right. Fixed queens stand from the start.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        let filled = self.rows.iter().enumerate();
        let ahead = self.board.fixed().range(Square::from_indices(self.rows.len(), 0)..);
        filled.map(|(column, &row)| Square::from_indices(column, row.into())).chain(ahead.copied())
    }

    /// The first queen that attacks a square.
    pub fn attacker(&self, square: Square) -> Option<(Square, Line)> {
        self.queens().find_map(|queen| Some((queen, queen.line_to(square)?)))
    }

    /// How many queens the search has placed to the left of the column that it is at.
    pub fn depth(&self) -> usize {
        let placed = self.queens().count() - self.board.fixed().len();
        placed - usize::from(matches!(self.event, Event::Placed(_)))
    }

    pub fn describe(&self, palette: Palette) -> String {
        let (meaning, verb, rest) = match self.event {
            Event::Placed(square) => (Meaning::Prompt, "place", square.to_string()),
            Event::Pruned(square) => {
                let why = match self.attacker(square) {
                    Some((queen, line)) => format!("on the {line} of {queen}"),
                    None => "blocked".into(),
                };
                (Meaning::Quiet, "prune", format!("{square}: {why}"))
            }
            Event::SteppedBack(square) => (Meaning::Bad, "back", format!("from {square}")),
            Event::Solved => {
                (Meaning::Good, "solution", Placement::from_indices(self.rows).to_string())
            }
        };
        format!("{} {rest}", palette.paint(meaning, verb))
    }
}

/// What a board's constraints leave of each column.
pub struct Columns {
    pub open_rows: Vec<Rows>,
    pub is_fixed: Vec<bool>,
}

impl Columns {
    pub fn of(board: &Board) -> Self {
        let mut is_fixed = vec![false; board.n()];
        board.fixed().iter().for_each(|queen| is_fixed[queen.indices().0] = true);
        Self { open_rows: (0..board.n()).map(|column| board.open_rows(column)).collect(), is_fixed }
    }
}

/// Shows `visit` each step, until it breaks off with a value or the tree ends. The board's fixed
/// queens must not clash.
pub fn walk<T>(board: &Board, visit: impl FnMut(&Step) -> ControlFlow<T>) -> (Totals, Option<T>) {
    let columns = Columns::of(board);
    let mut stepper = Stepper { board, columns, visit, totals: Totals::default(), end: None };
    let _ = backtrack::search(board.n(), &mut stepper);
    (stepper.totals, stepper.end)
}

struct Stepper<'a, F, T> {
    board: &'a Board,
    columns: Columns,
    visit: F,
    totals: Totals,
    /// Not every event can end the search, so this waits for one that can.
    end: Option<T>,
}

impl<F: FnMut(&Step) -> ControlFlow<T>, T> Stepper<'_, F, T> {
    fn step(&mut self, event: Event, rows: &[u8]) -> ControlFlow<()> {
        // A fixed queen leaves no choice, so her column has no steps.
        let is_fixed = match event {
            Event::Placed(square) | Event::Pruned(square) | Event::SteppedBack(square) => {
                self.columns.is_fixed[square.indices().0]
            }
            Event::Solved => false,
        };
        if self.end.is_none() && !is_fixed {
            self.totals.steps += 1;
            self.totals.tried += u64::from(matches!(event, Event::Placed(_) | Event::Pruned(_)));
            self.totals.solutions += u64::from(event == Event::Solved);
            let step = Step { event, board: self.board, rows, totals: self.totals };
            self.end = (self.visit)(&step).break_value();
        }
        if self.end.is_none() { Continue(()) } else { Break(()) }
    }
}

fn last_queen(queens: &[u8]) -> Square {
    Square::from_indices(queens.len() - 1, queens[queens.len() - 1].into())
}

impl<F: FnMut(&Step) -> ControlFlow<T>, T> Observer for Stepper<'_, F, T> {
    type Stop = ();

    fn open_rows(&mut self, queens: &[u8]) -> Rows {
        self.columns.open_rows[queens.len()]
    }

    fn placed(&mut self, queens: &[u8]) -> ControlFlow<()> {
        self.step(Event::Placed(last_queen(queens)), queens)
    }

    fn pruned(&mut self, queens: &[u8], rows: Rows) {
        for row in each_row(rows) {
            let _ = self.step(Event::Pruned(Square::from_indices(queens.len(), row)), queens);
        }
    }

    fn stepped_back(&mut self, queens: &[u8]) {
        let _ = self.step(Event::SteppedBack(last_queen(queens)), &queens[..queens.len() - 1]);
    }

    fn solved(&mut self, queens: &[u8]) -> ControlFlow<()> {
        self.step(Event::Solved, queens)
    }
}
