//! An observer that turns the backtracker's work into steps of one square each.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::board::{Line, Placement, Rows, Square, each_row};
use crate::cli::output::palette::{Meaning, Palette};
use crate::cli::wording::counted;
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

impl Totals {
    pub fn of_whole_tree(self) -> String {
        let solutions = counted(self.solutions, "solution");
        let tried = counted(self.tried, "square");
        format!("The whole tree has {solutions}, after {tried} tried.")
    }
}

pub struct Step<'a> {
    pub event: Event,
    /// The rows, from 0, of the queens that stand after it.
    pub rows: &'a [u8],
    pub totals: Totals,
}

impl Step<'_> {
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        self.rows.iter().enumerate().map(|(column, &row)| Square::from_indices(column, row.into()))
    }

    /// The first queen that attacks a square.
    pub fn attacker(&self, square: Square) -> Option<(Square, Line)> {
        self.queens().find_map(|queen| Some((queen, queen.line_to(square)?)))
    }

    /// The column, from 0, that the search is at.
    pub fn column(&self) -> usize {
        self.rows.len() - usize::from(matches!(self.event, Event::Placed(_)))
    }

    pub fn describe(&self, palette: Palette) -> String {
        let (meaning, verb, rest) = match self.event {
            Event::Placed(square) => (Meaning::Prompt, "place", square.to_string()),
            Event::Pruned(square) => {
                let (queen, line) =
                    self.attacker(square).expect("only attacked squares are pruned");
                (Meaning::Quiet, "prune", format!("{square}: on the {line} of {queen}"))
            }
            Event::SteppedBack(square) => (Meaning::Bad, "back", format!("from {square}")),
            Event::Solved => {
                (Meaning::Good, "solution", Placement::from_indices(self.rows).to_string())
            }
        };
        format!("{} {rest}", palette.paint(meaning, verb))
    }
}

/// Shows `visit` each step, until it breaks off with a value or the tree ends.
pub fn walk<T>(n: usize, visit: impl FnMut(&Step) -> ControlFlow<T>) -> (Totals, Option<T>) {
    let mut stepper = Stepper { visit, totals: Totals::default(), end: None };
    let _ = backtrack::search(n, &mut stepper);
    (stepper.totals, stepper.end)
}

struct Stepper<F, T> {
    visit: F,
    totals: Totals,
    /// Not every event can end the search, so this waits for one that can.
    end: Option<T>,
}

impl<F: FnMut(&Step) -> ControlFlow<T>, T> Stepper<F, T> {
    fn step(&mut self, event: Event, rows: &[u8]) -> ControlFlow<()> {
        if self.end.is_none() {
            self.totals.steps += 1;
            self.totals.tried += u64::from(matches!(event, Event::Placed(_) | Event::Pruned(_)));
            self.totals.solutions += u64::from(event == Event::Solved);
            self.end = (self.visit)(&Step { event, rows, totals: self.totals }).break_value();
        }
        if self.end.is_none() { Continue(()) } else { Break(()) }
    }
}

fn last_queen(queens: &[u8]) -> Square {
    Square::from_indices(queens.len() - 1, queens[queens.len() - 1].into())
}

impl<F: FnMut(&Step) -> ControlFlow<T>, T> Observer for Stepper<F, T> {
    type Stop = ();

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
