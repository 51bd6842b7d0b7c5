//! Finds the numbers and the words of a text.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;

/// Stands for a number that cannot be a row: it is negative, or far too large.
pub const NOT_A_ROW: u32 = u32::MAX;

/// A short key for something that is only compared, such as a wording.
pub type Key = u32;

pub fn key(value: impl Hash) -> Key {
    let mut hasher = rustc_hash::FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish() as Key
}

/// A number in prose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Natural(u128),
    /// Negative, a fraction or NaN.
    Other(f64),
}

impl Figure {
    fn of(written: &str) -> Self {
        let written = written.replace(',', "");
        let real: f64 = written.parse().unwrap_or(f64::NAN);
        let natural = (real >= 0.0 && real.fract() == 0.0).then_some(real as u128);
        written.parse().ok().or(natural).map_or(Self::Other(real), Self::Natural)
    }

    pub fn is(self, number: impl TryInto<u128>) -> bool {
        number.try_into().is_ok_and(|number| self == Self::Natural(number))
    }

    pub fn natural(self) -> Option<usize> {
        self.whole()?.try_into().ok()
    }

    pub fn whole(self) -> Option<i128> {
        match self {
            Self::Natural(natural) => natural.try_into().ok(),
            Self::Other(real) => (real.fract() == 0.0).then_some(real as i128),
        }
    }

    pub fn is_fraction(self) -> bool {
        matches!(self, Self::Other(real) if real.fract().abs() > 0.0)
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Natural(natural) => natural.fmt(f),
            Self::Other(real) => real.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Number(&'a str),
    Word(&'a str),
    Mark(char),
}

impl<'a> Token<'a> {
    pub fn figure(self) -> Option<Figure> {
        if let Self::Number(written) = self { Some(Figure::of(written)) } else { None }
    }

    pub fn word(self) -> Option<&'a str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    /// The same for all numbers, and for a word and its plural.
    pub fn key(self) -> Key {
        match self {
            Self::Number(_) => 1,
            Self::Word(word) => key(word.trim_end_matches('s')),
            Self::Mark(mark) => key(mark),
        }
    }
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut at = 0;
    std::iter::from_fn(move || {
        at = text.len() - text[at..].trim_ascii_start().len();
        let rest = &text[at..];
        let first = rest.chars().next()?;
        let (token, len) = if first.is_ascii_digit() || is_sign(text.as_bytes(), at) {
            let len = figure_end(rest.as_bytes());
            (Token::Number(&rest[..len]), len)
        } else if is_letter(first) {
            let word = rest.split(|letter| !is_letter(letter)).next()?;
            let is_nan = word.eq_ignore_ascii_case("nan");
            (if is_nan { Token::Number(word) } else { Token::Word(word) }, word.len())
        } else {
            (Token::Mark(first), first.len_utf8())
        };
        at += len;
        Some(token)
    })
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    tokens(text).filter_map(Token::word)
}

pub fn figures(text: &str) -> impl Iterator<Item = Figure> + Clone {
    tokens(text).filter_map(Token::figure)
}

/// One key for all texts that differ only in their numbers and marks. It is 0 if there is no more.
pub fn wording(text: &str) -> Key {
    let said = tokens(text).filter(|token| !matches!(token, Token::Mark(_)));
    said.fold(0, |so_far, token| key((so_far, token.key())))
}

/// A quick test that spares a long listing the reading of each label.
pub fn differ_only_in_digits(a: &str, b: &str) -> bool {
    a.len() == b.len()
        && a.bytes().zip(b.bytes()).all(|(a, b)| a == b || a.is_ascii_digit() && b.is_ascii_digit())
}

/// U+FFFD is what is left of a letter in another encoding.
pub fn is_letter(letter: char) -> bool {
    letter.is_alphabetic() || letter == '\u{fffd}'
}

/// In `1-3`, `--3` and `solution-1` the stroke is no sign.
fn is_sign(bytes: &[u8], at: usize) -> bool {
    matches!(bytes[at..], [b'-', b'0'..=b'9', ..])
        && bytes[..at].last().is_none_or(|before| b" \t\n[{(,;:=".contains(before))
}

#[inline(always)]
fn digits_end(bytes: &[u8], from: usize) -> usize {
    from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// The end of what may follow a number's digits: `.0`, or NumPy's `.2e+01`.
#[inline(always)]
fn decimals_end(bytes: &[u8], mut end: usize) -> usize {
    if let [b'.', b'0'..=b'9', ..] = bytes[end..] {
        end = digits_end(bytes, end + 1);
        if let [b'e' | b'E', b'+' | b'-' | b'0'..=b'9', ..] = bytes[end..] {
            end = digits_end(bytes, end + 2);
        }
    }
    end
}

/// Only in prose do commas part the thousands.
fn figure_end(bytes: &[u8]) -> usize {
    let mut end = digits_end(bytes, 1);
    let may_have_groups = end <= 3;
    while may_have_groups && bytes.get(end) == Some(&b',') && digits_end(bytes, end + 1) == end + 4
    {
        end += 4;
    }
    decimals_end(bytes, end)
}

/// The next whole number from a place on, as a row. Fractions and `int64` are passed over.
// A long listing has tens of millions.
#[inline(always)]
pub fn next_row(text: &str, mut from: usize) -> Option<(Range<usize>, u32)> {
    let bytes = text.as_bytes();
    loop {
        let start = from + bytes[from..].iter().position(u8::is_ascii_digit)?;
        let mut row: u32 = 0;
        let mut end = start;
        while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
            row = row.saturating_mul(10).saturating_add((digit - b'0').into());
            end += 1;
        }
        from = decimals_end(bytes, end);
        if from > end {
            let Some(whole) = Figure::of(&text[start..from]).natural() else { continue };
            row = whole.try_into().unwrap_or(NOT_A_ROW);
        }
        match bytes[..start] {
            [.., b'i', b'n', b't'] if matches!(row, 32 | 64) => {}
            [.., b'-'] if is_sign(bytes, start - 1) => return Some((start - 1..from, NOT_A_ROW)),
            _ => return Some((start..from, row)),
        }
    }
}

/// Where a slice of a text lies in it.
pub fn span(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr() as usize - text.as_ptr() as usize;
    start..start + slice.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn figures_are_read_as_programs_print_them() {
        let text = "14,200 92.0 9.2E1 -27620 11.5 NaN solution-1 1-3 4,2 28898919943828158328";
        let read: Vec<_> = figures(text).map(|figure| figure.to_string()).collect();
        assert_eq!(read.join(" "), "14200 92 92 -27620 11.5 NaN 1 1 3 4 2 28898919943828158328");
    }

    proptest! {
        #![proptest_config(crate::seeded(20_000))]

        #[test]
        fn tokens_lose_nothing_and_rows_move_on(text in r"(\PC|[-0-9.,eE+ \n]|int|NaN){0,40}") {
            let written = |token| match token {
                Token::Number(text) | Token::Word(text) => text.to_string(),
                Token::Mark(mark) => mark.to_string(),
            };
            prop_assert_eq!(tokens(&text).map(written).collect::<String>(), text.replace([' ', '\n'], ""));
            let mut from = 0;
            while let Some((span, row)) = next_row(&text, from) {
                prop_assert!(from <= span.start && span.start < span.end);
                from = span.end;
                prop_assert!(row == NOT_A_ROW || Figure::of(&text[span]).is(row));
            }
        }
    }
}
