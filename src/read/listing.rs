//! Which entries and counts belong together.
//!
//! An answer has one listing, or several: all solutions and the unique ones, or the same in two
//! notations.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::answer::{Answer, cut, headings, is_unique_heading};
use super::entry::{Candidate, Entry, Notation};
use super::phrase::Phrase;
use super::template::{Counted, Figure, Role, Template, TemplateId, Templates};
use super::words::{self, Meaning};
use super::{Leftovers, MOST_LISTINGS, Section, Transcript, Unreadable};
use crate::published;
use crate::solve::Control;

#[derive(Clone, Default)]
pub struct Listing {
    /// Which text it is in, and where it starts there.
    pub text: usize,
    pub line: u32,
    /// `None` for a count that belongs to no size.
    pub n: Option<usize>,
    pub notation: Option<Notation>,
    /// What its rows count from.
    pub base: u32,
    /// It is given as one solution from each class.
    pub unique: bool,
    /// It shows some solutions of the listing before it again.
    pub is_illustration: bool,
    /// Some of it could not be read, so a solution that is not here may still have been printed.
    pub is_partial: bool,
    pub claims: Vec<Claim>,
    pub entries: Vec<Entry>,
}

impl Listing {
    /// Whether its count is true of a search that stops at the one solution shown.
    pub fn is_lone_find(&self) -> bool {
        let is_one = matches!(self.claims[..], [claim] if claim.count.is(1) && !claim.is_total);
        is_one && self.entries.len() == 1 && self.n > Some(3) && !self.unique
    }
}

/// A stated number of solutions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub line: u32,
    pub count: Figure,
    pub of: Counted,
    /// Which count the numbers in its place mostly agree with.
    pub leaning: Option<Counted>,
    /// Its words say that it is all that there are. `Found 1 solution` does not.
    pub is_total: bool,
}

pub fn gather(
    sections: Vec<Section>,
    size: Option<usize>,
    templates: &Templates,
    control: &Control,
) -> Result<Transcript, Unreadable> {
    let headings = headings(&sections);
    let answers = cut(&sections, size, templates);
    let entries = sections.iter().flat_map(|section| section.candidates.iter().take(1000));
    let is_from_zero =
        entries.map(|entry| entry.body.vote_for_zero(entry.body.size())).sum::<i64>() > 0;
    let mut transcript = Transcript { listings: Vec::new(), leftovers: Vec::new() };
    for (text, (mut section, answers)) in sections.into_iter().zip(answers).enumerate() {
        let mut leftovers = Leftovers {
            doubts: section.unread.clone(),
            set_aside: std::mem::take(&mut section.set_aside),
            asks_size: section.phrases.iter().any(|phrase| phrase.prompt == Some(true)),
            ..Leftovers::default()
        };
        leftovers.set_aside.extend(&section.unread);
        let mut parts = Vec::new();
        let mut is_unique_so_far = false;
        for answer in &answers {
            control.check()?;
            let lists = Lists { section: &section, answer, templates, headings: &headings };
            parts.extend(lists.split(&mut is_unique_so_far, &mut leftovers));
            if parts.len() > MOST_LISTINGS {
                return Err(Unreadable::TooManyListings);
            }
        }
        note_errors(&section, templates, &mut leftovers);
        let mut candidates = std::mem::take(&mut section.candidates).into_iter();
        for Part { listing, entries, .. } in parts {
            let entries = candidates.by_ref().take(entries.len());
            finish(Listing { text, ..listing }, entries, is_from_zero, &mut transcript.listings);
        }
        for lines in [&mut leftovers.doubts, &mut leftovers.passed_over, &mut leftovers.set_aside] {
            lines.sort_unstable();
            lines.dedup();
        }
        let Leftovers { passed_over, doubts, .. } = &mut leftovers;
        passed_over.retain(|line| doubts.binary_search(line).is_err());
        transcript.leftovers.push(leftovers);
    }
    Ok(transcript)
}

/// Finds a stack trace, or else an error in a form that we do not know at the end of the text.
fn note_errors(section: &Section, templates: &Templates, leftovers: &mut Leftovers) {
    let mut phrases = section.phrases.iter().map(|phrase| phrase.line).peekable();
    let mut lines = (1..).zip(section.text.lines()).filter(|(line, _)| {
        while phrases.next_if(|phrase| phrase < line).is_some() {}
        phrases.peek() == Some(line)
    });
    leftovers.crash = lines.find(|(_, text)| words::is_crash(text)).map(|(line, _)| line);
    let ending = section
        .phrases
        .iter()
        .rev()
        .take(5)
        .take_while(|phrase| phrase.at == section.candidates.len() && !phrase.has_count());
    let errors = ending.filter(|phrase| templates[phrase.template].meanings.has(Meaning::Error));
    if leftovers.crash.is_none() {
        leftovers.doubts.extend(errors.map(|phrase| phrase.line));
    }
}

/// A listing whose entries are still candidates.
#[derive(Default)]
struct Part {
    listing: Listing,
    entries: Range<usize>,
    /// A heading in words says that it is the unique list, or that it is not.
    headed: Option<bool>,
    /// It begins with a solution that is said again under another label, such as `Best:`.
    is_restated: bool,
}

/// Parts one answer into its lists.
struct Lists<'a> {
    section: &'a Section<'a>,
    answer: &'a Answer,
    templates: &'a Templates,
    headings: &'a FxHashMap<TemplateId, bool>,
}

impl Lists<'_> {
    /// `is_unique_so_far` says whether an earlier heading of the text spoke of unique solutions.
    fn split(&self, is_unique_so_far: &mut bool, leftovers: &mut Leftovers) -> Vec<Part> {
        let phrases = &self.section.phrases[self.answer.phrases.clone()];
        let start = self.answer.entries.start;
        let mut parts = vec![Part { entries: start..start, ..Part::default() }];
        let mut is_ended = false;
        let mut last_said = None;
        for phrase in phrases.iter().map(Some).chain([None]) {
            self.extend(
                &mut parts,
                phrase.map_or(self.answer.entries.end, |phrase| phrase.at),
                &mut is_ended,
            );
            let Some(phrase) = phrase else { break };
            let template = &self.templates[phrase.template];
            let claims = self.claims(phrase, phrases, leftovers);
            // `Solution 2 of 92` says the same above each entry.
            let said = claims.first().map(|claim| (phrase.template, claim.count));
            let before = said.and_then(|said| last_said.replace((said, phrase.at)));
            if before.is_some_and(|(old, at)| Some(old) == said && at + 1 == phrase.at)
                && !parts.last().is_some_and(|open| open.listing.claims.is_empty())
            {
                is_ended = false;
                continue;
            }
            let is_above = self.headings.get(&phrase.template) == Some(&true);
            let heading = match () {
                _ if is_unique_heading(phrase, self.templates) => Some(true),
                _ if claims.is_empty()
                    && template.meanings.has(Meaning::All)
                    && template.meanings.has(Meaning::Solutions) =>
                {
                    Some(false)
                }
                _ => None,
            };
            let open = parts.last().expect("there is always one");
            let is_new_heading = heading.is_some_and(|unique| {
                open.headed.unwrap_or(false) != unique
                    || !phrase.shares_line && open.headed.is_none()
            });
            let is_used = !open.entries.is_empty()
                || heading.is_some()
                    && !open.listing.claims.is_empty()
                    && open.headed.is_none()
                    && heading == Some(true);
            if is_used
                && (is_new_heading && (heading == Some(true) || open.is_given_as_unique())
                    || is_above && !claims.is_empty())
            {
                parts.push(Part { entries: phrase.at..phrase.at, ..Part::default() });
                is_ended = false;
            }
            let open = parts.last_mut().expect("there is always one");
            if phrase.prompt.is_some() && open.entries.is_empty() && open.listing.claims.is_empty()
            {
                open.headed = None;
            }
            open.headed = heading.or(open.headed);
            *is_unique_so_far |= heading == Some(true);
            if open.listing.line == 0 && (!claims.is_empty() || phrase.size().is_some()) {
                open.listing.line = phrase.line;
            }
            is_ended |= !claims.is_empty() && !open.entries.is_empty();
            if claims.is_empty()
                && phrase.size().is_none()
                && heading.is_none()
                && !phrase.shares_line
            {
                leftovers.passed_over.push(phrase.line);
            }
            open.listing.claims.extend(claims);
        }
        self.tell_kinds(&mut parts, *is_unique_so_far);
        let n = self.answer.size(self.section);
        let is_partial = self.is_partial(phrases);
        for part in &mut parts {
            part.listing.n = n;
            part.listing.is_partial = is_partial;
        }
        let is_answer = self.answer.is_bound
            || !self.answer.is_empty()
            || parts.iter().any(|part| !part.listing.claims.is_empty());
        let mut is_first = true;
        parts.retain(|part| {
            std::mem::take(&mut is_first) && is_answer
                || !part.entries.is_empty()
                || !part.listing.claims.is_empty()
        });
        parts
    }

    /// Gives the entries up to `end` to the open list, or to a new one if that has ended.
    fn extend(&self, parts: &mut Vec<Part>, end: usize, is_ended: &mut bool) {
        let entries = &self.section.candidates;

        while let Some(open) = parts.last_mut()
            && open.entries.end < end
        {
            let Range { start, end: at } = open.entries;
            // Under a heading that we do not know, a second list shows by repeating an entry.
            let is_apart = at > start && {
                // Each solution may be shown in two notations.
                let stride = 1 + usize::from(entries[at - 1].notation != entries[at].notation);
                let gap = |from: usize| entries[from + stride].line - entries[from].line;
                let first = (at >= start + 2 * stride).then(|| gap(start));
                let next = (at + stride < self.answer.entries.end).then(|| gap(at));
                let usual = first.into_iter().chain(next).min();
                at >= start + stride && usual.is_some_and(|usual| gap(at - stride) > usual)
            };
            let is_repeat =
                || entries[start..at].iter().take(200).any(|entry| entry.body == entries[at].body);
            let is_relabelled = at > start
                && entries.get(at + 1).is_none_or(|next| next.label != entries[at].label)
                && entries[at].label != entries[at - 1].label
                && self.templates[entries[at].label].words != 0
                && self.templates[entries[at].label].words
                    != self.templates[entries[at - 1].label].words;
            let is_new = std::mem::take(is_ended) || is_apart && is_repeat();
            if is_new || is_relabelled && is_repeat() {
                parts.push(Part { entries: at..at + 1, is_restated: !is_new, ..Part::default() });
            } else {
                open.entries.end += 1;
            }
        }
    }

    /// The counts that a phrase states. A number that may be one, and is not shown to be, is a doubt.
    fn claims(&self, phrase: &Phrase, all: &[Phrase], leftovers: &mut Leftovers) -> Vec<Claim> {
        let template = &self.templates[phrase.template];
        let is_total = template.meanings.has_any(&[Meaning::Total, Meaning::Exactly]);
        let claim = |count, of, leaning| Claim { line: phrase.line, count, of, leaning, is_total };
        let mut claims: Vec<_> =
            phrase.counts().map(|(number, of)| claim(number.figure, of, number.leaning)).collect();
        if let Some(count) = template.count_in_words {
            let of = if template.meanings.say_unique() { Counted::Unique } else { Counted::All };
            claims.push(claim(Figure::Natural(count), of, None));
        }
        // With no prompt between the sizes, a second count may be that of the next, or of the last.
        let n = self.answer.size(self.section).unwrap_or(0);
        let is_unbounded =
            self.section.asked.is_none() && all[0].prompt.is_none() && phrase.size().is_none();
        let is_neighbours = |claim: &Claim| {
            let is_for = |n| claim.count.is_count_of(n, claim.of == Counted::Unique);
            !is_for(n)
                && !claim.count.is_count_of(n, true)
                && (is_for(n + 1) || is_for(n.saturating_sub(1)))
        };
        if is_unbounded
            && self.answer.counted.len() > 1
            && n > 0
            && claims.iter().any(is_neighbours)
        {
            leftovers.doubts.push(phrase.line);
            return Vec::new();
        }
        // Whatever it is meant as, the size or the count of a small board is no cause for doubt.
        let is_harmless = |figure: Figure| {
            !template.is_bare() && (n > 0 && figure.is(n) || n < 4 && figure.is_count_of(n, false))
        };
        let mut open = phrase.numbers.iter().filter(|number| number.role == Role::Unexplained);
        let Some(unexplained) = open.find(|number| !is_harmless(number.figure)) else {
            return claims;
        };
        let is_bare = |phrase: &Phrase| {
            self.templates[phrase.template].is_bare()
                && phrase.reply_to != Some(false)
                && !phrase.shares_line
        };
        let is_uncounted = self.answer.counted.is_empty();
        if is_bare(phrase) && is_uncounted && unexplained.figure.whole().is_some() {
            let is_open =
                |phrase: &&Phrase| is_bare(phrase) && phrase.numbers[0].role == Role::Unexplained;
            let is_only = all.iter().take(1000).filter(is_open).count() == 1;
            // Had it been the count of a small board, the larger ones would have shown that.
            let is_small = self.section.asked.is_some_and(|n| n < 4);
            match self.answer.stated.is_some() && is_only && !is_small
                || self.answer.size(self.section).is_none()
            {
                true => claims.push(claim(unexplained.figure, Counted::All, None)),
                false => leftovers.doubts.push(phrase.line),
            }
        } else if template.speaks_of_solutions() && !template.is_step()
            || is_uncounted && is_vague(phrase, template, self.answer)
        {
            leftovers.doubts.push(phrase.line);
        }
        claims
    }

    /// Settles which lists and counts are of the unique solutions.
    fn tell_kinds(&self, parts: &mut [Part], is_unique_so_far: bool) {
        let n = self.answer.size(self.section).unwrap_or(0);
        let claims: usize = parts.iter().map(|part| part.listing.claims.len()).sum();
        let longest = parts
            .iter()
            .filter(|part| !part.is_restated)
            .map(|part| part.entries.len())
            .max()
            .unwrap_or(0);
        let classes = published::count(n, true).unwrap_or(0) as usize;
        let has_reduced = parts.iter().any(|part| (1..longest).contains(&part.entries.len()));
        let is_full = |part: &&Part| part.headed != Some(true) && part.entries.len() == longest;
        let has_total = parts
            .iter()
            .filter(is_full)
            .any(|part| part.listing.claims.iter().any(|claim| claim.of == Counted::All));
        for part in parts {
            let len = part.entries.len();
            let is_shorter = len > 0 && len < longest && n > 3 && part.headed.is_none();
            let is_reduced = is_shorter && !part.is_restated && 2 * len >= classes;
            let is_only = part.listing.claims.len() == 1;
            for claim in &mut part.listing.claims {
                let is_headed = part.headed == Some(true) || is_reduced;
                let may_be_unique = is_headed || is_unique_so_far || claims > 1;
                claim.of = match (claim.of, claim.leaning) {
                    (Counted::Unique, _) => Counted::Unique,
                    _ if is_headed && is_only && has_total => Counted::Unique,
                    (Counted::Either, _) if has_total && has_reduced => Counted::Unique,
                    (Counted::Either, Some(leaning)) => leaning,
                    (_, Some(Counted::Unique)) if may_be_unique => Counted::Unique,
                    (_, None) if is_headed && is_only => Counted::Unique,
                    (Counted::Either, None) if has_total => Counted::Unique,
                    (of, _) => of,
                };
            }
            let first = self.section.candidates.get(part.entries.start).filter(|_| len > 0);
            let claims = || part.listing.claims.iter();
            let is_counted_as = |of| claims().any(|claim| claim.of == of && claim.count.is(len));
            let is_announced = |claim: &Claim| {
                claim.of == Counted::Unique && first.is_none_or(|first| claim.line <= first.line)
            };
            let is_counted_as_unique = claims().next().is_some() && claims().all(is_announced)
                || len > 0
                    && is_counted_as(Counted::Unique)
                    && !(is_counted_as(Counted::All) && len == longest);
            part.listing.unique = part.headed.unwrap_or(is_reduced) || is_counted_as_unique;
            part.listing.is_illustration = (is_shorter || part.is_restated)
                && !part.listing.unique
                && part.listing.claims.is_empty();
        }
    }

    /// Whether a list may be hidden in what was not read.
    fn is_partial(&self, phrases: &[Phrase]) -> bool {
        let entries = &self.section.candidates[self.answer.entries.clone()];
        let lines = || {
            [phrases.first(), phrases.last()].into_iter().flatten().map(|phrase| phrase.line).chain(
                [entries.first(), entries.last()].into_iter().flatten().map(|entry| entry.line),
            )
        };
        let unread = &self.section.unread;
        let later = &unread[unread.partition_point(|&line| Some(line + 1) < lines().min())..];
        let n = self.answer.size(self.section).unwrap_or(0);
        let solutions = published::count(n, false).unwrap_or(0) as usize;
        let silent =
            || phrases.iter().filter(|phrase| !phrase.has_count() && phrase.prompt.is_none());
        let bytes: usize = silent().map(|phrase| phrase.len as usize).sum();
        let has_room = n > 3
            && entries.is_empty()
            && bytes >= solutions.saturating_mul(n)
            && (silent().count() >= solutions || bytes > 200);
        has_room || later.first().is_some_and(|&line| Some(line - 1) <= lines().max())
    }
}

impl Part {
    fn is_given_as_unique(&self) -> bool {
        self.headed == Some(true)
            || self.listing.claims.iter().any(|claim| claim.of == Counted::Unique)
    }
}

/// Whether a phrase in unknown words holds little but one whole number, where a count is missing.
fn is_vague(phrase: &Phrase, template: &Template, answer: &Answer) -> bool {
    let is_whole = |figure: Figure| figure.whole().is_some();
    let mut open = phrase.numbers.iter().filter(|number| number.role == Role::Unexplained);
    let has_size =
        phrase.numbers[0].role == Role::Size || answer.is_bound && answer.entries.is_empty();
    has_size
        && open.next().is_some_and(|number| is_whole(number.figure))
        && open.next().is_none()
        && !template.is_step()
        && !phrase.shares_line
}

/// Reads the entries for the listing's size. Those in a second notation are an illustration.
fn finish(
    listing: Listing,
    entries: impl ExactSizeIterator<Item = Candidate>,
    is_from_zero: bool,
    listings: &mut Vec<Listing>,
) {
    let family = |entry: &Candidate| Some(entry.notation).filter(|notation| !notation.is_array());
    let mut main: Vec<_> = entries.collect();
    let first = main.first().and_then(family);
    let mut other: Vec<_> = main.extract_if(.., |entry| family(entry) != first).collect();
    if (other.len(), first.is_some()) > (main.len(), false)
        && other.iter().all(|entry| family(entry) == family(&other[0]))
    {
        std::mem::swap(&mut main, &mut other);
    }
    let n = listing.n.unwrap_or(1);
    let read = |listing: Listing, entries: Vec<Candidate>| {
        let notation = entries.first().map(|entry| entry.notation);
        let vote: i64 = entries.iter().map(|entry| entry.body.vote_for_zero(n)).sum();
        let has_base = notation.is_some_and(Notation::has_base);
        let base = u32::from(!has_base || vote < 0 || vote == 0 && !is_from_zero);
        let first = entries.first().map(|entry| entry.line);
        let line =
            first.into_iter().chain(Some(listing.line).filter(|&line| line > 0)).min().unwrap_or(1);
        let entry = |entry: Candidate| {
            let base = if entry.notation.has_base() { base } else { 1 };
            Entry { line: entry.line, content: entry.body.read(n, base) }
        };
        let mut entries: Vec<_> = entries.into_iter().map(entry).collect();
        if n == 1 {
            // The unique list, or a count, may look just like the one solution.
            entries.dedup_by(|a, b| a.content == b.content);
        }
        Listing { line, notation, base, entries, ..listing }
    };
    let illustration = Listing {
        line: 0,
        is_illustration: true,
        unique: false,
        claims: Vec::new(),
        ..listing.clone()
    };
    listings.push(read(listing, main));
    listings.extend((!other.is_empty()).then(|| read(illustration, other)));
}
