//! Something that a notation can read as a placement. It may still be a date, or debugging.

use std::fmt;
use std::ops::Range;

use super::entry::{Content, Flaw};
use super::lex::{Key, NOT_A_ROW};
use crate::board::{Placement, Square};

/// On a smaller board, a solution may come by chance.
pub const SMALLEST_TELLING: usize = 4;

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

    /// Whether other things are often written so. It then takes two solutions to prove it.
    pub(super) fn may_be_chance(self) -> bool {
        matches!(self, Self::DigitStrings | Self::NumberedArrays)
    }

    /// Whether its numbers may count from 0 or from 1.
    pub fn has_base(self) -> bool {
        self.is_array() || self == Self::Pairs
    }

    /// Its name for programs.
    pub fn code(self) -> &'static str {
        match self {
            Self::Arrays | Self::NumberedArrays => "array",
            Self::DigitStrings => "digits",
            Self::Matrices => "matrix",
            Self::Boards => "board",
            Self::Pairs => "pairs",
            Self::Squares => "squares",
            Self::Fen => "fen",
        }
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

/// What the entries of one loop have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    pub notation: Notation,
    /// A key of its brackets, separators or marks.
    pub style: Key,
    pub is_bracketed: bool,
}

impl Shape {
    pub fn new(notation: Notation, style: Key) -> Self {
        Self { notation, style, is_bracketed: false }
    }
}

pub struct Candidate {
    span: Range<u32>,
    pub shape: Shape,
    pub body: Body,
    pub is_solution: bool,
    /// It is an attempt at a placement, even if no solution is written so.
    pub is_plain: bool,
}

impl Candidate {
    pub fn new(span: Range<usize>, shape: Shape, body: Body, is_plain: bool) -> Self {
        let span = span.start as u32..span.end as u32;
        Self { span, shape, is_solution: body.is_solution(), body, is_plain }
    }

    /// Its bytes in the text.
    pub fn span(&self) -> Range<usize> {
        self.span.start as usize..self.span.end as usize
    }

    pub fn size(&self) -> usize {
        self.body.size()
    }

    pub fn is_proof(&self) -> bool {
        self.is_solution && self.size() >= SMALLEST_TELLING
    }
}

/// The numbers of a candidate, as they are written.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Body {
    Rows(Vec<u32>),
    /// Each a column and a row.
    Pairs(Box<[[u32; 2]]>),
    /// A drawn board has a size of its own. Its squares count from 1.
    Board {
        size: u32,
        queens: Box<[[u32; 2]]>,
    },
    /// Java's `[I@74a14482`, in place of an array.
    Address,
}

impl Body {
    pub fn size(&self) -> usize {
        match self {
            Self::Rows(rows) => rows.len(),
            Self::Pairs(pairs) => pairs.len(),
            Self::Board { size, .. } => *size as usize,
            Self::Address => 0,
        }
    }

    /// Positive if it shows that rows count from 0, and negative if from 1.
    pub fn vote_for_zero(&self, n: usize) -> i64 {
        match self {
            Self::Rows(rows) => vote_for_zero(rows.iter().copied(), n),
            Self::Pairs(pairs) => vote_for_zero(pairs.iter().map(|pair| pair[1]), n),
            Self::Board { .. } | Self::Address => -1,
        }
    }

    fn read_alone(&self) -> Content {
        let n = self.size();
        self.clone().read(n, u32::from(self.vote_for_zero(n) <= 0))
    }

    /// Whether it is n queens on a board of n, whether or not they attack.
    pub fn is_whole(&self) -> bool {
        !matches!(self.read_alone(), Content::Malformed(..))
    }

    fn is_solution(&self) -> bool {
        self.read_alone().solution().is_some()
    }

    /// Whether it shows open columns, or a column that was tried again.
    pub fn is_unfinished(&self) -> bool {
        match self {
            Self::Rows(rows) => matches!(rows[..], [.., NOT_A_ROW] | [.., 0, 0]),
            Self::Pairs(pairs) => pairs.windows(2).any(|two| two[0][0] == two[1][0]),
            Self::Board { size, queens } => queens.len() < *size as usize,
            Self::Address => false,
        }
    }

    /// Whether it is another array with one more row.
    pub fn extends(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Rows(long), Self::Rows(short))
            if long.len() == short.len() + 1 && long.starts_with(short))
    }

    /// What it is on a board of n, whose rows count from `base`.
    pub fn read(self, n: usize, base: u32) -> Content {
        let (n, len) = (n as u32, self.size() as u32);
        let stray = |value: u32, first: u32| {
            let last = n - 1 + first;
            (!(first..=last).contains(&value)).then_some(Flaw::OutOfRange { value, first, last })
        };
        let from_one = |line: u32, first: u32| line.saturating_add(1 - first);
        let malformed = |flaw| Content::Malformed(flaw, Box::default());
        let (pairs, first_column, first_row) = match self {
            Self::Address => return malformed(Flaw::Address),
            Self::Rows(mut rows) => {
                let length = (len != n).then_some(Flaw::Length { len, n });
                let flaw = length.or_else(|| rows.iter().find_map(|&row| stray(row, base)));
                rows.iter_mut().for_each(|row| *row = from_one(*row, base));
                return match flaw {
                    Some(flaw) => Content::Malformed(flaw, rows.into()),
                    None => Content::Placement(Placement::from_valid_rows(rows)),
                };
            }
            Self::Pairs(_) if len != n => return malformed(Flaw::Length { len, n }),
            Self::Pairs(pairs) => {
                // A loop's index may count from 0 where the rows count from 1.
                let votes = vote_for_zero(pairs.iter().map(|pair| pair[0]), n as usize);
                (pairs, u32::from(votes <= 0), base)
            }
            Self::Board { size, .. } if size != n => return malformed(Flaw::BoardSize { size, n }),
            Self::Board { queens, .. } if queens.len() != n as usize => {
                return malformed(Flaw::Queens { queens: queens.len() as u32, n });
            }
            Self::Board { queens, .. } => (queens, 1, 1),
        };
        let flaw =
            |&[column, row]: &[u32; 2]| stray(column, first_column).or(stray(row, first_row));
        if let Some(flaw) = pairs.iter().find_map(flaw) {
            return malformed(flaw);
        }
        let square = |&[column, row]: &[u32; 2]| {
            Square::new(from_one(column, first_column), from_one(row, first_row))
        };
        Content::of_queens(pairs.iter().map(square).collect())
    }
}

/// A line n outweighs a line 0, which may be one that was never filled.
fn vote_for_zero(lines: impl Iterator<Item = u32>, n: usize) -> i64 {
    let (has_zero, has_n) = lines.fold((false, false), |(has_zero, has_n), line| {
        (has_zero | (line == 0), has_n | (line as usize == n))
    });
    if has_n { -1 } else { has_zero.into() }
}

/// Whether some numbers count up by one, as the labels of a board do.
pub fn is_ruler(numbers: &[u32]) -> bool {
    numbers.windows(2).all(|two| two[0].wrapping_add(1) == two[1])
}
