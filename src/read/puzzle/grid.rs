//! Reads a puzzle: a grid, top row first, of free, blocked and fixed squares.

use std::collections::BTreeMap;

use crate::board::{Board, Square};
use crate::read::boards::{self, Field};

const FREE: &str = ".·_-";
const BLOCKED: &str = "*xX#×";
const FIXED: &str = "Qq♛♕@";

/// The marks of free squares that also draw frames and underline titles.
const STROKES: [char; 2] = ['_', '-'];

/// What is wrong with a grid. Lines count from 1, and so do the cells of a line.
#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    Empty,
    UnknownMark { line: usize, cell: usize, mark: char },
    Ragged { line: usize, cells: usize, n: usize },
    NotSquare { rows: usize, n: usize },
    WrongSize { line: usize, n: usize },
}

/// A line's number, and its marks.
type Row = (usize, Vec<char>);

fn is_known(mark: &char) -> bool {
    [FREE, BLOCKED, FIXED].iter().any(|marks| marks.contains(*mark))
}

/// The marks of a row, without the number that may label it at either end.
fn marks(line: &str) -> Vec<char> {
    let marks = |field: Field| -> Vec<char> {
        if !field.is_boxed {
            return field.text.chars().filter(|&mark| mark != ':').collect();
        }
        // A dark square may be shaded with a mark that repeats, and a light one is blank.
        let mut marks: Vec<_> = field.text.trim_matches('_').chars().collect();
        marks.dedup_by(|next, first| next == first && *first != '.');
        if marks.is_empty() { vec!['.'] } else { marks }
    };
    let line =
        line.trim_matches(|letter: char| letter.is_ascii_digit() || " \t,;:\"".contains(letter));
    boards::fields(line).into_iter().flat_map(marks).collect()
}

fn is_mostly_grid(marks: &[char]) -> bool {
    let sure = marks.iter().filter(|mark| is_known(mark) && !STROKES.contains(mark));
    !marks.is_empty() && marks.iter().all(is_known) || 2 * sure.count() > marks.len()
}

/// Reads a text that [`crate::read::text::read_all`] has cleaned.
pub fn read(text: &str) -> Result<Board, Flaw> {
    let mut rows: Vec<Row> = Vec::new();
    let mut rules: Vec<Row> = Vec::new();
    let mut stated = None;
    for (line, content) in (1..).zip(text.lines()) {
        let marks = marks(content);
        let is_column_labels = marks.len() > 1
            && marks.iter().zip('a'..).all(|(mark, label)| mark.to_ascii_lowercase() == label);
        let number =
            content.trim_matches(|letter: char| " \t,;\"=nN".contains(letter)).parse::<usize>();
        match number {
            Ok(n) if rows.is_empty() => stated = Some((line, n)),
            _ if is_column_labels
                || marks.is_empty() && !content.contains(char::is_alphanumeric) => {}
            _ if boards::is_rule(content) => rules.push((line, marks)),
            // A title comes before the grid, and a note after its last row.
            _ if !is_mostly_grid(&marks) && is_outside(&rows, &rules) => {}
            _ => rows.push((line, marks)),
        }
    }
    let rows = with_free_rows(rows, rules);
    let n = usual_width(&rows).ok_or(Flaw::Empty)?;
    for &(line, ref marks) in &rows {
        if let Some(at) = marks.iter().position(|mark| !is_known(mark)) {
            return Err(Flaw::UnknownMark { line, cell: at + 1, mark: marks[at] });
        }
        if marks.len() != n {
            return Err(Flaw::Ragged { line, cells: marks.len(), n });
        }
    }
    match stated {
        _ if rows.len() != n => Err(Flaw::NotSquare { rows: rows.len(), n }),
        Some((line, size)) if size != n => Err(Flaw::WrongSize { line, n }),
        _ => Ok(board(&rows).expect("each square is on the board, and has one mark")),
    }
}

/// Whether no row has come yet, or enough may have.
fn is_outside(rows: &[Row], rules: &[Row]) -> bool {
    rows.first().is_none_or(|(_, first)| rows.len() + rules.len() >= first.len())
}

/// `----` may be a rule, or a row of free squares. It is a row if the grid lacks rows, and is as
/// wide, and marks its free squares so.
fn with_free_rows(mut rows: Vec<Row>, mut rules: Vec<Row>) -> Vec<Row> {
    let Some(n) = usual_width(&rows).or(usual_width(&rules)).filter(|&n| rows.len() < n) else {
        return rows;
    };
    let free = rows.iter().flat_map(|(_, marks)| marks).find(|&&mark| FREE.contains(mark)).copied();
    let is_free = |&mark: &char| free.map_or(FREE.contains(mark), |free| mark == free);
    rules.retain(|(_, marks)| marks.len() == n && marks.iter().all(is_free));
    rows.append(&mut rules);
    rows.sort_unstable();
    rows
}

/// The width that most rows have, so that the odd one out gets the blame.
fn usual_width(rows: &[Row]) -> Option<usize> {
    let mut rows_with = BTreeMap::new();
    rows.iter().for_each(|(_, marks)| *rows_with.entry(marks.len()).or_insert(0) += 1);
    let widths = rows.iter().map(|(_, marks)| marks.len());
    widths.max_by_key(|width| (rows_with[width], *width == rows.len()))
}

fn board(rows: &[Row]) -> Result<Board, crate::error::Error> {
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
