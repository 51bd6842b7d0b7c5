//! What can go wrong, and the limits behind most of it.

use std::fmt;

use crate::board::Square;

/// Why a question has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The size is 0.
    NoBoard,
    /// The size is past a limit.
    #[non_exhaustive]
    TooLarge {
        /// Which one.
        limit: Limit,
    },
    /// The constraints leave so much to search that the count would never end.
    OutOfReach,
    /// A square is not on the board.
    #[non_exhaustive]
    OffBoard {
        /// Which one.
        square: Square,
        /// The size of the board.
        n: usize,
    },
    /// A square is both fixed and blocked.
    #[non_exhaustive]
    FixedAndBlocked {
        /// Which one.
        square: Square,
    },
    /// Text is not a placement or a square.
    #[non_exhaustive]
    Unreadable {
        /// What was expected.
        expected: &'static str,
    },
    /// The search's [`Control`](crate::Control) told it to stop.
    Stopped,
    /// The system refused the memory that the answer needs.
    NoMemory,
    /// The count has passed 2^63, and may not fit its type.
    Overflow,
}

/// A task that has a largest board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// Counting an empty board: 28.
    Count,
    /// Listing an empty board: 32.
    List,
    /// Placing queens on an empty board: 10,000,000.
    Place,
    /// Fixed queens, blocked squares, or placing at random: 1,000,000.
    Constrained,
    /// Counting or listing a board with constraints: 64 columns that have no fixed queen.
    OpenColumns,
}

impl Limit {
    /// The largest n, or number of open columns.
    pub const fn largest(self) -> usize {
        match self {
            Self::Count => 28,
            Self::List => 32,
            Self::Place => 10_000_000,
            Self::Constrained => 1_000_000,
            Self::OpenColumns => 64,
        }
    }

    pub(crate) fn admit(self, n: usize) -> Result<(), Error> {
        if n <= self.largest() { Ok(()) } else { Err(Error::TooLarge { limit: self }) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::NoBoard => write!(f, "n must be at least 1"),
            Self::TooLarge { limit } => {
                let excess = match limit {
                    Limit::Count => "n is too large to count",
                    Limit::List => "n is too large to list",
                    Limit::Place => "n is too large to place",
                    Limit::Constrained => "n is too large for constraints or a random placement",
                    Limit::OpenColumns => "too many columns have no fixed queen to count or list",
                };
                write!(f, "{excess}: the limit is {}", Grouped(limit.largest()))
            }
            Self::OutOfReach => write!(f, "this board is too large to count: it would take years"),
            Self::OffBoard { square, n } => write!(f, "square {square} is off the {n} x {n} board"),
            Self::FixedAndBlocked { square } => {
                write!(f, "square {square} is both fixed and blocked")
            }
            Self::Unreadable { expected } => write!(f, "expected {expected}"),
            Self::Stopped => write!(f, "the search was stopped"),
            Self::NoMemory => write!(f, "there is not enough memory"),
            Self::Overflow => write!(f, "the count is too large to hold: it has passed 2^63"),
        }
    }
}

impl std::error::Error for Error {}

/// Prints a number with commas between its thousands.
pub(crate) struct Grouped(pub usize);

impl fmt::Display for Grouped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            small @ ..1000 => write!(f, "{small}"),
            large => write!(f, "{},{:03}", Self(large / 1000), large % 1000),
        }
    }
}
