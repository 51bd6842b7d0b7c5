//! One answer of a listing, before and after the size of its board is known.

use std::fmt;

use super::numbers::is_permutation;
use super::token::NOT_A_ROW;
use crate::board::{Placement, Square};

/// Marks that always mean a queen.
pub const QUEENS: &str = "Qq♛♕👑👸@";

/// Marks that mean a queen on some boards, and an empty square on others.
pub const QUEEN_OR_EMPTY: &str = "1Xx*#Oo●■×";

const EMPTY: &str = ".0_-+~·•∙□▢◻◼○░▒▓█⬜⬛";

pub fn is_mark(letter: char) -> bool {
    [QUEENS, QUEEN_OR_EMPTY, EMPTY].iter().any(|marks| marks.contains(letter))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Arrays,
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
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Arrays => "arrays",
            Self::NumberedArrays => "numbered arrays",
            Self::DigitStrings => "digit strings",
            Self::Matrices => "0/1 matrices",
            Self::Boards => "drawn boards",
            Self::Pairs => "coordinate pairs",
            Self::Squares => "squares",
            Self::Fen => "FEN",
        })
    }
}

/// An entry as it was written.
pub struct Draft {
    pub line: u32,
    pub notation: Notation,
    /// The size of board that it suggests.
    pub size: usize,
    pub body: Body,
}

#[derive(Clone)]
pub enum Body {
    Rows(Vec<u32>),
    /// Columns and rows.
    Squares(Vec<[u32; 2]>),
    Broken(String),
}

pub struct Entry {
    pub line: u32,
    pub content: Content,
}

#[derive(Debug, PartialEq)]
pub enum Content {
    Placement(Placement),
    /// The right number of queens, sorted, of which two share a column.
    Crowded(Vec<Square>),
    /// No board of this size, and why not.
    Malformed(String),
}

impl Draft {
    pub fn array(line: u32, notation: Notation, rows: Vec<u32>) -> Self {
        Self { line, notation, size: rows.len(), body: Body::Rows(rows) }
    }

    /// An empty list among the answers. Its size of 0 suggests no board.
    pub fn empty(line: u32) -> Self {
        let body = Body::Broken("the list is empty, as when it is saved without a copy".into());
        Self { line, notation: Notation::Arrays, size: 0, body }
    }

    fn numbers(&self) -> &[u32] {
        match &self.body {
            Body::Rows(rows) => rows,
            Body::Squares(squares) => squares.as_flattened(),
            Body::Broken(_) => &[],
        }
    }

    /// Positive if it seems to count from 0 on a board of n, negative if from 1.
    pub fn vote_for_zero(&self, n: usize) -> isize {
        let has =
            |number: usize| isize::from(self.numbers().iter().any(|&own| own as usize == number));
        if self.notation.has_base() { has(0) - has(n) } else { -1 }
    }

    /// Whether it makes sense on a board of its own size, with attacks or without.
    pub fn is_plausible(&self) -> bool {
        match &self.body {
            Body::Rows(rows) => is_permutation(rows),
            _ => !matches!(self.read_alone(), Content::Malformed(_)),
        }
    }

    pub fn is_solution(&self) -> bool {
        matches!(self.read_alone(), Content::Placement(placement) if placement.is_solution())
    }

    fn read_alone(&self) -> Content {
        let base = u32::from(self.vote_for_zero(self.size) <= 0);
        Self { body: self.body.clone(), ..*self }.finish(self.size, base).content
    }

    /// Reads it as a board of n whose lines count from `base`.
    pub fn finish(self, n: usize, base: u32) -> Entry {
        let content =
            self.flaw(n, base).map(Content::Malformed).unwrap_or_else(|| match self.body {
                Body::Broken(why) => Content::Malformed(why),
                Body::Rows(mut rows) => {
                    rows.iter_mut().for_each(|row| *row += 1 - base);
                    Content::Placement(Placement::from_valid_rows(rows))
                }
                Body::Squares(pairs) => {
                    let square =
                        |[column, row]: [u32; 2]| Square::new(column + 1 - base, row + 1 - base);
                    let mut squares: Vec<_> = pairs.into_iter().map(square).collect();
                    squares.sort_unstable();
                    if squares.windows(2).any(|pair| pair[0].column == pair[1].column) {
                        return Content::Crowded(squares);
                    }
                    Content::Placement(Placement::from_valid_rows(
                        squares.iter().map(|square| square.row).collect(),
                    ))
                }
            });
        Entry { line: self.line, content }
    }

    fn flaw(&self, n: usize, base: u32) -> Option<String> {
        let queens = match &self.body {
            Body::Rows(rows) => rows.len(),
            Body::Squares(squares) => squares.len(),
            Body::Broken(_) => return None,
        };
        let last = n.saturating_add(base as usize) - 1;
        let stray =
            self.numbers().iter().find(|&&line| !(base as usize..=last).contains(&(line as usize)));
        Some(match (&self.body, stray) {
            (Body::Rows(_), _) if queens < n => format!("too short: {queens} of {n} entries"),
            (Body::Rows(_), _) if queens > n => format!("too long: {queens} entries for n = {n}"),
            _ if !self.notation.has_base() && self.size != n => {
                format!("a board of {} for n = {n}", self.size)
            }
            _ if queens != n => format!("the number of queens is {queens}, not {n}"),
            (_, Some(&NOT_A_ROW)) => {
                format!("out of range: an entry is not a number from {base} to {last}")
            }
            (_, Some(stray)) => format!("out of range: {stray} is not from {base} to {last}"),
            (_, None) => return None,
        })
    }
}
