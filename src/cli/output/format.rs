//! Prints placements in each of the output formats.

use std::io::{self, Write};

use clap::ValueEnum;

use super::console::Console;
use super::drawing::Drawing;
use super::svg::{self, Gallery, Panel};
use crate::board::{Board, Placement, Position};
use crate::cli::failure::Failure;
use crate::error::{Grouped, Limit};

/// A matrix of this size is 200 MB of text.
const LARGEST_GRID: usize = 10_000;

/// A longer array is sent in pieces of this many rows, so that Ctrl-C is felt between them.
const AT_A_TIME: usize = 1 << 16;

/// The values of `--format`. Help and Tab list them from here.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Array,
    Plain,
    Matrix,
    Json,
    Board,
    Svg,
}

/// The values of `--format` for a command that explains.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextOrSvg {
    Text,
    Svg,
}

impl Format {
    pub fn admit(self, n: usize) -> Result<(), Failure> {
        if self == Self::Svg {
            return svg::admit(n, 1);
        }
        if matches!(self, Self::Matrix | Self::Board) && n > LARGEST_GRID {
            let limit = Grouped(LARGEST_GRID);
            return Err(Failure::new(format!(
                "n is too large for a matrix or a board: the limit is {limit}; try --format array"
            )));
        }
        Ok(())
    }

    /// Prints one placement. A drawn board also shows the constraints of `board`.
    pub fn print(
        self,
        out: &mut Console,
        placement: &Placement,
        board: Option<&Board>,
    ) -> io::Result<()> {
        match self {
            Self::Array => numbers(out, placement, "{", b',', "}\n"),
            Self::Plain => numbers(out, placement, "", b' ', "\n"),
            Self::Json => numbers(out, placement, "[", b',', "]\n"),
            Self::Matrix => matrix(out, placement),
            Self::Board => Drawing::of(placement, board).print(out, ""),
            Self::Svg => {
                gallery(out, vec![panel(Drawing::of(placement, board), Some(placement))], false)
            }
        }
    }
}

fn panel(drawing: Drawing, array: Option<impl ToString>) -> Panel {
    Panel { above: Vec::new(), drawing, below: array.iter().map(ToString::to_string).collect() }
}

fn gallery(out: &mut Console, mut panels: Vec<Panel>, is_bare: bool) -> io::Result<()> {
    if panels.len() > 1 {
        (1..).zip(&mut panels).for_each(|(k, panel)| panel.above.push(format!("no. {k}")));
    }
    svg::print(out, Gallery { rows: svg::rows(&panels), marked: "", is_bare })
}

/// Prints boards one by one, as a single document.
pub struct Series {
    format: Format,
    is_empty: bool,
    is_bare: bool,
    /// A picture is laid out once its boards are known.
    panels: Vec<Panel>,
}

impl Series {
    pub fn new(format: Format) -> Self {
        Self { format, is_empty: true, is_bare: false, panels: Vec::new() }
    }

    /// Whether drawings hide what is attacked.
    pub fn bare(self, is_bare: bool) -> Self {
        Self { is_bare, ..self }
    }

    pub fn print(
        &mut self,
        out: &mut Console,
        placement: &Placement,
        board: Option<&Board>,
    ) -> Result<(), Failure> {
        let is_first = std::mem::replace(&mut self.is_empty, false);
        match self.format {
            Format::Svg => return self.keep(panel(Drawing::of(placement, board), Some(placement))),
            Format::Json => {
                return Ok(numbers(
                    out,
                    placement,
                    if is_first { "[[" } else { ",\n [" },
                    b',',
                    "]",
                )?);
            }
            Format::Matrix | Format::Board if !is_first => writeln!(out)?,
            _ => {}
        }
        Ok(self.format.print(out, placement, board)?)
    }

    /// Prints a board that is still to be solved.
    pub fn print_puzzle(&mut self, out: &mut Console, board: &Board) -> Result<(), Failure> {
        self.format.admit(board.n())?;
        Limit::Constrained.admit(board.n())?;
        let is_first = std::mem::replace(&mut self.is_empty, false);
        let attackers = board.fixed().iter().copied().filter(|_| !self.is_bare);
        let drawing = Drawing::of_puzzle(board).attacked_by(attackers);
        match (self.format, Position::of(board).filter(|_| board.blocked().is_empty())) {
            (Format::Array, Some(array)) => writeln!(out, "{array}")?,
            (Format::Svg, array) => self.keep(panel(drawing, array))?,
            (Format::Board, _) => {
                write!(out, "{}", if is_first { "" } else { "\n" })?;
                drawing.print(out, "")?;
            }
            _ => return Err(Failure::new("that format cannot show this puzzle; try board or svg")),
        }
        Ok(())
    }

    fn keep(&mut self, panel: Panel) -> Result<(), Failure> {
        svg::admit(panel.drawing.n(), self.panels.len() + 1)?;
        self.panels.push(panel);
        Ok(())
    }

    pub fn finish(self, out: &mut Console) -> Result<(), Failure> {
        match self.format {
            Format::Json => writeln!(out, "{}]", if self.is_empty { "[" } else { "" })?,
            Format::Svg => gallery(out, self.panels, self.is_bare)?,
            _ => {}
        }
        Ok(())
    }
}

fn numbers(
    out: &mut Console,
    placement: &Placement,
    mut open: &str,
    between: u8,
    close: &str,
) -> io::Result<()> {
    let mut rows = placement.rows();
    while rows.len() > AT_A_TIME {
        out.append(|text| digits(text, open, &rows[..AT_A_TIME], between))?;
        open = "";
        rows = &rows[AT_A_TIME..];
    }
    out.append(|text| {
        digits(text, open, rows, between);
        text.pop();
        text.extend_from_slice(close.as_bytes());
    })
}

/// Writes the digits itself, since `list` would otherwise spend longer printing than searching.
fn digits(text: &mut Vec<u8>, open: &str, rows: &[u32], between: u8) {
    text.extend_from_slice(open.as_bytes());
    for &row in rows {
        if row < 100 {
            let digits = [b'0' + (row / 10) as u8, b'0' + (row % 10) as u8, between, 0];
            // Always four bytes, less those not wanted: that spares an unpredictable branch.
            let wanted = u32::from_le_bytes(digits);
            let len = text.len() + 3;
            text.extend_from_slice(&(wanted >> (8 * u32::from(row < 10))).to_le_bytes());
            text.truncate(len - usize::from(row < 10));
        } else {
            write!(text, "{row}{}", char::from(between)).expect("a Vec takes everything");
        }
    }
}

fn matrix(out: &mut Console, placement: &Placement) -> io::Result<()> {
    let mut line = b"0 ".repeat(placement.n());
    line[2 * placement.n() - 1] = b'\n';
    for row in (1..=placement.n() as u32).rev() {
        for (cell, &queen) in line.iter_mut().step_by(2).zip(placement.rows()) {
            *cell = b'0' + u8::from(queen == row);
        }
        out.write_all(&line)?;
    }
    Ok(())
}
