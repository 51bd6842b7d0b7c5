//! The grade sheet: a row for each submission, on the screen or for a spreadsheet.

use std::io::{self, Write};

use console::{Alignment, measure_text_width, pad_str};

use super::row::{Row, plain, result};
use crate::cli::output::console::Console;
use crate::cli::output::palette::Meaning;
use crate::grade::{Task, Verdict};

const POINTS: &str = "points";
const GAP: &str = "  ";

pub struct Table {
    task: Task,
    /// That of the widest name, which is known before any row is.
    name_width: usize,
}

impl Table {
    pub fn new<'a>(task: Task, names: impl Iterator<Item = &'a str>) -> Self {
        let widths = names.chain(["submission"]).map(|name| measure_text_width(&plain(name)));
        Self { task, name_width: widths.fold(0, usize::max) }
    }

    fn rule_names(&self) -> Vec<&str> {
        self.task.rules().iter().map(|rule| rule.code_and_text().0).collect()
    }

    fn results(&self, row: &Row) -> Vec<&'static str> {
        let result_of = |&rule| {
            let outcome = row.report.outcomes().find(|&(tried, _)| tried == rule);
            outcome.map_or("", |(_, outcome)| result(outcome))
        };
        self.task.rules().iter().map(result_of).collect()
    }

    pub fn csv_heading(&self) -> String {
        let last = ["cause", "student", "id", "late", POINTS];
        csv_line(&[&["submission", "verdict"], &self.rule_names()[..], &last].concat())
    }

    pub fn csv_row(&self, row: &Row) -> String {
        let cause = row.cause().unwrap_or_default();
        let student = row.student.as_ref().map_or([""; 3], |student| {
            let id = student.id.as_deref().unwrap_or_default();
            [&student.name, id, if student.is_late { "yes" } else { "no" }]
        });
        let mark = row.mark.map(|mark| mark.to_string()).unwrap_or_default();
        let first = [&row.submission, row.verdict()];
        csv_line(&[&first, &self.results(row)[..], &[&cause], &student, &[&mark]].concat())
    }

    pub fn print_heading(&self, out: &mut Console) -> io::Result<()> {
        let cells = [&["submission", "verdict"], &self.rule_names()[..], &[POINTS]].concat();
        let heading = self.aligned(out, &cells);
        writeln!(out, "{}", out.palette().paint(Meaning::Quiet, heading))
    }

    /// A cause would not fit beside the rules, so it has a line of its own.
    pub fn print_row(&self, out: &mut Console, row: &Row) -> io::Result<()> {
        let palette = out.palette();
        let paint = |cell: &str| match cell {
            "right" => palette.paint(Meaning::Good, cell).to_string(),
            "wrong" | "unreadable" | "fail" => palette.paint(Meaning::Bad, cell).to_string(),
            "not-judged" => "--".into(),
            _ => cell.into(),
        };
        let mut cells = vec![plain(&row.submission), paint(row.verdict())];
        cells.extend(self.results(row).into_iter().map(paint));
        cells.push(row.mark.map_or("--".into(), |mark| mark.to_string()));
        let line = self.aligned(out, &cells);
        writeln!(out, "{line}")?;
        row.cause().map_or(Ok(()), |cause| out.say(format_args!("  {}", plain(&cause))))
    }

    /// The rules are left out of a window that is too narrow for them.
    fn aligned(&self, out: &Console, cells: &[impl AsRef<str>]) -> String {
        let mut widths = vec![self.name_width, "unreadable".len()];
        widths.extend(self.rule_names().into_iter().chain([POINTS]).map(str::len));
        let pad = |(cell, &width)| pad_str(cell, width, Alignment::Left, None);
        let mut cells: Vec<_> = cells.iter().map(AsRef::as_ref).zip(&widths).map(pad).collect();
        if out.has_screen() && measure_text_width(&cells.join(GAP)) > out.width() {
            cells.drain(2..cells.len() - 1);
        }
        cells.join(GAP).trim_end().into()
    }
}

pub fn print_totals(out: &mut Console, rows: &[Row]) -> io::Result<()> {
    let unmarked = rows.iter().filter(|row| row.mark.is_none());
    let unmarked: Vec<_> = unmarked.map(|row| plain(&row.submission)).collect();
    if !unmarked.is_empty() {
        out.say(format_args!("No mark, for a person to look at: {}.", unmarked.join(", ")))?;
    }
    let [right, wrong, unreadable] = [Verdict::Right, Verdict::Wrong, Verdict::Unreadable]
        .map(|verdict| rows.iter().filter(|row| row.report.verdict() == verdict).count());
    writeln!(out, "{right} right, {wrong} wrong, {unreadable} unreadable.")
}

pub fn csv_line(cells: &[&str]) -> String {
    let mut line = Vec::new();
    let written = csv::Writer::from_writer(&mut line)
        .write_record(cells.iter().map(|cell| defused(&plain(cell))));
    written.expect("it is written to memory");
    String::from_utf8_lossy(&line).into()
}

/// Puts an apostrophe before whatever a spreadsheet could take for the start of a formula.
///
/// Where a comma is the decimal mark, spreadsheets split at semicolons, so one starts a cell too.
fn defused(cell: &str) -> String {
    let defuse = |part: &str| {
        let start = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    cell.split_inclusive(';').map(defuse).collect()
}
