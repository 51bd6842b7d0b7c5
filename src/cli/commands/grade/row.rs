//! One submission's result, and the words that all formats share.

use std::path::{Path, PathBuf};

use crate::cli::wording::is_unprintable;
use crate::grade::{Breach, Checksums, Outcome, Report, Student, Task, Verdict};

#[derive(Default)]
pub struct Row {
    /// Its path, or the command if there is only one.
    pub submission: String,
    pub student: Option<Student>,
    /// The files that were taken for main programs, if we built it.
    pub mains: Vec<PathBuf>,
    /// Sentences on what was handed in, and on its mark.
    pub notes: Vec<String>,
    pub checksums: Checksums,
    /// It could not be graded, for want of a toolchain.
    pub is_our_fault: bool,
    pub report: Report,
    pub mark: Option<f64>,
}

impl Row {
    pub fn verdict(&self) -> &'static str {
        match self.report.verdict() {
            Verdict::Right => "right",
            Verdict::Wrong => "wrong",
            Verdict::Unreadable => "unreadable",
        }
    }

    /// The notes, and the main program unless the submission's name or the report tells it.
    pub fn preface(&self) -> Vec<String> {
        let mut lines = self.notes.clone();
        if let [main] = &self.mains[..]
            && !Path::new(&self.submission).ends_with(main)
        {
            lines.push(format!("The main program is {}.", main.display()));
        }
        lines.iter().map(|line| plain(line)).collect()
    }

    /// A word for each rule of the task, which is empty if the rule was not tried.
    pub fn results(&self, task: Task) -> Vec<&'static str> {
        let result_of = |&rule| {
            let outcome = self.report.outcomes().find(|&(tried, _)| tried == rule);
            outcome.map_or("", |(_, outcome)| result(outcome))
        };
        task.rules().iter().map(result_of).collect()
    }

    pub fn mark_line(&self, full_mark: f64) -> String {
        match self.mark {
            Some(mark) => format!("Mark: {mark} of {full_mark}."),
            None => "No mark: a person must look at what was not judged.".into(),
        }
    }

    /// Why it is not right, on one line: the causes, or else what was seen.
    pub fn cause(&self) -> Option<String> {
        let sure = self.report.suspects().into_iter().filter(|suspects| suspects.len() == 1);
        let causes: Vec<_> = sure.map(|cause| cause[0].mistake).collect();
        match (self.report.breaches().next(), &self.report.error) {
            _ if !causes.is_empty() => Some(causes.join("; ")),
            (Some(breach @ Breach { came, expected, .. }), _) => {
                Some(format!("{}: got {came}; expected {expected}", asked(breach)))
            }
            (None, Some((why, stderr))) if !stderr.is_empty() => {
                Some(format!("{why}; on stderr: {}", stderr.join(" / ")))
            }
            (None, _) => self.report.gap().map(String::from),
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

/// How a program was asked when it broke a rule.
pub fn asked(breach: &Breach) -> String {
    match breach.input.is_empty() {
        true => format!("given n = {}", breach.n),
        false => format!("typed {}", breach.input.join(" ")),
    }
}

/// A file's name or a program's words, with nothing in them that could steer a terminal.
pub fn plain(text: &str) -> String {
    text.replace('\t', " ").replace(is_unprintable, "\u{fffd}")
}
