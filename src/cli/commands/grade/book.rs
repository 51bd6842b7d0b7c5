//! The gradebook: a record for each student, of what we found and of what a person has typed.
//!
//! The sheet is drawn from it, and only a person's own cells are read back. So a spreadsheet that
//! spoils a name, or saves yesterday's sheet over today's, loses no mark.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::row::{Row, plain};
use super::sheet::{
    self, BY_HAND, Cells, ID, NOTE, POINTS, REASON, SAME_AS, STUDENT, SUBMISSION, Sheet, cell,
    defused, is_saved_from, number,
};
use crate::grade::{Attempt, Checksums, LATER_ATTEMPT, Submission, Task};

/// How many others with the same sources a row names.
const COPIES_NAMED: usize = 5;

/// How much of a submission's name its report keeps, which any file system has room for.
const LONGEST_NAME: usize = 60;

/// It is stored as JSON, which every later release must read.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Book {
    /// The options that the marks were given under. Version 0.2 did not keep them.
    pub scale: Option<String>,
    /// The columns that we fill in.
    pub ours: Vec<String>,
    /// All of them, in the order in which a person left them.
    pub columns: Vec<String>,
    pub records: Vec<Record>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    /// The student's ID, or else the name that Canvas gave.
    pub identity: Option<String>,
    /// For other work, its full path.
    pub place: Option<String>,
    pub attempt: Attempt,
    pub has_earlier_attempt: bool,
    pub checksums: Checksums,
    /// The row that grading gave.
    pub graded: Cells,
    pub notes: Vec<String>,
    /// The name of its report's file, and its text. A row that a person added has none.
    pub report: Option<(String, String)>,
    pub typed: Cells,
    /// The checksum of the files for which the mark was set by hand.
    pub marked_files: Option<String>,
    /// Each way in which the sheet has shown our cells.
    pub shown: Vec<Cells>,
    /// Its mark when the folder was opened, if it was there.
    #[serde(skip)]
    pub mark_before: Option<Option<f64>>,
}

impl Record {
    pub fn name(&self) -> &str {
        cell(&self.graded, SUBMISSION)
    }

    /// Where the files' names do not say who it is, a person may.
    pub fn cell(&self, column: &str) -> &str {
        Some(cell(&self.graded, column))
            .filter(|ours| !ours.is_empty())
            .unwrap_or(cell(&self.typed, column))
    }

    pub fn mark_by_hand(&self) -> Option<f64> {
        number(cell(&self.typed, BY_HAND)).map(|mark| (mark * 100.0).round() / 100.0)
    }

    pub fn mark(&self) -> Option<f64> {
        self.mark_by_hand().or(number(cell(&self.graded, POINTS)))
    }

    pub fn is_marked_for_other_files(&self) -> bool {
        self.mark_by_hand().is_some() && self.marked_files != self.checksums.files
    }

    pub fn all_notes(&self) -> Vec<String> {
        let mut notes = self.notes.clone();
        if self.has_earlier_attempt && !notes.iter().any(|note| note == LATER_ATTEMPT) {
            notes.push(LATER_ATTEMPT.into());
        }
        if self.mark_by_hand().is_some() {
            let graded = Some(cell(&self.graded, POINTS)).filter(|mark| !mark.is_empty());
            notes.push(format!("Marked by hand; the rules gave {}.", graded.unwrap_or("no mark")));
        }
        if self.is_marked_for_other_files() {
            notes.push(match self.marked_files {
                Some(_) => "The submission has changed since.".into(),
                None => "The submission has been graded anew since.".into(),
            });
        }
        notes
    }

    /// The file, and the text as the student gets it.
    pub fn full_report(&self) -> Option<(String, String)> {
        let (file, mut text) = self.report.clone()?;
        if let Some(mark) = self.mark_by_hand() {
            text += &format!("\nYour mark was set by hand instead: {mark}.\n");
            let reason = cell(&self.typed, REASON).lines().map(plain);
            text.extend(reason.map(|line| line + "\n"));
        }
        Some((file, text))
    }

    /// Whether this is a file from within the folder that the student handed in.
    fn holds(&self, submission: &Submission) -> bool {
        let is_within = |(own, other): (&String, String)| {
            Path::new(&other).is_file() && Path::new(&other).starts_with(own) && *own != other
        };
        submission.is_alone && self.place.as_ref().zip(place(submission)).is_some_and(is_within)
    }

    /// Takes a new result in place of the old. Its name and its report's file stay.
    pub fn take(&mut self, submission: &Submission, row: &Row, mut graded: Cells, report: String) {
        let attempt = &submission.attempt;
        let is_later = self.attempt.is_before(attempt) && !self.attempt.is_part_of(attempt);
        self.has_earlier_attempt |= is_later && self.graded.contains_key(POINTS);
        self.notes = row.notes.clone();
        if attempt.is_part_of(&self.attempt) || self.holds(submission) {
            self.notes.push("Only some of its files were named when it was last graded.".into());
        } else {
            self.attempt = attempt.clone();
        }
        graded.insert(SUBMISSION.into(), self.name().into());
        (self.graded, self.checksums) = (graded, row.checksums.clone());
        self.report = self.report.take().map(|(file, _)| (file, report));
    }

    /// Takes a person's cells from its row, and refuses to lose a change to any other.
    fn absorb(&mut self, row: &Cells, ours: &[String]) -> Result<(), String> {
        let is_typed = |column: &String| {
            !ours.contains(column)
                || [ID, STUDENT].contains(&&**column) && cell(&self.graded, column).is_empty()
        };
        let (typed, others): (Cells, Cells) =
            row.clone().into_iter().partition(|(column, _)| is_typed(column));
        let change = |shown: &Cells| {
            let mut filled = others.iter().filter(|(_, saved)| !saved.trim().is_empty());
            filled.find(|(column, saved)| {
                let ours = [cell(shown, column), cell(&self.typed, column)];
                !ours.iter().any(|ours| is_saved_from(saved.trim(), ours))
            })
        };
        let changes: Option<Vec<_>> = self.shown.iter().map(change).collect();
        if let Some((column, saved)) = changes.and_then(|mut changes| changes.pop()) {
            let place = if column == POINTS { BY_HAND } else { "a column of your own" };
            return Err(format!(
                "`{column}` has been changed to `{saved}`, but `grade` fills in that column; move it to {place}, or empty the cell"
            ));
        }
        let (mark, id) = (cell(&typed, BY_HAND), cell(&typed, ID));
        if !mark.is_empty() && number(mark).is_none_or(f64::is_sign_negative) {
            return Err(format!("`{BY_HAND}` is `{mark}`, and must be a mark such as 4 or 4.5"));
        } else if !id.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(format!("`{ID}` is `{id}`, and must be the number that Canvas gives"));
        }
        let before = (self.mark_by_hand(), cell(&self.typed, REASON).to_owned());
        self.typed.extend(typed);
        if self.mark_by_hand() != before.0 || !is_saved_from(cell(&self.typed, REASON), &before.1) {
            self.marked_files = self.checksums.files.clone();
        }
        Ok(())
    }
}

impl Book {
    pub fn new(task: Task) -> Self {
        let with = |more: &[&str]| {
            sheet::columns(task).into_iter().chain(more.iter().map(|&name| name.into())).collect()
        };
        let columns = with(&[BY_HAND, REASON, SAME_AS, NOTE]);
        Self { ours: with(&[SAME_AS, NOTE]), columns, ..Self::default() }
    }

    /// Where the record is of the student who handed this in.
    pub fn find(&self, submission: &Submission) -> Option<usize> {
        let position = |is_it: &dyn Fn(&Record) -> bool| self.records.iter().position(is_it);
        if let Some(student) = &submission.student {
            let identity = Some(student.identity());
            return position(&|record| record.identity.as_deref() == identity)
                .or_else(|| position(&|record| Some(record.cell(ID)) == student.id.as_deref()));
        }
        // One name typed in two folders is two students, unless the first has been moved.
        let place = place(submission);
        let has_moved = |record: &Record| {
            record.identity.is_none()
                && Path::new(record.name()) == Path::new(&defused(&submission.name))
                && record.place.as_ref().is_none_or(|place| !Path::new(place).exists())
        };
        position(&|record| place.is_some() && record.place == place)
            .or_else(|| position(&has_moved))
            .or_else(|| position(&|record| record.holds(submission)))
    }

    /// The student's record, which is new if there was none, with its name and its report's.
    pub fn enter(
        &mut self,
        submission: &Submission,
        is_free: impl Fn(&str) -> bool,
    ) -> &mut Record {
        let at = self.find(submission).unwrap_or(self.records.len());
        if self.records.get(at).is_some_and(|record| record.holds(submission)) {
            return &mut self.records[at];
        }
        let student = submission.student.as_ref();
        let mut name = defused(&student.map_or(submission.name.clone(), |student| student.label()));
        if self
            .records
            .iter()
            .enumerate()
            .any(|(other, record)| other != at && record.name() == name)
        {
            name = defused(&place(submission).unwrap_or(format!("{name} ({})", at + 1)));
        }
        let file = self.report_file(&name, is_free);
        if at == self.records.len() {
            self.records.push(Record::default());
        }
        let record = &mut self.records[at];
        record.identity = student.map(|student| student.identity().into());
        record.place = place(submission);
        record.graded.insert(SUBMISSION.into(), name);
        record.report.get_or_insert((file, String::new()));
        record
    }

    /// One that no record has, even where capitals are not told apart.
    pub fn report_file(&self, name: &str, is_free: impl Fn(&str) -> bool) -> String {
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
        let excess = name.chars().count().saturating_sub(LONGEST_NAME);
        let stem: String = name.chars().skip(excess).collect();
        let reports = self.records.iter().flat_map(|record| &record.report);
        let taken: BTreeSet<_> = reports.map(|(file, _)| file.to_lowercase()).collect();
        let stems = [stem.clone()].into_iter().chain((2..).map(|copy| format!("{stem}-{copy}")));
        let mut files =
            stems.filter(|stem| !stem.is_empty()).map(|stem| format!("reports/{stem}.txt"));
        files
            .find(|file| !taken.contains(&file.to_lowercase()) && is_free(file))
            .expect("they have no end")
    }

    /// Takes in what a person has typed. A record goes only if its row and its report both have.
    pub fn absorb(&mut self, sheet: &Sheet, exists: impl Fn(&str) -> bool) -> Result<(), String> {
        let mut seen = HashMap::new();
        for (number, row) in &sheet.rows {
            let known = self.of_row(row);
            if known.is_none() && cell(row, SUBMISSION).contains('?') {
                return Err(format!(
                    "the name in row {number} has lost letters; save it as CSV UTF-8"
                ));
            }
            let at = known.unwrap_or_else(|| {
                let mut names =
                    [SUBMISSION, STUDENT, ID].into_iter().map(|column| cell(row, column));
                let name = names
                    .find(|name| !name.is_empty())
                    .map_or(format!("row {number}"), String::from);
                let graded = Cells::from([(SUBMISSION.into(), name)]);
                self.records.push(Record {
                    shown: vec![graded.clone()],
                    graded,
                    ..Record::default()
                });
                self.records.len() - 1
            });
            let record = &mut self.records[at];
            if let Some(first) = seen.insert(at, number) {
                return Err(format!(
                    "rows {first} and {number} are both for {}; delete one",
                    record.name()
                ));
            }
            let absorbed = record.absorb(row, &self.ours);
            absorbed.map_err(|why| format!("in row {number}, for {}, {why}", record.name()))?;
        }
        let mut has_row = (0..).map(|at| seen.contains_key(&at));
        self.records.retain(|record| {
            has_row.next() == Some(true)
                || record.report.as_ref().is_some_and(|(file, _)| exists(file))
        });
        self.take_columns(sheet);
        let mut ids = HashMap::new();
        for record in self.records.iter().filter(|record| !record.cell(ID).is_empty()) {
            if let Some(other) = ids.insert(record.cell(ID), record.name()) {
                return Err(format!("{other} and {} have the same ID", record.name()));
            }
        }
        Ok(())
    }

    /// A column that was deleted comes back, unless it was a person's own.
    pub fn take_columns(&mut self, sheet: &Sheet) {
        let is_needed =
            |column: &String| self.ours.contains(column) || [BY_HAND, REASON].contains(&&**column);
        self.columns.retain(|column| is_needed(column) && !sheet.columns.contains(column));
        self.columns.splice(..0, sheet.columns.iter().cloned());
        for record in &mut self.records {
            record.typed.retain(|column, _| self.columns.contains(column));
        }
    }

    /// The surest sign that singles out a record counts.
    fn of_row(&self, row: &Cells) -> Option<usize> {
        let (name, id) = (cell(row, SUBMISSION), cell(row, ID));
        let was_shown = |record: &Record| {
            let mut shown = record.shown.iter();
            !name.is_empty() && shown.any(|shown| is_saved_from(name, cell(shown, SUBMISSION)))
        };
        let signs: [&dyn Fn(&Record) -> bool; 3] = [
            &|record| record.name() == name,
            &|record| !id.is_empty() && record.cell(ID) == id,
            &was_shown,
        ];
        signs.into_iter().find_map(|sign| {
            let mut found = (0..self.records.len()).filter(|&at| sign(&self.records[at]));
            found.next().filter(|_| found.next().is_none())
        })
    }

    /// The text of the sheet. Each record notes how it is shown.
    pub fn draw(&mut self, delimiter: u8) -> String {
        let mut alike: HashMap<String, Vec<String>> = HashMap::new();
        for record in &self.records {
            if let Some(sources) = &record.checksums.sources {
                alike.entry(sources.clone()).or_default().push(record.name().into());
            }
        }
        // Without this mark, Excel takes a file to be in the local code page.
        let mut text = format!("\u{feff}{}", sheet::line(&self.columns, delimiter));
        for record in &mut self.records {
            let alike = record.checksums.sources.iter().flat_map(|sources| &alike[sources]);
            let copies: Vec<_> =
                alike.filter(|&name| name != record.name()).take(COPIES_NAMED).cloned().collect();
            let mark = record.mark().map(|mark| mark.to_string()).unwrap_or_default();
            let mut ours = record.graded.clone();
            ours.insert(
                POINTS.into(),
                if delimiter == b';' { mark.replace('.', ",") } else { mark },
            );
            ours.insert(SAME_AS.into(), copies.join(", "));
            ours.insert(NOTE.into(), defused(&record.all_notes().join(" ")));
            let shown = |column: &String| {
                let ours = ours.get(column).filter(|ours| !ours.is_empty());
                ours.or(record.typed.get(column)).map_or("", String::as_str)
            };
            text += &sheet::line(self.columns.iter().map(shown), delimiter);
            if record.shown.last() != Some(&ours) {
                record.shown.retain(|earlier| *earlier != ours);
                record.shown.push(ours);
            }
        }
        text
    }
}

fn place(submission: &Submission) -> Option<String> {
    let path = submission.paths().next().filter(|_| submission.student.is_none())?;
    Some(path.canonicalize().ok()?.display().to_string())
}
