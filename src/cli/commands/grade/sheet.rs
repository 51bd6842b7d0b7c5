//! The grade sheet as CSV: its columns, and how it is written and read back from a spreadsheet.

use std::collections::BTreeMap;

use super::row::{Row, plain};
use crate::grade::{Task, read_text};

pub const SUBMISSION: &str = "submission";
pub const STUDENT: &str = "student";
pub const ID: &str = "id";
pub const LATE: &str = "late";
pub const POINTS: &str = "points";

/// Only the folder's sheet has these. A person fills in the first two.
pub const BY_HAND: &str = "by_hand";
pub const REASON: &str = "reason";
pub const SAME_AS: &str = "same_as";
pub const NOTE: &str = "note";

/// A row, by the names of its columns.
pub type Cells = BTreeMap<String, String>;

pub fn cell<'a>(cells: &'a Cells, column: &str) -> &'a str {
    cells.get(column).map_or("", |cell| cell.trim())
}

pub fn columns(task: Task) -> Vec<String> {
    let rules: Vec<_> = task.rules().iter().map(|rule| rule.code_and_text().0).collect();
    let names = [&[SUBMISSION, "verdict"], &rules[..], &["cause", STUDENT, ID, LATE, POINTS]];
    names.concat().into_iter().map(String::from).collect()
}

pub fn cells(row: &Row, task: Task) -> Cells {
    let cause = row.cause().unwrap_or_default();
    let student = row.student.as_ref().map_or([""; 3], |student| {
        let id = student.id.as_deref().unwrap_or_default();
        [&student.name, id, if student.is_late { "yes" } else { "no" }]
    });
    let mark = row.mark.map(|mark| mark.to_string()).unwrap_or_default();
    let first = [&row.submission, row.verdict()];
    let cells = [&first, &row.results(task)[..], &[&cause], &student, &[&mark]].concat();
    columns(task).into_iter().zip(cells.into_iter().map(defused)).collect()
}

pub fn line(cells: impl IntoIterator<Item: AsRef<[u8]>>, delimiter: u8) -> String {
    let mut line = Vec::new();
    let written =
        csv::WriterBuilder::new().delimiter(delimiter).from_writer(&mut line).write_record(cells);
    written.expect("it is written to memory");
    String::from_utf8_lossy(&line).into()
}

/// Puts an apostrophe before whatever a spreadsheet could take for the start of a formula.
///
/// Where a comma is the decimal mark, spreadsheets split at semicolons, so one starts a cell too.
pub fn defused(cell: &str) -> String {
    let defuse = |part: &str| {
        let start = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    plain(cell).split_inclusive(';').map(defuse).collect()
}

/// With a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether a cell may be ours, as a spreadsheet saved it. That rewrites numbers, and in an old
/// encoding it spoils the letters beyond ASCII, but makes no text longer.
pub fn is_saved_from(saved: &str, ours: &str) -> bool {
    let ascii = |cell: &str| cell.replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
    match number(saved).zip(number(ours)) {
        // A long ID comes back as 1.23457E+14.
        Some((saved_number, ours)) if saved.contains("E+") => {
            (saved_number / ours - 1.0).abs() < 1e-2
        }
        Some((saved, ours)) => saved == ours,
        None => ascii(saved) == ascii(ours) && saved.chars().count() <= ours.len(),
    }
}

pub struct Sheet {
    /// The one to write it with again. Excel would not split a `.csv` file at tabs.
    pub delimiter: u8,
    pub columns: Vec<String>,
    /// Those that are not empty, each with its number as a spreadsheet shows it.
    pub rows: Vec<(usize, Cells)>,
}

impl Sheet {
    /// Its first row must name the column `key`. Those that are `known` may be in any letter case.
    pub fn read(bytes: &[u8], key: &str, known: &[String]) -> Result<Self, String> {
        let text = read_text(bytes);
        let split = |delimiter| {
            let mut reader = csv::ReaderBuilder::new();
            reader.delimiter(delimiter).has_headers(false).flexible(true);
            let rows: Vec<_> =
                reader.from_reader(text.as_bytes()).into_records().flatten().collect();
            let is_key = |name: &str| name.trim().eq_ignore_ascii_case(key);
            rows.first()?.iter().any(is_key).then_some((delimiter, rows))
        };
        let (delimiter, rows) = b",;\t".iter().copied().find_map(split).ok_or_else(|| {
            format!("its first row must name the columns, and has no cell that says `{key}`")
        })?;
        // What Excel saves if it expected semicolons, and so showed each row as one cell.
        let is_unsplit = |row: &csv::StringRecord| row.len() == 1 && row[0].contains(",,");
        if rows.iter().any(is_unsplit) || rows[0].iter().any(|name| name.ends_with(';')) {
            return Err(
                "it was saved with whole rows in one cell; split them with Text to Columns".into(),
            );
        }
        let mut columns: Vec<String> = Vec::new();
        for at in 0..rows.iter().map(|row| row.len()).fold(0, usize::max) {
            let name = rows[0].get(at).unwrap_or_default().trim();
            let known = known
                .iter()
                .find(|known| known.eq_ignore_ascii_case(&name.replace([' ', '-'], "_")));
            let name = known.map_or(name, |known| known).to_owned();
            if name.is_empty() {
                columns.push(format!("column {}", at + 1));
            } else if columns.contains(&name) {
                return Err(format!("two columns are called `{name}`; rename one"));
            } else {
                columns.push(name);
            }
        }
        let named = |row: &csv::StringRecord| {
            let cells = row.iter().chain(std::iter::repeat("")).map(String::from);
            columns.iter().cloned().zip(cells).collect::<Cells>()
        };
        let rows = (1..).zip(rows.iter().map(named)).skip(1);
        let rows =
            rows.filter(|(_, row)| row.values().any(|cell| !cell.trim().is_empty())).collect();
        Ok(Self { delimiter: if delimiter == b';' { b';' } else { b',' }, columns, rows })
    }
}
