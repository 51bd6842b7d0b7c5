//! Puts the assignment's questions to a program, and sees how it goes on and how it quits.

use super::exam::{self, Exam, Reply};
use super::frame::Frame;
use super::program::{Ending, LARGEST_ASKED, NoRun, Program, Run, SMALLEST_TELLING};
use super::report::{Outcome, Report, Rule, Task, quote};
use super::rules::{Rules, TRY_INPUT, count_only};
use super::series::Series;
use super::stdin::Afterwards;
use crate::assignment::LISTED_BY_DRIVER;
use crate::check::{Cause, Demand, causes};
use crate::published;
use crate::read::{self, Transcript};

/// Asked once more at the end, so that the series has a repeat, and a step down to a listed size.
const AGAIN: usize = 6;

const TRY_ANOTHER_WAY: &str = "If it has a menu, say what to type, as in --input \"1 {n}\". If it takes n as an \
    argument, use --solver, with {n} in the command.";

pub fn grade(program: &Program, demands_unique: bool, all: bool) -> Result<Report, NoRun> {
    let (quits_at_once, idle, last) = try_quitting(program)?;
    if !idle.has_ended() {
        let rules = Task::Driver { unique: demands_unique, all }.rules().iter();
        let others =
            rules.filter(|&&rule| rule != Rule::Quits && (demands_unique || rule != Rule::Unique));
        let unjudged = |&rule| (rule, Outcome::NotJudged("no input makes it end".into()));
        return Ok(Report::of(others.map(unjudged).chain([(Rule::Quits, quits_at_once)])));
    }
    let mut runs = program.run_sizes(&[last])?;
    // One that quits well and crashes on a size did start, though its buffer was lost.
    let crashes_on_sizes = idle.has_quit() && !runs[0].has_quit();
    if let Some(report) = Report::of_silence(&runs).filter(|_| !crashes_on_sizes) {
        return Ok(report.with_note(TRY_ANOTHER_WAY));
    }
    runs.iter_mut().for_each(|run| run.excuse_last_crash(&idle));
    let unfinished = runs.iter().find(|run| !run.has_quit());
    let quits_later = match unfinished.is_none_or(|run| run.n() > 1) && idle.has_quit() {
        true => try_quitting_later(program)?,
        false => None,
    };
    let stuck = quits_later.as_ref().map(|(run, _)| run).or(unfinished).filter(|_| idle.has_quit());
    if let Some(run) = stuck
        && asks_something_else(program, run)?
    {
        let asked = run.stdout.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
        let why = format!(
            "after n = {} it asks something that was not answered: {}",
            run.n(),
            quote(asked)
        );
        return Ok(Report::unreadable(why, "").with_note(TRY_INPUT));
    }

    let again = runs.iter().find(|run| run.n() == AGAIN);
    let alone: Vec<_> = runs.iter().chain(again).filter(|run| run.has_quit()).collect();
    let mut series = (alone.len() > 1).then(|| program.run_series(&alone, last)).transpose()?;
    series.iter_mut().for_each(|run| run.excuse_last_crash(&idle));
    let breaks = |run: &Run| run.stdout.matches('\n').count();
    let is_silent_later = alone.iter().skip(1).all(|run| run.stdout == idle.stdout);
    let loops = series
        .as_ref()
        .is_none_or(|run| !run.has_quit() || breaks(run) != breaks(alone[0]) || is_silent_later);
    let frame = Frame::new(&idle.stdout, &runs, loops);
    let mut transcript = exam::read(&runs, &frame, program.control)?;
    let is_instead = tell_lists_apart(&mut transcript) && demands_unique;
    let demand = if is_instead { Demand::Unique } else { Demand::All };
    let exam = Exam::new(
        runs.iter().map(|run| (run, frame.answer(run))),
        &transcript,
        Some(demand),
        program.control,
    )?;
    let has_numbers = exam
        .replies
        .iter()
        .any(|reply| reply.n() >= SMALLEST_TELLING && !read::figures(reply.text).is_empty());
    if !exam.has_answers() && !has_numbers && !crashes_on_sizes {
        let last = &exam.replies[exam.replies.len() - 1];
        let why = format!(
            "no answer holds a number; that for n = {} is {}",
            last.n(),
            quote(&last.run.stdout)
        );
        return Ok(Report::unreadable(why, &last.run.stderr).with_note(TRY_ANOTHER_WAY));
    }

    let rules = Rules::new(&exam, is_instead, demands_unique);
    let mut outcomes = vec![
        (Rule::Counts, exam.judge(1..=LARGEST_ASKED, |reply| rules.counts(reply))),
        (Rule::Lists, exam.judge(1..=LISTED_BY_DRIVER, |reply| rules.lists(reply))),
        (Rule::CountOnly, exam.judge(LISTED_BY_DRIVER + 1..=LARGEST_ASKED, count_only)),
    ];
    if rules.has_part_two {
        outcomes.push((Rule::Unique, exam.judge(1..=LARGEST_ASKED, |reply| rules.unique(reply))));
    }

    // A run that gave all of its answer and then went wrong failed to go on, or failed to quit.
    let is_answered = |reply: &&Reply| !reply.run.has_quit() && !rules.lacks_something(reply);
    let (on_quitting, on_going_on): (Vec<_>, Vec<_>) = exam
        .replies
        .iter()
        .filter(is_answered)
        .map(|reply| reply.run)
        .partition(|run| frame.has_asked_again(run) || !run.has_ended());
    let quits = match (quits_later, on_quitting.first()) {
        _ if quits_at_once.is_failure() => quits_at_once,
        (Some((run, cause)), _) => run.fails_to_end("that it quits").because([cause]),
        (None, Some(run)) => run.fails_to_end("that it quits"),
        (None, None) if runs[0].has_quit() => Outcome::Passed,
        (None, None) => Outcome::unreached(1),
    };
    let series = match (&series, on_going_on.first()) {
        (_, Some(run)) => run.fails_to_answer("that it goes on to the next size"),
        (None, _) => Outcome::NotJudged("it answers too few sizes".into()),
        (Some(run), _) => Series { program, frame: &frame, runs: &runs, idle: &idle, last, loops }
            .judge(run, &alone)?,
    };
    outcomes.extend([(Rule::Quits, quits), (Rule::Series, series)]);
    let mut report = Report::of(outcomes);
    report.patterns = exam.patterns();
    report.notes = rules.notes(loops);
    report.lacks_part_two = !rules.has_part_two;
    Ok(report)
}

/// Whether it quits at the first prompt. Also gives a run with no size in it that ended, if there
/// is one, and the number that ended it.
fn try_quitting(program: &Program) -> Result<(Outcome, Run, i32), NoRun> {
    let fails = |run: &Run, cause: Option<Cause>| run.fails_to_end("that it quits").because(cause);
    let zero = program.run(&[0], Afterwards::StayOpen)?;
    if zero.has_quit() {
        let negative = program.run(&[-1], Afterwards::StayOpen)?;
        let outcome = if negative.has_quit() {
            Outcome::Passed
        } else {
            fails(&negative, Some(causes::ONLY_ZERO_QUITS))
        };
        return Ok((outcome, zero, 0));
    }
    if zero.has_ended() {
        // It may just as well crash whatever is typed.
        let one = program.run(&[1, 0], Afterwards::Close)?;
        return Ok((
            fails(&zero, (one.stdout != zero.stdout).then_some(causes::CRASHES_ON_ZERO)),
            zero,
            0,
        ));
    }
    let mut last = 0;
    let mut idle = program.run(&[last], Afterwards::Close)?;
    if !idle.has_quit() {
        let negative = program.run(&[-1], Afterwards::Close)?;
        if negative.has_quit() || !idle.has_ended() {
            (idle, last) = (negative, -1);
        }
    }
    let is_stuck = matches!(idle.ending, Ending::TimedOut);
    Ok((fails(&zero, (!is_stuck).then_some(causes::DOES_NOT_QUIT)), idle, last))
}

/// The run in which it does not quit after an answer, if any. The test in the loop need not be the
/// one before it.
fn try_quitting_later(program: &Program) -> Result<Option<(Run, Cause)>, NoRun> {
    for (last, cause) in [(0, causes::DOES_NOT_QUIT), (-1, causes::ONLY_ZERO_QUITS)] {
        let run = program.run(&[1, last], Afterwards::StayOpen)?;
        if !run.has_quit() {
            return Ok(Some((run, cause)));
        }
    }
    Ok(None)
}

/// Whether the number that should have ended a run was taken as the answer to another question.
fn asks_something_else(program: &Program, run: &Run) -> Result<bool, NoRun> {
    let is_slow = matches!(run.ending, Ending::TimedOut) && run.n() > SMALLEST_TELLING;
    let is_negative = run.question.lines.iter().any(|line| line == "-1");
    if is_slow || is_negative || !program.wanted_more(run)? {
        return Ok(false);
    }
    // One that only a negative number ends has asked for a size.
    Ok(!program.run(&[run.n() as i32, -1], run.question.afterwards)?.has_quit())
}

/// Takes a second list for the unique one, as the assignment has it. Gives whether there is only
/// one list, and that is not of all solutions.
fn tell_lists_apart(transcript: &mut Transcript) -> bool {
    let mut lists: Vec<_> = transcript
        .listings
        .iter_mut()
        .filter(|list| !list.entries.is_empty() && !list.is_illustration)
        .collect();
    let mut has_two = false;
    for answer in lists.chunk_by_mut(|a, b| a.text == b.text) {
        if let [first, second] = answer {
            second.unique |= !first.unique;
            has_two = true;
        }
    }
    let largest = lists.iter().rfind(|list| list.n <= Some(LISTED_BY_DRIVER));
    let is_reduced = |list: &&mut read::Listing| {
        list.unique
            || published::count(list.n.unwrap_or(0), false)
                > Some(list.entries.len() as u64 * 3 / 2)
    };
    !has_two && largest.is_some_and(is_reduced)
}
