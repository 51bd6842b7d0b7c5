//! Draws labelled chessboards, alone or side by side.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use super::console::Console;
use super::palette::{Cell, Meaning, Palette};
use crate::board::{Attacks, Board, Placement, Square, column_label};

const GUTTER: &str = "    ";

pub struct Drawing {
    n: usize,
    /// The squares that are not empty.
    cells: HashMap<Square, Cell>,
    /// The lines whose other squares are marked as attacked.
    attacks: Option<Attacks>,
    is_narrow: bool,
}

impl Drawing {
    pub fn new(n: usize, cells: HashMap<Square, Cell>) -> Self {
        Self { n, cells, attacks: None, is_narrow: false }
    }

    /// Gives a coloured square two characters and not three, so that more boards fit.
    pub fn narrow(self) -> Self {
        Self { is_narrow: true, ..self }
    }

    pub fn n(&self) -> usize {
        self.n
    }

    /// The characters in a line.
    pub fn width(&self, palette: Palette) -> usize {
        Layout::new(self.n, palette, self.is_narrow).width
    }

    pub fn of(placement: &Placement, board: Option<&Board>) -> Self {
        let mut cells: HashMap<_, _> =
            placement.squares().map(|square| (square, Cell::Queen)).collect();
        cells.extend(board.into_iter().flat_map(constraints));
        Self::new(placement.n(), cells)
    }

    /// The fixed queens and blocked squares.
    pub fn of_puzzle(board: &Board) -> Self {
        let queens = board.fixed().iter().map(|&square| (square, Cell::Queen));
        let blocked = board.blocked().iter().map(|&square| (square, Cell::Blocked));
        Self::new(board.n(), queens.chain(blocked).collect())
    }

    pub fn attacked_by(self, queens: impl Iterator<Item = Square>) -> Self {
        let mut attacks = Attacks::new(self.n);
        queens.for_each(|queen| attacks.add(queen));
        Self { attacks: Some(attacks), ..self }
    }

    pub fn cell(&self, square: Square) -> Cell {
        let is_attacked = self.attacks.as_ref().is_some_and(|attacks| attacks.reach(square));
        self.cells.get(&square).copied().unwrap_or(if is_attacked {
            Cell::Attacked
        } else {
            Cell::Empty
        })
    }

    /// Some queens, with the line between two of them marked.
    pub fn of_attack(queens: &[Square], [from, to]: [Square; 2]) -> Self {
        let mut cells: HashMap<_, _> =
            queens.iter().map(|&square| (square, Cell::Bystander)).collect();
        cells.extend(between(from, to).map(|square| (square, Cell::Path)));
        cells.extend([(from, Cell::Attacker), (to, Cell::Attacker)]);
        Self::new(queens.len(), cells)
    }

    pub fn print(&self, out: &mut Console, indent: &str) -> io::Result<()> {
        self.lines(out.palette()).try_for_each(|line| writeln!(out, "{indent}{}", line.trim_end()))
    }

    /// The rows from the top, and then the columns' labels.
    pub fn lines(&self, palette: Palette) -> impl Iterator<Item = String> {
        (0..=self.n as u32).rev().map(move |row| self.line(row, palette))
    }

    /// How many boards of n fit side by side in the window.
    pub fn fitting(n: usize, out: &Console) -> usize {
        let fit = (out.width() + GUTTER.len())
            / (Layout::new(n, out.palette(), false).width + GUTTER.len());
        // Numbered columns would run into each other.
        if has_letters(n) { fit.max(1) } else { 1 }
    }

    /// Prints boards of one size side by side, under their numbers.
    pub fn print_row(out: &mut Console, first_number: usize, boards: &[Self]) -> io::Result<()> {
        let Some(&Self { n, .. }) = boards.first() else { return Ok(()) };
        let palette = out.palette();
        let width = boards[0].width(palette);
        let captions: Vec<_> = (first_number..)
            .take(boards.len())
            .map(|k| format!("{:width$}", format!("no. {k}")))
            .collect();
        writeln!(out, "{}", palette.paint(Meaning::Quiet, captions.join(GUTTER).trim_end()))?;
        (0..=n as u32).rev().try_for_each(|row| {
            let lines: Vec<_> = boards.iter().map(|board| board.line(row, palette)).collect();
            writeln!(out, "{}", lines.join(GUTTER).trim_end())
        })
    }

    /// One row with its label. Row 0 holds the columns' labels.
    fn line(&self, row: u32, palette: Palette) -> String {
        let Layout { label, cell, .. } = Layout::new(self.n, palette, self.is_narrow);
        let padded = |text: &str| {
            if palette.is_coloured { format!("{text:^cell$}") } else { format!("{text:>cell$}") }
        };
        let number = if row == 0 { String::new() } else { row.to_string() };
        let margin = if palette.is_coloured { " " } else { "" };
        let mut line =
            format!("{}{margin}", palette.paint(Meaning::Quiet, format!("{number:>label$}")));
        for column in 1..=self.n as u32 {
            let (meaning, text) = match column_label(column).filter(|_| has_letters(self.n)) {
                _ if row > 0 => {
                    let content = self.cell(Square::new(column, row));
                    let is_dark = (column + row).is_multiple_of(2);
                    (Meaning::Square { is_dark, content }, palette.mark(content).to_string())
                }
                Some(letter) => (Meaning::Quiet, letter.to_string()),
                None => (Meaning::Quiet, column.to_string()),
            };
            write!(line, "{}", palette.paint(meaning, padded(&text)))
                .expect("a String takes everything");
        }
        line
    }
}

pub fn constraints(board: &Board) -> impl Iterator<Item = (Square, Cell)> {
    let fixed = board.fixed().iter().map(|&square| (square, Cell::Fixed));
    fixed.chain(board.blocked().iter().map(|&square| (square, Cell::Blocked)))
}

/// The squares between two that are on one line.
pub fn between(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let towards = |at: u32, goal: u32| at + u32::from(at < goal) - u32::from(at > goal);
    let next = move |at: &Square| {
        Some(Square::new(towards(at.column, to.column), towards(at.row, to.row)))
    };
    std::iter::successors(next(&from), next).take_while(move |&square| square != to)
}

fn has_letters(n: usize) -> bool {
    column_label(n as u32).is_some()
}

/// Widths in characters.
struct Layout {
    label: usize,
    cell: usize,
    width: usize,
}

impl Layout {
    fn new(n: usize, palette: Palette, is_narrow: bool) -> Self {
        let label = n.ilog10() as usize + 1;
        let margin = usize::from(palette.is_coloured);
        let is_wide = palette.is_coloured && !is_narrow;
        let cell = if has_letters(n) { 2 + usize::from(is_wide) } else { label + 1 };
        Self { label, cell, width: label + margin + n * cell }
    }
}
