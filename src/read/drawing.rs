//! Recognises a line that draws a board: rows of marks, or FEN.

use super::cells::{self, Row};
use super::entry::is_mark;
use super::numbers::digits;
use super::scan::Kind;

/// The runs that a text draws. There are none if it is anything else.
pub fn runs(text: &str) -> Vec<(Kind, Vec<u32>)> {
    if text.bytes().all(|byte| byte.is_ascii_digit() || b" \t\n,;[]{}()".contains(&byte)) {
        return Vec::new();
    }
    let words = text.split([' ', '\t', '"', '\'', ',', '[', ']']);
    let boards: Vec<_> = words.filter_map(fen).map(|values| (Kind::Fen, values)).collect();
    if !boards.is_empty() || has_signed_or_decimal_number(text) || !has_marks(text) {
        return boards;
    }
    let rows = cells::rows(text);
    // A lone small letter belongs to a menu.
    let is_row = |row: &Row| {
        row.marks.iter().all(|&mark| is_mark(mark))
            && (row.marks.len() > 1 || "Q♛♕@".contains(row.marks[0]))
    };
    let run =
        |row: Row| (Kind::Marks { lane: row.lane }, row.marks.into_iter().map(u32::from).collect());
    // The numbers beside a board are its labels, so there are few of them.
    let numbers = text.split(|letter: char| !letter.is_ascii_digit());
    let labels = numbers.filter(|number| number.contains(|digit| digit > '1')).count();
    let marks: usize = rows.iter().map(|row| row.marks.len()).sum();
    if labels < marks && rows.iter().all(is_row) {
        rows.into_iter().map(run).collect()
    } else {
        Vec::new()
    }
}

fn has_signed_or_decimal_number(text: &str) -> bool {
    text.split(|letter: char| !letter.is_ascii_digit() && !".-+".contains(letter))
        .any(|word| word.len() > 1 && word.parse::<f64>().is_ok() && digits(word).is_none())
}

/// One dash is no drawing, but the end of a label: `2 - [0,0,0,0]`.
fn has_marks(text: &str) -> bool {
    let mut marks = text.chars().filter(|&mark| is_mark(mark) && !mark.is_ascii_digit());
    marks.next().is_some_and(|first| first != '-' || marks.next().is_some())
}

/// In a run of [`Kind::Fen`], the end of a rank. 0 is a queen, and any other value empty squares.
pub const END_OF_RANK: u32 = u32::MAX;

/// Reads the board of a FEN record that has only queens, such as `1Q2/3Q/Q3/2Q1`.
fn fen(word: &str) -> Option<Vec<u32>> {
    let is_fen = word.matches('/').count() >= 2 && word.contains(['Q', 'q']);
    let mut values = Vec::new();
    for rank in is_fen.then(|| word.split('/'))? {
        for (index, empty) in rank.split(['Q', 'q']).enumerate() {
            values.extend((index > 0).then_some(0));
            if !empty.is_empty() {
                values.push(empty.parse().ok().filter(|empty| (1..END_OF_RANK).contains(empty))?);
            }
        }
        values.push(END_OF_RANK);
    }
    Some(values)
}
