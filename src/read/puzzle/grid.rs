//! Reads a grid, top row first, of free, blocked and fixed squares.

use super::{Puzzle, Refusal, SEPARATORS, is_idle, is_title, stated_size, words};
use crate::board::Square;

const FREE: [char; 5] = ['.', '·', '_', '-', EMPTY_CELL];
const BLOCKED: [char; 4] = ['*', 'x', '#', '×'];
const FIXED: [char; 4] = ['q', '♛', '♕', '@'];
const EMPTY_CELL: char = ' ';

const ADVICE: &str = "write rows of . (free), * (blocked) and Q (fixed); a comment starts with #";

struct Row {
    line: usize,
    label: Option<usize>,
    marks: Vec<char>,
}

impl Row {
    fn of(line: usize, text: &str) -> Self {
        let text = text.replace("] [", "][").replace("][", "|").replace(['│', '┃', '║'], "|");
        let text = text.replace([' ', '"', '\'', '[', ']', ':'], "");
        let rest = text.trim_start_matches(char::is_numeric);
        let label = &text[..text.len() - rest.len()];
        let rest = rest.strip_suffix(label).unwrap_or(rest);
        let wall = ['|', ',', ';', '\t'].into_iter().find(|&wall| rest.contains(wall));
        let cells = wall.and_then(|wall| {
            let inside = rest.strip_prefix(wall).filter(|_| wall == '|' || !label.is_empty());
            let inside = inside.map_or(rest, |inside| inside.strip_suffix('|').unwrap_or(inside));
            inside.split(wall).map(mark).collect()
        });
        let unparted = rest.chars().filter(|mark| !SEPARATORS.contains(mark) && *mark != '|');
        // Beside dots, an empty cell is only a spreadsheet's padding.
        let marks = cells.filter(|_| !rest.contains('.')).unwrap_or_else(|| unparted.collect());
        Self { line, label: label.parse().ok(), marks }
    }
}

fn mark(cell: &str) -> Option<char> {
    if cell.is_empty() { Some(EMPTY_CELL) } else { cell.parse().ok() }
}

/// Whether a line is `a b c d` or `1 2 3 4`.
fn labels_columns(line: &str) -> bool {
    let labels = words(line);
    let are_letters = labels.concat().chars().zip('a'..).all(|(label, letter)| label == letter);
    let are_numbers = labels.iter().zip(1..).all(|(label, number)| label.parse() == Ok(number));
    line.contains('a') && are_letters || labels.len() > 1 && are_numbers
}

/// Reads a text that [`crate::read::text::read_all`] has cleaned.
pub fn read(text: &str) -> Result<Puzzle, Refusal> {
    let is_stroke = |&mark: &char| "-_=+ ".contains(mark) || matches!(mark, '─'..='╿');
    let is_known = |mark: &char| [&FREE[..], &BLOCKED, &FIXED].iter().any(|all| all.contains(mark));
    let (mut rows, mut rules, mut sizes) = (Vec::new(), Vec::new(), Vec::new());
    for (line, content) in (1..).zip(text.to_lowercase().lines()) {
        let row = Row::of(line, content);
        let is_aside = is_idle(content) || rows.is_empty() && is_title(content);
        // `4,,,,` is no size, but a labelled row of four empty cells.
        let number = content.trim_matches(SEPARATORS).parse().ok();
        if let Some(n) = stated_size(content).or(number.filter(|&n| n > row.marks.len())) {
            sizes.push((line, n));
        } else if row.label.is_none() && row.marks.iter().all(is_stroke) {
            rules.push(row);
        } else if !row.marks.is_empty() && row.marks.iter().all(is_known) {
            rows.push(row);
        } else if !is_aside && !labels_columns(content) {
            return Err(Refusal(Some(line), ADVICE.into()));
        }
    }
    let rows = with_free_rows(rows, rules);
    // A space marks no square, so one queen among spaces is not the board of 1.
    let first = rows.first().filter(|_| rows.len() > 1 || !text.contains(" \n"));
    let n = first.ok_or(Refusal(None, ADVICE.into()))?.marks.len();
    if let Some(Row { line, marks, .. }) = rows.iter().find(|row| row.marks.len() != n) {
        let why = format!("the row is {} wide, but the first is {n} wide", marks.len());
        return Err(Refusal(Some(*line), why));
    }
    if rows.len() != n {
        return Err(Refusal(None, format!("the grid is {n} x {}, and not square", rows.len())));
    }
    if let Some(&(line, _)) = sizes.iter().find(|&&(_, size)| size != n) {
        return Err(Refusal(Some(line), format!("this size contradicts the {n} x {n} grid")));
    }
    squares(&rows)
}

/// `----` may be a rule, and `,,,` an empty line. They are rows if the grid lacks rows, and marks
/// its free squares so.
fn with_free_rows(mut rows: Vec<Row>, mut rules: Vec<Row>) -> Vec<Row> {
    let free = rows.iter().flat_map(|row| &row.marks).filter(|mark| FREE.contains(mark)).max();
    let is_free = |mark: &char| free.map_or(FREE.contains(mark), |free| mark == free);
    rules.retain(|rule| !rule.marks.is_empty() && rule.marks.iter().all(is_free));
    if rows.first().is_none_or(|first| rows.len() < first.marks.len()) {
        rows.append(&mut rules);
        rows.sort_by_key(|row| row.line);
    }
    rows
}

fn squares(rows: &[Row]) -> Result<Puzzle, Refusal> {
    let mut puzzle = Puzzle { n: Some(rows.len()), ..Puzzle::default() };
    for (index, Row { line, label, marks }) in rows.iter().enumerate() {
        let row = if rows[0].label == Some(1) { index + 1 } else { rows.len() - index };
        if *label != rows[0].label.and(Some(row)) {
            let why = "label the rows n to 1, 1 to n, or not at all";
            return Err(Refusal(Some(*line), why.into()));
        }
        for (column, mark) in (1..).zip(marks).filter(|(_, mark)| !FREE.contains(mark)) {
            let kind = if FIXED.contains(mark) { &mut puzzle.fixed } else { &mut puzzle.blocked };
            kind.push(Square::new(column, row as u32));
        }
    }
    Ok(puzzle)
}
