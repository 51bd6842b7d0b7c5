//! Reads squares and placements back from the text that they print as.

use std::str::FromStr;

use super::placement::Placement;
use super::square::Square;
use crate::error::Error;

/// Reads `b4`, or the column and the row: `2,4` or `(2, 4)`.
///
/// ```
/// use queens::Square;
///
/// assert_eq!("b4".parse(), Ok(Square::new(2, 4)));
/// assert_eq!("27,4".parse(), Ok(Square::new(27, 4)));
/// ```
impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = without_brackets(text);
        let read = || match text.split_once(',') {
            Some((column, row)) => Some(Self::new(number(column)?, number(row)?)),
            None => {
                let letter = text.chars().next().filter(char::is_ascii_alphabetic)?;
                let column = u32::from(letter.to_ascii_lowercase()) - u32::from('a') + 1;
                Some(Self::new(column, number(&text[1..])?))
            }
        };
        read().ok_or(Error::Unreadable { expected: "a square such as b4 or 2,4" })
    }
}

/// Reads rows that count from 1, with commas or else spaces between them, in any brackets or none.
///
/// ```
/// use queens::Placement;
///
/// let placement: Placement = "{2,4,1,3}".parse()?;
/// assert_eq!(placement, "2 4 1 3".parse()?);
/// assert!("[1, 3, 0, 2]".parse::<Placement>().is_err());
/// # Ok::<(), queens::Error>(())
/// ```
impl FromStr for Placement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = without_brackets(text);
        let rows: Option<_> = match text.contains(',') {
            true => text.split(',').map(number).collect(),
            false => text.split_whitespace().map(number).collect(),
        };
        Self::new(rows.ok_or(Error::Unreadable { expected: "a placement such as {2,4,1,3}" })?)
    }
}

fn without_brackets(text: &str) -> &str {
    let text = text.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('{', '}'), ('[', ']'), ('(', ')')].into_iter().find_map(inside).unwrap_or(text).trim()
}

fn number(text: &str) -> Option<u32> {
    text.trim().parse().ok()
}
