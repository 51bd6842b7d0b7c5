//! One placement as a program wrote it: first as a candidate, and then as an entry of a listing.

use std::fmt;
use std::ops::Range;

use super::lex::NOT_A_ROW;
use super::template::TemplateId;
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

    /// Whether ordinary numbers or words may be written so. It then takes more to prove it.
    pub fn may_be_chance(self) -> bool {
        self == Self::DigitStrings
    }

    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Boards | Self::Matrices)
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

/// Something that a notation can read as a placement. It may still be a date, or debugging.
pub struct Candidate {
    pub line: u32,
    /// Its bytes in the text.
    pub span: Range<u32>,
    pub notation: Notation,
    /// A key of its punctuation. Candidates of one notation and style come from one `print`.
    pub style: u32,
    /// It stands in brackets.
    pub is_enclosed: bool,
    pub body: Body,
    pub is_solution: bool,
    /// The words before it on its line, or else on the line above.
    pub label: TemplateId,
    pub is_label_above: bool,
}

impl Candidate {
    pub fn new(line: u32, span: Range<u32>, notation: Notation, style: u32, body: Body) -> Self {
        let is_solution = body.is_solution();
        let label = TemplateId::default();
        Self {
            line,
            span,
            notation,
            style,
            is_enclosed: false,
            body,
            is_solution,
            label,
            is_label_above: false,
        }
    }

    pub fn form(&self) -> (Notation, u32) {
        (self.notation, self.style)
    }

    /// A solution from n = 4 up hardly ever comes by chance, so it shows how the program writes.
    pub fn is_proof(&self) -> bool {
        self.is_solution && self.body.size() > 3
    }
}

/// The numbers of a candidate, as they are written.
#[derive(Clone, PartialEq)]
pub enum Body {
    Rows(Vec<u32>),
    /// Each a column and a row.
    Pairs(Vec<[u32; 2]>),
    /// A drawn board has a size of its own. Its squares count from 1.
    Board {
        size: u32,
        queens: Box<[[u32; 2]]>,
    },
    Flawed {
        size: u32,
        flaw: Flaw,
    },
}

impl Body {
    pub fn size(&self) -> usize {
        match self {
            Self::Rows(rows) => rows.len(),
            Self::Pairs(pairs) => pairs.len(),
            Self::Board { size, .. } | Self::Flawed { size, .. } => *size as usize,
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = u32> {
        let (rows, pairs): (&[u32], &[[u32; 2]]) = match self {
            Self::Rows(rows) => (rows, &[]),
            Self::Pairs(pairs) => (&[], pairs),
            Self::Board { queens, .. } => (&[], queens),
            Self::Flawed { .. } => (&[], &[]),
        };
        rows.iter().copied().chain(pairs.iter().map(|pair| pair[1]))
    }

    /// Positive if it shows that rows count from 0, and negative if from 1.
    pub fn vote_for_zero(&self, n: usize) -> i64 {
        vote_for_zero(self.rows(), n)
    }

    fn read_alone(&self) -> Content {
        let n = self.size();
        self.clone().read(n, u32::from(self.vote_for_zero(n) <= 0))
    }

    /// Whether it is n queens on a board of n, whether or not they attack.
    pub fn is_whole(&self) -> bool {
        matches!(self.read_alone(), Content::Placement(_) | Content::Crowded(_))
    }

    pub fn is_solution(&self) -> bool {
        self.read_alone().solution().is_some()
    }

    /// What it is on a board of n, whose rows count from `base`.
    pub fn read(self, n: usize, base: u32) -> Content {
        let n = n as u32;
        let len = self.size() as u32;
        let stray = |line: u32, first: u32| {
            let last = n - 1 + first;
            (!(first..=last).contains(&line)).then_some(Flaw::OutOfRange {
                value: line,
                first,
                last,
            })
        };
        let from_one = |line: u32, first: u32| line.saturating_add(1 - first);
        let malformed = |flaw| Content::Malformed(flaw, Box::default());
        let mut queens: Vec<_> = match self {
            Self::Flawed { flaw, .. } => return malformed(flaw),
            _ if len == 0 => return malformed(Flaw::Empty),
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
                let columns = pairs.iter().map(|pair| pair[0]);
                let first = u32::from(vote_for_zero(columns, n as usize) <= 0);
                let flaw = |&[column, row]: &[u32; 2]| stray(column, first).or(stray(row, base));
                if let Some(flaw) = pairs.iter().find_map(flaw) {
                    return malformed(flaw);
                }
                let square = |[column, row]: [u32; 2]| {
                    Square::new(from_one(column, first), from_one(row, base))
                };
                pairs.into_iter().map(square).collect()
            }
            Self::Board { size, .. } if size != n => return malformed(Flaw::BoardSize { size, n }),
            Self::Board { queens, .. } if queens.len() != n as usize => {
                return malformed(Flaw::Queens { queens: queens.len() as u32, n });
            }
            Self::Board { queens, .. } => {
                queens.iter().map(|&[column, row]| Square::new(column, row)).collect()
            }
        };
        queens.sort_unstable();
        match queens.iter().map(|queen| queen.column).eq(1..=n) {
            true => {
                let rows = queens.iter().map(|queen| queen.row).collect();
                Content::Placement(Placement::from_valid_rows(rows))
            }
            false => Content::Crowded(queens.into()),
        }
    }
}

/// A line n outweighs a line 0, which may be one that was never filled.
fn vote_for_zero(lines: impl Iterator<Item = u32>, n: usize) -> i64 {
    let mut vote = 0;
    for line in lines {
        if line as usize == n {
            return -1;
        }
        vote |= i64::from(line == 0);
    }
    vote
}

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
    Ragged { line: u32, cells: u32, n: u32 },
    Height { rows: u32, n: u32 },
    Empty,
    Address,
    ZeroInFen,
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
            Self::Height { rows, n } if rows < n => write!(f, "too short: {rows} of {n} rows"),
            Self::Height { rows, n } => write!(f, "too long: {rows} rows of {n} cells"),
            Self::Empty => write!(f, "the list is empty"),
            Self::Address => write!(f, "an array's address stands in place of its numbers"),
            Self::ZeroInFen => write!(f, "malformed: FEN has no 0"),
        }
    }
}
