//! Weighs a whole transcript. Right is said only of what was judged.

use std::collections::{BTreeSet, HashSet};

use super::finding::{Demand, Finding, JudgedCount};
use super::judge::Judge;
use crate::assignment::LISTED_BY_DRIVER;
use crate::error::Error;
use crate::read::{Listing, Transcript};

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
    /// The sizes that were announced, and got neither a count nor a list.
    pub unanswered: Vec<usize>,
    pub conclusion: Conclusion,
}

impl<'a> Judgement<'a> {
    pub fn of(transcript: &'a Transcript, judge: &mut Judge) -> Result<Self, Error> {
        let listings = &transcript.listings;
        let is_stated =
            |listing: &Listing| !listing.entries.is_empty() || !listing.claims.is_empty();
        let has_full = listings.iter().any(|listing| !listing.unique && is_stated(listing));
        let reduced: HashSet<_> =
            listings.iter().filter(|listing| listing.unique).map(|listing| listing.n).collect();
        // Both parts of the assignment may be in one run, and then the headings say which is which.
        let flag = judge.flag;
        let demand = |listing: &Listing| match (flag, listing.unique) {
            (Some(Demand::All), true) if !has_full => Some(Demand::All),
            (Some(Demand::Unique), false) if reduced.contains(&listing.n) => Some(Demand::All),
            (_, true) => Some(Demand::Unique),
            (flag, false) => flag,
        };
        let lists = || listings.iter().filter(|listing| !listing.entries.is_empty());
        let listed: HashSet<_> =
            lists().filter(|list| demand(list) == flag).map(|list| list.n).collect();
        judge.has_lists = lists().next().is_some();

        let mut findings = Vec::new();
        for listing in listings {
            // A driver prints only the count of a larger board, and a summary repeats no list.
            let needs_list = flag.is_some()
                && demand(listing) == flag
                && listing.n.is_some_and(|n| (2..=LISTED_BY_DRIVER).contains(&n))
                && !listed.contains(&listing.n);
            let finding = judge.judge(listing, demand(listing), needs_list)?;
            findings.extend((finding.is_judged() || !finding.counts.is_empty()).then_some(finding));
        }

        // Many programs print nothing where there is no solution.
        let answered: HashSet<_> = findings.iter().map(|finding| finding.listing.n).collect();
        let announced: BTreeSet<_> = listings.iter().filter_map(|listing| listing.n).collect();
        let is_unanswered =
            |&n: &usize| n > 3 && !answered.contains(&Some(n)) && !judge.boards.contains_key(&n);
        let unanswered: Vec<_> = announced.into_iter().filter(is_unanswered).collect();
        let has_crashed = transcript.leftovers.iter().any(|text| text.crash.is_some());
        let has_doubts = transcript.leftovers.iter().any(|text| !text.doubts.is_empty())
            || findings.iter().any(|finding| finding.listing.is_partial);
        let is_complete = !has_doubts && unanswered.is_empty() && counts_are_in_place(&findings);
        let conclusion = match () {
            _ if has_crashed || findings.iter().any(Finding::is_wrong) => Conclusion::Wrong,
            _ if !findings.iter().any(Finding::is_judged) => Conclusion::NothingJudged,
            _ if flag.is_some() && !is_complete => Conclusion::Incomplete,
            _ => Conclusion::Right,
        };
        Ok(Self { transcript, findings, unanswered, conclusion })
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
/// board that is larger than the one before it.
fn counts_are_in_place(findings: &[Finding]) -> bool {
    let mut last = 0;
    findings.iter().all(|finding| {
        let unjudged = || finding.counts.iter().filter(|count| !count.is_judged());
        let is_answer = |&n: &usize| {
            unjudged().all(|count| {
                let stated = count.claim.count;
                stated.is_count_of(n, count.is_unique()) && (n > LISTED_BY_DRIVER || stated.is(0))
            })
        };
        let size = match finding.listing.n {
            Some(n) => unjudged().next().is_none().then_some(n),
            None => (last + 1..last + 30).find(is_answer),
        };
        size.inspect(|&n| last = n).is_some()
    })
}
