//! At most one queen in each column: a placement, or a partial board on the way to one.

use std::fmt;

use super::constraints::Board;
use super::placement::Placement;
use super::square::Square;
use super::symmetry::Symmetry;
use crate::error::Error;

/// It prints as `{1,3,_,_}`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// 0 for an open column.
    rows: Vec<u32>,
}

impl Position {
    /// Takes queens that are on the board. It is `None` if two share a column.
    pub fn new(n: usize, queens: impl IntoIterator<Item = Square>) -> Option<Self> {
        let mut rows = vec![0; n];
        let mut queens = queens.into_iter();
        let fit =
            queens.all(|queen| std::mem::replace(&mut rows[queen.indices().0], queen.row) == 0);
        fit.then_some(Self { rows })
    }

    /// A board's fixed queens. It is `None` if two share a column.
    pub fn of(board: &Board) -> Option<Self> {
        Self::new(board.n(), board.fixed().iter().copied())
    }

    pub fn n(&self) -> usize {
        self.rows.len()
    }

    /// From left to right.
    pub fn queens(&self) -> impl Iterator<Item = Square> + Clone {
        let squares = (1..).zip(&self.rows).map(|(column, &row)| Square::new(column, row));
        squares.filter(|square| square.row > 0)
    }

    pub fn is_partial(&self) -> bool {
        self.rows.contains(&0)
    }

    /// It is `None` if a column is open.
    pub fn placement(&self) -> Option<Placement> {
        (!self.is_partial()).then(|| Placement::from_valid_rows(self.rows.clone()))
    }

    /// It is `None` if two queens would share a column.
    pub fn image(&self, symmetry: Symmetry) -> Option<Self> {
        Self::new(self.n(), self.queens().map(|queen| symmetry.move_square(queen, self.n())))
    }

    /// A board of the same size, with these queens fixed too.
    pub fn fixed_on(&self, mut board: Board) -> Result<Board, Error> {
        self.queens().try_for_each(|queen| board.fix(queen))?;
        Ok(board)
    }
}

impl From<&Placement> for Position {
    fn from(placement: &Placement) -> Self {
        Self { rows: placement.rows().into() }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, row) in self.rows.iter().enumerate() {
            f.write_str(if index == 0 { "{" } else { "," })?;
            if *row == 0 { f.write_str("_") } else { write!(f, "{row}") }?;
        }
        f.write_str("}")
    }
}
