//! Weighs a whole transcript. Right is said only of what was judged.

use std::collections::HashSet;

use super::finding::{Demand, Finding, JudgedCount};
use super::judge::Judge;
use crate::assignment::LISTED_BY_DRIVER;
use crate::error::Error;
use crate::published;
use crate::read::{Counted, Figure, Listing, Transcript, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Right,
    Wrong,
    /// Nothing was found wrong, but a flag demands everything, and something went unjudged.
    Incomplete,
    NothingJudged,
}

pub struct Judgement<'a> {
    pub transcript: &'a Transcript,
    pub findings: Vec<Finding<'a>>,
    /// Where a stack trace starts.
    pub crash: Option<u32>,
    /// The lines that look like answers, or like an error, but were not judged.
    pub doubts: Vec<u32>,
    /// The numbers after the last entry that were not judged, each with its line.
    pub unexplained: Vec<(u32, Figure)>,
    pub conclusion: Conclusion,
}

impl<'a> Judgement<'a> {
    /// `flag` is what the user demands.
    pub fn of(
        transcript: &'a Transcript,
        flag: Option<Demand>,
        judge: &mut Judge,
    ) -> Result<Self, Error> {
        let Transcript { listings, prose, .. } = transcript;
        let answers = || listings.iter().filter(|listing| !listing.is_illustration);
        let has_full = answers().any(|listing| !listing.is_unique);
        let reduced: HashSet<_> = answers().filter(|it| it.is_unique).map(|it| it.n).collect();
        // Both parts of the assignment may be in one run, and then each is held to its own.
        let demand = |listing: &Listing| match (flag, listing.is_unique) {
            _ if listing.is_illustration => None,
            (Some(Demand::All), true) if !has_full => Some(Demand::All),
            (Some(Demand::Unique), false) if reduced.contains(&listing.n) => Some(Demand::All),
            (None, true) if listing.entries.is_empty() => None,
            (_, true) => Some(Demand::Unique),
            (flag, false) => flag,
        };
        let lists = answers().filter(|it| !it.entries.is_empty() && demand(it) == flag);
        let listed: HashSet<_> = lists.map(|list| list.n).collect();

        let mut doubts = transcript.unread();
        // A solution that is not in a listing may be among these.
        let is_all_read = doubts.is_empty();
        let mut findings = Vec::new();
        for listing in listings {
            // A driver prints only the count of a larger board, and a summary repeats no list.
            let lacks_list = demand(listing) == flag
                && listing.n.is_some_and(|n| (2..=LISTED_BY_DRIVER).contains(&n))
                && !listed.contains(&listing.n);
            let looks_for_gaps = is_all_read && (lacks_list || !listing.entries.is_empty());
            let finding = judge.judge(listing, demand(listing), looks_for_gaps)?;
            let steps = &listing.entries[..listing.entries.len() - finding.entries.len()];
            doubts.extend(steps.iter().map(|step| step.line));
            findings.push(finding);
        }
        let crash = prose.iter().find(|phrase| words::is_crash(&phrase.text)).map(|it| it.line);
        let errors = prose.iter().rev().take(2).filter(|phrase| words::is_error(&phrase.text));
        doubts.extend(errors.map(|phrase| phrase.line));
        doubts.sort_unstable();
        doubts.dedup();

        let conclusion = if crash.is_some() || findings.iter().any(Finding::is_wrong) {
            Conclusion::Wrong
        } else if !findings.iter().any(Finding::is_judged) {
            Conclusion::NothingJudged
        } else if flag.is_none() || doubts.is_empty() && counts_are_in_place(&findings) {
            Conclusion::Right
        } else {
            Conclusion::Incomplete
        };
        let mut unexplained = transcript.unexplained();
        unexplained.retain(|(line, _)| doubts.binary_search(line).is_err());
        Ok(Self { transcript, findings, crash, doubts, unexplained, conclusion })
    }

    /// The counts that were not judged, each with its listing.
    pub fn unjudged(&self) -> impl Iterator<Item = (&Listing, &JudgedCount)> {
        self.findings.iter().flat_map(|finding| {
            let counts = finding.counts.iter().filter(|count| !count.is_judged());
            counts.map(|count| (finding.listing, count))
        })
    }
}

/// A driver that does not echo n gives counts of no size. Each must be the whole answer for some
/// board that is no smaller than the one before it.
fn counts_are_in_place(findings: &[Finding]) -> bool {
    let mut last = 0;
    findings.iter().all(|finding| {
        let Some(count) = finding.counts.iter().find(|count| !count.is_judged()) else {
            last = finding.listing.n.unwrap_or(last);
            return true;
        };
        let is_answer = |&n: &usize| {
            let is_either = count.claim.of != Counted::Solutions && count.claim.is_count_of(n);
            let is_true =
                published::count(n, count.is_unique).is_some_and(|it| count.claim.count.is(it));
            (is_true || is_either) && (n > LISTED_BY_DRIVER || count.claim.count.is(0))
        };
        let first = last + usize::from(count.claim.of == Counted::Solutions);
        let size = (first..last + 30).find(is_answer).filter(|_| finding.listing.n.is_none());
        size.inspect(|&n| last = n).is_some()
    })
}
