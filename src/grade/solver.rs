//! Judges only a program's answers, whatever it gives and however it is asked.

use std::collections::BTreeSet;

use super::exam::{Exam, Papers, Reply, line_of, truth};
use super::program::{Ending, NoRun, Program, Run};
use super::report::{Outcome, Report, Rule, quote};
use super::stdin::Afterwards;
use super::trace;
use crate::assignment::LISTED_BY_DRIVER;
use crate::check::{Conclusion, Demand, Evidence, Explanation, Finding, Judge, Judgement};
use crate::read::{self, Claim, Listing, SMALLEST_TELLING, Transcript, words};

const HOW_TO_ASK: &str = "If it asks for more than n, say what to type, as in --input \"1 {n}\". If it takes n as \
    an argument, put {n} in the command.";

/// Which solutions a program lists.
#[derive(Clone, Copy, PartialEq)]
enum Gives {
    None,
    /// One, or the first few.
    Some,
    All,
    Unique,
}

pub fn grade(program: &Program) -> Result<Report, NoRun> {
    let [small, large] = [SMALLEST_TELLING as i32, LISTED_BY_DRIVER as i32 - 2];
    let probe = program.run(&[small], Afterwards::Close)?;
    if probe.has_ended()
        && let Some(transcript) =
            fixed_answer(program, &probe, &program.run(&[large], Afterwards::Close)?)
    {
        return of_one_size(program, &probe, &transcript);
    }
    // A program that loops is ended as the assignment's driver is.
    let mut last = None;
    for number in [0, -1]
        .into_iter()
        .filter(|_| !probe.has_quit() && !matches!(probe.ending, Ending::TimedOut))
    {
        if last.is_none() && program.run(&[small, number], Afterwards::Close)?.has_quit() {
            last = Some(number);
        }
    }
    let runs = program.run_sizes(last.as_slice())?;
    if let Some(report) = Report::of_silence(&runs) {
        return Ok(report.with_note(HOW_TO_ASK));
    }
    let idle = last.map(|last| program.run(&[last], Afterwards::Close)).transpose()?;
    let papers =
        Papers::read(idle.as_ref().map_or("", |idle| &idle.stdout), &runs, program.control)?;
    let gives = Gives::of(&papers);
    let exam = Exam::new(&papers, |listing| gives.demand(listing), program.control)?;
    Solver::new(program, &exam, gives).report()
}

/// What a program answers whatever is typed, if it asks for no size and has one of its own.
fn fixed_answer(program: &Program, small: &Run, large: &Run) -> Option<Transcript> {
    let read = |run: &Run| read::transcript(&run.stdout, None, program.control).ok();
    let sizes = |text: &Transcript| text.listings.iter().map(|it| it.n).collect::<BTreeSet<_>>();
    let (first, second) = (read(small)?, read(large)?);
    let has_size = sizes(&first).iter().any(Option::is_some) || small.stdout == large.stdout;
    let asks = first.prose.iter().any(|phrase| words::asks(&phrase.text));
    (has_size && !asks && !first.listings.is_empty() && sizes(&first) == sizes(&second))
        .then_some(first)
}

/// Such a program is judged as `check` would judge its output.
fn of_one_size(program: &Program, run: &Run, transcript: &Transcript) -> Result<Report, NoRun> {
    let judgement = Judgement::of(transcript, None, &mut Judge::new(program.control))?;
    let findings = &judgement.findings;
    let wrong_count = || {
        findings.iter().flat_map(|it| &it.counts).find(|it| it.is_wrong).map(ToString::to_string)
    };
    let why = Explanation::of(&Evidence::of(findings));
    let doubt = judgement
        .doubts
        .first()
        .copied()
        .or(judgement.unjudged().map(|(_, it)| it.claim.line).next());
    let outcome = if let Some(fault) =
        findings.iter().find_map(Finding::first_fault).or_else(wrong_count)
    {
        run.fails(fault, "right answers").because(why.suspects)
    } else if judgement.conclusion == Conclusion::NothingJudged {
        let why = format!(
            "it prints {} whatever is typed, and does not say for which n",
            quote(&run.stdout)
        );
        return Ok(Report::unreadable(why, &run.stderr).with_note(HOW_TO_ASK));
    } else if !run.has_quit() && !trace::is_end_of_input(&run.stderr) {
        run.fails_to_end("that it ends")
    } else if let Some(line) = doubt.and_then(|line| run.stdout.lines().nth(line as usize - 1)) {
        Outcome::NotJudged(format!("{} could not be read", quote(line)))
    } else {
        Outcome::Passed
    };
    let sizes = spans(findings.iter().filter_map(|finding| finding.listing.n));
    let mut report = Report::of([(Rule::Answers, outcome)]);
    report.patterns = why.patterns;
    Ok(report.with_note(format!(
        "It answers for n = {sizes} whatever is typed, and is judged for that."
    )))
}

impl Gives {
    fn of(papers: &Papers) -> Self {
        let longest = |n| papers.lists(n).iter().map(|list| list.entries.len()).max().unwrap_or(0);
        let grows = longest(8) > longest(7) && longest(7) > longest(6)
            || longest(7) > longest(5).max(1) && longest(8) != longest(7);
        let largest =
            (5..=LISTED_BY_DRIVER).rev().map(|n| papers.lists(n)).find(|it| !it.is_empty());
        let is_reduced = |list: &&Listing| list.is_unique || list.holds(true);
        if (SMALLEST_TELLING..=LISTED_BY_DRIVER).all(|n| longest(n) == 0) {
            Self::None
        } else if !grows {
            Self::Some
        } else if largest.is_some_and(|lists| lists.iter().all(is_reduced)) {
            Self::Unique
        } else {
            Self::All
        }
    }

    fn demand(self, listing: &Listing) -> Option<Demand> {
        match self {
            Self::None | Self::Some => None,
            // Where to stop listing is the program's own affair.
            _ if listing.n > Some(LISTED_BY_DRIVER) || listing.is_climb => None,
            Self::All if !listing.is_unique => Some(Demand::All),
            Self::All | Self::Unique => Some(Demand::Unique),
        }
    }
}

struct Solver<'a> {
    program: &'a Program<'a>,
    exam: &'a Exam<'a>,
    gives: Gives,
    /// Whether some place holds the count of all solutions, and the unique count.
    counts: [bool; 2],
}

impl<'a> Solver<'a> {
    fn new(program: &'a Program, exam: &'a Exam, gives: Gives) -> Self {
        let is_there = |reply: &&Reply, unique| {
            reply
                .numbers
                .iter()
                .any(|it| exam.is_in_place(it, unique) && it.figure.is(truth(reply.n(), unique)))
        };
        let counts = [false, true]
            .map(|unique| exam.telling().filter(|it| is_there(it, unique)).count() > 2);
        Self { program, exam, gives, counts }
    }

    fn report(&self) -> Result<Report, NoRun> {
        let why =
            Explanation::of(&self.exam.evidence([self.counts != [false, true], self.counts[1]]));
        let outcomes = self.exam.replies.iter().map(|reply| self.answer(reply, &why));
        let outcome = Outcome::of_all(outcomes.collect::<Result<Vec<_>, _>>()?);
        if self.gives == Gives::None && self.counts == [false; 2] && !outcome.is_failure() {
            let shown = self.exam.reply(SMALLEST_TELLING).unwrap_or(&self.exam.replies[0]);
            let why = format!(
                "no solution or count could be read; for n = {} it printed {}",
                shown.n(),
                shown.quote()
            );
            return Ok(Report::unreadable(why, &shown.run.stderr).with_note(HOW_TO_ASK));
        }
        let mut report = Report::of([(Rule::Answers, outcome)]).with_note(self.describe());
        report.notes.extend(
            self.exam
                .reply(LISTED_BY_DRIVER)
                .filter(|_| why.suspects.is_empty())
                .and_then(|reply| self.unexplained(reply)),
        );
        report.patterns = why.patterns;
        Ok(report)
    }

    fn answer(&self, reply: &Reply, why: &Explanation) -> Result<Outcome, NoRun> {
        let (run, n) = (reply.run, reply.n());
        if let Some(failure) = self.falsehood(reply) {
            return Ok(failure.because(why.suspects.clone()));
        }
        // It may decline the smallest sizes in any way, and be too slow for the largest.
        let is_due = (SMALLEST_TELLING..=LISTED_BY_DRIVER).contains(&n);
        let is_answered =
            self.is_answered(reply) && !reply.findings.iter().any(Finding::has_wrong_list);
        let is_strange =
            |it: &&read::Mention| it.is_of_solutions && !self.is_harmless(reply, it.figure);
        Ok(match run.ending {
            Ending::Crashed(_)
                if n >= SMALLEST_TELLING
                    && !trace::is_end_of_input(&run.stderr)
                    && !self.program.wanted_more(run)? =>
            {
                run.fails_to_answer("an answer")
            }
            _ if !is_due => Outcome::Passed,
            Ending::TimedOut | Ending::Flooded => {
                Outcome::NotJudged(format!("it does not end for n = {n}"))
            }
            _ if !is_answered => {
                reply.doubt(format!("no whole answer could be read in {}", reply.quote()))
            }
            _ => match reply.numbers.iter().find(is_strange) {
                Some(number) => reply.doubt(format!("{} may be a count", line_of(number))),
                None => Outcome::Passed,
            },
        })
    }

    fn is_answered(&self, reply: &Reply) -> bool {
        match self.gives {
            Gives::None => reply.has_count(!self.counts[0]),
            _ => !reply.findings.is_empty(),
        }
    }

    fn is_harmless(&self, reply: &Reply, figure: read::Figure) -> bool {
        let n = reply.n();
        let shown = reply
            .lists()
            .map(|list| list.listing.entries.len())
            .filter(|_| self.gives == Gives::Some);
        [truth(n, false), truth(n, true)].into_iter().chain(shown).any(|it| figure.is(it))
            || n > 3 && figure.is(n)
    }

    /// A false answer is wrong at any size.
    fn falsehood(&self, reply: &Reply) -> Option<Outcome> {
        let (run, n) = (reply.run, reply.n());
        let is_due = (SMALLEST_TELLING..=LISTED_BY_DRIVER).contains(&n);
        let is_whole = (run.has_quit() || trace::is_end_of_input(&run.stderr))
            && reply.transcript.set_aside().is_empty();
        let mut lists = reply.findings.iter().filter(|list| is_whole || list.has_wrong_entry());
        if let Some(fault) = lists.find_map(Finding::first_fault) {
            return Some(run.fails(fault, "right solutions"));
        }
        for unique in [false, true].into_iter().filter(|&unique| self.counts[usize::from(unique)]) {
            let is_stated = self.exam.stated(reply, unique).is_some();
            let is_wanted = is_stated || is_due && run.has_quit() && !reply.has_unread();
            if n >= SMALLEST_TELLING && is_wanted && !reply.has_count(unique) {
                return Some(self.exam.fails_to_count(reply, unique));
            }
        }
        for phrase in &reply.transcript.prose {
            let is_false = |claim: &Claim| {
                let is_left = claim.count.is(0)
                    || self.exam.stated(reply, false).is_some_and(|it| it.figure == claim.count);
                claim.is_plain
                    && claim.size.is_none_or(|size| size == n)
                    && is_left
                    && !self.is_harmless(reply, claim.count)
            };
            if read::statements(phrase).iter().any(is_false) {
                return Some(
                    run.fails(quote(&phrase.text), format!("a count of {}", truth(n, false))),
                );
            }
        }
        let is_silent = is_due && is_whole && reply.findings.is_empty() && !reply.has_unread();
        if is_silent && self.gives != Gives::None {
            return Some(run.fails(format!("no solution in {}", reply.quote()), "a solution"));
        }
        // A program that prints one number and no more means it as the count.
        let has_one_number = |it: &Reply| it.n() > LISTED_BY_DRIVER || it.has_one_number();
        let is_count = self.counts == [false; 2] && self.exam.telling().all(has_one_number);
        (is_silent && is_count && !reply.has_count(false))
            .then(|| self.exam.fails_to_count(reply, false))
    }

    /// A number after the last solution may be a count in words that we do not know.
    fn unexplained(&self, reply: &Reply) -> Option<String> {
        let numbers = reply.transcript.unexplained();
        let (line, _) = numbers.into_iter().find(|&(_, it)| !self.is_harmless(reply, it))?;
        let line = reply
            .run
            .stdout
            .lines()
            .nth(line as usize - 1)
            .filter(|_| self.counts == [false; 2])?;
        Some(format!("For n = {}, the number in {} was not judged.", reply.n(), quote(line)))
    }

    /// Says what the program was taken to give, and for which sizes.
    fn describe(&self) -> String {
        let mut lists = self.exam.telling().flat_map(Reply::lists);
        let what = match self.gives {
            Gives::None if self.counts == [false, true] => "only the number of unique solutions",
            Gives::None => "only a count",
            Gives::Some if lists.clone().all(|list| list.entries.len() == 1) => "one solution",
            Gives::Some => "some of the solutions",
            Gives::All => "all solutions",
            Gives::Unique => "the unique solutions",
        };
        let notation = lists
            .find_map(|list| list.listing.notation)
            .map_or(String::new(), |it| format!(", as {it}"));
        let has_answer = |reply: &&Reply| {
            let is_denied = truth(reply.n(), false) == 0 && reply.says(words::says_none);
            let is_counted = reply.has_count(false) || self.exam.stated(reply, false).is_some();
            !reply.findings.is_empty()
                || is_denied
                || is_counted && self.counts != [false; 2]
                || self.gives == Gives::None && is_counted
        };
        let sizes = spans(self.exam.replies.iter().filter(has_answer).map(Reply::n));
        format!("Taken to give {what}{notation}, and judged for n = {sizes}.")
    }
}

/// `1, 4 to 10`.
fn spans(sizes: impl Iterator<Item = usize>) -> String {
    let sizes: Vec<_> = sizes.collect::<BTreeSet<_>>().into_iter().collect();
    let spans = sizes.chunk_by(|a, b| a + 1 == *b).map(|span| match span {
        [first, .., last] => format!("{first} to {last}"),
        _ => span[0].to_string(),
    });
    spans.collect::<Vec<_>>().join(", ")
}
