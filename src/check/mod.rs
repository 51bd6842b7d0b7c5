//! Judges other programs' answers, and says what is wrong with them.

mod cause;
mod fault;

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::ops::ControlFlow::{Break, Continue};

pub use self::cause::Cause;
use self::cause::Evidence;
pub use self::fault::{Attack, Fault, Few};
use crate::board::{Board, Placement, Symmetry};
use crate::read::{Claim, Content, Counted, Listing};
use crate::solve::{Control, Part, Scope, Search, Tally};
use crate::{Error, LISTED_BY_DRIVER};

/// Counts and completeness are judged up to this size, which takes about a second.
pub const LARGEST_JUDGED: usize = 18;

/// What a listing must hold, beyond correct placements that do not repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    All,
    Unique,
}

/// The verdict on one listing.
pub struct Report<'a> {
    pub listing: &'a Listing,
    /// What its entries were held to.
    pub demand: Option<Demand>,
    /// How many solutions that calls for.
    pub expected: Option<u64>,
    /// Its different solutions, or under [`Demand::Unique`] its different classes.
    pub found: u64,
    pub attacks: Few<Fault<'a>>,
    pub malformed: Few<Fault<'a>>,
    pub duplicates: Few<Fault<'a>>,
    pub symmetric: Few<Fault<'a>>,
    pub missing: Few<Placement>,
    pub counts: Vec<CountVerdict>,
    pub cause: Option<Cause>,
}

pub struct CountVerdict {
    pub claim: Claim,
    /// What it should have been, if it could be judged.
    pub truth: Option<u64>,
}

impl CountVerdict {
    pub fn is_wrong(&self) -> bool {
        self.truth.is_some_and(|truth| truth != self.claim.count)
    }
}

impl<'a> Report<'a> {
    pub fn faults(&self) -> [&Few<Fault<'a>>; 4] {
        [&self.malformed, &self.attacks, &self.duplicates, &self.symmetric]
    }

    pub fn is_wrong(&self) -> bool {
        self.faults().iter().any(|faults| faults.total > 0)
            || self.missing.total > 0
            || self.counts.iter().any(CountVerdict::is_wrong)
    }

    /// Whether there was anything in it to be right or wrong about.
    pub fn is_judged(&self) -> bool {
        self.is_wrong()
            || !self.listing.entries.is_empty()
            || self.counts.iter().any(|count| count.truth.is_some())
    }
}

/// Under each class's smallest member, those that were listed, each with its line.
type Classes<'a> = HashMap<Placement, Vec<(u32, &'a Placement)>>;

/// Judges listings, and works out the truth for each size only once.
pub struct Judge<'a> {
    /// The user's flag, which overrules the headings.
    flag: Option<Demand>,
    control: &'a Control,
    tallies: HashMap<usize, Tally>,
}

impl<'a> Judge<'a> {
    pub fn new(flag: Option<Demand>, control: &'a Control) -> Self {
        Self { flag, control, tallies: HashMap::new() }
    }

    /// Whether the flag asks for completeness where that cannot be judged.
    pub fn is_beyond(&self, listing: &Listing) -> bool {
        self.flag.is_some() && !listing.entries.is_empty() && listing.n > Some(LARGEST_JUDGED)
    }

    pub fn report<'l>(&mut self, listing: &'l Listing) -> Result<Report<'l>, Error> {
        let demand = self.flag.or(listing.unique.then_some(Demand::Unique));
        let mut report = Report {
            listing,
            demand: demand.filter(|_| !listing.is_illustration),
            expected: None,
            found: 0,
            attacks: Few::default(),
            malformed: Few::default(),
            duplicates: Few::default(),
            symmetric: Few::default(),
            missing: Few::default(),
            counts: Vec::new(),
            cause: None,
        };
        let mut evidence = Evidence::default();
        let solutions = self.read_entries(&mut report, &mut evidence)?;
        let classes = match report.demand {
            Some(Demand::Unique) => {
                Some(self.read_classes(&mut report, &solutions, &mut evidence)?)
            }
            _ => None,
        };
        report.found = classes.as_ref().map_or(solutions.len(), HashMap::len) as u64;

        let needs_truth = report.demand.is_some() || !listing.claims.is_empty();
        let n = listing.n.filter(|&n| needs_truth && n <= LARGEST_JUDGED);
        let truth = n.map(|n| Ok::<_, Error>((n, self.tally(n)?))).transpose()?;
        report.counts =
            listing.claims.iter().map(|&claim| self.judge_count(listing, claim, truth)).collect();
        if let (Some(demand), Some((n, tally))) = (report.demand, truth)
            // A driver prints only the count of a larger board.
            && (!listing.entries.is_empty() || self.flag.is_some() && n <= LISTED_BY_DRIVER)
        {
            let expected = if demand == Demand::Unique { tally.unique(n) } else { tally.all };
            report.expected = Some(expected);
            report.missing =
                self.find_missing(n, demand, expected - report.found, |solution| match &classes {
                    Some(classes) => classes.contains_key(solution),
                    None => solutions.contains_key(solution),
                })?;
        }
        report.cause = report.is_wrong().then(|| evidence.cause(&report, truth)).flatten();
        Ok(report)
    }

    /// Judges each entry by itself. Gives the different solutions, each with its first line.
    fn read_entries<'l>(
        &self,
        report: &mut Report<'l>,
        evidence: &mut Evidence,
    ) -> Result<HashMap<&'l Placement, u32>, Error> {
        let entries = &report.listing.entries;
        let mut solutions = HashMap::with_capacity(entries.len());
        for entry in entries {
            self.control.check()?;
            let line = entry.line;
            match &entry.content {
                Content::Malformed(why) => report.malformed.add(|| Fault::Malformed { line, why }),
                Content::Placement(placement) if placement.is_solution() => {
                    match solutions.entry(placement) {
                        Vacant(slot) => _ = slot.insert(line),
                        Occupied(first) => report.duplicates.add(|| Fault::Duplicate {
                            line,
                            placement,
                            first: *first.get(),
                        }),
                    }
                }
                content => {
                    evidence.note_attacks(content);
                    report.attacks.add(|| Fault::attacks(line, content));
                }
            }
        }
        Ok(solutions)
    }

    /// Finds the solutions that are images of earlier ones.
    fn read_classes<'l>(
        &self,
        report: &mut Report<'l>,
        solutions: &HashMap<&'l Placement, u32>,
        evidence: &mut Evidence,
    ) -> Result<Classes<'l>, Error> {
        let mut classes = Classes::new();
        for entry in &report.listing.entries {
            self.control.check()?;
            let (line, Content::Placement(placement)) = (entry.line, &entry.content) else {
                continue;
            };
            if !solutions.contains_key(placement) {
                continue;
            }
            let members = classes.entry(Symmetry::smallest_image(placement)).or_default();
            if members.iter().any(|&(_, member)| member == placement) {
                continue;
            }
            for (index, &(first, original)) in members.iter().enumerate() {
                let links: Vec<_> =
                    Symmetry::images(original).filter(|(_, image)| image == placement).collect();
                evidence.links.extend(links.iter().map(|&(by, _)| by));
                if index == 0 {
                    report.symmetric.add(|| Fault::Symmetric {
                        line,
                        placement,
                        first,
                        original,
                        by: links[0].0,
                    });
                }
            }
            members.push((line, placement));
        }
        Ok(classes)
    }

    fn judge_count(
        &self,
        listing: &Listing,
        claim: Claim,
        truth: Option<(usize, Tally)>,
    ) -> CountVerdict {
        let of = match self.flag.or(listing.unique.then_some(Demand::Unique)) {
            // Where both numbers are stated, each is what it says it is.
            _ if listing.claims.len() > 1 => claim.of,
            Some(Demand::All) => Counted::All,
            Some(Demand::Unique) => Counted::Unique,
            None => claim.of,
        };
        // With no size beside it, a count may just say how many entries there are.
        let sums_up = !listing.n_is_stated && claim.count == listing.entries.len() as u64;
        let truth = truth.map(|(n, tally)| match of {
            Counted::Unique => tally.unique(n),
            Counted::Either if claim.count == tally.unique(n) => claim.count,
            _ => tally.all,
        });
        CountVerdict {
            claim: Claim { of, ..claim },
            truth: if sums_up { Some(claim.count) } else { truth },
        }
    }

    fn find_missing(
        &self,
        n: usize,
        demand: Demand,
        total: u64,
        is_listed: impl Fn(&Placement) -> bool,
    ) -> Result<Few<Placement>, Error> {
        let mut missing = Few::default();
        if total > 0 {
            let board = Board::new(n)?;
            Search::new(&board).unique(demand == Demand::Unique).control(self.control).for_each(
                |solution| {
                    if !is_listed(solution) {
                        missing.add(|| solution.clone());
                    }
                    if missing.is_full() || missing.total == total {
                        Break(())
                    } else {
                        Continue(())
                    }
                },
            )?;
        }
        Ok(Few { total, ..missing })
    }

    fn tally(&mut self, n: usize) -> Result<Tally, Error> {
        Ok(match self.tallies.entry(n) {
            Occupied(known) => *known.get(),
            Vacant(slot) => {
                let scope = Scope { all: true, turned: true, part: Part::WHOLE };
                *slot.insert(Search::new(&Board::new(n)?).control(self.control).tally(scope)?)
            }
        })
    }
}
