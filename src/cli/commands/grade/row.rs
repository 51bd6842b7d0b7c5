//! One submission's result, and the words that all formats share.

use std::path::{Path, PathBuf};

use crate::cli::wording::is_unprintable;
use crate::grade::{Failure, Outcome, Sheet, Student, Verdict};

pub struct Row {
    /// Its path, or the command if there is only one.
    pub submission: String,
    pub student: Option<Student>,
    /// The file that was taken for the main program, if we built it.
    pub main: Option<PathBuf>,
    pub sheet: Sheet,
    pub mark: Option<f64>,
}

impl Row {
    pub fn verdict(&self) -> &'static str {
        match self.sheet.verdict() {
            Verdict::Right => "right",
            Verdict::Wrong => "wrong",
            Verdict::Unreadable => "unreadable",
        }
    }

    /// Names the main program, unless the submission's name does.
    pub fn main_line(&self) -> Option<String> {
        let main =
            self.main.as_ref().filter(|main| !Path::new(&self.submission).ends_with(main))?;
        Some(format!("The main program is {}.", plain(&main.display().to_string())))
    }

    pub fn mark_line(&self, full_mark: f64) -> String {
        match self.mark {
            Some(mark) => format!("Mark: {mark} of {full_mark}."),
            None => "No mark: a person must look at what was not judged.".into(),
        }
    }

    /// Why it is not right, on one line: the likely causes, or else what was seen.
    pub fn cause(&self) -> Option<String> {
        let causes: Vec<_> = self.sheet.causes().iter().map(|cause| &*cause.mistake).collect();
        match (self.sheet.failures().next(), &self.sheet) {
            _ if !causes.is_empty() => Some(causes.join("; ")),
            (Some(failure @ Failure { came, expected, .. }), _) => {
                Some(format!("typed {}: got {came}; expected {expected}", typed(failure)))
            }
            (None, Sheet::Unreadable { why, stderr }) if !stderr.is_empty() => {
                Some(format!("{why}; on stderr: {}", stderr.join(" / ")))
            }
            (None, sheet) => sheet.gap().map(String::from),
        }
    }
}

pub fn result(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Passed => "pass",
        Outcome::Failed(_) => "fail",
        Outcome::NotJudged(_) => "not-judged",
    }
}

pub fn typed(failure: &Failure) -> String {
    failure.input.iter().map(i32::to_string).collect::<Vec<_>>().join(" ")
}

/// A file's name or a program's words, with nothing in them that could steer a terminal.
pub fn plain(text: &str) -> String {
    text.replace('\t', " ").replace(is_unprintable, "\u{fffd}")
}
