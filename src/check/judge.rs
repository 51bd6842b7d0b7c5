//! Holds one listing to its board.

use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};

use super::fault::{Fault, Few, Problem};
use super::finding::{Demand, Finding, JudgedCount};
use crate::board::{Board, Placement, Symmetry};
use crate::error::Error;
use crate::published;
use crate::read::{Claim, Content, Counted, Figure, Listing};
use crate::solve::{Control, Search};

/// Completeness is judged, and counts are worked out, on boards with up to so many open columns.
pub const LARGEST_JUDGED: usize = 18;

/// Gives the number of a board's solutions, or of its unique ones.
type Counter<'a> = Box<dyn FnMut(&Board, bool) -> Result<u64, Error> + 'a>;

/// Under each class's smallest member, the one that was listed first, with its line.
type Classes<'a> = HashMap<Placement, (&'a Placement, u32)>;

pub struct Judge<'a> {
    control: &'a Control,
    /// The boards that have constraints, by size.
    boards: HashMap<usize, Board>,
    /// Constraints were given, so a count of no size may be any number.
    has_constraints: bool,
    count: Counter<'a>,
}

impl<'a> Judge<'a> {
    pub fn new(control: &'a Control) -> Self {
        let count =
            |board: &Board, unique| Search::new(board).unique(unique).control(control).count();
        Self { control, boards: HashMap::new(), has_constraints: false, count: Box::new(count) }
    }

    /// Takes counts from a caller that remembers them.
    pub fn counter(self, count: impl FnMut(&Board, bool) -> Result<u64, Error> + 'a) -> Self {
        Self { count: Box::new(count), ..self }
    }

    /// Holds the answers for these boards' sizes to their fixed queens and blocked squares.
    pub fn boards(self, boards: impl IntoIterator<Item = Board>) -> Self {
        let boards = boards.into_iter().map(|board| (board.n(), board)).collect();
        Self { boards, has_constraints: true, ..self }
    }

    /// Whether a size has too many solutions to count them all.
    pub fn is_beyond(&self, n: usize) -> bool {
        n.saturating_sub(self.boards.get(&n).map_or(0, |board| board.fixed().len()))
            > LARGEST_JUDGED
    }

    /// With `looks_for_gaps`, it also finds the solutions that are demanded and not listed.
    pub fn judge<'l>(
        &mut self,
        listing: &'l Listing,
        demand: Option<Demand>,
        looks_for_gaps: bool,
    ) -> Result<Finding<'l>, Error> {
        let mut finding = Finding::new(listing, demand);
        let unique = finding.is_unique();
        let board = |n| self.boards.get(&n).cloned().map_or_else(|| Board::new(n), Ok);
        let board = listing.n.map(board).transpose()?;
        let (solutions, classes) = self.read_entries(&mut finding, board.as_ref())?;
        finding.found = if unique { classes.len() } else { solutions.count() } as u64;
        for &claim in &listing.claims {
            let count = self.judge_claim(&finding, claim, board.as_ref())?;
            finding.counts.push(count);
        }
        if let Some(board) = board.filter(|board| demand.is_some() && !self.is_beyond(board.n()))
            && looks_for_gaps
        {
            let expected = (self.count)(&board, unique)?;
            let is_listed = |solution: &Placement| match unique {
                true => classes.contains_key(&Symmetry::smallest_image(solution)),
                false => solutions.line(solution).is_some(),
            };
            finding.missing =
                self.find_missing(&board, unique, expected - finding.found, is_listed)?;
            finding.expected = Some(expected);
        }
        Ok(finding)
    }

    /// Judges each entry by itself, and against those before it.
    fn read_entries<'l>(
        &self,
        finding: &mut Finding<'l>,
        board: Option<&Board>,
    ) -> Result<(Seen<'l>, Classes<'l>), Error> {
        let (entries, base) = (finding.entries, finding.listing.base);
        let mut solutions = Seen::default();
        let mut classes = Classes::new();
        for entry in entries {
            self.control.check()?;
            let fault = |problem| Fault { entry, base, problem };
            let placement = match &entry.content {
                Content::Placement(placement) if placement.is_solution() => placement,
                Content::Malformed(flaw, _) => {
                    finding.malformed.add(|| fault(Problem::Malformed(*flaw)));
                    continue;
                }
                content => {
                    finding.attacks.add(|| fault(Problem::attacks(content)));
                    continue;
                }
            };
            if let Some(problem) = board.and_then(|board| breach(placement, board)) {
                finding.constraints.add(|| fault(problem));
            } else if let Some(first) = solutions.add(placement, entry.line) {
                finding.duplicates.add(|| fault(Problem::Duplicate { first }));
            } else if finding.is_unique() {
                let class = classes.entry(Symmetry::smallest_image(placement));
                let (original, first) = *class.or_insert((placement, entry.line));
                if original != placement {
                    let link = Symmetry::images(original).find(|(_, image)| image == placement);
                    let (by, _) = link.expect("they are of one class");
                    finding.symmetric.add(|| fault(Problem::Symmetric { first, original, by }));
                }
            }
        }
        Ok((solutions, classes))
    }

    /// A count is right if it fits any of its meanings. Only a plain one can be wrong.
    fn judge_claim(
        &mut self,
        finding: &Finding,
        claim: Claim,
        board: Option<&Board>,
    ) -> Result<JudgedCount, Error> {
        let mut counts = Vec::new();
        for &unique in meanings(finding, claim) {
            counts.push(self.judge_count(claim, unique, board)?);
        }
        let right = counts.iter().position(|count| count.truth.is_some() && !count.is_wrong);
        let count = counts.swap_remove(right.unwrap_or(0));
        let is_of_no_board = !self.has_constraints && !may_be_count(claim.count);
        let is_wrong = match claim.size {
            _ if right.is_some() => return Ok(count),
            Some(_) => count.is_wrong,
            None => is_of_no_board || matches!(claim.count, Figure::Other(_)),
        };
        let is_wrong = is_wrong && claim.is_plain;
        Ok(JudgedCount { is_wrong, truth: count.truth.filter(|_| is_wrong), ..count })
    }

    fn judge_count(
        &mut self,
        claim: Claim,
        is_unique: bool,
        board: Option<&Board>,
    ) -> Result<JudgedCount, Error> {
        let mut count =
            JudgedCount { claim, is_unique, truth: None, is_wrong: false, is_published: false };
        match board {
            Some(board) if !self.is_beyond(board.n()) => {
                count.truth = Some((self.count)(board, is_unique)?.into());
            }
            Some(board) if !board.is_constrained() => {
                count.truth = published::count(board.n(), is_unique).map(Into::into);
                count.is_published = count.truth.is_some();
                count.is_wrong = claim.count.is(0);
            }
            Some(board) if claim.count.is(0) => {
                count.is_wrong = Search::new(board).control(self.control).place()?.is_some();
                count.truth = (!count.is_wrong).then_some(0);
            }
            _ => {}
        }
        count.is_wrong |= match count.truth {
            Some(truth) => !claim.count.is(truth),
            None => matches!(claim.count, Figure::Other(_)),
        };
        Ok(count)
    }

    fn find_missing(
        &self,
        board: &Board,
        unique: bool,
        total: u64,
        is_listed: impl Fn(&Placement) -> bool,
    ) -> Result<Few<Placement>, Error> {
        let mut missing = Few::default();
        if total > 0 {
            Search::new(board).unique(unique).control(self.control).for_each(|solution| {
                if !is_listed(solution) {
                    missing.add(|| solution.clone());
                }
                if missing.is_full() || missing.total == total { Break(()) } else { Continue(()) }
            })?;
        }
        Ok(Few { total, ..missing })
    }
}

/// Whether a count may be of the unique solutions (`true`) or of all, the likelier first.
fn meanings(finding: &Finding, claim: Claim) -> &'static [bool] {
    let listing = finding.listing;
    let has_total = listing.claims.iter().any(|other| other.of == Counted::Solutions);
    let is_of_classes =
        || finding.is_unique() || claim.count.is(listing.entries.len()) && listing.holds(true);
    match claim.of {
        _ if listing.is_unique && finding.demand == Some(Demand::All) => &[false],
        Counted::Unique if has_total || finding.is_unique() => &[true],
        Counted::Unique => &[true, false],
        // Above a unique list, a program may give the number of all solutions.
        _ if is_of_classes() && !listing.entries.is_empty() => &[true, false],
        _ if finding.is_unique() && listing.claims.len() == 1 => &[true],
        Counted::Distinct => &[false, true],
        Counted::Solutions => &[false],
    }
}

/// Whether some board has so many solutions, or may have.
fn may_be_count(figure: Figure) -> bool {
    let known = |unique| (1..).map_while(move |n| published::count(n, unique).map(u128::from));
    let Figure::Natural(count) = figure else { return false };
    known(false).chain(known(true)).any(|it| it == count) || known(true).all(|it| it < count)
}

/// The first of a board's constraints that a placement does not meet.
fn breach(placement: &Placement, board: &Board) -> Option<Problem<'static>> {
    let lacking = board.fixed().iter().copied().find(|&square| !placement.has_queen_on(square));
    let blocked = || placement.squares().find(|square| board.blocked().contains(square));
    let square = lacking.or_else(|| if board.is_constrained() { blocked() } else { None })?;
    Some(Problem::Constraint { square, is_blocked: lacking.is_none() })
}

/// The solutions of a listing, each with the line on which it first came.
/// Most programs print in increasing order, and that much needs no hashing.
#[derive(Default)]
struct Seen<'a> {
    rising: Vec<(&'a Placement, u32)>,
    others: HashMap<&'a Placement, u32>,
}

impl<'a> Seen<'a> {
    fn count(&self) -> usize {
        self.rising.len() + self.others.len()
    }

    fn line(&self, solution: &Placement) -> Option<u32> {
        let at = self.rising.binary_search_by_key(&solution, |&(known, _)| known);
        at.map(|at| self.rising[at].1).ok().or_else(|| self.others.get(solution).copied())
    }

    /// Gives the earlier line, if it is a duplicate.
    fn add(&mut self, solution: &'a Placement, line: u32) -> Option<u32> {
        if self.rising.last().is_none_or(|&(last, _)| last < solution) {
            self.rising.push((solution, line));
            return None;
        }
        self.line(solution).or_else(|| self.others.insert(solution, line))
    }
}
