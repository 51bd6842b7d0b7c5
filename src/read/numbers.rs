//! Finds the runs of numbers in a stretch of text that has no bracket in it.

use std::borrow::Cow;

use super::token::{NOT_A_ROW, Token, is_among, tokens, value};

/// Words that make the number before them a measurement.
pub const UNITS: &str = "s ms us ns sec secs second seconds millis milliseconds microseconds \
                         nanoseconds min minutes nodes steps calls kb mb";

/// What languages print for an entry that was never set.
const UNFILLED: &str = "none null nil nan undefined";

/// What stands between two numbers. Where several signs do, the later kind counts.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Separator {
    Space,
    Colon,
    Bar,
    Comma,
    Semicolon,
    Newline,
}

/// The part of a text from its first number to its last.
pub struct Numbers<'a> {
    pub before: &'a str,
    pub after: &'a str,
    pub values: Vec<u32>,
    /// What comes before each value.
    separators: Vec<Separator>,
    /// Words and signs that stand where a number should.
    strays: usize,
}

impl<'a> Numbers<'a> {
    /// `None` if the text has no number, or too much else among its numbers to be an array.
    pub fn find(text: &'a str) -> Option<Self> {
        let (values, separators) = Default::default();
        let mut found = Self { before: "", after: text, values, separators, strays: 0 };
        let (mut separator, mut kept, mut strays) = (Separator::Space, 0, 0);
        let (mut tokens, is_list) = (tokens(text).peekable(), text.contains(','));
        while let Some((at, token)) = tokens.next() {
            let sign = match token {
                Token::Sign(':') => Some(Separator::Colon),
                Token::Sign('|') => Some(Separator::Bar),
                Token::Sign(',') => Some(Separator::Comma),
                Token::Sign(';') => Some(Separator::Semicolon),
                Token::Sign('\n') => Some(Separator::Newline),
                Token::Sign('.' | '+') => Some(Separator::Space),
                _ => None,
            };
            if let Some(sign) = sign {
                separator = if sign > separator { sign } else { separator };
                continue;
            }
            let next = tokens.peek().copied();
            let number = match (token, next) {
                (_, Some((_, Token::Word(unit)))) if is_among(unit, UNITS) => None,
                (Token::Number(number), _) => Some(value(number)),
                (Token::Word(word), _) if is_list && is_among(word, UNFILLED) => Some(NOT_A_ROW),
                // A date.
                (Token::Sign('-' | '/'), Some((next_at, Token::Number(_))))
                    if next_at == at + 1
                        && text[..at].ends_with(|last: char| last.is_ascii_digit()) =>
                {
                    return None;
                }
                _ => None,
            };
            // In a list with commas, `n/a` is one stray.
            let goes_on = is_list && separator == Separator::Space && found.values.len() > kept;
            if number.is_none() && (found.values.is_empty() || goes_on) {
                continue;
            }
            if found.values.is_empty() {
                found.before = &text[..at];
            }
            found.values.push(number.unwrap_or(NOT_A_ROW));
            found.separators.push(std::mem::replace(&mut separator, Separator::Space));
            strays += usize::from(number.is_none());
            if number.is_some() {
                (kept, found.strays) = (found.values.len(), strays);
                found.after = next.map_or("", |(at, _)| &text[at..]);
            }
        }
        found.values.truncate(kept);
        found.separators.truncate(kept);
        let is_time = kept > 1 && found.separators[1..].iter().all(|&by| by == Separator::Colon);
        (kept > 0 && 4 * found.strays <= kept && !is_time).then_some(found)
    }

    /// Whether all but the first could be rows of one board, if so many entries are `lost`.
    pub fn could_be_rows(&self, lost: usize) -> bool {
        self.values[1..].iter().all(|&row| row as usize <= self.values.len() + lost)
    }

    /// One run, or several where a second kind of separator parts them: `2 4 1 3; 3 1 4 2`.
    pub fn into_runs(mut self) -> Vec<Vec<u32>> {
        let inner = &self.separators[1..];
        if inner.iter().all(|&separator| separator == inner[0]) {
            return vec![self.values];
        }
        if inner[1..].iter().all(|&separator| separator == inner[1]) && inner.len() > 3 {
            // Only the first number is set apart, so it is a label: `3 | 2 4 1 3`.
            self.values.remove(0);
            return vec![self.values];
        }
        let (usual, len) = (inner[0], self.values.len());
        let starts = (1..len).filter(|&index| self.separators[index] != usual);
        let bounds: Vec<_> = [0].into_iter().chain(starts).chain([len]).collect();
        let is_even = bounds.windows(2).all(|run| run[1] - run[0] == bounds[1]);
        // A long array that was wrapped has entries too large for any of its lines.
        let is_whole = self.values.iter().any(|&row| row != NOT_A_ROW && row as usize + 1 >= len);
        if self.separators[bounds[1]] == Separator::Semicolon || is_even && !is_whole {
            bounds.windows(2).map(|run| self.values[run[0]..run[1]].to_vec()).collect()
        } else {
            vec![self.values]
        }
    }
}

/// The values of a line that is nothing but one array with one separator, and whether brackets
/// enclose it. Long listings are made of these, so they skip the general reading.
pub fn plain_array(line: &str) -> Option<(Vec<u32>, bool)> {
    let line = line.as_bytes().trim_ascii();
    let (inside, is_bracketed) = match line.strip_suffix(b",").unwrap_or(line) {
        [b'{', inside @ .., b'}'] | [b'[', inside @ .., b']'] | [b'(', inside @ .., b')'] => {
            (inside, true)
        }
        bare => (bare, false),
    };
    let separator = if inside.contains(&b',') { b',' } else { b' ' };
    let number = |word: &[u8]| {
        let word = word.trim_ascii_start();
        let is_number = (1..=9).contains(&word.len()) && word.iter().all(u8::is_ascii_digit);
        is_number.then(|| word.iter().fold(0, |sum, digit| 10 * sum + u32::from(digit - b'0')))
    };
    let mut values =
        Vec::with_capacity(1 + inside.iter().filter(|&&byte| byte == separator).count());
    for word in inside.split(|&byte| byte == separator) {
        values.push(number(word)?);
    }
    // Long numbers may be digit strings.
    let has_short_number = inside.len() < 5 * values.len() - 4;
    (values.len() > 2 && has_short_number).then_some((values, is_bracketed))
}

/// The pairs of a list such as Prolog's `1/2, 2/4` or `1-2, 2-4`, or Java's `0=1, 1=3`.
pub fn joined_pairs(text: &str) -> Option<Vec<Vec<u32>>> {
    let pair = |pair: &str| {
        let (column, row) = pair.split_once(['/', '-', '='])?;
        [column, row].iter().map(|line| line.trim().parse().ok()).collect()
    };
    text.split(',').map(pair).collect::<Option<Vec<_>>>().filter(|pairs| pairs.len() >= 4)
}

/// The text with NumPy's `np.int64(3)` written as `3`.
pub fn unwrapped(text: &str) -> Cow<'_, str> {
    let mut parts = text.split("np.int");
    let mut plain = Cow::Borrowed(parts.next().unwrap_or(""));
    for part in parts {
        let inside = part.trim_start_matches(char::is_numeric).strip_prefix('(');
        plain.to_mut().push_str(&inside.map_or(part.into(), |rest| rest.replacen(')', "", 1)));
    }
    plain
}

/// The digits of a word that has nothing else.
pub fn digits(word: &str) -> Option<Vec<u32>> {
    word.chars().map(|digit| digit.to_digit(10)).collect()
}

/// The runs of a text that is only digit strings, such as `2413` or `"0100", "0001"`.
pub fn digit_strings(text: &str) -> Option<Vec<Vec<u32>>> {
    let mut words = text
        .split([' ', '\t', '\n', ',', ';', '"', '\''])
        .filter(|word| !word.is_empty())
        .peekable();
    words.next_if(|label| label.len() < 4 && digits(label.trim_end_matches('.')).is_some());
    let long = |word: &str| digits(word).filter(|digits| digits.len() >= 4);
    let runs: Vec<_> = words.map(long).collect::<Option<_>>()?;
    runs.first().is_some_and(|first| is_permutation(first) || is_matrix_row(first)).then_some(runs)
}

/// Whether the values are 0 to n - 1, or 1 to n, in some order.
pub fn is_permutation(values: &[u32]) -> bool {
    let base = u32::from(!values.contains(&0));
    let mut seen = vec![false; values.len()];
    values.iter().all(|value| {
        seen.get_mut((value - base) as usize).is_some_and(|seen| !std::mem::replace(seen, true))
    })
}

/// Whether the values are a single 1 among 0s.
pub fn is_matrix_row(values: &[u32]) -> bool {
    values.iter().all(|&value| value <= 1) && values.iter().sum::<u32>() == 1
}
