//! The third stage: entries are grouped into listings, each with one size and one reading.

use std::collections::VecDeque;

use super::Unreadable;
use super::assemble::Piece;
use super::entry::{Draft, Entry, Notation};
use super::numbers::is_permutation;
use super::prose::{Claim, Counted, Heading};
use super::scan::Note;
use crate::LISTED_BY_DRIVER;

/// An entry within so many lines of a heading is taken to be under it.
const NEAR: u32 = 3;

/// The answers for one size, with whatever was said about them.
pub struct Listing {
    /// Where it starts.
    pub line: u32,
    /// `None` for a count that belongs to no size.
    pub n: Option<usize>,
    /// Whether the size was given, and not just taken from the entries.
    pub n_is_stated: bool,
    pub notation: Option<Notation>,
    /// What its rows count from.
    pub base: u32,
    /// Its heading says that it has one solution from each class.
    pub unique: bool,
    /// It shows some solutions of the listing before it again, in another notation.
    pub is_illustration: bool,
    pub claims: Vec<Claim>,
    pub entries: Vec<Entry>,
}

/// The listings of a text, and how many lone numbers meant nothing.
pub fn group(pieces: Vec<Piece>, n: Option<usize>) -> Result<(Vec<Listing>, usize), Unreadable> {
    let ahead = join_column(pieces).into();
    let mut grouper = Grouper { ahead, open: Open::default(), n, listings: Vec::new(), skipped: 0 };
    while let Some(piece) = grouper.ahead.pop_front() {
        match piece {
            Piece::Draft(draft) => grouper.draft(draft)?,
            Piece::Note(Note::Heading(heading)) => grouper.heading(*heading),
            Piece::Note(Note::Lone { line, digits }) => grouper.lone(line, digits)?,
        }
    }
    grouper.close();
    Ok((grouper.listings, grouper.skipped))
}

fn number(digits: &[u32]) -> u64 {
    digits.iter().fold(0, |sum: u64, &digit| sum.saturating_mul(10).saturating_add(digit.into()))
}

/// A text of nothing but lone numbers is one array, if they make a permutation.
fn join_column(pieces: Vec<Piece>) -> Vec<Piece> {
    let lone = |piece: &Piece| match piece {
        Piece::Note(Note::Lone { digits, .. }) => u32::try_from(number(digits)).ok(),
        _ => None,
    };
    match (pieces.iter().map(lone).collect::<Option<Vec<_>>>(), pieces.first()) {
        (Some(rows), Some(&Piece::Note(Note::Lone { line, .. })))
            if rows.len() >= 4 && is_permutation(&rows) =>
        {
            vec![Piece::Draft(Draft::array(line, Notation::Arrays, rows))]
        }
        _ => pieces,
    }
}

/// The listing that is being read.
#[derive(Default)]
struct Open {
    heading: Heading,
    drafts: Vec<Draft>,
    /// The size that its entries have.
    size: Option<usize>,
    /// Lone numbers have been counting its entries.
    is_numbered: bool,
}

struct Grouper {
    ahead: VecDeque<Piece>,
    open: Open,
    n: Option<usize>,
    listings: Vec<Listing>,
    skipped: usize,
}

impl Grouper {
    fn next_draft(&self) -> Option<&Draft> {
        if let Some(Piece::Draft(draft)) = self.ahead.front() { Some(draft) } else { None }
    }

    fn stated_size(&self) -> Option<usize> {
        self.open.heading.size.or(self.n)
    }

    fn draft(&mut self, draft: Draft) -> Result<(), Unreadable> {
        if draft.size == 0 {
            self.open.drafts.push(draft);
            return Ok(());
        }
        let Open { heading, drafts, .. } = &self.open;
        // `Not possible` was the whole answer for some other size.
        if let (None, [Claim { count: 0, .. }], []) =
            (heading.size, &heading.claims[..], &drafts[..])
        {
            self.close();
        }
        match self.stated_size().or(self.open.size) {
            Some(size) if size == draft.size => {}
            Some(size) if self.is_another_size(&draft, size)? => self.close(),
            // The first entry was the odd one out.
            Some(_) if matches!(&self.open.drafts[..], [first] if !first.is_plausible()) => {
                self.open.size = None
            }
            _ => {}
        }
        self.open.size.get_or_insert(draft.size);
        self.open.drafts.push(draft);
        Ok(())
    }

    /// Whether an entry of the wrong size starts a new listing, and is not just malformed.
    fn is_another_size(&self, draft: &Draft, size: usize) -> Result<bool, Unreadable> {
        let Open { heading, drafts, .. } = &self.open;
        let next_size = self.next_draft().map(|next| next.size);
        // A judge's matrices come one for each size, so only arrays are suspect after just one.
        let is_surrounded = next_size == Some(size)
            && (drafts.len() > 1
                || draft.size > 1 && drafts.len() == 1 && draft.notation.is_array());
        if self.n.is_some() || is_surrounded || !draft.is_plausible() {
            return Ok(false);
        }
        if heading.size.is_some() {
            let is_whole = |claim: &Claim| claim.count == drafts.len() as u64;
            let is_far = draft.line > heading.line + NEAR && next_size != Some(size);
            let is_only_count = !heading.claims.is_empty() && (size > LISTED_BY_DRIVER || is_far);
            let lists_nothing = drafts.is_empty() && (is_only_count || heading.is_prompt);
            let is_over = lists_nothing || heading.claims.iter().any(is_whole);
            return Ok(is_over && draft.is_solution()
                || !drafts.is_empty() && next_size == Some(draft.size));
        }
        if matches!(&drafts[..], [first] if !first.is_plausible()) {
            return Ok(false);
        }
        if next_size == Some(draft.size) || !draft.notation.has_base() {
            return Ok(true);
        }
        let follows_closely = drafts.last().is_some_and(|last| last.line + 1 == draft.line);
        let is_solution = draft.is_solution();
        if is_solution && drafts.len() > 1 && follows_closely && (4..size).contains(&draft.size) {
            let either = format!("a solution for n = {}", draft.size);
            let or = format!("one for n = {size} that was cut short");
            return Err(Unreadable::Ambiguous { line: draft.line, either, or });
        }
        Ok(is_solution && (draft.size > 1 || !follows_closely))
    }

    fn heading(&mut self, heading: Heading) {
        let open = &self.open;
        let size = open.heading.size.or(open.size);
        let same_size = heading.size.is_none() || size.is_none() || heading.size == size;
        let is_new_kind = |claim: &Claim| open.heading.claims.iter().all(|old| old.of != claim.of);
        let adds_counts = !heading.claims.is_empty() && heading.claims.iter().all(is_new_kind);
        let leads_entries =
            self.next_draft().is_some_and(|next| heading.size.is_none_or(|n| n == next.size));
        let listed = open.drafts.len() as u64;
        let belongs = same_size
            && if listed == 0 {
                // A prompt, a title and a count may each have a line, but a full heading stands alone.
                open.heading.claims.is_empty() && !(heading.is_prompt && size.is_some())
                    || heading.claims.is_empty() && !heading.is_prompt && heading.size.is_none()
                    || adds_counts && heading.size.is_none() && heading.claims[0].count > 0
                    || heading.continues
            } else if adds_counts {
                let sums_up = heading.claims[0].count == listed && open.heading.claims.is_empty();
                let is_denial = heading.size.is_none() && heading.claims[0].count == 0;
                let is_own_listing = heading.size.is_some() && !open.heading.claims.is_empty();
                (sums_up || !leads_entries) && !is_denial && !is_own_listing
            } else {
                heading.continues && heading.unique <= open.heading.unique
            };
        if !belongs {
            self.close();
        }
        let is_trailer = belongs && listed > 0;
        let own = &mut self.open.heading;
        if own.line == 0 || own.is_prompt && !is_trailer {
            (own.line, own.is_prompt) = (heading.line, heading.is_prompt);
        }
        own.size = heading.size.or(own.size);
        own.unique |=
            heading.unique && !is_trailer && (own.claims.is_empty() || heading.claims.is_empty());
        own.claims.extend(heading.claims);
        if is_trailer && adds_counts && !matches!(self.ahead.front(), Some(Piece::Note(_))) {
            self.close();
        }
    }

    fn lone(&mut self, line: u32, digits: Vec<u32>) -> Result<(), Unreadable> {
        let (value, listed) = (number(&digits), self.open.drafts.len() as u64);
        let next = self.next_draft();
        let is_digits = |draft: &Draft| draft.notation == Notation::DigitStrings;
        let among_digits = self.open.drafts.last().into_iter().chain(next).any(is_digits);
        let (size, has_count) = (self.stated_size(), !self.open.heading.claims.is_empty());
        let is_digit_string = among_digits && digits.len() >= 3 && value != listed
            || size == Some(digits.len()) && digits.len() >= 4
            || size.is_none_or(|n| n == 1) && value == 1 && listed == 0 && next.is_none();
        let count = Heading {
            line,
            claims: vec![Claim { line, count: value, of: Counted::Either }],
            ..Heading::default()
        };
        if is_digit_string {
            let notation = if digits.len() > 1 { Notation::DigitStrings } else { Notation::Arrays };
            return self.draft(Draft::array(line, notation, digits));
        }
        if next.is_some()
            && (value == 1 && listed == 0 || self.open.is_numbered && value == listed + 1)
        {
            self.open.is_numbered = true;
            self.skipped += 1;
        } else if value == listed && listed > 0 {
            self.heading(count);
        } else if let Some(next) = next.filter(|next| next.size as u64 == value) {
            self.heading(Heading { line, size: Some(next.size), ..Heading::default() });
        } else if value == 0 && (listed > 0 || size.is_none()) {
            // The number that ends a driver's loop.
            self.skipped += 1;
        } else if has_count && next.is_none() && (listed > 0 || self.open.heading.size.is_some()) {
            self.skipped += 1;
        } else if listed > 0 && size.is_none() && next.is_none() {
            let (either, or) =
                ("the count of the entries above it".into(), "something else".into());
            return Err(Unreadable::Ambiguous { line, either, or });
        } else {
            self.heading(count);
        }
        Ok(())
    }

    fn close(&mut self) {
        let stated = self.stated_size();
        let Open { heading, drafts, size, .. } = std::mem::take(&mut self.open);
        let is_title = heading.size.is_some() && !heading.is_prompt;
        if drafts.is_empty() && heading.claims.is_empty() && !is_title {
            self.skipped += usize::from(heading.line != 0);
            return;
        }
        // Some programs draw each array, or one of them, as a board too.
        let mut main = drafts;
        let mut other: Vec<_> = main.extract_if(.., |draft| !draft.notation.is_array()).collect();
        if main.len() < other.len() {
            std::mem::swap(&mut main, &mut other);
        }
        let n = stated.or(size);
        let listing = |drafts: Vec<Draft>| {
            let votes: isize = drafts.iter().map(|draft| draft.vote_for_zero(n.unwrap_or(0))).sum();
            let base = u32::from(votes <= 0);
            Listing {
                line: drafts.first().map_or(heading.line, |first| first.line),
                n,
                n_is_stated: stated.is_some(),
                notation: drafts.first().map(|first| first.notation),
                base,
                unique: heading.unique,
                is_illustration: false,
                claims: Vec::new(),
                entries: drafts
                    .into_iter()
                    .map(|draft| draft.finish(n.unwrap_or(1), base))
                    .collect(),
            }
        };
        let illustration =
            (!other.is_empty()).then(|| Listing { is_illustration: true, ..listing(other) });
        let main = listing(main);
        self.listings.push(Listing { claims: heading.claims, ..main });
        self.listings.extend(illustration);
    }
}
