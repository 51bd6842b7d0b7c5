//! Reads a puzzle: a grid, top row first, of free, blocked and fixed squares.

use super::cells;
use crate::Limit;
use crate::board::{Board, Square};

const FREE: &str = ".·";
const BLOCKED: &str = "*xX#×";
const FIXED: &str = "Qq♛♕@";

/// What is wrong with a grid. Lines count from 1, and so do the cells of a line.
#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    Empty,
    TooLarge,
    UnknownMark { line: usize, cell: usize, mark: char },
    Ragged { line: usize, cells: usize, n: usize },
    NotSquare { rows: usize, n: usize },
    WrongSize { line: usize, n: usize },
}

fn is_known(mark: char) -> bool {
    [FREE, BLOCKED, FIXED].iter().any(|marks| marks.contains(mark))
}

/// Reads a text that [`super::text::read_all`] has cleaned.
pub fn read(text: &str) -> Result<Board, Flaw> {
    let mut rows: Vec<(usize, Vec<char>)> = Vec::new();
    let mut stated = None;
    for (line, content) in (1..).zip(text.lines()) {
        if cells::is_rule(content) {
            continue;
        }
        let marks: Vec<_> = cells::rows(content).into_iter().flat_map(|row| row.marks).collect();
        let is_mostly_grid = 2 * marks.iter().filter(|&&mark| is_known(mark)).count() > marks.len();
        let is_column_labels = marks.len() > 1
            && marks.iter().zip('a'..).all(|(mark, label)| mark.to_ascii_lowercase() == label);
        let number =
            content.trim_matches(|letter: char| " \t,;\"=nN".contains(letter)).parse::<usize>();
        match number {
            Ok(n) if rows.is_empty() => stated = Some((line, n)),
            // A title comes before the grid, and a note after its last row.
            _ if !is_mostly_grid
                && rows.first().is_none_or(|(_, first)| rows.len() >= first.len()) => {}
            _ if is_column_labels
                || marks.is_empty() && !content.contains(char::is_alphanumeric) => {}
            _ => rows.push((line, marks)),
        }
        if rows.len() > Limit::Constrained.largest() + 1 {
            return Err(Flaw::TooLarge);
        }
    }
    let n = usual_width(&rows).ok_or(Flaw::Empty)?;
    for &(line, ref marks) in &rows {
        if let Some(at) = marks.iter().position(|&mark| !is_known(mark)) {
            return Err(Flaw::UnknownMark { line, cell: at + 1, mark: marks[at] });
        }
        if marks.len() != n {
            return Err(Flaw::Ragged { line, cells: marks.len(), n });
        }
    }
    match stated {
        _ if rows.len() != n => Err(Flaw::NotSquare { rows: rows.len(), n }),
        Some((line, size)) if size != n => Err(Flaw::WrongSize { line, n }),
        _ => board(&rows).map_err(|_| Flaw::TooLarge),
    }
}

/// The width that most rows have, so that the odd one out gets the blame.
fn usual_width(rows: &[(usize, Vec<char>)]) -> Option<usize> {
    let rows_with = |width: usize| rows.iter().filter(|(_, marks)| marks.len() == width).count();
    rows.iter()
        .map(|(_, marks)| marks.len())
        .max_by_key(|&width| (rows_with(width), width == rows.len()))
}

fn board(rows: &[(usize, Vec<char>)]) -> Result<Board, crate::Error> {
    Limit::Constrained.admit(rows.len())?;
    let mut board = Board::new(rows.len())?;
    for (row, (_, marks)) in rows.iter().rev().enumerate() {
        for (column, &mark) in marks.iter().enumerate() {
            if FIXED.contains(mark) {
                board.fix(Square::from_indices(column, row))?;
            } else if BLOCKED.contains(mark) {
                board.block(Square::from_indices(column, row))?;
            }
        }
    }
    Ok(board)
}
