//! One answer of a listing.

use std::fmt;

use super::number::NOT_A_ROW;
use crate::board::{Placement, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notation {
    Arrays,
    /// Arrays whose first number only counts the lines.
    NumberedArrays,
    DigitStrings,
    Matrices,
    Boards,
    Pairs,
    Squares,
    Fen,
}

impl Notation {
    pub fn is_array(self) -> bool {
        matches!(self, Self::Arrays | Self::NumberedArrays | Self::DigitStrings)
    }

    /// Whether its numbers may count from 0 or from 1.
    pub fn has_base(self) -> bool {
        self.is_array() || self == Self::Pairs
    }

    /// What people call it, and its code for programs.
    pub fn names(self) -> [&'static str; 2] {
        match self {
            Self::Arrays => ["arrays", "array"],
            Self::NumberedArrays => ["numbered arrays", "array"],
            Self::DigitStrings => ["digit strings", "digits"],
            Self::Matrices => ["0/1 matrices", "matrix"],
            Self::Boards => ["drawn boards", "board"],
            Self::Pairs => ["coordinate pairs", "pairs"],
            Self::Squares => ["squares", "squares"],
            Self::Fen => ["FEN", "fen"],
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.names()[0])
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub line: u32,
    /// A line that is neither blank nor an entry stands between it and the entry before.
    pub follows_text: bool,
    /// The next entry is written with the same numbers.
    pub is_repeated: bool,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Placement(Placement),
    /// The right number of queens, sorted, of which two share a column.
    Crowded(Box<[Square]>),
    Malformed(Flaw),
}

impl Content {
    pub fn queens(&self) -> Vec<Square> {
        match self {
            Self::Placement(placement) => placement.squares().collect(),
            Self::Crowded(queens) => queens.to_vec(),
            Self::Malformed(_) => Vec::new(),
        }
    }
}

/// Why an entry is no board of the listing's size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Length { len: u32, n: u32 },
    BoardSize { size: u32, n: u32 },
    Queens { queens: u32, n: u32 },
    OutOfRange { value: u32, first: u32, last: u32 },
    Ragged { line: u32, cells: u32, n: u32 },
    FewRows { rows: u32, n: u32 },
    Empty,
    Address,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Length { len, n } if len < n => write!(f, "too short: {len} of {n} entries"),
            Self::Length { len, n } => write!(f, "too long: {len} entries for n = {n}"),
            Self::BoardSize { size, n } => write!(f, "a board of {size} for n = {n}"),
            Self::Queens { queens, n } => write!(f, "the number of queens is {queens}, not {n}"),
            Self::OutOfRange { value: NOT_A_ROW, first, last } => {
                write!(f, "out of range: an entry is not a number from {first} to {last}")
            }
            Self::OutOfRange { value, first, last } => {
                write!(f, "out of range: {value} is not from {first} to {last}")
            }
            Self::Ragged { line, cells, n } => {
                write!(f, "the row on line {line} has {cells} cells, not {n}")
            }
            Self::FewRows { rows, n } => write!(f, "too short: {rows} of {n} rows"),
            Self::Empty => write!(f, "the list is empty"),
            Self::Address => write!(f, "an array's address stands in place of its numbers"),
        }
    }
}
