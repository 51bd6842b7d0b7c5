//! One queen in each column.

use std::fmt;

use super::lines::Attacks;
use super::square::Square;
use crate::error::Error;

/// A queen in each column of a square board. They may or may not attack each other.
///
/// Entry k is the row of the queen in column k. Both count from 1, from the bottom left.
/// Placements of one size are ordered as their arrays are.
///
/// ```
/// use queens::Placement;
///
/// // 4  . Q . .
/// // 3  . . . Q
/// // 2  Q . . .
/// // 1  . . Q .
/// let placement = Placement::new(vec![2, 4, 1, 3])?;
/// assert!(placement.is_solution());
/// assert_eq!(placement.to_string(), "{2,4,1,3}");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    rows: Vec<u32>,
}

impl Placement {
    /// Takes the row of each column's queen.
    ///
    /// # Errors
    ///
    /// If there are no rows, or one is off the board.
    pub fn new(rows: Vec<u32>) -> Result<Self, Error> {
        let n = rows.len();
        let placement = Self { rows };
        let stray = placement.squares().find(|square| !(1..=n).contains(&(square.row as usize)));
        match stray {
            Some(square) => Err(Error::OffBoard { square, n }),
            None if n == 0 => Err(Error::NoBoard),
            None => Ok(placement),
        }
    }

    /// The row of each column's queen.
    pub fn rows(&self) -> &[u32] {
        &self.rows
    }

    /// Whether no queen attacks another.
    pub fn is_solution(&self) -> bool {
        if self.n() > 32 {
            let mut attacks = Attacks::new(self.n());
            return self.squares().all(|queen| attacks.admit(queen));
        }
        // The lines of a small board fit in words, which spares long listings an allocation each.
        let mut taken = [0u64; 3];
        for (column, row) in self.squares().map(Square::indices) {
            let lines = [row, 32 + row - column, row + column];
            taken.iter_mut().zip(lines).for_each(|(taken, line)| *taken |= 1 << line);
        }
        taken.iter().all(|lines| lines.count_ones() as usize == self.n())
    }

    pub(crate) fn from_valid_rows(rows: Vec<u32>) -> Self {
        Self { rows }
    }

    /// Takes rows counted from 0, as the searches hold them.
    pub(crate) fn from_indices(rows: &[u8]) -> Self {
        let mut placement = Self { rows: Vec::new() };
        placement.set_indices(rows);
        placement
    }

    /// Like [`Self::from_indices`], in the memory that it already has.
    pub(crate) fn set_indices(&mut self, rows: &[u8]) {
        self.rows.clear();
        self.rows.extend(rows.iter().map(|&row| u32::from(row) + 1));
    }

    /// The size: the number of queens, of rows and of columns.
    pub fn n(&self) -> usize {
        self.rows.len()
    }

    /// The square of each queen, from left to right.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone {
        (1..).zip(&self.rows).map(|(column, &row)| Square::new(column, row))
    }

    pub(crate) fn has_queen_on(&self, square: Square) -> bool {
        self.rows[square.indices().0] == square.row
    }

    /// Each queen that is attacked from the left, as the nearest attacker on a line and herself.
    #[cfg(feature = "cli")]
    pub(crate) fn attacks(&self) -> impl Iterator<Item = [Square; 2]> {
        let n = self.n();
        // The last column seen on each row, then each rising and each falling diagonal.
        let mut last_seen = vec![0; 5 * n];
        self.squares().flat_map(move |queen| {
            let (column, row) = queen.indices();
            let attackers = [row, 2 * n + row - column, 3 * n + row + column]
                .map(|line| std::mem::replace(&mut last_seen[line], queen.column));
            let attackers = attackers.into_iter().filter(|&column| column != 0);
            attackers
                .map(move |column| [Square::new(column, self.rows[column as usize - 1]), queen])
        })
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, row) in self.rows.iter().enumerate() {
            write!(f, "{}{row}", if index == 0 { '{' } else { ',' })?;
        }
        f.write_str("}")
    }
}
