//! What was read in a text: its listings and counts, and what is left over. That is rule 12.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::Notation;
use super::entry::Entry;
use super::lex::{self, Figure};
use super::prose::Phrase;
use super::words;
use crate::board::Symmetry;
use crate::published;

/// What a program printed.
#[derive(Default)]
pub struct Transcript {
    pub listings: Vec<Listing>,
    /// All that is in no placement, but for the labels within a listing.
    pub prose: Vec<Phrase>,
    pub(super) set_aside: Vec<u32>,
}

impl Transcript {
    /// The lines that look like placements, but are not written as the entries are.
    pub fn set_aside(&self) -> &[u32] {
        &self.set_aside
    }

    /// Those, and the lines that may be placements in a notation that we do not know.
    pub fn unread(&self) -> Vec<u32> {
        let counted = self.counted_lines();
        let stray = self
            .prose
            .iter()
            .filter(|it| counted.binary_search(&it.line).is_err() && it.may_be_entry());
        let mut lines: Vec<_> =
            stray.map(|phrase| phrase.line).chain(self.set_aside.clone()).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    /// The lines that hold no placement and no count.
    pub fn passed_over(&self) -> impl Iterator<Item = &Phrase> {
        let counted = self.counted_lines();
        self.prose.iter().filter(move |it| it.is_alone && counted.binary_search(&it.line).is_err())
    }

    /// The numbers after the last entry that are not its size or its count, each with its line.
    pub fn unexplained(&self) -> Vec<(u32, Figure)> {
        let listings = &self.listings;
        let last = listings
            .iter()
            .max_by_key(|listing| listing.span.end)
            .filter(|it| !it.entries.is_empty());
        let mut known = FxHashMap::<u32, Vec<Figure>>::default();
        for listing in listings {
            for claim in &listing.claims {
                let size = listing.n.map(|n| Figure::Natural(n as u128));
                known.entry(claim.line).or_default().extend([claim.count].into_iter().chain(size));
            }
        }
        let is_after = |phrase: &&Phrase| match last {
            Some(last) => phrase.start as usize >= last.span.end,
            None => listings.first().is_some_and(|first| phrase.line >= first.line),
        };
        let sizes: FxHashSet<_> = listings.iter().filter_map(|listing| listing.n).collect();
        let mut unjudged = Vec::new();
        for phrase in self.prose.iter().filter(is_after) {
            let said = phrase.said();
            let said = words::without_prompt(&said);
            let is_known = |figure: &Figure| {
                // In a row from a spreadsheet, `10,724` was two numbers.
                let is_cells = !said.contains(' ') && known.contains_key(&phrase.line);
                let is_typed = said.len() < phrase.text.len() && figure.is(0);
                figure.is_fraction()
                    || is_typed
                    || is_cells
                    || figure.natural().is_some_and(|n| sizes.contains(&n))
                    || last.and_then(|last| last.n).is_some_and(|n| is_count(*figure, n, false))
                    || known.get(&phrase.line).is_some_and(|known| known.contains(figure))
            };
            unjudged.extend(
                lex::figures(said).find(|figure| !is_known(figure)).map(|it| (phrase.line, it)),
            );
        }
        unjudged
    }

    fn counted_lines(&self) -> Vec<u32> {
        let claims = self.listings.iter().flat_map(|listing| &listing.claims);
        let mut lines: Vec<_> = claims.map(|claim| claim.line).collect();
        lines.sort_unstable();
        lines
    }
}

#[derive(Default)]
pub struct Listing {
    pub line: u32,
    /// `None` for a count that belongs to no size.
    pub n: Option<usize>,
    pub notation: Option<Notation>,
    pub is_bracketed: bool,
    /// What its rows count from.
    pub base: u32,
    /// It is given as one solution from each class.
    pub is_unique: bool,
    /// It shows some solutions of another listing again.
    pub is_illustration: bool,
    /// Only its last entry is a solution, and the others may be the steps of a local search.
    pub is_climb: bool,
    pub entries: Vec<Entry>,
    pub claims: Vec<Claim>,
    /// From its first entry to its last, in the text.
    pub(super) span: Range<usize>,
    pub(super) heading: Heading,
}

/// What the words above a listing say of part 2.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Heading {
    #[default]
    Silent,
    Mentions,
    Announces,
}

impl Listing {
    pub(super) fn of_counts(line: u32, n: Option<usize>) -> Self {
        Self { line, n, base: 1, ..Self::default() }
    }

    /// Whether it is just the solutions of its size, or just one from each class.
    pub fn holds(&self, unique: bool) -> bool {
        let expected = self.n.and_then(|n| published::count(n, unique));
        let mut seen = FxHashSet::default();
        let is_new = |entry: &Entry| {
            let class = |it| if unique { Symmetry::smallest_image(it) } else { Clone::clone(it) };
            entry.content.solution().is_some_and(|solution| seen.insert(class(solution)))
        };
        expected == Some(self.entries.len() as _) && self.entries.iter().all(is_new)
    }

    pub fn speaks_of_part_two(&self) -> bool {
        self.heading > Heading::Silent
    }
}

/// A stated number of solutions.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub line: u32,
    pub count: Figure,
    /// The size on its own line.
    pub size: Option<usize>,
    pub of: Counted,
    /// Each of its words is known. No other count can be wrong.
    pub is_plain: bool,
    pub(super) start: usize,
}

/// What the words of a count say that it counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Counted {
    Solutions,
    /// People mean either "unique" or only "different" by it.
    Distinct,
    Unique,
}

impl Claim {
    pub(super) fn new(
        phrase: &Phrase,
        count: Figure,
        size: Option<usize>,
        of: Counted,
        is_plain: bool,
    ) -> Self {
        Self { line: phrase.line, count, size, of, is_plain, start: phrase.start as usize }
    }

    pub fn is_count_of(&self, n: usize) -> bool {
        [false, true].into_iter().any(|unique| is_count(self.count, n, unique))
    }
}

pub fn is_count(figure: Figure, n: usize, unique: bool) -> bool {
    published::count(n, unique).is_some_and(|count| figure.is(count))
}
