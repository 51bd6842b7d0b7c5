//! The rules of the driver that one answer is held to: its count, its list and its unique list.

use std::collections::HashSet;

use super::exam::{Exam, Reply};
use super::program::SMALLEST_TELLING;
use super::report::{Outcome, quote};
use crate::assignment::LISTED_BY_DRIVER;
use crate::board::Symmetry;
use crate::check::{Cause, Finding, causes};
use crate::published;
use crate::read::{self, Notation};

pub const TRY_SOLVER: &str = "To judge only its answers, use --solver.";
pub const TRY_INPUT: &str = "Say what to type for each size, as in --input \"{n} y\".";

pub struct Rules<'a> {
    exam: &'a Exam<'a>,
    /// The unique list stands in place of the full one.
    is_instead: bool,
    pub has_part_two: bool,
    needs_unique_list: bool,
    suspects: Vec<Cause>,
    is_search_wrong: bool,
}

impl<'a> Rules<'a> {
    pub fn new(exam: &'a Exam<'a>, is_instead: bool, demands_unique: bool) -> Self {
        let findings = || exam.replies.iter().flat_map(|reply| &reply.findings);
        let needs_unique_list = demands_unique
            || exam
                .replies
                .iter()
                .filter(|reply| reply.n() >= SMALLEST_TELLING)
                .flat_map(Reply::lists)
                .any(Finding::is_unique);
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

    pub fn lacks_something(&self, reply: &Reply) -> bool {
        let is_listed = reply.n() <= LISTED_BY_DRIVER;
        self.counts(reply).is_failure()
            || is_listed && self.lists(reply).is_failure()
            || self.has_part_two && self.unique(reply).is_failure()
    }

    pub fn counts(&self, reply: &Reply) -> Outcome {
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

    pub fn lists(&self, reply: &Reply) -> Outcome {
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

    pub fn unique(&self, reply: &Reply) -> Outcome {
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
    pub fn notes(&self, loops: bool) -> Vec<String> {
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

pub fn count_only(reply: &Reply) -> Outcome {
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
