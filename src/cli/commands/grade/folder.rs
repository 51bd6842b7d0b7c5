//! The folder of `--out`: the grade sheet, Canvas's import, and a report for each student.
//!
//! A hidden list holds the checksum of each file that we write. Only a file that is still as we
//! left it is ever replaced, so marks that a person has typed into the sheet are safe too.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::row::{Row, plain};
use super::table::{Table, csv_line};
use super::text;
use crate::cli::failure::Failure;
use crate::cli::output::palette::Palette;
use crate::grade::Student;

const CHECKSUMS: &str = ".queens-grade";
const SHEET: &str = "grades.csv";
const IMPORT: &str = "canvas.csv";
const REPORTS: &str = "reports";

/// Without this, Excel takes a file to be in the local code page.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// How much of a submission's name its report keeps, which any file system has room for.
const LONGEST_NAME: usize = 60;

pub struct Folder {
    path: PathBuf,
    sheet: String,
    import: String,
    /// Those of the submissions that are still to come.
    reports: std::vec::IntoIter<String>,
}

impl Folder {
    pub fn is_one(path: &Path) -> bool {
        path.join(CHECKSUMS).exists()
    }

    /// Refuses now if any file is in the way, and not when half of the class is graded.
    pub fn open<'a>(
        path: &Path,
        table: &Table,
        names: impl Iterator<Item = &'a str>,
    ) -> Result<Self, Failure> {
        let folder = Self {
            path: path.into(),
            sheet: format!("{BYTE_ORDER_MARK}{}", table.csv_heading()),
            import: csv_line(&["Student", "ID", "Section", "N-Queens"]),
            reports: report_files(names).into_iter(),
        };
        let reports = folder.reports.as_slice().iter().map(String::as_str);
        for name in [SHEET, IMPORT].into_iter().chain(reports) {
            folder.may_replace(name).map_err(|error| folder.cannot_write(name, error))?;
        }
        folder.write_sheets()?;
        Ok(folder)
    }

    pub fn add(&mut self, row: &Row, table: &Table, full_mark: f64) -> Result<(), Failure> {
        let mut report = vec![plain(&row.submission)];
        report.extend(row.main_line());
        report.push(String::new());
        report.extend(text::lines(&row.report, Palette { is_coloured: false }));
        report.push(row.mark_line(full_mark));
        let name = self.reports.next().expect("each submission has a report");
        self.write(&name, &(report.join("\n") + "\n"))?;

        self.sheet += &table.csv_row(row);
        // An empty cell would erase a mark that a person has given in Canvas.
        if let (Some(Student { name, id: Some(id), .. }), Some(mark)) = (&row.student, row.mark) {
            self.import += &csv_line(&[name, id, "", &mark.to_string()]);
        }
        self.write_sheets()
    }

    pub fn summary(&self) -> String {
        let folder = plain(&self.path.display().to_string());
        format!("Wrote {SHEET}, {IMPORT} and {REPORTS} to {folder}.")
    }

    fn write_sheets(&self) -> Result<(), Failure> {
        self.write(SHEET, &self.sheet)?;
        self.write(IMPORT, &self.import)
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Failure> {
        let write = || {
            self.may_replace(name)?;
            fs::create_dir_all(self.path.join(REPORTS))?;
            let mut list =
                File::options().create(true).append(true).open(self.path.join(CHECKSUMS))?;
            writeln!(list, "{}", checksum_line(name, text.as_bytes()))?;
            // By way of a draft, so that a crash or a full disk leaves the rows that were done.
            let draft = self.path.join(format!("{CHECKSUMS}-draft"));
            fs::write(&draft, text)?;
            fs::rename(draft, self.path.join(name))
        };
        write().map_err(|error| self.cannot_write(name, error))
    }

    fn may_replace(&self, name: &str) -> io::Result<()> {
        let line = match fs::read(self.path.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            bytes => checksum_line(name, &bytes?),
        };
        let list = fs::read_to_string(self.path.join(CHECKSUMS)).unwrap_or_default();
        if list.lines().any(|known| known == line) {
            return Ok(());
        }
        Err(io::Error::other(
            "it holds something that `grade` did not write; move it, or name another folder",
        ))
    }

    fn cannot_write(&self, name: &str, error: io::Error) -> Failure {
        let path = self.path.join(name).display().to_string();
        Failure::new(format!("cannot write {}: {error}", plain(&path)))
    }
}

fn checksum_line(name: &str, bytes: &[u8]) -> String {
    format!("{:08x} {name}", crc32fast::hash(bytes))
}

/// Each is different, even where capitals are not told apart.
fn report_files<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let file = |name: &str| {
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
        let excess = name.chars().count().saturating_sub(LONGEST_NAME);
        let stem: String = name.chars().skip(excess).collect();
        let mut file = stem.clone();
        let mut copy = 1;
        while file.is_empty() || !taken.insert(file.to_lowercase()) {
            copy += 1;
            file = format!("{stem}-{copy}");
        }
        format!("{REPORTS}/{file}.txt")
    };
    names.map(file).collect()
}
