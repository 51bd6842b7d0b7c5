//! One step of the search, as a picture.

use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};

use super::steps::{self, Event, Step, Totals};
use crate::board::{Placement, Square};
use crate::cli::interrupt::CONTROL;
use crate::cli::output::drawing::{self, Drawing};
use crate::cli::output::palette::{Cell, Meaning, Palette};
use crate::cli::wording::counted;

pub struct Frame {
    n: usize,
    /// `None` once the whole tree has been searched.
    event: Option<Event>,
    rows: Vec<u8>,
    pub totals: Totals,
    solutions: Vec<Placement>,
}

impl Frame {
    /// The first step that is wanted, or else the end.
    ///
    /// Each frame searches again from the start. That takes milliseconds as far as keys can reach,
    /// and makes a step back as simple as a step forward.
    pub fn first(n: usize, is_wanted: impl Fn(&Step) -> bool) -> Self {
        let mut solutions = Vec::new();
        let (mut totals, found) = steps::walk(n, |step| {
            if step.event == Event::Solved {
                solutions.push(Placement::from_indices(step.rows));
            }
            if is_wanted(step) || CONTROL.check().is_err() {
                return Break((step.event, step.rows.to_vec()));
            }
            Continue(())
        });
        let (event, rows) = found.unzip();
        totals.steps += u64::from(event.is_none());
        Self { n, event, rows: rows.unwrap_or_default(), totals, solutions }
    }

    /// Whether there is something to stop and look at: a solution, or the end.
    pub fn is_landmark(&self) -> bool {
        matches!(self.event, None | Some(Event::Solved))
    }

    /// The board, the array and what happened, which cannot be left out.
    pub fn essentials(&self, palette: Palette) -> Vec<String> {
        let step = self.event.map(|event| Step { event, rows: &self.rows, totals: self.totals });
        let cells = step.as_ref().map(|step| self.cells(step)).unwrap_or_default();
        let entries: Vec<_> = (0..self.n)
            .map(|column| self.rows.get(column).map_or("_".into(), |row| (row + 1).to_string()))
            .collect();
        let mut lines: Vec<_> = Drawing::new(self.n, cells).lines(palette).collect();
        lines.push(format!("{{{}}}", entries.join(",")));
        lines.push(
            step.map_or("the whole tree has been searched".into(), |step| step.describe(palette)),
        );
        let Totals { tried, solutions, .. } = self.totals;
        lines.push(format!(
            "{} tried, {}",
            counted(tried, "square"),
            counted(solutions, "solution")
        ));
        lines
    }

    /// The latest solutions, as many as there are lines for.
    pub fn latest(&self, room: usize, palette: Palette) -> impl Iterator<Item = String> {
        let numbered = (1..).zip(&self.solutions).skip(self.solutions.len().saturating_sub(room));
        numbered.map(move |(k, solution)| {
            format!("{} {solution}", palette.paint(Meaning::Quiet, format!("no. {k}")))
        })
    }

    fn cells(&self, step: &Step) -> HashMap<Square, Cell> {
        if step.event == Event::Solved {
            return step.queens().map(|queen| (queen, Cell::Current)).collect();
        }
        let squares = (0..self.n * self.n).map(|at| Square::from_indices(at / self.n, at % self.n));
        let attacked = squares.filter(|&square| step.attacker(square).is_some());
        let mut cells: HashMap<_, _> = attacked.map(|square| (square, Cell::Attacked)).collect();
        cells.extend(step.queens().map(|queen| (queen, Cell::Standing)));
        match step.event {
            Event::Placed(square) => cells.extend([(square, Cell::Current)]),
            Event::SteppedBack(square) => cells.extend([(square, Cell::Vacated)]),
            Event::Pruned(square) => {
                let (queen, _) = step.attacker(square).expect("only attacked squares are pruned");
                cells.extend(drawing::between(queen, square).map(|square| (square, Cell::Path)));
                cells.extend([(queen, Cell::Attacker), (square, Cell::Tried)]);
            }
            Event::Solved => {}
        }
        cells
    }
}
