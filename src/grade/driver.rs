//! Puts the assignment's questions to a program, and judges its counts and how it quits.

use super::answer::{Answer, judge};
use super::diagnosis::Slip;
use super::exam::Exam;
use super::excerpt::quote;
use super::outcome::Outcome;
use super::program::{Ending, NoRun, Program, Run};
use super::rule::{Rule, Task};
use super::sheet::Sheet;
use super::sizes::LARGEST_ASKED;
use super::stdin::Afterwards;
use super::style::Style;
use super::{lists, series};

pub fn grade(program: &Program, unique: bool) -> Result<Sheet, NoRun> {
    let (mut quits, idle) = try_quitting(program)?;
    if !idle.has_ended() {
        let rules = Task::Driver { unique }.rules().iter();
        let others = rules.filter(|&&rule| rule != Rule::Quits && (unique || rule != Rule::Unique));
        let unjudged = |&rule| (rule, Outcome::NotJudged("no input makes it end".into()));
        return Ok(Sheet::of(others.map(unjudged).chain([(Rule::Quits, quits)])));
    }
    let mut runs = program.run_sizes(&idle.input)?;
    // One that quits well and crashes on a size did start, though its buffer was lost.
    let crashes_on_sizes = idle.has_quit() && !runs[0].has_quit();
    if let Some(sheet) = Sheet::of_silence(&runs).filter(|_| !crashes_on_sizes) {
        return Ok(sheet);
    }
    runs.iter_mut().for_each(|run| run.excuse_last_crash(&idle));
    let exam = Exam::new(&idle, &runs, unique, program.control)?;
    if matches!(quits, Outcome::Passed) {
        if let Some(sheet) = without_numbers(&exam) {
            return Ok(sheet);
        }
        quits = quits_after_answering(program, &exam)?;
    }

    let mut outcomes = vec![
        (Rule::Series, series::judge(program, &exam)?),
        (Rule::Counts, judge(&exam.answers, 1..=LARGEST_ASKED, |one| Ok(judge_count(&exam, one)))?),
        (Rule::Lists, lists::full(&exam)?),
        (Rule::CountOnly, lists::none(&exam)?),
        (Rule::Quits, quits),
    ];
    if unique || exam.style == Style::FullThenUnique {
        outcomes.push((Rule::Unique, lists::unique(&exam)?));
    }
    Ok(Sheet::of(outcomes))
}

/// The sheet of a program that answers every size with words alone, such as its usage.
fn without_numbers(exam: &Exam) -> Option<Sheet> {
    let is_words = |answer: &Answer| {
        answer.run.has_quit()
            && answer.entries.is_empty()
            && !answer.text.contains(char::is_numeric)
    };
    let last = exam.answers.last().filter(|_| exam.answers.iter().all(is_words))?;
    let shown = quote(exam.shown(last));
    let why = format!("no answer holds a number; that for n = {} is {shown}", last.n);
    Some(Sheet::unreadable(why, &last.run.stderr))
}

/// Whether it quits at the first prompt. Also gives a run with no question in it that ended, if
/// there is one: its input is how to end every other run.
fn try_quitting(program: &Program) -> Result<(Outcome, Run), NoRun> {
    let zero = program.run(&[0], Afterwards::StayOpen)?;
    if zero.has_quit() {
        let negative = program.run(&[-1], Afterwards::StayOpen)?;
        return Ok((judge_end(&negative).because(Some(Slip::OnlyZeroQuits)), zero));
    }
    if zero.has_ended() {
        // It may just as well crash whatever is typed.
        let one = program.run(&[1, 0], Afterwards::Close)?;
        let cause = (one.stdout != zero.stdout).then_some(Slip::CrashesOnZero);
        return Ok((judge_end(&zero).because(cause), zero));
    }
    let mut idle = program.run(&[0], Afterwards::Close)?;
    if !idle.has_ended() {
        idle = program.run(&[-1], Afterwards::Close)?;
    }
    let is_stuck = matches!(idle.ending, Ending::TimedOut(_));
    Ok((judge_end(&zero).because((!is_stuck).then_some(Slip::DoesNotQuit)), idle))
}

fn quits_after_answering(program: &Program, exam: &Exam) -> Result<Outcome, NoRun> {
    // A run that hangs before its count is the count's failure, not this rule's.
    let ends_badly = |answer: &&Answer| {
        !answer.run.has_quit() && (answer.run.has_ended() || answer.count.is_some())
    };
    if let Some(answer) = exam.answers.iter().find(ends_badly) {
        return Ok(judge_end(answer.run));
    }
    let Some(answer) = exam.answers.iter().find(|answer| answer.run.has_quit()) else {
        return Ok(Outcome::unreached(1));
    };
    // The test in the loop need not be the one before it.
    for (last, slip) in [(0, Slip::DoesNotQuit), (-1, Slip::OnlyZeroQuits)] {
        let run = program.run(&[answer.n as i32, last], Afterwards::StayOpen)?;
        if !run.has_quit() {
            return Ok(judge_end(&run).because(Some(slip)));
        }
    }
    Ok(Outcome::Passed)
}

fn judge_end(run: &Run) -> Outcome {
    if run.has_quit() { Outcome::Passed } else { run.fails_to_end("that it quits") }
}

fn judge_count(exam: &Exam, answer: &Answer) -> Outcome {
    let (count, truth) = (answer.count, answer.sample(answer.counts_classes).truth);
    let expected = format!("a count of {truth}");
    match count {
        Some(count) if count.value == truth as i64 => Outcome::Passed,
        _ if !answer.run.has_quit() => answer.run.fails_to_end(expected),
        _ => {
            let came = match (count, exam.shown(answer)) {
                (Some(count), _) => quote(count.line),
                (None, shown) if shown.trim().is_empty() => quote(shown),
                (None, shown) => format!("no such count in {}", quote(shown)),
            };
            answer.run.fails(came, expected).because(exam.cause.clone())
        }
    }
}
