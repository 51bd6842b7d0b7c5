//! Puts the assignment's questions to a program, and holds it to the rules of the driver.

use std::collections::HashSet;

use super::exam::{self, Exam, Reply};
use super::frame::Frame;
use super::program::{Ending, LARGEST_ASKED, NoRun, Program, Run, SMALLEST_TELLING};
use super::report::{Outcome, Report, Rule, Task, quote};
use super::series::Series;
use super::stdin::Afterwards;
use crate::assignment::LISTED_BY_DRIVER;
use crate::board::Symmetry;
use crate::check::{Cause, Demand, Finding, causes};
use crate::published;
use crate::read::{self, Notation, Transcript};

/// Asked once more at the end, so that the series has a repeat, and a step down to a listed size.
const AGAIN: usize = 6;

pub const TRY_SOLVER: &str = "To judge only its answers, use --solver.";
const TRY_INPUT: &str = "Say what to type for each size, as in --input \"{n} y\".";
const TRY_ANOTHER_WAY: &str = "If it has a menu, say what to type, as in --input \"1 {n}\". If it takes n as an \
    argument, use --solver, with {n} in the command.";

pub fn grade(program: &Program, demands_unique: bool) -> Result<Report, NoRun> {
    let (quits_at_once, idle, last) = try_quitting(program)?;
    if !idle.has_ended() {
        let rules = Task::Driver { unique: demands_unique }.rules().iter();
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

/// The rules that one answer is held to.
struct Rules<'a> {
    exam: &'a Exam<'a>,
    /// The unique list stands in place of the full one.
    is_instead: bool,
    has_part_two: bool,
    needs_unique_list: bool,
    suspects: Vec<Cause>,
    is_search_wrong: bool,
}

impl<'a> Rules<'a> {
    fn new(exam: &'a Exam<'a>, is_instead: bool, demands_unique: bool) -> Self {
        let findings = || exam.replies.iter().flat_map(|reply| &reply.findings);
        let needs_unique_list =
            demands_unique || exam.replies.iter().flat_map(Reply::lists).any(Finding::is_unique);
        let has_part_two = needs_unique_list
            || findings().flat_map(|finding| &finding.counts).any(|count| count.is_unique());
        let is_wrong = |finding: &Finding| {
            !finding.is_unique() && finding.has_wrong_list()
                || finding.counts.iter().any(|count| count.is_wrong && !count.is_unique())
        };
        let is_search_wrong = exam.findings().into_iter().any(is_wrong);
        let suspects = match !demands_unique && lists_only_classes(exam) {
            true => vec![causes::UNIQUE_ONLY],
            // A second list that nothing calls unique may be the first one, printed twice.
            false if is_repeated(exam) => Vec::new(),
            false => exam.suspects(),
        };
        Self { exam, is_instead, has_part_two, needs_unique_list, suspects, is_search_wrong }
    }

    fn lacks_something(&self, reply: &Reply) -> bool {
        let is_listed = reply.n() <= LISTED_BY_DRIVER;
        self.counts(reply).is_failure()
            || is_listed && self.lists(reply).is_failure()
            || self.has_part_two && self.unique(reply).is_failure()
    }

    fn counts(&self, reply: &Reply) -> Outcome {
        let totals = || reply.counts().filter(|count| !count.is_unique());
        if let Some(failure) = reply.wrong_count(totals()) {
            return failure.because(self.suspects.clone());
        }
        let truth = published::count(reply.n(), false).unwrap_or(0);
        let expected = format!("a count of {truth}");
        let for_its_size =
            reply.findings.iter().filter(|finding| finding.listing.n == Some(reply.n()));
        let mut stated = for_its_size.flat_map(|finding| &finding.counts);
        let is_stated = stated
            .any(|count| !count.is_unique() || self.is_instead || reply.n() < SMALLEST_TELLING);
        let is_somewhere =
            || read::figures(reply.text).iter().any(|figure| figure.is(truth as usize));
        match reply.doubt().filter(|_| !reply.is_partial()) {
            _ if !is_stated && !reply.run.has_quit() => reply.run.fails_to_answer(expected),
            Some(doubt) if is_stated || reply.n() < SMALLEST_TELLING || is_somewhere() => doubt,
            _ if is_stated || self.has_words_of_its_own(reply) => Outcome::Passed,
            _ if self.has_unread_counts() => Outcome::NotJudged(format!(
                "for n = {}, no number is shown to be the count",
                reply.n()
            )),
            _ if reply.text.trim().is_empty() => reply.run.fails("nothing", expected),
            _ => {
                let cause =
                    self.suspects.iter().copied().filter(|&cause| cause == causes::UNIQUE_ONLY);
                reply
                    .run
                    .fails(format!("no such count in {}", quote(reply.text)), expected)
                    .because(cause)
            }
        }
    }

    /// Whether no count was read, though the right ones above n = 8 are there, where no list is.
    fn has_unread_counts(&self) -> bool {
        let mut large =
            self.exam.replies.iter().filter(|reply| reply.n() > LISTED_BY_DRIVER).peekable();
        let is_there = |reply: &Reply| {
            reply.counts().all(|count| count.is_unique())
                && reply.entries().next().is_none()
                && read::figures(reply.text)
                    .iter()
                    .any(|figure| figure.is_count_of(reply.n(), false))
        };
        large.peek().is_some() && large.all(is_there)
    }

    /// A count of 0 or 1 may be in words that we do not know, if no other count gets them.
    fn has_words_of_its_own(&self, reply: &Reply) -> bool {
        let truth = |reply: &Reply| published::count(reply.n(), self.is_instead);
        let others = self.exam.replies.iter().filter(|other| truth(other) != truth(reply));
        let is_its_own = |line: &str| {
            !others
                .clone()
                .flat_map(|other| other.text.lines().take(200))
                .any(|other| read::is_same_wording(line, other))
        };
        let has_counts = others.clone().any(|other| other.counts().next().is_some());
        let mut words = reply.text.lines().filter(|line| line.contains(char::is_alphabetic));
        truth(reply) < Some(2) && has_counts && words.any(is_its_own)
    }

    fn lists(&self, reply: &Reply) -> Outcome {
        let n = reply.n();
        let expected = match published::count(n, false).unwrap_or(0) {
            0 => "no solution".into(),
            1 => "the one solution, as an array".into(),
            all => format!("all {all} solutions, as arrays"),
        };
        // Where the unique list stands alone, its own rule sees to what it holds.
        let full = || reply.findings.iter().filter(|finding| !finding.is_unique());
        let lists = || {
            reply
                .lists()
                .filter(|list| !list.is_unique() || self.is_instead || n < SMALLEST_TELLING)
        };
        let is_absent = lists().next().is_none() && !matches!(n, 2 | 3);
        let is_cut_short =
            !reply.run.has_quit() && (is_absent || full().any(|list| list.missing.total > 0));
        let is_read = |reply: &Reply| reply.entries().next().is_some();
        if is_cut_short {
            reply.run.fails_to_answer(expected)
        } else if let Some(doubt) =
            reply.doubt().filter(|_| reply.is_partial() && !full().any(Finding::has_wrong_list))
        {
            doubt
        } else if is_absent && n == 1 && !self.exam.replies.iter().any(is_read) {
            Outcome::Passed
        } else if is_absent
            && self.exam.replies.iter().any(|other| other.is_partial() && !is_read(other))
        {
            Outcome::NotJudged(format!(
                "for n = {n}, no list could be read in {}",
                quote(reply.text)
            ))
        } else if is_absent {
            let is_threshold = self
                .exam
                .replies
                .iter()
                .all(|other| is_read(other) == (other.n() < n && !matches!(other.n(), 2 | 3)));
            let is_counted =
                reply.counts().next().is_some() && reply.counts().all(|count| !count.is_wrong);
            let suspects = if is_threshold && is_counted {
                vec![causes::WRONG_THRESHOLD]
            } else {
                self.suspects.clone()
            };
            reply.run.fails(format!("no list in {}", quote(reply.text)), expected).because(suspects)
        } else if let Some(fault) = full().find_map(Finding::first_fault) {
            reply.run.fails(fault, expected).because(self.suspects.clone())
        } else if n < SMALLEST_TELLING {
            Outcome::Passed
        } else if let Some(notation) =
            lists().find_map(|list| list.listing.notation.filter(|notation| !notation.is_array()))
        {
            reply.run.fails(format!("{notation}, and no arrays"), expected)
        } else if lists().any(|list| list.listing.base == 0) {
            reply.run.fails("rows from 0", "rows from 1").because([causes::ROWS_FROM_ZERO])
        } else {
            Outcome::Passed
        }
    }

    fn unique(&self, reply: &Reply) -> Outcome {
        let suspects = self.suspects.iter().copied().filter(|_| !self.is_search_wrong);
        let expected = match published::count(reply.n(), true).unwrap_or(0) {
            0 => "no solution".into(),
            1 => "one solution, since all are of one class".into(),
            classes => format!("one solution from each of the {classes} classes"),
        };
        // Smaller boards have no symmetry to remove.
        let needs_list =
            self.needs_unique_list && (SMALLEST_TELLING..=LISTED_BY_DRIVER).contains(&reply.n());
        let list = reply.lists().find(|list| list.is_unique());
        let counts = || reply.counts().filter(|count| count.is_unique());
        let is_counted = |reply: &Reply| reply.counts().any(|count| count.is_unique());
        let lacks_count = !is_counted(reply) && self.exam.replies.iter().any(is_counted);
        let is_cut_short = needs_list && list.is_none_or(|list| list.missing.total > 0)
            || lacks_count && list.is_none();
        match list.and_then(Finding::first_fault) {
            _ if is_cut_short
                && !reply.run.has_quit()
                && (reply.counts().next().is_some() || needs_list) =>
            {
                reply.run.fails_to_answer(expected)
            }
            Some(fault) if reply.n() <= LISTED_BY_DRIVER => {
                reply.run.fails(fault, expected).because(suspects)
            }
            _ => match reply.wrong_count(counts()) {
                Some(failure) => failure.because(suspects),
                None if needs_list && reply.is_partial() => {
                    reply.doubt().unwrap_or(Outcome::Passed)
                }
                None if needs_list && list.is_some_and(|list| list.listing.base == 0) => {
                    reply.run.fails("rows from 0", "rows from 1").because([causes::ROWS_FROM_ZERO])
                }
                None if needs_list && list.is_none() => reply.run.fails("no unique list", expected),
                None => Outcome::Passed,
            },
        }
    }

    /// Says what a program of another shape does, and which option fits it.
    fn notes(&self, loops: bool) -> Vec<String> {
        let telling = || self.exam.replies.iter().filter(|reply| reply.n() >= SMALLEST_TELLING);
        let lists = || telling().flat_map(Reply::lists);
        let notation =
            lists().find_map(|list| list.listing.notation.filter(|notation| !notation.is_array()));
        let gives_one = lists().next().is_some()
            && lists().all(|list| list.listing.entries.len() == 1)
            && !self.is_instead;
        let drawing = notation.map(|notation| match notation {
            Notation::Boards => "draws boards".into(),
            _ => format!("prints {notation}"),
        });
        let habits: Vec<_> =
            (!loops).then(|| "answers only once".into()).into_iter().chain(drawing).collect();
        if habits.is_empty() {
            return Vec::new();
        }
        let is_flawed =
            |list: &Finding| list.has_wrong_entry() || list.missing.total > 0 && !gives_one;
        let solutions = match lists().any(is_flawed) {
            _ if lists().next().is_none() => "",
            true => " The solutions themselves are not right either.",
            false => " The solutions themselves are right.",
        };
        let asks_more =
            telling().all(|reply| reply.text.lines().rev().take(2).any(|line| line.contains('?')));
        let option = match () {
            _ if !loops && gives_one && notation == Some(Notation::Matrices) => {
                "For the judge's problem, use --place."
            }
            _ if !loops && asks_more => TRY_INPUT,
            _ => TRY_SOLVER,
        };
        vec![format!("It {}.{solutions} {option}", habits.join(" and "))]
    }
}

/// Whether each list, taken for the full one, is a right list of the unique solutions.
fn lists_only_classes(exam: &Exam) -> bool {
    let telling = exam
        .replies
        .iter()
        .filter(|reply| (SMALLEST_TELLING..=LISTED_BY_DRIVER).contains(&reply.n()));
    let is_classes = |reply: &Reply| {
        let solutions = reply.entries().filter_map(|entry| entry.content.solution());
        let classes: HashSet<_> = solutions.map(Symmetry::smallest_image).collect();
        classes.len() == reply.entries().count()
            && published::count(reply.n(), true) == Some(classes.len() as u64)
    };
    // For n = 4 alone, any one solution would do.
    telling.clone().count() > 1 && telling.into_iter().all(is_classes)
}

fn is_repeated(exam: &Exam) -> bool {
    let is_twice = |reply: &Reply| {
        let lengths: Vec<_> = reply.lists().map(|list| list.listing.entries.len()).collect();
        matches!(lengths[..], [first, second] if first == second && first > 1)
            && !reply.counts().any(|count| count.is_unique())
    };
    exam.replies.iter().any(is_twice)
}

fn count_only(reply: &Reply) -> Outcome {
    match reply.findings.iter().find(|finding| !finding.listing.entries.is_empty()) {
        Some(list) => {
            let came = format!("a list of {}", list.listing.entries.len());
            let is_whole = !list.has_wrong_list() && list.expected.is_some();
            reply
                .run
                .fails(came, "only the count")
                .because(is_whole.then_some(causes::WRONG_THRESHOLD))
        }
        None if !reply.run.has_quit() && reply.counts().next().is_none() => {
            Outcome::unreached(reply.n())
        }
        None => reply.doubt().filter(|_| reply.is_partial()).unwrap_or(Outcome::Passed),
    }
}
