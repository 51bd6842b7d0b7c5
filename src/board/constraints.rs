//! A board: its size, and the squares that must or must not have a queen.

use std::collections::BTreeSet;

use super::lines::{Attacks, Rows, all_rows};
use super::placement::Placement;
#[cfg(feature = "cli")]
use super::square::Line;
use super::square::Square;
use super::symmetry::Symmetry;
use crate::error::{Error, Limit};
use crate::memory;

/// An n x n board, empty or with fixed queens and blocked squares.
///
/// ```
/// use queens::{Board, Search, Square};
///
/// // Nauck's puzzle of 1850.
/// let mut board = Board::new(8)?;
/// board.fix(Square::new(2, 4))?;
/// board.fix(Square::new(4, 5))?;
/// assert_eq!(Search::new(&board).count()?, 2);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    n: usize,
    fixed: BTreeSet<Square>,
    blocked: BTreeSet<Square>,
}

impl Board {
    /// An empty board.
    ///
    /// # Errors
    ///
    /// If n is 0.
    pub fn new(n: usize) -> Result<Self, Error> {
        if n == 0 {
            return Err(Error::NoBoard);
        }
        Ok(Self { n, fixed: BTreeSet::new(), blocked: BTreeSet::new() })
    }

    /// Demands a queen on a square. Fixed queens may attack each other: then there is no solution.
    ///
    /// # Errors
    ///
    /// If the square is blocked or off the board, or the board is larger than 1,000,000.
    pub fn fix(&mut self, square: Square) -> Result<(), Error> {
        self.admit(square, self.blocked.contains(&square))?;
        self.fixed.insert(square);
        Ok(())
    }

    /// Forbids a queen on a square. It does not shield the squares behind it.
    ///
    /// # Errors
    ///
    /// If the square is fixed or off the board, or the board is larger than 1,000,000.
    pub fn block(&mut self, square: Square) -> Result<(), Error> {
        self.admit(square, self.fixed.contains(&square))?;
        self.blocked.insert(square);
        Ok(())
    }

    fn admit(&self, square: Square, contradicts: bool) -> Result<(), Error> {
        let n = self.n;
        Limit::Constrained.admit(n)?;
        if ![square.column, square.row].iter().all(|&line| (1..=n).contains(&(line as usize))) {
            return Err(Error::OffBoard { square, n });
        }
        if contradicts {
            return Err(Error::FixedAndBlocked { square });
        }
        memory::ensure_more(self.fixed.len() + self.blocked.len())
    }

    /// The size: the number of rows, and of columns.
    pub fn n(&self) -> usize {
        self.n
    }

    pub(crate) fn is_constrained(&self) -> bool {
        !self.fixed.is_empty() || !self.blocked.is_empty()
    }

    /// The squares that must have a queen.
    pub fn fixed(&self) -> &BTreeSet<Square> {
        &self.fixed
    }

    /// The squares that must stay empty.
    pub fn blocked(&self) -> &BTreeSet<Square> {
        &self.blocked
    }

    /// How many columns have no fixed queen, if no two share one.
    pub(crate) fn open_columns(&self) -> usize {
        self.n.saturating_sub(self.fixed.len())
    }

    /// Refuses a board that is too large to list.
    pub(crate) fn admit_listing(&self) -> Result<(), Error> {
        match self.is_constrained() {
            true => Limit::OpenColumns.admit(self.open_columns()),
            false => Limit::List.admit(self.n),
        }
    }

    /// The rows where a column, counted from 0, can have its queen. For boards of up to 64.
    pub(crate) fn open_rows(&self, column: usize) -> Rows {
        let spared = self.fixed.iter().map(|queen| {
            let (queens_column, row) = queen.indices();
            let queen: Rows = 1 << row;
            match queens_column.abs_diff(column) {
                0 => queen,
                distance => !(queen | queen << distance | queen >> distance),
            }
        });
        let squares = Square::from_indices(column, 0)..Square::from_indices(column + 1, 0);
        let unblocked = self.blocked.range(squares).map(|square| !(1 << square.indices().1));
        spared.chain(unblocked).fold(all_rows(self.n), |open, rows| open & rows)
    }

    /// Two fixed queens that attack each other, and how.
    #[cfg(feature = "cli")]
    pub(crate) fn clash(&self) -> Option<(Square, Square, Line)> {
        // A board with no fixed queen may be of any size.
        self.fixed.first()?;
        let mut attacks = Attacks::new(self.n);
        let second = *self.fixed.iter().find(|&&queen| !attacks.admit(queen))?;
        self.fixed.iter().find_map(|&first| Some((first, second, first.line_to(second)?)))
    }

    /// Whether a solution of the empty board meets the constraints.
    pub(crate) fn allows(&self, solution: &Placement) -> bool {
        self.fixed.iter().all(|&queen| solution.has_queen_on(queen))
            && !solution.squares().any(|queen| self.blocked.contains(&queen))
    }

    /// Whether a solution is the smallest of its images that meet the constraints.
    pub(crate) fn lists_as_unique(&self, solution: &Placement) -> bool {
        let mut images =
            Symmetry::might_shrink(solution).filter_map(|symmetry| symmetry.apply(solution));
        !images.any(|image| image < *solution && self.allows(&image))
    }

    /// Whether a solution and an image of it might both meet the constraints. The image would
    /// hold the fixed queens and their images.
    pub(crate) fn might_allow_images(&self) -> bool {
        Symmetry::ALL.into_iter().filter(|&symmetry| symmetry != Symmetry::Identity).any(
            |symmetry| {
                let images = self.fixed.iter().map(|&queen| symmetry.move_square(queen, self.n));
                let mut queens = images.filter(|image| !self.fixed.contains(image));
                let mut attacks = Attacks::new(self.n);
                self.fixed.iter().all(|&queen| attacks.admit(queen))
                    && queens.all(|queen| attacks.admit(queen))
            },
        )
    }
}
