//! Reads the values that commands take. An error here says what was expected.

use std::num::IntErrorKind;

use crate::board::Square;

/// An integer of any length, as far as a board size goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Integer {
    /// One too large to hold becomes the largest, which is past every limit.
    Positive(usize),
    NotPositive,
}

pub fn integer(word: &str) -> Option<Integer> {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    match digits.parse::<usize>() {
        Err(error) if *error.kind() == IntErrorKind::Empty => None,
        Ok(0) => Some(Integer::NotPositive),
        _ if word.starts_with('-') => Some(Integer::NotPositive),
        parsed => Some(Integer::Positive(parsed.unwrap_or(usize::MAX))),
    }
}

/// Also takes `10,000` and `10_000`, since that is how messages and programs write a limit.
pub fn positive(word: &str) -> Result<usize, String> {
    let is_grouped = word.split([',', '_']).skip(1).all(|group| group.len() == 3);
    match integer(&if is_grouped { word.trim().replace([',', '_'], "") } else { word.into() }) {
        Some(Integer::Positive(number)) => Ok(number),
        Some(Integer::NotPositive) => Err("it must be positive: 1 or more".into()),
        None => Err("it must be a whole number, such as 8".into()),
    }
}

/// Like [`positive`], but 0 is allowed.
pub fn limit(word: &str) -> Result<usize, String> {
    word.parse()
        .or_else(|_| positive(word))
        .map_err(|_| "it must be a whole number: 0 or more".into())
}

#[derive(Clone)]
pub struct Squares(pub Vec<Square>);

/// `b4`, `Qb4`, `2,4`, or several that have letters: `b4,d5`.
pub fn squares(word: &str) -> Result<Squares, String> {
    let one =
        |word: &str| word.parse().ok().or_else(|| word.trim().strip_prefix('Q')?.parse().ok());
    let several = word.split([',', ' ']).filter(|word| !word.is_empty()).map(one);
    let squares = one(word).map(|square| vec![square]).or_else(|| several.collect());
    let squares = squares.filter(|squares| !squares.is_empty()).map(Squares);
    squares.ok_or("write squares as b4 or b4,d5, or one as COLUMN,ROW such as 2,4".into())
}
