//! The folder of `--out`: the book, and the sheet, Canvas's import and the reports drawn from it.
//!
//! A hidden list holds the checksum of each import and report that we write. Only one that is
//! still as we left it is ever replaced.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::book::{Book, Record};
use super::row::{Row, plain};
use super::sheet::{self, ID, STUDENT, SUBMISSION, Sheet, cell};
use super::{text, upgrade};
use crate::cli::failure::Failure;
use crate::cli::output::palette::Palette;
use crate::cli::wording::counted;
use crate::grade::{Scheme, Submission, read_text};

const CHECKSUMS: &str = ".queens-grade";
const BOOK: &str = ".queens-grade.json";
const SHEET: &str = "grades.csv";
const IMPORT: &str = "canvas.csv";

/// The last names the assignment, and a person may change it.
const IMPORT_COLUMNS: [&str; 4] = ["Student", "ID", "Section", "N-Queens"];

const IN_THE_WAY: &str =
    "it holds something that `grade` did not write; move it, or name another folder";

pub struct Folder {
    path: PathBuf,
    /// The list of checksums, which is also the lock on the folder.
    list: File,
    checksums: HashSet<String>,
    book: Book,
    delimiter: u8,
    /// What each file was last brought up to, in this run.
    written: HashMap<String, String>,
    /// What the closing lines tell, beside the marks.
    news: Vec<String>,
}

impl Folder {
    pub fn is_one(path: &Path) -> bool {
        path.join(CHECKSUMS).exists()
    }

    /// Refuses now if anything is in the way, and not when half of the class is graded.
    pub fn open<'a>(
        path: &Path,
        scheme: Option<&Scheme>,
        to_grade: impl IntoIterator<Item = &'a Submission>,
    ) -> Result<Self, Failure> {
        let mut folder = Self::lock(path).map_err(|error| cannot("write", path, error))?;
        let mut replaced = Vec::new();
        if let Some(bytes) = folder.read(BOOK)? {
            let book = serde_json::from_slice(&bytes);
            let why = |error| format!("it is damaged, or from a newer `queens` ({error})");
            folder.book = book.map_err(|error| cannot("read", &path.join(BOOK), why(error)))?;
        } else if let Some(bytes) = folder.read(SHEET)? {
            replaced = folder.upgrade(&bytes)?;
        } else {
            let scheme = scheme.ok_or_else(|| cannot("read", path, "it holds no marks yet"))?;
            folder.book = Book::new(scheme.task());
        }
        scheme.map(|scheme| folder.hold_to(scheme)).transpose()?;
        for record in &mut folder.book.records {
            record.mark_before = Some(record.mark());
        }
        folder.absorb()?;
        for at in to_grade.into_iter().filter_map(|submission| folder.book.find(submission)) {
            folder.book.records[at]
                .report
                .iter()
                .try_for_each(|(file, _)| folder.may_replace(file))?;
        }
        folder.save()?;
        for file in replaced.iter().filter(|file| folder.may_replace(file).is_ok()) {
            let _ = fs::rename(path.join(file), path.join(file).with_extension("earlier"));
        }
        Ok(folder)
    }

    fn lock(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path.join("reports"))?;
        let list =
            File::options().create(true).read(true).append(true).open(path.join(CHECKSUMS))?;
        // Some network drives have no locks, which is no reason not to grade.
        if let Err(TryLockError::WouldBlock) = list.try_lock() {
            return Err(io::Error::other("another `grade` is using it; wait until that has ended"));
        }
        Ok(Self {
            path: path.into(),
            checksums: io::read_to_string(&list)?.lines().map(String::from).collect(),
            list,
            book: Book::default(),
            delimiter: b',',
            written: HashMap::new(),
            news: Vec::new(),
        })
    }

    /// Gives the reports of attempts that no longer count.
    fn upgrade(&mut self, bytes: &[u8]) -> Result<Vec<String>, Failure> {
        let path = self.path.join(SHEET);
        if !self.checksums.iter().any(|line| line.ends_with(SHEET)) {
            return Err(cannot("write", &path, IN_THE_WAY));
        }
        let read = |file: &str| fs::read(self.path.join(file)).ok().map(|text| read_text(&text));
        let sheet =
            Sheet::read(bytes, SUBMISSION, &[]).map_err(|why| cannot("read", &path, why))?;
        let (book, replaced) =
            upgrade::book(&sheet, read).map_err(|why| cannot("read", &path, why))?;
        // Nothing tells which of its cells a person has changed.
        if self.may_replace(SHEET).is_err() || !replaced.is_empty() {
            let copy = format!("grades-{:08x}.csv", crc32fast::hash(bytes));
            self.write(&copy, bytes)?;
            self.news.push(format!("The sheet as it was is kept as {copy}."));
        }
        for (file, text) in book.records.iter().flat_map(|record| record.report.clone()) {
            self.written.insert(file, text);
        }
        self.written.insert(SHEET.into(), String::from_utf8_lossy(bytes).into());
        (self.book, self.delimiter) = (book, sheet.delimiter);
        Ok(replaced)
    }

    fn hold_to(&mut self, scheme: &Scheme) -> Result<(), Failure> {
        let wanted = scheme.to_string();
        let options = match &self.book.scale {
            Some(scale) if *scale != wanted => format!("`{scale}`"),
            None if !upgrade::fits(&self.book, scheme) => "the options of its first run".into(),
            _ => {
                self.book.scale = Some(wanted);
                return Ok(());
            }
        };
        let why =
            format!("its marks are on another scale; grade with {options}, or into another folder");
        Err(cannot("add to", &self.path, why))
    }

    /// Whether the book has a later attempt of this student's, which then stays.
    pub fn passes_over(&mut self, submission: &Submission) -> Result<bool, Failure> {
        self.absorb()?;
        let Some(at) = self.book.find(submission) else { return Ok(false) };
        let record = &mut self.book.records[at];
        if !submission.attempt.is_before(&record.attempt)
            || submission.attempt.is_part_of(&record.attempt)
        {
            return Ok(false);
        }
        record.has_earlier_attempt = true;
        self.news.push(format!("{} was not graded: a later attempt counts.", submission.name));
        self.save().map(|()| true)
    }

    /// The row gets the notes and the mark that the book then has.
    pub fn add(
        &mut self,
        submission: &Submission,
        row: &mut Row,
        scheme: &Scheme,
    ) -> Result<(), Failure> {
        // The sheet may have been saved while this was graded.
        self.absorb()?;
        let mut book = std::mem::take(&mut self.book);
        let record = book.enter(submission, |file| self.may_replace(file).is_ok());
        let is_same_work = record
            .checksums
            .files
            .as_ref()
            .is_none_or(|files| row.checksums.files.as_ref() == Some(files));
        if row.is_our_fault && is_same_work && record.mark().is_some() {
            row.notes = vec!["The mark of an earlier run stands.".into()];
        } else {
            let mut report =
                [vec![plain(&row.submission)], row.preface(), vec![String::new()]].concat();
            report.extend(text::lines(&row.report, Palette { is_coloured: false }));
            report.push(row.mark_line(scheme.full_mark()) + "\n");
            record.take(submission, row, sheet::cells(row, scheme.task()), report.join("\n"));
            row.notes = record.all_notes();
        }
        row.mark = record.mark();
        self.book = book;
        self.save()
    }

    pub fn summary(&self) -> Vec<String> {
        let records = &self.book.records;
        let list = |heading: &str, entry: &dyn Fn(&Record) -> Option<String>| {
            let entries: Vec<_> = records.iter().filter_map(entry).collect();
            (!entries.is_empty()).then(|| format!("{heading}: {}.", entries.join(", ")))
        };
        let names = |heading, test: &dyn Fn(&Record) -> bool| {
            list(heading, &|record| test(record).then(|| record.name().into()))
        };
        let shown = |mark: Option<f64>| mark.map_or("no mark".into(), |mark| mark.to_string());
        let change = |record: &Record| {
            let before = record.mark_before.filter(|&before| before != record.mark())?;
            Some(format!("{} from {} to {}", record.name(), shown(before), shown(record.mark())))
        };
        let is_copy = |record: &Record| {
            record.shown.last().is_some_and(|row| !cell(row, sheet::SAME_AS).is_empty())
        };
        let is_first_run = records.iter().all(|record| record.mark_before.is_none());
        let is_from_canvas = records.iter().any(|record| record.identity.is_some());
        let marked = records.iter().filter(|record| record.mark().is_some()).count();
        let students =
            counted(records.len() as u64, if is_first_run { "new student" } else { "student" });
        let lines = [
            names("New", &|record| record.mark_before.is_none() && !is_first_run),
            list("Changed", &change),
            names(
                "Marked by hand before their present submission",
                &Record::is_marked_for_other_files,
            ),
            names("With the same sources as another", &is_copy),
            names("Not in canvas.csv, for want of an ID", &|record| {
                is_from_canvas && record.mark().is_some() && record.cell(ID).is_empty()
            }),
            Some(format!(
                "{} has {students}, {marked} with a mark.",
                self.path.join(SHEET).display()
            )),
        ];
        self.news
            .iter()
            .cloned()
            .chain(lines.into_iter().flatten())
            .map(|line| plain(&line))
            .collect()
    }

    fn absorb(&mut self) -> Result<(), Failure> {
        let is_changed = |bytes: &Vec<u8>| {
            self.written.get(SHEET).is_none_or(|ours| *ours != String::from_utf8_lossy(bytes))
        };
        let Some(bytes) = self.read(SHEET)?.filter(is_changed) else { return Ok(()) };
        let absorbed = Sheet::read(&bytes, SUBMISSION, &self.book.columns).and_then(|sheet| {
            self.delimiter = sheet.delimiter;
            self.book.absorb(&sheet, |file| self.path.join(file).exists())
        });
        absorbed.map_err(|why| cannot("read", &self.path.join(SHEET), why))
    }

    /// The book goes first, so that after a kill the next run draws the rest again.
    fn save(&mut self) -> Result<(), Failure> {
        let mut files = Vec::new();
        for (file, text) in self.book.records.iter().filter_map(Record::full_report) {
            if self.written.get(&file) == Some(&text) {
                continue;
            }
            match self.may_replace(&file) {
                Ok(()) => files.push((file, text)),
                // A person has added to it, and it has no news to carry.
                Err(_) if self.checksums.contains(&checksum_line(&file, text.as_bytes())) => {}
                Err(_) if self.read(&file)?.is_some_and(|bytes| read_text(&bytes) == text) => {}
                Err(failure) => return Err(failure),
            }
        }
        let heading = self.import_heading()?;
        let mut import = String::new();
        for record in self.book.records.iter().filter(|record| !record.cell(ID).is_empty()) {
            // An empty cell would erase a mark that a person has given in Canvas.
            let line = |mark: f64| {
                sheet::line([record.cell(STUDENT), record.cell(ID), "", &mark.to_string()], b',')
            };
            import.extend(record.mark().map(line));
        }
        let sheet = self.book.draw(self.delimiter);
        self.write(BOOK, &serde_json::to_vec(&self.book).expect("its keys are strings"))?;
        for (file, text) in files {
            self.remember(&file, &text)?;
            self.write(&file, text.as_bytes())?;
            self.written.insert(file, text);
        }
        self.write(SHEET, sheet.as_bytes())?;
        self.written.insert(SHEET.into(), sheet);
        self.remember(IMPORT, &(sheet::line(IMPORT_COLUMNS, b',') + &import))?;
        self.write(IMPORT, (heading + &import).as_bytes())
    }

    /// It fails if more than the assignment's name has been changed.
    fn import_heading(&self) -> Result<String, Failure> {
        let usual = sheet::line(IMPORT_COLUMNS, b',');
        let Some(bytes) = self.read(IMPORT)? else { return Ok(usual) };
        let is_ours = |import: &Sheet| {
            let line = |(_, row): &(_, sheet::Cells)| {
                let mut cells: Vec<_> =
                    import.columns.iter().map(|name| row[name].clone()).collect();
                cells.iter_mut().skip(3).for_each(|mark| *mark = mark.replace(',', "."));
                sheet::line(cells, b',')
            };
            let text = usual.clone() + &import.rows.iter().map(line).collect::<String>();
            self.checksums.contains(&checksum_line(IMPORT, text.as_bytes()))
        };
        let import = Sheet::read(&bytes, IMPORT_COLUMNS[1], &[]).ok().filter(is_ours);
        let why = format!("{IN_THE_WAY}. Marks are set by hand in {SHEET}");
        let import = import.ok_or_else(|| cannot("write", &self.path.join(IMPORT), why))?;
        Ok(sheet::line(import.columns, b','))
    }

    fn read(&self, file: &str) -> Result<Option<Vec<u8>>, Failure> {
        let path = self.path.join(file);
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            bytes => bytes.map(Some).map_err(|error| cannot("read", &path, error)),
        }
    }

    fn may_replace(&self, file: &str) -> Result<(), Failure> {
        match self
            .read(file)?
            .is_none_or(|bytes| self.checksums.contains(&checksum_line(file, &bytes)))
        {
            true => Ok(()),
            false => Err(cannot("write", &self.path.join(file), IN_THE_WAY)),
        }
    }

    fn remember(&mut self, file: &str, text: &str) -> Result<(), Failure> {
        let line = checksum_line(file, text.as_bytes());
        if self.checksums.insert(line.clone()) {
            let written = self.list.write_all((line + "\n").as_bytes());
            written.map_err(|error| cannot("write", &self.path.join(CHECKSUMS), error))?;
        }
        Ok(())
    }

    /// By way of a draft, so that a kill or a full disk leaves the file whole.
    fn write(&self, file: &str, bytes: &[u8]) -> Result<(), Failure> {
        let (path, draft) = (self.path.join(file), self.path.join(format!("{CHECKSUMS}-draft")));
        if fs::read(&path).is_ok_and(|there| there == bytes) {
            return Ok(());
        }
        let written = File::create(&draft)
            .and_then(|mut draft| draft.write_all(bytes).and(draft.sync_data()));
        written.and_then(|()| fs::rename(draft, &path)).map_err(|error| {
            let is_locked = cfg!(windows) && error.kind() == ErrorKind::PermissionDenied;
            cannot(
                "write",
                &path,
                format!(
                    "{error}{}",
                    if is_locked { "; if it is open in Excel, close it" } else { "" }
                ),
            )
        })
    }
}

fn cannot(verb: &str, path: &Path, why: impl Display) -> Failure {
    Failure::new(plain(&format!("cannot {verb} {}: {why}", path.display())))
}

fn checksum_line(file: &str, bytes: &[u8]) -> String {
    format!("{:08x} {file}", crc32fast::hash(bytes))
}
