//! Reads puzzles. They were written for us, so they are read exactly or refused: each line is
//! blank, a comment, a size, a known heading, a title above the data, or wholly data.

pub mod grid;
pub mod partial;

use crate::board::Square;

#[derive(Default)]
pub struct Puzzle {
    pub n: Option<usize>,
    pub fixed: Vec<Square>,
    pub blocked: Vec<Square>,
    /// How a text that could have meant something else was taken.
    pub taken_as: Option<String>,
}

/// Why a text is no puzzle, and the line to blame, counted from 1.
pub struct Refusal(pub Option<usize>, pub String);

/// What parts the cells of a line, with the quotes that a spreadsheet puts around them.
const SEPARATORS: [char; 5] = [' ', '\t', ',', ';', '"'];

const COLUMN_WORDS: [&str; 7] = ["column", "columns", "col", "cols", "c", "x", "file"];
const ROW_WORDS: [&str; 5] = ["row", "rows", "r", "y", "rank"];

fn words(line: &str) -> Vec<&str> {
    line.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// Whether a line is blank or a comment. A spreadsheet's `#N/A` or `#REF!` is neither.
fn is_idle(line: &str) -> bool {
    let first = line.split(SEPARATORS).find(|cell| !cell.is_empty()).unwrap_or("#");
    let is_error = first == "#n/a" || first.ends_with(['!', '?']);
    first.starts_with('#') && !is_error
        || first.starts_with("//")
        || ["$", "language"].contains(&first)
}

/// Takes a line in lower case: `n = 8`, `n be 8` or `8x8`.
fn stated_size(line: &str) -> Option<usize> {
    let line = line.trim_matches(SEPARATORS);
    if let Some((columns, rows)) = line.split_once(['x', '×']) {
        return columns.trim().parse().ok().filter(|&n| rows.trim().parse() == Ok(n));
    }
    let value = line.strip_prefix('n')?.strip_prefix([' ', '\t', ',', ';', '=', ':'])?;
    value.trim_start_matches("be").trim_start_matches([' ', '=', ':']).parse().ok()
}

/// Takes a line in lower case. A title has no digit, and says nothing of rows and columns.
fn is_title(line: &str) -> bool {
    let words = words(line);
    let names_axes =
        words.iter().any(|word| COLUMN_WORDS.contains(word) || ROW_WORDS.contains(word))
            || line.contains("row") && line.contains("col");
    let is_labels = |word: &str| "zyxwvutsrqponmlkjihgfedcba".ends_with(word);
    words.iter().any(|word| word.len() > 1 && !is_labels(word))
        && !line.contains(char::is_numeric)
        && !names_axes
}
