//! Which entries are one listing, and what it holds: rules 4 and 5.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::{Body, Candidate, Notation, SMALLEST_TELLING, Shape};

use super::entry::Entry;
use super::lex::{self, Key};
use super::limits::{MOST_LISTINGS, Unreadable, admit};
use super::offers::Size;
use super::proof::Chosen;
use super::prose::{Phrase, says_something};
use super::transcript::{Heading, Listing, Transcript};
use super::words;

/// For each entry, the sum of the wordings between it and the last of its shape: 0 if there are none.
/// The first has only its own label.
fn gaps(text: &str, chosen: &[Chosen]) -> Vec<Key> {
    let mut at_last = FxHashMap::<Shape, Key>::default();
    let (mut sum, mut end): (Key, _) = (0, 0);
    let (mut last, mut wordings) = ("", Vec::new());
    let gap = |Chosen { candidate, is_entry }: &Chosen| {
        let gap = &text[end..candidate.span().start];
        if !lex::differ_only_in_digits(last, gap) {
            wordings =
                gap.split('\n').filter(|line| says_something(line)).map(lex::wording).collect();
            last = gap;
        }
        let label = wordings.last().copied().unwrap_or(0);
        sum = wordings.iter().fold(sum, |sum, &wording| sum.wrapping_add(wording));
        end = candidate.span().end;
        if !is_entry {
            // What is in doubt is never usual.
            sum = sum.wrapping_add(lex::key(end));
            return 0;
        }
        at_last.insert(candidate.shape, sum).map_or(label, |before| sum.wrapping_sub(before))
    };
    chosen.iter().map(gap).collect()
}

/// For each shape, the label that its loop prints before an entry: the gap that comes most often
/// within one text. What asks for a size or names one is a heading.
fn usual_gaps(texts: &[(&str, Size, Vec<Chosen>)], gaps: &[Vec<Key>]) -> FxHashMap<Shape, Key> {
    let is_heading =
        |line: &str| words::asks(line) || words::sizes(&line.to_lowercase()).count() > 0;
    let mut repeated = Vec::new();
    for ((text, _, chosen), gaps) in texts.iter().zip(gaps) {
        let mut seen = FxHashMap::<(Shape, Key), (usize, &str)>::default();
        let mut end = 0;
        for (Chosen { candidate, .. }, &gap) in chosen.iter().zip(gaps) {
            let (times, sample) = seen.entry((candidate.shape, gap)).or_default();
            (*times, *sample) = (*times + 1, &text[end..candidate.span().start]);
            end = candidate.span().end;
        }
        seen.retain(|_, (times, sample)| *times > 1 && !sample.lines().any(is_heading));
        repeated.extend(seen);
    }
    repeated.sort_by_key(|&((_, gap), (times, _))| (times, gap));
    repeated.into_iter().map(|(usual, _)| usual).collect()
}

pub fn gather(texts: Vec<(&str, Size, Vec<Chosen>)>) -> Result<Vec<Transcript>, Unreadable> {
    let gaps: Vec<_> = texts.iter().map(|(text, _, chosen)| gaps(text, chosen)).collect();
    let usual = usual_gaps(&texts, &gaps);
    let read = |((text, size, chosen), gaps): ((&str, Size, Vec<Chosen>), Vec<Key>)| {
        let mut cutter = Cutter { text, size, line: 1, ..Cutter::default() };
        for (Chosen { candidate, is_entry }, wording) in chosen.into_iter().zip(gaps) {
            let is_usual = wording == 0 || usual.get(&candidate.shape) == Some(&wording);
            if is_entry { cutter.take(candidate, is_usual) } else { cutter.doubt(&candidate) }?;
        }
        cutter.finish()
    };
    texts.into_iter().zip(gaps).map(read).collect()
}

/// Entries with only usual gaps between them.
struct Piece {
    shape: Shape,
    n: usize,
    span: Range<usize>,
    /// The phrases between it and whatever came before.
    heading: Range<usize>,
    has_words_within: bool,
    bodies: Vec<(u32, Body)>,
}

/// Walks through a text, and cuts it into pieces and prose.
#[derive(Default)]
struct Cutter<'a> {
    text: &'a str,
    size: Size,
    at: usize,
    line: u32,
    pieces: Vec<Piece>,
    /// The last piece of each shape.
    open: FxHashMap<Shape, usize>,
    transcript: Transcript,
}

impl Cutter<'_> {
    fn skip_to(&mut self, end: usize) {
        let skipped = &self.text.as_bytes()[self.at..end];
        self.line += skipped.iter().filter(|&&byte| byte == b'\n').count() as u32;
        self.at = end;
    }

    fn keep_prose_to(&mut self, end: usize) -> Result<Range<usize>, Unreadable> {
        let prose = &mut self.transcript.prose;
        let first = prose.len();
        for (line, text) in (self.line..).zip(self.text[self.at..end].split('\n')) {
            let span = lex::span(self.text, text);
            let is_alone = (span.start > self.at || self.at == 0)
                && (span.end < end || end == self.text.len());
            if says_something(text) {
                prose.push(Phrase { line, text: text.into(), is_alone, start: span.start as u32 });
                admit(self.text, prose.len())?;
            }
        }
        self.skip_to(end);
        Ok(first..self.transcript.prose.len())
    }

    fn doubt(&mut self, candidate: &Candidate) -> Result<(), Unreadable> {
        self.keep_prose_to(candidate.span().start)?;
        self.transcript.set_aside.push(self.line);
        self.skip_to(candidate.span().end);
        Ok(())
    }

    fn take(&mut self, candidate: Candidate, is_usual: bool) -> Result<(), Unreadable> {
        let (span, shape) = (candidate.span(), candidate.shape);
        let gap = &self.text[self.at..span.start];
        let is_new_size = |piece: &Piece| {
            !matches!(self.size, Size::Asked(_))
                && candidate.size() != piece.n
                && candidate.is_solution
                && self.text[piece.span.end..span.start].contains('\n')
        };
        let open = self.open.get(&shape).filter(|&&at| is_usual && !is_new_size(&self.pieces[at]));
        let piece = if let Some(&piece) = open {
            self.pieces[piece].has_words_within |= gap.contains(lex::is_letter);
            self.skip_to(span.start);
            piece
        } else {
            let heading = self.keep_prose_to(span.start)?;
            let n = match self.size {
                Size::Asked(n) => n,
                Size::Likely(n) if !candidate.is_solution => n,
                _ => candidate.size(),
            };
            let (span, bodies) = (span.clone(), Vec::new());
            self.open.insert(shape, self.pieces.len());
            self.pieces.push(Piece { shape, n, span, heading, has_words_within: false, bodies });
            self.pieces.len() - 1
        };
        self.pieces[piece].bodies.push((self.line, candidate.body));
        self.pieces[piece].span.end = span.end;
        self.skip_to(span.end);
        Ok(())
    }

    fn finish(mut self) -> Result<Transcript, Unreadable> {
        self.keep_prose_to(self.text.len())?;
        let prose = &self.transcript.prose;
        let joined = join(self.pieces, prose);
        if joined.len() > MOST_LISTINGS {
            return Err(Unreadable::TooManyListings);
        }
        let mut listings: Vec<_> = joined.into_iter().map(|piece| piece.read(prose)).collect();
        for answer in listings.chunk_by_mut(|a, b| a.n == b.n) {
            tell_apart(answer, matches!(self.size, Size::Asked(_)));
        }
        Ok(Transcript { listings, ..self.transcript })
    }
}

/// A piece goes on with the last of its notation, unless its size is new, one of its entries has come
/// before, or it is the first under a heading for part 2.
fn join(pieces: Vec<Piece>, prose: &[Phrase]) -> Vec<Piece> {
    let mut joined: Vec<Piece> = Vec::new();
    // The last of each notation, and those of its entries that have been compared with so far.
    let mut open = FxHashMap::<Notation, (usize, usize, FxHashSet<Body>)>::default();
    for mut piece in pieces {
        if let Some((at, known, seen)) = open.get_mut(&piece.shape.notation)
            && let last = &mut joined[*at]
            && last.n == piece.n
            && (last.shape == piece.shape || piece.follows(last))
            && (piece.heading(prose) == Heading::Silent || last.heading(prose) > Heading::Silent)
        {
            seen.extend(last.bodies[*known..].iter().map(|(_, body)| body.clone()));
            *known = last.bodies.len();
            if !piece.bodies.iter().any(|(_, body)| seen.contains(body)) {
                last.bodies.append(&mut piece.bodies);
                last.span.end = piece.span.end;
                last.has_words_within = true;
                continue;
            }
        }
        open.insert(piece.shape.notation, (joined.len(), 0, FxHashSet::default()));
        joined.push(piece);
    }
    joined
}

impl Piece {
    /// Whether it comes after another, and counts its rows as that does.
    fn follows(&self, other: &Self) -> bool {
        let vote = |piece: &Self| piece.bodies[0].1.vote_for_zero(piece.n);
        other.span.end <= self.span.start && vote(self) == vote(other)
    }

    fn heading(&self, prose: &[Phrase]) -> Heading {
        let mut heading = Heading::Silent;
        for phrase in prose[self.heading.clone()].iter().rev().take(3) {
            let said = phrase.said();
            let after_prompt = words::without_sizes(words::without_prompt(&said));
            // A count of some other length speaks of something else.
            let is_of_this = match lex::figures(&after_prompt).last() {
                Some(count) => count.is(self.bodies.len()),
                None => after_prompt.trim_end().ends_with(':'),
            };
            if words::says_unique(&after_prompt) && is_of_this {
                return Heading::Announces;
            } else if words::speaks_of_part_two(&after_prompt) {
                heading = Heading::Mentions;
            }
            if words::asks(&said) {
                break;
            }
        }
        heading
    }

    fn read(self, prose: &[Phrase]) -> Listing {
        let heading = self.heading(prose);
        // Addresses have no size of their own.
        let named = || {
            prose[self.heading.clone()].iter().rev().find_map(|it| words::sizes(&it.said()).last())
        };
        let n = Some(self.n).filter(|&n| n > 0).or_else(named).filter(|&n| n > 0);
        let votes: i64 = self.bodies.iter().map(|(_, body)| body.vote_for_zero(self.n)).sum();
        let base = u32::from(votes <= 0);
        let entry = |(line, body): (u32, Body)| Entry { line, content: body.read(self.n, base) };
        let entries: Vec<_> = self.bodies.into_iter().map(entry).collect();
        let first_solution = entries.iter().position(|entry| entry.content.solution().is_some());
        Listing {
            line: entries[0].line,
            n,
            notation: Some(self.shape.notation),
            is_bracketed: self.shape.is_bracketed,
            base,
            is_climb: first_solution == Some(entries.len() - 1)
                && entries.len() > if self.has_words_within { 1 } else { 2 },
            entries,
            span: self.span,
            heading,
            ..Listing::default()
        }
    }
}

/// Says which listings of one size are the answer, and which of them is the unique one. The
/// notation with most entries is the answer, and others illustrate it.
fn tell_apart(listings: &mut [Listing], is_one_answer: bool) {
    let is_array = |it: &Listing| it.notation.is_some_and(Notation::is_array);
    let longest = listings.iter().rev().max_by_key(|it| (it.entries.len(), is_array(it)));
    let (notation, has_arrays) = longest.map_or((None, false), |it| (it.notation, is_array(it)));
    for listing in listings.iter_mut() {
        listing.is_illustration =
            listing.notation != notation && !(has_arrays && is_array(listing));
    }
    let mut answers: Vec<_> = listings.iter_mut().filter(|it| !it.is_illustration).collect();
    if let [lone] = &mut answers[..] {
        lone.is_unique = lone.heading == Heading::Announces
            && (lone.n < Some(SMALLEST_TELLING) || !lone.holds(false));
        return;
    }
    // The full list is the first that holds all solutions, and by choice one that claims no less.
    let holds_all: Vec<_> = answers.iter().map(|listing| listing.holds(false)).collect();
    let rank = |&at: &usize| {
        (!holds_all[at], answers[at].speaks_of_part_two(), usize::MAX - answers[at].entries.len())
    };
    let full = (0..answers.len()).min_by_key(rank);
    for (at, listing) in answers.iter_mut().enumerate().filter(|&(at, _)| Some(at) != full) {
        let is_beside_full = !holds_all[at] && holds_all.contains(&true);
        let least = if is_beside_full { Heading::Mentions } else { Heading::Announces };
        listing.is_unique =
            is_one_answer || listing.heading >= least || !holds_all[at] && listing.holds(true);
    }
}
