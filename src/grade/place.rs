//! Holds a program to the judge's problem: one size comes in, and one matrix goes out.

use std::iter::once;

use super::exam::{self, Exam, Reply};
use super::frame::Frame;
use super::program::{LARGEST_ASKED, NoRun, Program, SMALLEST_TELLING};
use super::report::{Outcome, Report, Rule, quote};
use crate::check::Finding;
use crate::read::{self, Notation};

const DENIAL: &str = "Not possible";

pub fn grade(program: &Program) -> Result<Report, NoRun> {
    let runs = program.run_sizes(&[])?;
    if let Some(report) = Report::of_silence(&runs) {
        return Ok(report);
    }
    let frame = Frame::new(&runs[0].stdout, &runs, false);
    let transcript = exam::read(&runs, &frame, program.control)?;
    let texts = runs.iter().map(|run| (run, frame.answer(run)));
    let exam = Exam::new(texts, &transcript, None, program.control)?;
    let unfinished = runs.iter().filter(|run| !run.has_quit());
    let mut report = Report::of([
        (Rule::Matrix, exam.judge(once(1).chain(SMALLEST_TELLING..=LARGEST_ASKED), matrix)),
        (Rule::NotPossible, exam.judge(1..=LARGEST_ASKED, denial)),
        (Rule::Ends, Outcome::of_all(unfinished.map(|run| run.fails_to_end("an answer")))),
    ]);
    report.patterns = exam.patterns();
    Ok(report)
}

fn matrix(reply: &Reply) -> Outcome {
    let n = reply.n();
    let fails =
        |came: String| reply.run.fails(came, format!("one valid {n} x {n} matrix of 0 and 1"));
    // The matrix for n = 1 is a lone 1, which is also an array.
    let is_matrix = |list: &&Finding| {
        list.listing.notation == Some(Notation::Matrices) || n == 1 && list.listing.base == 1
    };
    let matrices: usize =
        reply.findings.iter().filter(is_matrix).map(|list| list.listing.entries.len()).sum();
    let other = reply.lists().find_map(|list| list.listing.notation);
    let has_lone_one = n == 1 && reply.text.lines().any(|line| line.trim() == "1");
    match (reply.findings.iter().find_map(Finding::first_fault), reply.doubt()) {
        _ if !reply.run.has_quit() && matrices != 1 => Outcome::unreached(n),
        (Some(fault), _) => fails(fault),
        (None, Some(doubt)) if reply.is_partial() && other.is_some() => doubt,
        _ if matrices == 1 || matrices == 0 && has_lone_one => Outcome::Passed,
        _ if matrices > 1 => fails(format!("{matrices} matrices")),
        _ => fails(
            other
                .map_or_else(|| quote(reply.text), |notation| format!("{notation}, and no matrix")),
        ),
    }
}

fn denial(reply: &Reply) -> Outcome {
    let lines = || reply.text.lines().map(str::trim);
    // A prompt that changes from run to run is still on its line.
    let is_denial = |line: &str| {
        line.strip_suffix(DENIAL)
            .is_some_and(|before| before.is_empty() || before.trim_end().ends_with([':', '?', '>']))
    };
    let is_row = |line: &str| !line.contains(char::is_alphabetic) && read::figures(line).len() > 1;
    let is_alone =
        lines().any(is_denial) && !lines().any(is_row) && reply.entries().next().is_none();
    match reply.n() {
        2 | 3 if is_alone => Outcome::Passed,
        2 | 3 if !reply.run.has_quit() => Outcome::unreached(reply.n()),
        2 | 3 => reply.run.fails(quote(reply.text), format!("only {}", quote(DENIAL))),
        _ if reply.run.stdout.contains(DENIAL) => {
            reply.run.fails(quote(DENIAL), "a matrix, since there is a solution")
        }
        _ => Outcome::Passed,
    }
}
