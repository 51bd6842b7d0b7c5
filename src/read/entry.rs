//! One placement of a listing, as its program wrote it.

use std::fmt;

use super::lex::NOT_A_ROW;
use crate::board::{Placement, Square};

#[derive(Clone, Debug)]
pub struct Entry {
    pub line: u32,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Placement(Placement),
    /// The right number of queens, sorted, of which two share a column.
    Crowded(Box<[Square]>),
    /// For an array, with its rows counted from 1.
    Malformed(Flaw, Box<[u32]>),
}

impl Content {
    /// Takes n queens that are all on a board of n.
    pub(super) fn of_queens(mut queens: Vec<Square>) -> Self {
        queens.sort_unstable();
        if (1..).zip(&queens).all(|(column, queen)| queen.column == column) {
            let rows = queens.iter().map(|queen| queen.row).collect();
            Self::Placement(Placement::from_valid_rows(rows))
        } else {
            Self::Crowded(queens.into())
        }
    }

    pub fn queens(&self) -> Vec<Square> {
        match self {
            Self::Placement(placement) => placement.squares().collect(),
            Self::Crowded(queens) => queens.to_vec(),
            Self::Malformed(_, rows) => {
                (1..).zip(rows).map(|(column, &row)| Square::new(column, row)).collect()
            }
        }
    }

    pub fn solution(&self) -> Option<&Placement> {
        match self {
            Self::Placement(placement) if placement.is_solution() => Some(placement),
            _ => None,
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
            Self::Address => write!(f, "an array's address stands in place of its numbers"),
        }
    }
}
