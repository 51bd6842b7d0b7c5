//! Cuts a text into lines, and a line into numbers, words and marks.

use std::hash::{Hash, Hasher};
use std::ops::Range;

/// Stands for a number that cannot be a row: negative, far too large, or a fraction.
pub const NOT_A_ROW: u32 = u32::MAX;

pub const OPENERS: [char; 3] = ['[', '{', '('];
pub const CLOSERS: [char; 3] = [']', '}', ')'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Word,
    Mark,
    /// What Java prints for an object, such as `[I@74a14482`.
    Address,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub kind: Kind,
    /// No space parts it from the token before.
    pub is_glued: bool,
    /// A number's value as a row.
    pub row: u32,
}

impl Token<'_> {
    pub fn is_number(&self) -> bool {
        self.kind == Kind::Number
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn is_mark(&self, marks: &[char]) -> bool {
        self.kind == Kind::Mark && self.text.starts_with(marks)
    }
}

pub fn tokens(text: &str) -> Tokens<'_> {
    Tokens { text, at: 0 }
}

pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    // A long listing has tens of millions of tokens.
    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        let bytes = self.text.as_bytes();
        let start =
            self.at + bytes[self.at..].iter().position(|byte| !byte.is_ascii_whitespace())?;
        let is_glued = start == self.at && start > 0;
        let rest = &self.text[start..];
        // In `1-3` and `solution-1` the stroke is no sign.
        let may_be_signed = || !is_glued || b"[{(,;:=".contains(&bytes[start - 1]);
        let (kind, len, row) = match rest.as_bytes() {
            [b'0'..=b'9', ..] => number(rest),
            [b'-', b'0'..=b'9', ..] if may_be_signed() => {
                (Kind::Number, 1 + number(&rest[1..]).1, NOT_A_ROW)
            }
            [b'[', b'A'..=b'Z', b'@', ..] if hex_len(&rest[3..]) > 0 => {
                (Kind::Address, 3 + hex_len(&rest[3..]), NOT_A_ROW)
            }
            [b'@', ..] if hex_len(&rest[1..]) > 4 => {
                (Kind::Address, 1 + hex_len(&rest[1..]), NOT_A_ROW)
            }
            [byte, ..] if byte.is_ascii_punctuation() => (Kind::Mark, 1, NOT_A_ROW),
            _ if rest.starts_with(is_letter) => (Kind::Word, word_len(rest), NOT_A_ROW),
            _ => (Kind::Mark, rest.chars().next()?.len_utf8(), NOT_A_ROW),
        };
        self.at = start + len;
        Some(Token { text: &rest[..len], kind, is_glued, row })
    }
}

/// U+FFFD is what is left of a letter in another encoding.
fn is_letter(letter: char) -> bool {
    letter.is_alphabetic() || letter == '\u{fffd}'
}

fn digits_end(text: &str, from: usize) -> usize {
    from + text.as_bytes()[from..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn hex_len(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_hexdigit).count()
}

/// The length and the row of the number that starts a text. NumPy saves 12 as `1.2e+01`.
#[inline(always)]
fn number(text: &str) -> (Kind, usize, u32) {
    let whole_len = digits_end(text, 0);
    let mut len = whole_len;
    if let [b'.', b'0'..=b'9', ..] = text.as_bytes()[len..] {
        len = digits_end(text, len + 1);
    }
    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = text.as_bytes()[len..] {
        len = digits_end(text, len + 2);
    }
    let row = if len == whole_len {
        let add =
            |sum: u32, digit: u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
        text.as_bytes()[..len].iter().copied().fold(0, add)
    } else {
        let value = text[..len].parse().ok().filter(|value: &f64| value.fract() == 0.0);
        value.map_or(NOT_A_ROW, |value| value as u32)
    };
    (Kind::Number, len, row)
}

/// `numSolutions` is two words, and `int64` is one.
fn word_len(text: &str) -> usize {
    let len = text.find(|letter| !is_letter(letter)).unwrap_or(text.len());
    let hump = text.as_bytes()[..len]
        .windows(3)
        .position(|three| matches!(three, [b'a'..=b'z', b'A'..=b'Z', b'a'..=b'z']));
    match hump {
        Some(at) => at + 1,
        None if matches!(&text[..len], "int" | "uint" | "float") => digits_end(text, len),
        None => len,
    }
}

/// Where a slice of a text lies in it. A text is at most 1 GB.
pub fn span(text: &str, slice: &str) -> Range<u32> {
    let start = slice.as_ptr() as usize - text.as_ptr() as usize;
    start as u32..(start + slice.len()) as u32
}

/// A short key for something that is only compared, such as a wording.
pub fn key(value: impl Hash) -> u32 {
    let mut hasher = rustc_hash::FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish() as u32
}

/// One key for all texts that differ only in their numbers and spaces.
pub fn wording<'a>(tokens: impl IntoIterator<Item = Token<'a>>) -> u32 {
    let mut follows_number = false;
    tokens.into_iter().fold(0, |so_far, token| {
        follows_number |= token.is_number();
        match token.kind {
            Kind::Number | Kind::Address => key((so_far, "")),
            // `1 solution` is worded as `2 solutions` is, but `Solution 2` not as `Solutions 2`.
            Kind::Word if follows_number => key((so_far, token.text.trim_end_matches('s'), 0)),
            Kind::Word | Kind::Mark => key((so_far, token.text, 0)),
        }
    })
}

/// A line with its number. A list that a printer wrapped within its brackets is one line.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u32,
    pub text: &'a str,
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut rest = text;
    let mut number = 1;
    std::iter::from_fn(move || {
        let end_of_line = |from| rest[from..].find('\n').map_or(rest.len(), |at| from + at);
        let mut start = 0;
        let mut end = end_of_line(0);
        let first = number;
        while let Some(len) = wrapped_len(&rest[start..end], &rest[end..]) {
            number += rest[end..end + len].matches('\n').count() as u32;
            start = end + len;
            end = end_of_line(start);
        }
        let line = (!rest.is_empty()).then(|| Line { number: first, text: &rest[..end] });
        rest = rest.get(end + 1..).unwrap_or_default();
        number += 1;
        line
    })
}

/// If a line leaves a list open, how much of the text below it belongs to that list.
fn wrapped_len(line: &str, below: &str) -> Option<usize> {
    let is_bracket = |byte: &u8| b"[]{}()".contains(byte);
    let opener = line.as_bytes().iter().rposition(is_bracket)?;
    if !line[opener..].starts_with(OPENERS) {
        return None;
    }
    let closer = below.as_bytes().iter().position(is_bracket)?;
    let has_prose = |text| tokens(text).any(|token| token.is_word() && token.text.len() > 5);
    let is_list = below[closer..].starts_with(CLOSERS)
        && !below[..closer].contains("\n\n")
        && !has_prose(&line[opener..])
        && !has_prose(&below[..closer]);
    is_list.then_some(closer)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(20_000))]

        #[test]
        fn tokens_and_lines_lose_nothing(text in r"(\PC|[-0-9.e+@\[\]{}() \n]|\[I@|int|aBc){0,40}") {
            let joined: String = tokens(&text).map(|token| token.text).collect();
            prop_assert_eq!(joined, text.replace([' ', '\n'], ""));
            for line in lines(&text) {
                let above = &text[..span(&text, line.text).start as usize];
                prop_assert_eq!(line.number as usize, above.matches('\n').count() + 1);
            }
            let whole: Vec<_> = lines(&text).map(|line| line.text).collect();
            prop_assert_eq!(whole.join("\n"), text.strip_suffix('\n').unwrap_or(&text));
        }
    }
}
