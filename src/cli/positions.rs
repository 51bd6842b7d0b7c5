//! Tells partial boards from the placements that other programs print, and reads them.

use super::failure::Failure;
use super::output::console::Console;
use crate::board::{Board, Position};
use crate::read::puzzle::Refusal;
use crate::read::puzzle::partial::{self, CLOSERS, Parts};

/// An array for the largest board that can have fixed queens fits in so many bytes.
const LONGEST: usize = 8 << 20;

/// What shows that an array is partial.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    /// Only `_` or `.`, since zeros are a fault in what a program prints.
    Mark,
    /// Also an empty cell, or several zeros. One 0 means counting from 0.
    AnyGap,
}

impl Sign {
    pub fn is_in(self, cells: &[&str]) -> bool {
        let count =
            |is_wanted: fn(&str) -> bool| cells.iter().filter(|cell| is_wanted(cell)).count();
        let marks = count(|cell| ["_", "."].contains(&cell));
        let zeros = count(|cell| !cell.is_empty() && partial::row(cell) == Some(0));
        // Many programs end a list with a comma, and two numbers are a pair.
        let has_gap = (zeros > 1 || cells[..cells.len() - 1].contains(&"")) && cells.len() > 2;
        marks > 0 && cells.len() > 1 || self == Self::AnyGap && has_gap
    }
}

/// The boards of a text that is wholly arrays, of which one or more are partial.
pub fn read(
    text: &str,
    n: Option<usize>,
    sign: Sign,
    console: &Console,
) -> Result<Option<Vec<Position>>, Failure> {
    let is_possible = text.len() <= LONGEST && (sign == Sign::AnyGap || text.contains(['_', '.']));
    let Some(Ok(parts)) = is_possible.then(|| Parts::of(text)) else { return Ok(None) };
    let Some(arrays) = arrays(&parts.data, sign) else { return Ok(None) };
    let position = |cells: Vec<&str>| {
        let puzzle = parts.puzzle_of(&cells, n).map_err(|Refusal(_, why)| {
            Failure::new(format!("cannot read a partial board: {why}"))
        })?;
        puzzle.taken_as.inspect(|choice| console.notice(choice));
        let mut board = Board::new(puzzle.n.unwrap_or(0))?;
        puzzle.fixed.iter().try_for_each(|&queen| board.fix(queen))?;
        Ok(Position::of(&board))
    };
    arrays.into_iter().map(position).collect()
}

fn arrays(data: &str, sign: Sign) -> Option<Vec<Vec<&str>>> {
    let pieces = data.lines().flat_map(|line| line.split_inclusive(CLOSERS));
    let pieces = pieces.filter(|piece| !piece.trim_matches([' ', '\t', ',', ';']).is_empty());
    let one = |piece| {
        partial::array(piece).or_else(|| partial::array(str::trim_start_matches(piece, [',', ';'])))
    };
    let is_plain = |cells: &Vec<&str>| {
        sign.is_in(cells)
            || sign == Sign::AnyGap && cells.iter().all(|cell| partial::row(cell) > Some(0))
    };
    let arrays: Vec<_> = match partial::array(data) {
        Some(cells) => vec![cells],
        None => pieces.map(|piece| one(piece).filter(is_plain)).collect::<Option<_>>()?,
    };
    let rows = || arrays.iter().flatten().filter_map(|cell| partial::row(cell));
    let ones = rows().filter(|&row| row == 1).count();
    let is_matrix = rows().all(|row| row <= 1)
        && (arrays.len() > 1 || ones > 2 && ones * ones == rows().count());
    (arrays.iter().any(|cells| sign.is_in(cells)) && !is_matrix).then_some(arrays)
}
