//! A class on the screen: a row for each submission.

use std::collections::BTreeMap;
use std::io::{self, Write};

use console::{Alignment, measure_text_width, pad_str};

use super::row::{Row, plain};
use super::sheet::POINTS;
use crate::cli::output::console::Console;
use crate::cli::output::palette::Meaning;
use crate::grade::{Task, Verdict};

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
        cells.extend(row.results(self.task).into_iter().map(paint));
        cells.push(row.mark.map_or("--".into(), |mark| mark.to_string()));
        let line = self.aligned(out, &cells);
        writeln!(out, "{line}")?;
        let mut remarks = row.cause().into_iter().chain(row.notes.clone());
        remarks.try_for_each(|remark| out.say(format_args!("  {}", plain(&remark))))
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

/// A sentence for each set of submissions that have the same sources.
pub fn copies(rows: &[Row]) -> Vec<String> {
    let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for row in rows.iter().filter(|row| row.checksums.sources.is_some()) {
        alike.entry(&row.checksums.sources).or_default().push(plain(&row.submission));
    }
    let sets = alike.into_values().filter(|names| names.len() > 1);
    sets.map(|names| format!("With the same sources: {}.", names.join(", "))).collect()
}
