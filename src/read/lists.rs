//! The notations that write a placement as numbers: arrays, digit strings, pairs, squares and FEN.
//!
//! A loop prints the same mark between all the numbers of a list. So the *gap* that a line has most
//! often is its separator, and the numbers that it joins are a *run*:
//!
//! ```text
//! Solution 1: [2, 4, 1, 3] (3 ms)      runs:  1 | 2 4 1 3 | 3          an array
//! (1,2) (2,4) (3,1) (4,3)              runs:  1 2 | 2 4 | 3 1 | 4 3    pairs
//! ```
//!
//! To add a notation that fits on a line, write a function like [`fen`] and put it in [`NOTATIONS`].
//! Give it a [`Notation`], answer each of that type's questions for it, and list it in
//! `docs/check.md`.

use std::ops::Range;

use super::entry::{Body, Candidate, Flaw, Notation};
use super::lex::{self, CLOSERS, Kind, Line, NOT_A_ROW, OPENERS, Token};
use super::words::{Meaning, Meanings};
use crate::published;

/// Shorter lists are everywhere, so they need brackets or a known size to be candidates.
const SHORTEST: usize = 4;

/// A line, or some whole lists of a very long one.
pub struct Piece<'a> {
    /// All of the output.
    pub text: &'a str,
    pub line: u32,
    pub tokens: &'a [Token<'a>],
    /// The size that was asked, if that is known.
    pub size: Option<usize>,
}

/// The first that finds anything in a piece has it. A false match hides the later ones, so the
/// strictest come first.
const NOTATIONS: [fn(&Piece, &mut Vec<Candidate>); 5] =
    [addresses, fen, squares, runs, digit_strings];

impl Piece<'_> {
    pub fn find(&self, found: &mut Vec<Candidate>) {
        let before = found.len();
        for notation in NOTATIONS {
            notation(self, found);
            if found.len() > before {
                return;
            }
        }
    }

    fn span(&self, tokens: Range<usize>) -> Range<u32> {
        let span = |at: usize| lex::span(self.text, self.tokens[at].text);
        span(tokens.start).start..span(tokens.end - 1).end
    }

    fn candidate(
        &self,
        tokens: Range<usize>,
        notation: Notation,
        style: u32,
        body: Body,
    ) -> Candidate {
        let is_bracket = |token: &&Token| !token.is_mark(&['"', '\'', '.', ',']);
        let before = self.tokens[..tokens.start].iter().rev().find(is_bracket);
        let is_enclosed = before.is_some_and(|token| token.is_mark(&OPENERS));
        Candidate {
            is_enclosed,
            ..Candidate::new(self.line, self.span(tokens), notation, style, body)
        }
    }

    fn is_long_enough(&self, len: usize) -> bool {
        len >= SHORTEST || self.size == Some(len) && len > 1
    }
}

/// What Java prints for an array, and the empty lists that a search leaves of arrays it never copied.
fn addresses(piece: &Piece, found: &mut Vec<Candidate>) {
    let tokens = piece.tokens;
    let is_empty_lists = tokens.len() > 4 && !tokens.iter().any(Token::is_number);
    for (at, token) in tokens.iter().enumerate() {
        let flaw = match token.kind {
            Kind::Address if token.text.starts_with('[') => Flaw::Address,
            Kind::Mark if is_empty_lists && at > 1 && token.text == "]" => {
                let [outer, opener] = [tokens[at - 2].text, tokens[at - 1].text];
                if opener != "[" || !matches!(outer, "[" | ",") {
                    continue;
                }
                Flaw::Empty
            }
            _ => continue,
        };
        found.push(piece.candidate(
            at..at + 1,
            Notation::Arrays,
            0,
            Body::Flawed { size: 0, flaw },
        ));
    }
}

/// `1Q2/3Q/Q3/2Q1`
fn fen(piece: &Piece, found: &mut Vec<Candidate>) {
    if !piece.tokens.iter().any(|token| token.is_mark(&['/'])) {
        return;
    }
    let is_queens =
        |token: &Token| token.is_word() && token.text.chars().all(|letter| "Qq".contains(letter));
    let is_fen = |token: &Token| token.is_number() || token.is_mark(&['/']) || is_queens(token);
    let mut start = 0;
    for word in piece.tokens.chunk_by(|left, right| is_fen(left) && is_fen(right) && right.is_glued)
    {
        let tokens = start..start + word.len();
        start = tokens.end;
        let ranks: Vec<_> = word.split(|token| token.text == "/").collect();
        if ranks.len() < SHORTEST || word[0].text == "/" || !word.iter().any(is_queens) {
            continue;
        }
        let size = ranks.len() as u32;
        let mut queens = Vec::new();
        let mut flaw = word.iter().any(|token| token.row == 0).then_some(Flaw::ZeroInFen);
        for (rank, row) in ranks.into_iter().zip((1..=size).rev()) {
            let mut cells = 0u32;
            for token in rank {
                let first = cells.saturating_add(1);
                cells = cells.saturating_add(if token.is_word() {
                    token.text.len() as u32
                } else {
                    token.row
                });
                queens.extend(
                    (first..=cells).take_while(|_| token.is_word()).map(|column| [column, row]),
                );
            }
            flaw = flaw.or((cells != size).then_some(Flaw::Ragged {
                line: piece.line,
                cells,
                n: size,
            }));
        }
        let body = flaw.map_or(Body::Board { size, queens: queens.into() }, |flaw| Body::Flawed {
            size,
            flaw,
        });
        // The other fields, such as `w - - 0 1`, say nothing of the queens.
        let rest = &piece.tokens[tokens.end..];
        let has_fields = rest.first().is_some_and(|side| matches!(side.text, "w" | "b"));
        let fields = if has_fields { rest.len().min(5) } else { 0 };
        found.push(piece.candidate(tokens.start..tokens.end + fields, Notation::Fen, 0, body));
    }
}

/// The square, such as `b4`, whose number is at `at`.
pub fn square_at(tokens: &[Token], at: usize) -> Option<[u32; 2]> {
    let [letter, number] = tokens.get(at.checked_sub(1)?..=at)? else { return None };
    let &[letter @ (b'a'..=b'z' | b'A'..=b'Z')] = letter.text.as_bytes() else { return None };
    let column = u32::from(letter.to_ascii_lowercase() - b'a') + 1;
    (number.is_number() && number.is_glued).then_some([column, number.row])
}

/// `a2 b4 c1 d3`
fn squares(piece: &Piece, found: &mut Vec<Candidate>) {
    let tokens = piece.tokens;
    let all: Vec<_> =
        (0..tokens.len()).filter_map(|at| Some((at, square_at(tokens, at)?))).collect();
    let is_next = |&(left, _): &(usize, _), &(right, _): &(usize, _)| {
        tokens[left + 1..right - 1]
            .iter()
            .all(|token| token.kind == Kind::Mark && !token.is_mark(&CLOSERS))
    };
    for list in all.chunk_by(is_next) {
        let pairs: Vec<_> = list.iter().map(|&(_, square)| square).collect();
        // The letters of `R1C2` and `q1,q2` are no columns.
        let is_board = pairs.iter().all(|pair| pair[0] as usize <= pairs.len() + 1)
            && pairs.iter().any(|pair| pair[0] != pairs[0][0]);
        if is_board && piece.is_long_enough(list.len()) {
            let tokens = list[0].0 - 1..list[list.len() - 1].0 + 1;
            found.push(piece.candidate(tokens, Notation::Squares, 0, Body::Pairs(pairs)));
        }
    }
}

/// Numbers that one separator joins.
pub struct Run {
    pub tokens: Range<usize>,
    pub values: Vec<u32>,
}

/// What a language prints for a value that is missing.
fn is_item(token: &Token) -> bool {
    token.is_number()
        || matches!(
            token.text,
            "None" | "null" | "nil" | "undefined" | "NaN" | "nan" | "Infinity" | "inf"
        )
}

/// The runs of some tokens, and the wording of their separator.
pub fn split_runs(tokens: &[Token]) -> (Vec<Run>, u32) {
    let items = || (0..tokens.len()).filter(|&at| is_item(&tokens[at]));
    let gaps = || items().zip(items().skip(1)).map(|(left, right)| &tokens[left + 1..right]);
    let mut tally: Vec<(&[Token], usize)> = Vec::new();
    let mut separator = (&tokens[..0], 0);
    let is_same = |a: &[Token], b: &[Token]| {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.text == b.text)
    };
    for gap in gaps() {
        let at = tally.iter().position(|(known, _)| is_same(known, gap)).unwrap_or_else(|| {
            tally.truncate(15);
            tally.push((gap, 0));
            tally.len() - 1
        });
        tally[at].1 += 1;
        // Of two that are as frequent, the later is within a pair, and the earlier between pairs.
        if tally[at].1 >= separator.1 {
            separator = tally[at];
        }
    }
    let (separator, separators) = separator;

    // `2, x, 1` and `2 x 1` have an item that is no number.
    let strays = |gap: &[Token], next: &Token| match (separator, gap) {
        _ if is_same(gap, separator) => Some(0),
        ([], [word]) if word.is_word() && word.text.len() == 1 && !next.is_glued => Some(1),
        ([comma], [first, .., last]) if first.text == comma.text && last.text == comma.text => {
            let is_plain =
                !gap.iter().any(|token| token.is_mark(&OPENERS) || token.is_mark(&CLOSERS));
            is_plain.then(|| gap.iter().filter(|token| token.text == comma.text).count() - 1)
        }
        _ => None,
    };
    let mut runs: Vec<Run> = Vec::new();
    for at in items() {
        let joined = runs
            .last_mut()
            .and_then(|run| Some((strays(&tokens[run.tokens.end..at], &tokens[at])?, run)));
        if let Some((strays, run)) = joined {
            run.values.extend(std::iter::repeat_n(NOT_A_ROW, strays));
            run.values.push(tokens[at].row);
            run.tokens.end = at + 1;
        } else {
            let mut values = Vec::with_capacity(if runs.len() < 2 { separators + 1 } else { 0 });
            values.push(tokens[at].row);
            runs.push(Run { tokens: at..at + 1, values });
        }
    }
    (runs, lex::wording(separator.iter().copied()))
}

/// Arrays, or pairs.
fn runs(piece: &Piece, found: &mut Vec<Candidate>) {
    let tokens = piece.tokens;
    let (mut runs, style) = split_runs(tokens);
    let twos = runs.iter().filter(|run| run.values.len() == 2).count();
    if twos > 1 && runs.iter().all(|run| run.values.len() < SHORTEST) {
        let before = found.len();
        pairs_in_line(piece, &runs, style, found);
        if found.len() > before {
            return;
        }
    }
    for run in &mut runs {
        // A time may follow an array with nothing but a space between them.
        let last = tokens[run.tokens.end - 1];
        if run.values.len() > SHORTEST && last.row == NOT_A_ROW && last.text.contains('.') {
            run.values.pop();
        }
    }
    let has_long = runs.iter().any(|run| run.values.len() >= SHORTEST);
    for Run { tokens: at, values } in runs {
        let is_opened = at.start > 0 && tokens[at.start - 1].is_mark(&OPENERS);
        let is_closed = tokens.get(at.end).is_some_and(|token| token.is_mark(&CLOSERS));
        // Unlike `[1] 2 4 1 3` and `(0, 1) is safe`, a short array has only lists beside it.
        let is_last = tokens[at.end..].iter().take(8).all(|token| !token.is_word());
        let is_index = at.start > 1
            && tokens[at.start - 1].is_glued
            && tokens[at.start - 2].is_word()
            && values.len() == 1;
        let is_in_list = tokens
            .get(at.end + 1)
            .is_some_and(|token| token.is_mark(&[',']) || token.is_mark(&CLOSERS));

        let is_nested = is_in_list || !has_long && !is_index;
        let has_words = tokens[at.clone()].iter().any(|token| token.is_word() && !is_item(token));
        // `(0, 0)` may be the one queen of the smallest board.
        let is_lone_pair = matches!(values[..], [0, 0] | [1, 1]) && piece.size != Some(2);
        let is_short_list = is_opened
            && !is_lone_pair
            && !has_words
            && (is_closed && is_nested && is_last || at.end == tokens.len());
        // Several digit strings may share a line.
        let are_digits =
            values.iter().all(|&value| value != NOT_A_ROW && value as usize > values.len() + 100);
        if (piece.is_long_enough(values.len()) || is_short_list) && !are_digits {
            array(piece, at, style, values, found);
        }
    }
}

/// One array, unless its numbers are plainly pairs, or several solutions in a row.
fn array(
    piece: &Piece,
    tokens: Range<usize>,
    style: u32,
    values: Vec<u32>,
    found: &mut Vec<Candidate>,
) {
    let len = values.len();
    let candidate = piece.candidate(tokens.clone(), Notation::Arrays, style, Body::Rows(values));
    if let (Body::Rows(values), false) =
        (&candidate.body, candidate.is_solution || piece.size == Some(len))
    {
        let n =
            values.iter().max().map_or(0, |&last| last as usize + usize::from(values.contains(&0)));
        let (pairs, _) = values.as_chunks();
        let chunks = || values.chunks(n).map(|rows| Body::Rows(rows.into()));
        let follows_array = found
            .last()
            .is_some_and(|last| last.notation == Notation::Arrays && last.body.size() == len);
        let is_flat = n >= SHORTEST
            && len == 2 * n
            && is_counting(pairs.iter().map(|pair: &[u32; 2]| pair[0]));
        if follows_array {
            return found.push(candidate);
        } else if is_flat && Body::Pairs(pairs.into()).is_solution() {
            return found.push(piece.candidate(
                tokens,
                Notation::Pairs,
                0,
                Body::Pairs(pairs.into()),
            ));
        } else if n >= SHORTEST
            && len > n
            && len.is_multiple_of(n)
            && chunks().all(|body| body.is_solution())
        {
            return found.extend(
                chunks().map(|body| piece.candidate(tokens.clone(), Notation::Arrays, style, body)),
            );
        }
    }
    found.push(candidate);
}

/// Whether each is one more than the last, or each one less.
pub fn is_counting(values: impl Iterator<Item = u32> + Clone) -> bool {
    let steps =
        || values.clone().zip(values.clone().skip(1)).map(|(a, b)| i64::from(b) - i64::from(a));
    steps().all(|step| step == 1) || steps().all(|step| step == -1)
}

/// Whether the words say that the row comes first, as in `row 2, column 1`.
pub fn has_row_first(tokens: &[Token]) -> bool {
    let words = tokens.iter().take(40).filter(|token| token.is_word());
    let mut meanings = words
        .map(|word| Meanings::of(word.text))
        .filter(|word| word.has_any(&[Meaning::Row, Meaning::Column]));
    meanings.next().is_some_and(|first| first.has(Meaning::Row))
        && meanings.any(|word| word.has(Meaning::Column))
}

/// Cuts pairs into placements, wherever the line that counts them starts again.
fn placements(pairs: &[[u32; 2]]) -> Vec<Range<usize>> {
    let steps = [(0, 1), (1, 1), (0, -1), (1, -1)];
    let follows = |two: &[[u32; 2]], (side, step): (usize, i64)| {
        i64::from(two[1][side]) - i64::from(two[0][side]) == step
    };
    let counter = steps.into_iter().find(|&step| {
        4 * pairs.windows(2).filter(|two| follows(two, step)).count() >= 3 * (pairs.len() - 1)
    });
    let mut start = 0;
    let chunks = pairs.chunk_by(|&a, &b| counter.is_none_or(|step| follows(&[a, b], step)));
    chunks
        .map(|chunk| {
            start += chunk.len();
            start - chunk.len()..start
        })
        .collect()
}

fn oriented(pairs: &[[u32; 2]], has_row_first: bool) -> Body {
    Body::Pairs(pairs.iter().map(|&[a, b]| if has_row_first { [b, a] } else { [a, b] }).collect())
}

fn pairs_in_line(piece: &Piece, runs: &[Run], style: u32, found: &mut Vec<Candidate>) {
    // A label may have the pairs' own mark, as in `Solution 1: 1:2 2:4`.
    let twos: Vec<_> = runs.iter().filter(|run| run.values.len() > 1).collect();
    let closers = |left: &Run, right: &Run| {
        piece.tokens[left.tokens.end..right.tokens.start]
            .iter()
            .filter(|token| token.is_mark(&CLOSERS))
            .count()
    };
    let within = closers(twos[0], twos[1]);
    let has_row_first = has_row_first(piece.tokens);
    for list in twos.chunk_by(|left, right| closers(left, right) <= within) {
        let pairs: Vec<_> =
            list.iter().filter_map(|run| run.values.last_chunk().copied()).collect();
        for at in placements(&pairs).into_iter().filter(|at| piece.is_long_enough(at.len())) {
            let tokens = list[at.start].tokens.start..list[at.end - 1].tokens.end;
            found.push(piece.candidate(
                tokens,
                Notation::Pairs,
                style,
                oriented(&pairs[at], has_row_first),
            ));
        }
    }
}

/// `2413`
fn digit_strings(piece: &Piece, found: &mut Vec<Candidate>) {
    let is_alone = piece.tokens.iter().filter(|token| token.is_number()).count() == 1;
    for (at, token) in piece.tokens.iter().enumerate() {
        let len = token.text.len();
        // An ordinal, or the year of a date.
        let is_label = piece.tokens.get(at + 1).is_some_and(|next| next.is_mark(&[':', '-', '/']));
        if piece.is_long_enough(len)
            && !is_label
            && len <= 10
            && token.text.bytes().all(|byte| byte.is_ascii_digit())
        {
            let rows: Vec<_> = token.text.bytes().map(|digit| u32::from(digit - b'0')).collect();
            // Among other numbers, one that is off the board is just a number.
            if !is_alone && rows.iter().any(|&row| row as usize > len) {
                continue;
            }
            found.push(piece.candidate(at..at + 1, Notation::DigitStrings, 0, Body::Rows(rows)));
        }
    }
}

/// Gathers lines that are worded alike and hold one queen each: a pair, a square or just a row.
#[derive(Default)]
pub struct Column {
    /// The wording of its lines, without their marks, and how many numbers each has.
    kind: (u32, usize),
    has_row_first: bool,
    are_squares: bool,
    queens: Vec<[u32; 2]>,
    spans: Vec<(u32, Range<u32>)>,
}

impl Column {
    /// Takes the next line, from after its prompt.
    pub fn add(&mut self, text: &str, line: Line, tokens: &[Token], found: &mut Vec<Candidate>) {
        let numbers: Vec<_> =
            (0..tokens.len()).filter(|&at| tokens[at].is_number()).take(4).collect();
        let (Some(&first), Some(&last), 1..=3) = (numbers.first(), numbers.last(), numbers.len())
        else {
            // The brackets between pairs that have lines of their own end nothing.
            if !numbers.is_empty() || tokens.is_empty() || tokens.iter().any(Token::is_word) {
                self.finish(found);
            }
            return;
        };
        let square = square_at(tokens, last).filter(|_| numbers.len() == 1);
        // The first line may have more words in front than the others.
        let words = tokens[first.saturating_sub(2)..]
            .iter()
            .copied()
            .filter(|token| token.is_word() && square.is_none());
        let kind = (lex::wording(words), numbers.len() + 4 * usize::from(square.is_some()));
        if kind != self.kind || self.queens.is_empty() {
            self.finish(found);
            self.kind = kind;
            self.has_row_first = has_row_first(tokens);
            self.are_squares = square.is_some();
        }
        let other = numbers[numbers.len().saturating_sub(2)];
        self.queens.push(square.unwrap_or([tokens[other].row, tokens[last].row]));
        let span = lex::span(text, tokens[first].text).start..lex::span(text, line.text).end;
        self.spans.push((line.number, span));
    }

    pub fn finish(&mut self, found: &mut Vec<Candidate>) {
        let queens = std::mem::take(&mut self.queens);
        let spans = std::mem::take(&mut self.spans);
        let is_count =
            |&&[n, count]: &&[u32; 2]| published::count(n as usize, false) == Some(count.into());
        // A table of counts has pairs too.
        let is_table = 2 * queens.iter().filter(is_count).count() > queens.len()
            && queens.is_sorted()
            && !Body::Pairs(queens.clone()).is_solution();
        if queens.len() < 3 || is_table {
            return;
        }
        let mut push = |at: Range<usize>, notation, body| {
            let (line, first) = &spans[at.start];
            let span = first.start..spans[at.end - 1].1.end;
            found.push(Candidate::new(*line, span, notation, lex::key(self.kind), body));
        };
        if self.kind.1 > 1 {
            let notation = if self.are_squares { Notation::Squares } else { Notation::Pairs };
            for at in placements(&queens).into_iter().filter(|at| at.len() > 2) {
                push(at.clone(), notation, oriented(&queens[at], self.has_row_first));
            }
            return;
        }
        // Lone numbers are ordinals and counts too, so only those that fill a board are taken.
        let rows: Vec<_> = queens.iter().map(|queen| queen[1]).collect();
        let n = rows.iter().max().map_or(0, |&last| last as usize + usize::from(rows.contains(&0)));
        if n >= SHORTEST && rows.len() % n == 0 && !is_counting(rows.iter().copied()) {
            for start in (0..rows.len()).step_by(n) {
                push(start..start + n, Notation::Arrays, Body::Rows(rows[start..start + n].into()));
            }
        }
    }
}
