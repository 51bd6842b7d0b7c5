//! The rules of the driver that one answer is held to: its count, its list and its unique list.
//! They are rules 7 and 9 of [`crate::read`].

use super::dialogue::{ROWS_FROM_ZERO, UNIQUE_ONLY, WRONG_THRESHOLD};
use super::exam::{Exam, Papers, Reply, line_of, truth};
use super::report::Outcome;
use crate::assignment::LISTED_BY_DRIVER;
use crate::check::{Cause, Demand, Explanation, Finding};
use crate::read::{Listing, Mention, SMALLEST_TELLING, words};

/// Which lists a driver prints. It is taken to do the same for every size.
#[derive(Clone, Copy, PartialEq)]
pub enum Lists {
    All,
    Both,
    /// The unique list stands in place of the full one.
    Unique,
}

impl Lists {
    pub fn of(papers: &Papers, demands_unique: bool) -> Self {
        let by_size = (SMALLEST_TELLING..=LISTED_BY_DRIVER).map(|n| (n, papers.lists(n)));
        if by_size.clone().any(|(_, lists)| lists.len() > 1) {
            return Self::Both;
        }
        let is_reduced = |(n, list): (usize, &Listing)| {
            let is_said = demands_unique || papers.calls_unique(n, list.entries.len());
            list.holds(true) || is_said && 3 * list.entries.len() < 2 * truth(n, false)
        };
        // For n = 4 and 6, any one solution is a unique list.
        let mut telling = by_size.filter_map(|(n, lists)| Some((n, *lists.first()?)));
        let largest = telling.rfind(|(_, list)| list.entries.len() > 1);
        if largest.is_some_and(is_reduced) { Self::Unique } else { Self::All }
    }

    pub fn demand(self, listing: &Listing) -> Option<Demand> {
        let is_unique = self == Self::Unique || self == Self::Both && listing.is_unique;
        Some(if is_unique { Demand::Unique } else { Demand::All })
    }
}

pub struct Rules<'a> {
    exam: &'a Exam<'a>,
    lists: Lists,
    needs_unique_list: bool,
    pub why: Explanation,
    is_search_wrong: bool,
}

impl<'a> Rules<'a> {
    /// `shown` is what it prints, and `lists` what that is held to.
    pub fn new(exam: &'a Exam<'a>, shown: Lists, lists: Lists, demands_unique: bool) -> Self {
        let has_totals =
            lists != Lists::Unique || exam.telling().filter(|it| it.has_count(false)).count() > 2;
        let evidence = exam.evidence([has_totals, true]);
        let mut why = Explanation::of(&evidence);
        if shown != lists {
            why = Explanation { suspects: vec![UNIQUE_ONLY], patterns: Vec::new() };
        }
        let needs_unique_list = demands_unique || lists != Lists::All;
        Self { exam, lists, needs_unique_list, why, is_search_wrong: evidence.is_search_wrong() }
    }

    pub fn lists_unique(&self) -> bool {
        self.lists != Lists::All
    }

    /// The suspects for one part of the assignment.
    fn suspects(&self, unique: bool) -> Vec<Cause> {
        let is_explained = self.is_search_wrong != unique || self.lists == Lists::Unique;
        self.why.suspects.iter().copied().filter(|_| is_explained).collect()
    }

    pub fn counts(&self, reply: &Reply) -> Outcome {
        let is_instead = self.lists == Lists::Unique;
        // In place of the full list either count will do, but one that calls itself unique must be.
        let is_there = |it: &Mention| {
            it.figure.is(truth(reply.n(), false))
                && !(is_instead && it.is_of_part_two && !states_unique(reply))
                || is_instead && it.figure.is(truth(reply.n(), true))
        };
        if !reply.numbers.iter().any(is_there) && !self.is_in_words(reply) || self.is_denied(reply)
        {
            return self.exam.fails_to_count(reply, is_instead).because(self.suspects(false));
        }
        let is_doubt = |it: &&Mention| {
            it.is_of_solutions && !is_true(reply, it) && !self.is_wrong_unique(reply, it)
        };
        match others(reply).iter().find(is_doubt) {
            Some(other) => reply.doubt(format!("{} may be another count", line_of(other))),
            None => Outcome::Passed,
        }
    }

    /// A 0 or a 1 is often there by chance, and is no count beside another in the count's place, or
    /// beside a `No` that larger boards do not get.
    fn is_denied(&self, reply: &Reply) -> bool {
        let mut placed =
            reply.numbers.iter().filter(|it| self.exam.is_in_place(it, false)).peekable();
        let is_another = placed.peek().is_some() && !placed.any(|it| is_true(reply, it));
        let is_no = |word: &String| {
            words::says_none(word) && self.exam.telling().all(|it| !it.words.contains(word))
        };
        reply.n() < SMALLEST_TELLING && is_another
            || reply.n() == 1 && reply.words.iter().any(is_no)
    }

    /// A count of 0 or 1 may be in words, even in unknown ones if no other count gets them.
    fn is_in_words(&self, reply: &Reply) -> bool {
        let count = truth(reply.n(), false);
        let is_number = |it: &Mention| {
            self.exam.is_in_place(it, false)
                || it.is_of_solutions && !it.is_denied && !it.figure.is(reply.n())
        };
        if count > 1 || reply.numbers.iter().any(is_number) {
            return false;
        }
        let with_other_count =
            || self.exam.replies.iter().filter(|it| truth(it.n(), false) != count);
        let is_its_own =
            |word: &String| with_other_count().all(|other| !other.words.contains(word));
        reply.says(if count == 1 { words::says_one } else { words::says_none })
            || with_other_count().any(|it| it.has_count(false))
                && reply.words.iter().take(50).any(is_its_own)
    }

    fn is_wrong_unique(&self, reply: &Reply, number: &Mention) -> bool {
        (number.is_of_part_two || self.exam.is_in_place(number, true)) && !reply.has_count(true)
    }

    pub fn lists(&self, reply: &Reply) -> Outcome {
        let n = reply.n();
        let is_instead = self.lists == Lists::Unique;
        let expected = match truth(n, is_instead) {
            0 => "no solution".into(),
            1 => "one solution, as an array".into(),
            count if is_instead => format!("{count} solutions, as arrays"),
            count => format!("all {count} solutions, as arrays"),
        };
        let Some(list) = reply.lists().find(|list| is_instead || !list.is_unique()) else {
            return self.without_list(reply, expected);
        };
        // What a unique list holds is for its own rule to judge.
        let is_flawed =
            list.malformed.total + list.attacks.total > 0 || !is_instead && list.has_wrong_list();
        if !reply.run.has_quit() && list.missing.total > 0 && !list.has_wrong_entry() {
            reply.run.fails_to_answer(expected)
        } else if let Some(fault) = list.first_fault().filter(|_| is_flawed) {
            reply.run.fails(fault, expected).because(self.suspects(false))
        } else if n < SMALLEST_TELLING {
            Outcome::Passed
        } else if let Some(notation) = list.listing.notation.filter(|it| !it.is_array()) {
            reply.run.fails(format!("{notation}, and no arrays"), expected)
        } else if reply.lists().any(|list| list.listing.base == 0 && !list.has_wrong_entry()) {
            reply.run.fails("rows from 0", "rows from 1").because([ROWS_FROM_ZERO])
        } else {
            Outcome::Passed
        }
    }

    fn without_list(&self, reply: &Reply, expected: String) -> Outcome {
        let n = reply.n();
        let has_list = |reply: &Reply| reply.lists().next().is_some();
        let has_brackets =
            self.exam.telling().flat_map(Reply::lists).any(|it| it.listing.is_bracketed);
        // Without brackets, the one solution of n = 1 is just a second 1.
        let ones =
            reply.transcript.prose.iter().flat_map(|it| it.mentions()).filter(|it| it.figure.is(1));
        let is_bare_one = || {
            ones.count()
                > usize::from(reply.numbers.iter().any(|it| self.exam.is_in_place(it, false)))
        };
        let has_arrays = self
            .exam
            .telling()
            .flat_map(Reply::lists)
            .any(|it| it.listing.notation.is_some_and(|it| it.is_array()));
        if truth(n, false) == 0 && reply.run.has_quit() {
            Outcome::Passed
        } else if !reply.run.has_quit() {
            if truth(n, false) == 0 {
                Outcome::unreached(n)
            } else {
                reply.run.fails_to_answer(expected)
            }
        } else if n == 1 && !has_brackets && (!has_arrays || is_bare_one()) {
            Outcome::Passed
        } else if self.has_unread_lists() {
            reply.doubt(format!("no list could be read in {}", reply.quote()))
        } else {
            let is_threshold = reply.has_count(false)
                && self.exam.telling().all(|it| has_list(it) == (it.n() < n));
            let suspects =
                if is_threshold && n > 1 { vec![WRONG_THRESHOLD] } else { self.suspects(false) };
            reply.run.fails(format!("no list in {}", reply.quote()), expected).because(suspects)
        }
    }

    fn has_unread_lists(&self) -> bool {
        let mut listed = self.exam.telling().filter(|reply| reply.n() <= LISTED_BY_DRIVER);
        listed.any(|reply| reply.findings.is_empty() && reply.has_unread())
    }

    pub fn count_only(&self, reply: &Reply) -> Outcome {
        if let Some(list) = reply.findings.first() {
            let came = format!("a list of {}", list.entries.len());
            let is_whole = list.listing.holds(false) || list.listing.holds(true);
            reply.run.fails(came, "only the count").because(is_whole.then_some(WRONG_THRESHOLD))
        } else if !reply.run.has_quit() {
            Outcome::unreached(reply.n())
        } else if self.has_unread_lists() && reply.has_unread() {
            reply.doubt(format!("{} could not be read", reply.quote()))
        } else {
            Outcome::Passed
        }
    }

    pub fn unique(&self, reply: &Reply) -> Outcome {
        let n = reply.n();
        let expected = match truth(n, true) {
            0 => "no solution".into(),
            1 => "one solution, since all are of one class".into(),
            classes => format!("one solution from each of the {classes} classes"),
        };
        // Smaller boards have no symmetry to remove.
        let needs_list =
            self.needs_unique_list && (SMALLEST_TELLING..=LISTED_BY_DRIVER).contains(&n);
        let mut lists = reply.lists().filter(|list| list.is_unique() && n <= LISTED_BY_DRIVER);
        let is_absent = needs_list && lists.clone().next().is_none();
        let is_cut_short = is_absent
            || lists.clone().any(|list| list.missing.total > 0 && !list.has_wrong_entry())
            || !needs_list && !states_unique(reply) && self.exam.replies.iter().any(states_unique);
        let wrong_count = others(reply).into_iter().find(|it| self.is_wrong_unique(reply, it));
        if is_cut_short && !reply.run.has_quit() {
            let has_begun = reply.has_count(false) || reply.lists().next().is_some();
            if has_begun { reply.run.fails_to_answer(expected) } else { Outcome::unreached(n) }
        } else if let Some(fault) = lists.find_map(Finding::first_fault) {
            reply.run.fails(fault, expected).because(self.suspects(true))
        } else if let Some(count) = wrong_count {
            let expected = format!("a unique count of {}", truth(n, true));
            reply.run.fails(line_of(&count), expected).because(self.suspects(true))
        } else if is_absent && self.has_unread_lists() {
            reply.doubt(format!("no list could be read in {}", reply.quote()))
        } else if is_absent {
            reply.run.fails("no unique list", expected)
        } else {
            Outcome::Passed
        }
    }
}

fn is_true(reply: &Reply, number: &Mention) -> bool {
    [false, true].into_iter().any(|unique| number.figure.is(truth(reply.n(), unique)))
}

/// Its numbers but for the count, which by choice is one that does not speak of part 2.
fn beside_the_count<'a>(reply: &Reply<'a>) -> Vec<Mention<'a>> {
    let mut numbers = reply.numbers.clone();
    let counts = (0..numbers.len()).filter(|&at| numbers[at].figure.is(truth(reply.n(), false)));
    counts.min_by_key(|&at| numbers[at].is_of_part_two).map(|at| numbers.remove(at));
    numbers
}

/// The same, and but for those that a right program may well print: n, its limit, and how many it
/// removed.
fn others<'a>(reply: &Reply<'a>) -> Vec<Mention<'a>> {
    let n = reply.n();
    let harmless = [n, LISTED_BY_DRIVER, truth(n, false) - truth(n, true)];
    let mut numbers = beside_the_count(reply);
    numbers.retain(|it| {
        !(harmless.iter().any(|&harmless| it.figure.is(harmless))
            || it.is_denied && n < SMALLEST_TELLING)
    });
    numbers
}

/// Whether it gives a unique count beside the count of all solutions.
pub fn states_unique(reply: &Reply) -> bool {
    let is_telling = truth(reply.n(), true) > LISTED_BY_DRIVER;
    beside_the_count(reply).iter().any(|it| it.is_of_part_two)
        || is_telling && reply.has_count(true)
}
