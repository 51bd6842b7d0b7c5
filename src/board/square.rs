//! Squares, and the lines on which two of them meet.

use std::fmt;

/// A square, counted from 1 at the bottom left. It prints as `b4`, or as `27,4` past column z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// From the left.
    pub column: u32,
    /// From the bottom.
    pub row: u32,
}

/// A line of attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    Column,
    Row,
    Rising,
    Falling,
}

impl Square {
    /// The square in this column and row: `Square::new(2, 4)` is b4.
    pub const fn new(column: u32, row: u32) -> Self {
        Self { column, row }
    }

    /// The square with these coordinates counted from 0.
    pub(crate) fn from_indices(column: usize, row: usize) -> Self {
        Self::new(column as u32 + 1, row as u32 + 1)
    }

    /// The column and the row, counted from 0.
    pub(crate) fn indices(self) -> (usize, usize) {
        (self.column as usize - 1, self.row as usize - 1)
    }

    /// The line on which queens on the two squares would attack each other.
    #[cfg(any(feature = "cli", test))]
    pub(crate) fn line_to(self, other: Self) -> Option<Line> {
        let across = i64::from(other.column) - i64::from(self.column);
        let up = i64::from(other.row) - i64::from(self.row);
        match (across, up) {
            (0, _) => Some(Line::Column),
            (_, 0) => Some(Line::Row),
            _ if across == up => Some(Line::Rising),
            _ if across == -up => Some(Line::Falling),
            _ => None,
        }
    }
}

/// The letter of one of the first 26 columns.
pub fn column_label(column: u32) -> Option<char> {
    ('a'..='z').nth(column.checked_sub(1)? as usize)
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match column_label(self.column) {
            Some(letter) => write!(f, "{letter}{}", self.row),
            None => write!(f, "{},{}", self.column, self.row),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Column => "column",
            Self::Row => "row",
            Self::Rising => "rising diagonal",
            Self::Falling => "falling diagonal",
        })
    }
}
