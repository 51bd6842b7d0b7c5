//! What was found in one listing.

use std::fmt;

use super::fault::{Fault, Few, array};
use crate::board::Placement;
use crate::read::{Claim, Entry, Figure, Listing};

/// What a listing must hold, beyond correct placements that do not repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    All,
    Unique,
}

pub struct Finding<'a> {
    pub listing: &'a Listing,
    /// Those of its entries that were judged.
    pub entries: &'a [Entry],
    /// What they were held to.
    pub demand: Option<Demand>,
    /// How many solutions that calls for.
    pub expected: Option<u64>,
    /// Its different solutions, or under [`Demand::Unique`] its different classes.
    pub found: u64,
    pub malformed: Few<Fault<'a>>,
    pub attacks: Few<Fault<'a>>,
    pub constraints: Few<Fault<'a>>,
    pub duplicates: Few<Fault<'a>>,
    pub symmetric: Few<Fault<'a>>,
    pub missing: Few<Placement>,
    pub counts: Vec<JudgedCount>,
}

pub struct JudgedCount {
    pub claim: Claim,
    /// It was taken for the number of unique solutions.
    pub is_unique: bool,
    /// What it should have been, if that was worked out.
    pub truth: Option<u128>,
    /// It may be wrong without a `truth`: it is negative, say, or 0 where a solution was found.
    pub is_wrong: bool,
    /// The truth is a published count, since the board is too large to count here.
    pub is_published: bool,
}

impl JudgedCount {
    pub fn is_judged(&self) -> bool {
        self.is_wrong || self.truth.is_some()
    }
}

/// Says what is wrong with it.
impl fmt::Display for JudgedCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = if self.is_unique { "the unique count" } else { "the count" };
        let count = self.claim.count;
        match (count, self.truth) {
            (_, Some(truth)) if self.is_published => {
                write!(f, "{name} is {count}, but the published one is {truth}")
            }
            (_, Some(truth)) => write!(f, "{name} is {count}, but should be {truth}"),
            (Figure::Natural(0), None) => write!(f, "{name} is 0, but there is a solution"),
            (_, None) => write!(f, "{name} is {count}, which no board has"),
        }
    }
}

impl<'a> Finding<'a> {
    pub(super) fn new(listing: &'a Listing, demand: Option<Demand>) -> Self {
        // Where nothing is demanded, what leads up to a solution may be a search for it.
        let steps =
            if listing.is_climb && demand.is_none() { listing.entries.len() - 1 } else { 0 };
        Self {
            listing,
            entries: &listing.entries[steps..],
            demand,
            expected: None,
            found: 0,
            malformed: Few::default(),
            attacks: Few::default(),
            constraints: Few::default(),
            duplicates: Few::default(),
            symmetric: Few::default(),
            missing: Few::default(),
            counts: Vec::new(),
        }
    }

    pub fn is_unique(&self) -> bool {
        self.demand == Some(Demand::Unique)
    }

    pub fn faults(&self) -> [&Few<Fault<'a>>; 5] {
        [&self.malformed, &self.attacks, &self.constraints, &self.duplicates, &self.symmetric]
    }

    pub fn has_wrong_entry(&self) -> bool {
        self.faults().iter().any(|faults| faults.total > 0)
    }

    pub fn has_wrong_list(&self) -> bool {
        self.has_wrong_entry() || self.missing.total > 0
    }

    pub fn is_wrong(&self) -> bool {
        self.has_wrong_list() || self.counts.iter().any(|count| count.is_wrong)
    }

    /// Whether there was anything in it to be right or wrong about.
    pub fn is_judged(&self) -> bool {
        self.is_wrong()
            || !self.listing.entries.is_empty()
            || self.counts.iter().any(JudgedCount::is_judged)
    }

    /// A line for each of the first few missing solutions.
    pub fn gaps(&self) -> impl Iterator<Item = String> {
        let class = if self.is_unique() { "the class of " } else { "" };
        self.missing.first.iter().map(move |solution| {
            format!("{class}{} is missing", array(solution, self.listing.base))
        })
    }

    /// One line about the first thing that is wrong with the entries.
    pub fn first_fault(&self) -> Option<String> {
        let fault = self.faults().into_iter().find_map(|faults| faults.first.first());
        fault.map(Fault::to_string).or_else(|| self.gaps().next())
    }
}
