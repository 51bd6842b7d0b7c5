//! Puts the assignment's questions to a program, and sees how it goes on and how it quits.

use super::dialogue::{
    CRASHES_ON_ZERO, DOES_NOT_QUIT, ONLY_ZERO_QUITS, TRY_INPUT, TRY_PLACE, TRY_SOLVER,
};
use super::exam::{Exam, Papers, Reply};
use super::program::{Ending, LARGEST_ASKED, NoRun, Program, Run};
use super::report::{Outcome, Report, Rule, Shows, Task, quote};
use super::rules::{Lists, Rules, states_unique};
use super::series::{Series, goes_on};
use super::stdin::Afterwards;
use crate::assignment::LISTED_BY_DRIVER;
use crate::check::{Cause, Finding};
use crate::read::{Notation, SMALLEST_TELLING, lex, words};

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

    let papers = Papers::read(&idle.stdout, &runs, program.control)?;
    let shown = Lists::of(&papers, demands_unique);
    let lists = if all && shown == Lists::Unique { Lists::All } else { shown };
    let exam = Exam::new(&papers, |listing| lists.demand(listing), program.control)?;
    let is_empty = |reply: &Reply| {
        reply.findings.is_empty() && !reply.has_numbers() && !reply.says(words::says_none)
    };
    if exam.telling().all(is_empty) && exam.telling().all(|reply| reply.run.has_quit()) {
        let last = &exam.replies[exam.replies.len() - 1];
        let why =
            format!("no answer holds a number; that for n = {} is {}", last.n(), last.quote());
        return Ok(Report::unreadable(why, &last.run.stderr).with_note(TRY_ANOTHER_WAY));
    }
    let rules = Rules::new(&exam, shown, lists, demands_unique);
    let mut report = judge_answers(&exam, &rules, shown, demands_unique);
    report.lists_only_unique = lists == Lists::Unique;

    // A run that gave all of its answer and then went wrong failed to go on, or failed to quit.
    let is_answered = |reply: &&Reply| {
        let listed = (reply.n() <= LISTED_BY_DRIVER).then(|| rules.lists(reply));
        let mut outcomes = [rules.counts(reply), rules.unique(reply)].into_iter().chain(listed);
        !reply.run.has_quit() && !outcomes.any(|outcome| outcome.is_failure())
    };
    let broken = exam.replies.iter().filter(is_answered).map(|reply| reply.run);
    let (on_quitting, on_going_on): (Vec<_>, Vec<_>) =
        broken.partition(|run| has_asked_again(run, &idle) || !run.has_ended());
    let quits = match (quits_later, on_quitting.first()) {
        _ if quits_at_once.is_failure() => quits_at_once,
        (Some((run, cause)), _) => run.fails_to_end("that it quits").because([cause]),
        (None, Some(run)) => run.fails_to_end("that it quits"),
        (None, None) if runs[0].has_quit() => Outcome::Passed,
        (None, None) => Outcome::unreached(1),
    };

    let again = runs.iter().find(|run| run.n() == AGAIN);
    let alone: Vec<_> = runs.iter().chain(again).filter(|run| run.has_quit()).collect();
    let mut series = (alone.len() > 1).then(|| program.run_series(&alone, last)).transpose()?;
    series.iter_mut().for_each(|run| run.excuse_last_crash(&idle));
    let loops = series.as_ref().is_none_or(|run| goes_on(run, &alone, &idle));
    let series = match (&series, on_going_on.first()) {
        (_, Some(run)) => run.fails_to_answer("that it goes on to the next size"),
        (None, _) => Outcome::NotJudged("it answers too few sizes".into()),
        (Some(run), _) => {
            Series { program, exam: &exam, runs: &runs, idle: &idle, last }.judge(run, &alone)?
        }
    };
    report.outcomes.extend([(Rule::Quits, quits), (Rule::Series, series)]);
    report.notes.extend(other_shape(&exam, loops));
    report.patterns = rules.why.patterns;
    Ok(report)
}

/// The rules that each answer is held to by itself.
fn judge_answers(exam: &Exam, rules: &Rules, shown: Lists, demands_unique: bool) -> Report {
    let mut report = Report::of([
        (Rule::Counts, exam.judge(1..=LARGEST_ASKED, |reply| rules.counts(reply))),
        (Rule::Lists, exam.judge(1..=LISTED_BY_DRIVER, |reply| rules.lists(reply))),
        (
            Rule::CountOnly,
            exam.judge(LISTED_BY_DRIVER + 1..=LARGEST_ASKED, |reply| rules.count_only(reply)),
        ),
    ]);
    let unique = exam.judge(1..=LARGEST_ASKED, |reply| rules.unique(reply));
    let counts_unique =
        exam.telling().filter(|reply| states_unique(reply) && reply.has_count(true)).count() > 2;
    let has_part_two = shown != Lists::All
        || counts_unique
        || unique.is_failure() && exam.replies.iter().any(states_unique);
    let has_part_one =
        exam.telling().any(|reply| !reply.findings.is_empty() || reply.has_count(false));
    report.shows = Shows {
        all: shown != Lists::Unique && (has_part_one || !has_part_two),
        unique: has_part_two,
    };
    if demands_unique || rules.lists_unique() || unique.is_failure() {
        report.outcomes.insert(Rule::Unique, unique);
    } else if counts_unique && shown == Lists::All {
        report.notes.push(
            "It lists no unique solutions. The unique counts that it gives are right.".into(),
        );
    }
    if shown == Lists::Unique {
        report.notes.push("It lists the unique solutions in place of all of them.".into());
    }
    report
}

/// Whether the last thing that it printed was a prompt.
fn has_asked_again(run: &Run, idle: &Run) -> bool {
    let last = run.stdout.lines().map(lex::wording).rfind(|&wording| wording != 0);
    let is_prompt = |line: &str| last.is_some_and(|last| lex::wording(line) == last);
    idle.stdout.lines().any(is_prompt)
        || !run.stdout.ends_with('\n')
            && idle.stdout.contains(run.stdout.lines().last().unwrap_or("\n"))
}

/// Says what a program of another shape does, and which option fits it.
fn other_shape(exam: &Exam, loops: bool) -> Option<String> {
    let lists = || exam.telling().flat_map(Reply::lists);
    let notation = lists().find_map(|list| list.listing.notation.filter(|it| !it.is_array()));
    let gives_one = lists().all(|list| list.entries.len() == 1);
    if gives_one && notation == Some(Notation::Matrices) {
        return Some(TRY_PLACE.into());
    }
    let drawing = notation.map(|notation| match notation {
        Notation::Boards => "draws boards".into(),
        _ => format!("prints {notation}"),
    });
    let habits: Vec<_> =
        (!loops).then(|| "answers only once".into()).into_iter().chain(drawing).collect();
    let is_flawed = |list: &Finding| list.has_wrong_entry() || list.missing.total > 0 && !gives_one;
    let solutions = match lists().next() {
        None => "",
        Some(_) if lists().any(is_flawed) => " The solutions themselves are not right either.",
        Some(_) => " The solutions themselves are right.",
    };
    let asks_more =
        |reply: &Reply| reply.run.stdout.lines().skip(1).last().is_some_and(|it| it.contains('?'));
    let option = if !loops && exam.telling().all(asks_more) { TRY_INPUT } else { TRY_SOLVER };
    (!habits.is_empty()).then(|| format!("It {}.{solutions} {option}", habits.join(" and ")))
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
            fails(&negative, Some(ONLY_ZERO_QUITS))
        };
        return Ok((outcome, zero, 0));
    }
    if zero.has_ended() {
        // It may just as well crash whatever is typed.
        let one = program.run(&[1, 0], Afterwards::Close)?;
        return Ok((fails(&zero, (one.stdout != zero.stdout).then_some(CRASHES_ON_ZERO)), zero, 0));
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
    Ok((fails(&zero, (!is_stuck).then_some(DOES_NOT_QUIT)), idle, last))
}

/// The run in which it does not quit after an answer, if any. The test in the loop need not be the
/// one before it.
fn try_quitting_later(program: &Program) -> Result<Option<(Run, Cause)>, NoRun> {
    for (last, cause) in [(0, DOES_NOT_QUIT), (-1, ONLY_ZERO_QUITS)] {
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
