//! Offers arrays and pairs, which are numbers in brackets or numbers whose separators repeat.
//!
//! ```text
//! 2 -> 4 -> 1 -> 3                  one separator     an array
//! row 1, column 2 / row 2, col...   two in turn       pairs
//! queen 1 is at (1, 2) / queen...   three in turn     pairs, and a number to spare
//! ```

use std::ops::Range;

use super::candidate::{Body, Candidate, Notation, SMALLEST_TELLING, Shape, is_ruler};
use super::lex::{self, Key};
use super::limits::Unreadable;
use super::offers::Offers;
use super::words;

/// The most numbers that are printed for one queen.
const LONGEST_RECORD: usize = 3;

/// Numbers that no run needs any more are forgotten so many at a time.
const KEPT: usize = 4096;

#[derive(Clone, Copy)]
struct Number {
    start: u32,
    row: u32,
    /// A key of what parts it from the number before.
    gap: Key,
}

struct Scan<'s, 'a> {
    offers: &'s mut Offers<'a>,
    numbers: Vec<Number>,
    /// Where the run starts whose separators repeat after one, two and three numbers.
    runs: [usize; LONGEST_RECORD],
    /// The first number after an opening bracket, while only separators have followed.
    opened: Option<usize>,
    /// The numbers that were last offered in their brackets.
    bracketed: Range<usize>,
    /// Of the last bare array: its first number, whether that may be its ordinal, and its end.
    last_first: Option<(u32, bool, usize)>,
}

pub fn offer(offers: &mut Offers) -> Result<(), Unreadable> {
    let text = offers.text;
    let mut scan = Scan {
        offers,
        numbers: Vec::new(),
        runs: [0; LONGEST_RECORD],
        opened: None,
        bracketed: 0..0,
        last_first: None,
    };
    let mut end = 0;
    while let Some((span, row)) = lex::next_row(text, end) {
        scan.take(&text[end..span.start], span.start, row)?;
        end = span.end;
    }
    scan.close_bracket(&text[end..])?;
    (1..=LONGEST_RECORD).try_for_each(|period| scan.end_run(period))
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b',' | b';' | b' ' | b'\t' | b'\n')
}

/// Spaces only align, digits here are those of a fraction, and `3 and 5` goes on as `3, 5` does.
#[inline(always)]
fn gap_key(gap: &str) -> Key {
    let gap = if gap.len() > 2
        && gap.starts_with([' ', ','])
        && words::is_and(gap.trim_matches([' ', ',']))
    {
        ","
    } else {
        gap
    };
    let marks = gap.bytes().filter(|byte| !matches!(byte, b' ' | b'\t' | b'0'..=b'9'));
    marks.fold(0, |key: Key, byte| key.wrapping_mul(0x0100_0193) ^ Key::from(byte))
}

/// How far a closing bracket is into a text that starts with one.
fn closer(after: &str) -> Option<usize> {
    let at = after.bytes().position(|byte| !is_separator(&byte) && byte != b'.')?;
    b"]})".contains(&after.as_bytes()[at]).then_some(at + 1)
}

/// The text up to and with the opening bracket, if it ends with one.
fn opener(before: &str) -> Option<&str> {
    Some(before.trim_ascii_end()).filter(|before| before.ends_with(['[', '{', '(']))
}

/// Whether some numbers are only a part of their list, as in `{2,4,1,3,_,_}`.
fn is_beside_open_column(text: &str, span: &Range<usize>) -> bool {
    let (before, after) = (
        text[..span.start].trim_end_matches([' ', ',']),
        text[span.end..].trim_start_matches([' ', ',']),
    );
    let marks = ["_", "..", ". .", ",.", "?", "|.", "None", "null"];
    marks.into_iter().any(|mark| after.starts_with(mark) || text[span.end..].starts_with(mark))
        || before.ends_with('_') && before.len() < span.start
}

impl Scan<'_, '_> {
    #[inline(always)]
    fn take(&mut self, gap: &str, start: usize, row: u32) -> Result<(), Unreadable> {
        // NumPy prints `[1. 3. 0. 2.]`.
        if gap != "," && !gap.bytes().all(|byte| is_separator(&byte) || byte == b'.') {
            self.close_bracket(gap)?;
            self.opened = opener(gap).map(|_| self.numbers.len());
        }
        let key = if gap == "," { b','.into() } else { gap_key(gap) };
        let number = Number { start: start as u32, row, gap: key };
        let at = self.numbers.len();
        // Well within an array, no run can end.
        if at <= self.runs[0] + LONGEST_RECORD || self.numbers[at - 1].gap != key {
            for period in 1..=LONGEST_RECORD {
                if at > self.runs[period - 1] + period && self.numbers[at - period].gap != key {
                    self.end_run(period)?;
                    self.runs[period - 1] = at - period;
                }
            }
        }
        self.numbers.push(number);
        if at.is_multiple_of(KEPT) { self.forget() } else { Ok(()) }
    }

    fn forget(&mut self) -> Result<(), Unreadable> {
        let done = self.runs.into_iter().chain(self.opened).min().unwrap_or(0);
        self.numbers.drain(..done);
        self.runs.iter_mut().chain(&mut self.opened).for_each(|first| *first -= done);
        self.bracketed = 0..0;
        Ok(self.offers.control.check()?)
    }

    fn span(&self, numbers: &[Number]) -> Range<usize> {
        let last = numbers[numbers.len() - 1].start as usize;
        let end = lex::next_row(self.offers.text, last).map_or(last, |(span, _)| span.end);
        numbers[0].start as usize..end
    }

    fn close_bracket(&mut self, after: &str) -> Result<(), Unreadable> {
        let (Some(first), Some(len)) = (self.opened, closer(after)) else { return Ok(()) };
        let text = self.offers.text;
        let numbers = &self.numbers[first..];
        let before = opener(&text[..numbers[0].start as usize]).unwrap_or_default();
        let span = before.len() - 1..lex::span(text, after).start + len;
        let rows: Vec<_> = numbers.iter().map(|number| number.row).collect();
        self.bracketed = first..self.numbers.len();
        // `solutions[1]`, and the `(1)` of `(1) 2 4 1 3`, are labels.
        let is_label = || {
            let goes_on = text[span.end..].trim_start_matches([' ', '\t', ':', '=']);
            text[..span.start].ends_with(lex::is_letter)
                || goes_on.starts_with(|next: char| next.is_ascii_digit() || "[{(".contains(next))
        };
        if rows.len() == 1 && (rows[0] > 1 || is_label()) {
            return Ok(());
        }
        let is_plain = rows.len() >= SMALLEST_TELLING
            && rows.iter().all(|&row| row == lex::NOT_A_ROW || row as usize <= rows.len() + 1);
        let style = text.as_bytes()[span.start].into();
        let shape = Shape { is_bracketed: true, ..Shape::new(Notation::Arrays, style) };
        self.offers.add(Candidate::new(span, shape, Body::Rows(rows), is_plain))
    }

    #[inline(always)]
    fn end_run(&mut self, period: usize) -> Result<(), Unreadable> {
        let run = self.runs[period - 1]..self.numbers.len();
        if period == 1 && run.len() >= self.offers.smallest() && run != self.bracketed {
            return self.offer_even(run);
        }
        let numbers = &self.numbers[run];
        if numbers.len() < period * SMALLEST_TELLING
            || numbers[2..=period].iter().all(|number| number.gap == numbers[1].gap)
        {
            return Ok(());
        }
        // A sum, since the run may start at any place of a record.
        let gaps = numbers[1..=period].iter().map(|number| lex::key(number.gap));
        let shape = Shape::new(Notation::Pairs, gaps.fold(0, Key::wrapping_add));
        let best = self.records(numbers, period, shape);
        best.into_iter().try_for_each(|candidate| self.offers.add(candidate))
    }

    /// Numbers with one separator are an array, an array after its number, or pairs in a row.
    fn offer_even(&mut self, run: Range<usize>) -> Result<(), Unreadable> {
        let numbers = &self.numbers[run];
        let (span, gap) = (self.span(numbers), numbers[1].gap);
        if is_beside_open_column(self.offers.text, &span) {
            return Ok(());
        }
        let rows: Vec<_> = numbers.iter().map(|number| number.row).collect();
        let (len, highest) = (rows.len(), rows[1..].iter().max().map_or(0, |&row| row as usize));

        let first = rows[0];
        let is_next =
            |end| self.offers.text.get(end..span.start).is_some_and(|it| it.trim().is_empty());
        let is_ordinal = match self.last_first {
            Some((last, true, _)) if first == last.wrapping_add(1) => true,
            Some((last, _, end)) if first == last && is_next(end) => false,
            _ => first <= 1 || first as usize == len - 1,
        };
        self.last_first =
            Some((first, is_ordinal, span.end)).filter(|_| !is_ruler(&rows) || first > 0);
        if is_ordinal && len > SMALLEST_TELLING && highest + 2 >= len {
            let span = numbers[1].start as usize..span.end;
            let shape = Shape::new(Notation::NumberedArrays, gap);
            self.offers.add(Candidate::new(span, shape, Body::Rows(rows[1..].into()), false))?;
        }

        let (pairs, rest) = rows.as_chunks::<2>();
        let counts_up = || (first..).zip(pairs).all(|(column, pair)| pair[0] == column);
        if pairs.len() >= SMALLEST_TELLING && rest.is_empty() && first <= 1 && counts_up() {
            let shape = Shape::new(Notation::Pairs, gap);
            self.offers.add(Candidate::new(
                span.clone(),
                shape,
                Body::Pairs(pairs.into()),
                false,
            ))?;
        }

        // A list that is opened and not closed was cut short.
        let is_plain = [gap_key(" "), gap_key(",")].contains(&gap)
            && (2..=len).contains(&highest.max(first as usize))
            && !is_ruler(&rows)
            && opener(&self.offers.text[..span.start]).is_none();
        let shape = Shape::new(Notation::Arrays, gap);
        self.offers.add(Candidate::new(span, shape, Body::Rows(rows), is_plain))
    }

    /// A record may start at any number, and any two of its places may be a square. The best way
    /// explains most records, as solutions or as columns in order.
    fn records(&self, numbers: &[Number], period: usize, shape: Shape) -> Vec<Candidate> {
        let all_places = [[0, 1], [1, 2], [0, 2], [1, 0], [2, 1], [2, 0]];
        let (mut best, mut best_score) = (Vec::new(), [0; 4]);
        for places in all_places.into_iter().filter(|&[x, y]| x.max(y) < period) {
            for skipped in 0..period {
                let records: Vec<_> = numbers[skipped..].chunks_exact(period).collect();
                let placements = self.placements(&records, places, shape);
                let solved: usize =
                    placements.iter().filter(|it| it.is_solution).map(Candidate::size).sum();
                let neighbours = |place: usize| {
                    records.windows(2).map(move |two| [0, 1].map(|at| two[at][place].row))
                };
                let in_order = 1 + neighbours(places[0]).filter(|two| is_ruler(two)).count();
                let changes = neighbours(places[1]).filter(|two| two[0] != two[1]).count();
                let score = [solved.max(in_order), solved, in_order, changes];
                if solved == numbers.len() / period && solved == in_order {
                    return placements;
                } else if score > best_score {
                    (best, best_score) = (placements, score);
                }
            }
        }
        best
    }

    /// A placement ends where its first column comes again.
    fn placements(
        &self,
        records: &[&[Number]],
        [x, y]: [usize; 2],
        shape: Shape,
    ) -> Vec<Candidate> {
        // The loop may run over the rows, and say so: `row 1, column 2`.
        let before_y = if y == 0 { records[0].last() } else { records[1].get(y - 1) };
        let label = before_y.map_or(0, |it| it.start as usize)..records[1][y].start as usize;
        let is_turned = words::names_column(&self.offers.text[label]);
        let placement = |records: &[&[Number]]| {
            let mut pairs: Box<_> = records.iter().map(|it| [it[x].row, it[y].row]).collect();
            // A table by size has such columns too, beside its counts or its sizes again.
            let is_attempt = pairs.windows(2).all(|two| is_ruler(&[two[0][0], two[1][0]]))
                && !matches!(pairs[..], [[1, 1], [2, 0], [3, 0], ..])
                && pairs.iter().any(|pair| pair[0] != pair[1]);
            pairs.iter_mut().filter(|_| is_turned).for_each(|pair| pair.reverse());
            let body = Body::Pairs(pairs);
            let is_plain = is_attempt && body.is_whole();
            let span = records[0][0].start as usize..self.span(records[records.len() - 1]).end;
            Candidate::new(span, shape, body, is_plain)
        };
        let pieces = records.chunk_by(|_, next| next[x].row != records[0][x].row);
        pieces.filter(|piece| piece.len() >= SMALLEST_TELLING).map(placement).collect()
    }
}
