//! Holds a program to the judge's problem: one size comes in, and one matrix goes out.

use std::iter::once;

use super::exam::{Exam, Papers, Reply};
use super::program::{LARGEST_ASKED, NoRun, Program};
use super::report::{Outcome, Report, Rule, quote};
use crate::check::{Explanation, Finding};
use crate::read::{Notation, SMALLEST_TELLING, lex};

const DENIAL: &str = "Not possible";

pub fn grade(program: &Program) -> Result<Report, NoRun> {
    let runs = program.run_sizes(&[])?;
    if let Some(report) = Report::of_silence(&runs) {
        return Ok(report);
    }
    let papers = Papers::read("", &runs, program.control)?;
    let exam = Exam::new(&papers, |_| None, program.control)?;
    let unfinished = runs.iter().filter(|run| !run.has_quit());
    let mut report = Report::of([
        (Rule::Matrix, exam.judge(once(1).chain(SMALLEST_TELLING..=LARGEST_ASKED), matrix)),
        (Rule::NotPossible, exam.judge(1..=LARGEST_ASKED, |reply| denial(reply, &runs[0].stdout))),
        (Rule::Ends, Outcome::of_all(unfinished.map(|run| run.fails_to_end("an answer")))),
    ]);
    report.patterns = Explanation::of(&exam.evidence([false; 2])).patterns;
    Ok(report)
}

/// A line that is in no matrix, and ends in a row of one.
fn stray_row<'a>(reply: &Reply<'a>) -> Option<&'a str> {
    let is_row = |line: &&str| {
        let cells = lex::figures(line.rsplit([':', '?', '>', '=']).next().unwrap_or(line));
        cells.clone().count() == reply.n() && cells.into_iter().all(|it| it.is(0) || it.is(1))
    };
    reply.transcript.prose.iter().map(|phrase| &*phrase.text).find(is_row)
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
        reply.findings.iter().filter(is_matrix).map(|it| it.listing.entries.len()).sum();
    let stray = stray_row(reply).filter(|_| matrices == 0 || n > 1);
    if !reply.run.has_quit() && matrices != 1 {
        Outcome::unreached(n)
    } else if let Some(fault) = reply.findings.iter().find_map(Finding::first_fault) {
        fails(fault)
    } else if n == 1 && stray.is_some_and(|row| lex::figures(row).last().is_some_and(|it| it.is(1)))
    {
        Outcome::Passed
    } else if matrices > 1 {
        fails(format!("{matrices} matrices"))
    } else if matrices == 1 {
        stray.map_or(Outcome::Passed, |row| fails(format!("a row too many: {}", quote(row))))
    } else {
        let other = reply.lists().find_map(|list| list.listing.notation);
        fails(other.map_or_else(|| reply.quote(), |notation| format!("{notation}, and no matrix")))
    }
}

/// `another` is its output for another size, which shows its prompt.
fn denial(reply: &Reply, another: &str) -> Outcome {
    let is_prompt = |text: &str| text.ends_with([':', '?', '>']) || another.contains(text);
    let is_denial =
        |line: &str| line.trim().strip_suffix(DENIAL).is_some_and(|it| is_prompt(it.trim_end()));
    let is_alone = reply.run.stdout.lines().any(is_denial)
        && reply.findings.is_empty()
        && stray_row(reply).is_none();
    match reply.n() {
        2 | 3 if is_alone => Outcome::Passed,
        2 | 3 if !reply.run.has_quit() => Outcome::unreached(reply.n()),
        2 | 3 => reply.run.fails(reply.quote(), format!("only {}", quote(DENIAL))),
        _ if reply.run.stdout.contains(DENIAL) => {
            reply.run.fails(quote(DENIAL), "a matrix, since there is a solution")
        }
        _ => Outcome::Passed,
    }
}
