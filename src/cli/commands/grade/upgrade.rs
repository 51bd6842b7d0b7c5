//! Makes a book of a folder that version 0.2 wrote, which had only the sheet and the reports.

use super::book::{Book, Record};
use super::sheet::{
    self, BY_HAND, Cells, ID, LATE, POINTS, STUDENT, SUBMISSION, Sheet, cell, number,
};
use crate::grade::{Attempt, Scheme, Task};

/// Also gives the reports of attempts that a later one replaces.
pub fn book(
    sheet: &Sheet,
    read: impl Fn(&str) -> Option<String>,
) -> Result<(Book, Vec<String>), String> {
    let tasks = [Task::Driver { unique: false, all: false }, Task::Place, Task::Solver];
    let fits = |&task: &Task| sheet::columns(task).iter().all(|name| sheet.columns.contains(name));
    let mut book = Book::new(tasks.into_iter().find(fits).ok_or("some of its columns are gone")?);
    book.take_columns(sheet);
    for (_, row) in &sheet.rows {
        let (mut graded, mut typed): (Cells, Cells) =
            row.clone().into_iter().partition(|(column, _)| book.ours.contains(column));
        let file = book.report_file(cell(row, SUBMISSION), |_| true);
        let report = read(&file).map(|text| (file, text));
        // The report tells what the rules gave, so any other mark was typed.
        let given = report.as_ref().and_then(|(_, text)| marks(text)).map(|(given, _)| given);
        if report.is_some() && number(cell(row, POINTS)) != given && cell(row, BY_HAND).is_empty() {
            typed.insert(BY_HAND.into(), cell(row, POINTS).into());
            graded.insert(POINTS.into(), given.map(|mark| mark.to_string()).unwrap_or_default());
        }
        let identity =
            [ID, STUDENT].into_iter().map(|column| cell(row, column)).find(|cell| !cell.is_empty());
        book.records.push(Record {
            identity: identity.map(String::from),
            attempt: Attempt { is_late: cell(row, LATE) == "yes", ..Attempt::default() },
            graded,
            typed,
            report,
            shown: vec![row.clone()],
            ..Record::default()
        });
    }
    let mut replaced = Vec::new();
    for mut record in std::mem::take(&mut book.records) {
        let is_same =
            |known: &&mut Record| known.identity.is_some() && known.identity == record.identity;
        let Some(known) = book.records.iter_mut().find(is_same) else {
            book.records.push(record);
            continue;
        };
        if !record.attempt.is_before(&known.attempt) {
            std::mem::swap(known, &mut record);
        }
        known.has_earlier_attempt = true;
        replaced.extend(record.report.map(|(file, _)| file));
    }
    Ok((book, replaced))
}

/// Whether the scheme gives each of the book's marks, out of the same full mark.
pub fn fits(book: &Book, scheme: &Scheme) -> bool {
    let is_given = |record: &Record| {
        let passed =
            scheme.rules().filter(|rule| cell(&record.graded, rule.code_and_text().0) == "pass");
        let earned: f64 = passed.map(|rule| scheme.worth(rule)).sum();
        let marks = record.report.as_ref().and_then(|(_, text)| marks(text));
        marks.is_none_or(|(given, full)| {
            (given - earned).abs() < 0.006 && full == scheme.full_mark()
        })
    };
    book.ours == Book::new(scheme.task()).ours && book.records.iter().all(is_given)
}

/// From a report's `Mark: 4 of 5.`
fn marks(report: &str) -> Option<(f64, f64)> {
    let line = report.lines().rev().find_map(|line| line.strip_prefix("Mark: "))?;
    let (given, full) = line.trim_end_matches('.').split_once(" of ")?;
    number(given).zip(number(full))
}
