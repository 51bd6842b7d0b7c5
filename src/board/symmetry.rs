//! The eight ways to turn or flip a square board.

use std::fmt;

use super::placement::Placement;
use super::square::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    Identity,
    QuarterTurn,
    HalfTurn,
    ThreeQuarterTurn,
    LeftRight,
    TopBottom,
    RisingDiagonal,
    FallingDiagonal,
}

impl Symmetry {
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::QuarterTurn,
        Self::HalfTurn,
        Self::ThreeQuarterTurn,
        Self::LeftRight,
        Self::TopBottom,
        Self::RisingDiagonal,
        Self::FallingDiagonal,
    ];

    /// Where a square of an n x n board goes. Turns are clockwise.
    #[inline]
    pub fn move_square(self, Square { column, row }: Square, n: usize) -> Square {
        let flip = |line: u32| n as u32 + 1 - line;
        let (column, row) = match self {
            Self::Identity => (column, row),
            Self::QuarterTurn => (row, flip(column)),
            Self::HalfTurn => (flip(column), flip(row)),
            Self::ThreeQuarterTurn => (flip(row), column),
            Self::LeftRight => (flip(column), row),
            Self::TopBottom => (column, flip(row)),
            Self::RisingDiagonal => (row, column),
            Self::FallingDiagonal => (flip(row), flip(column)),
        };
        Square { column, row }
    }

    /// The image of a placement, unless it would have two queens in a column.
    pub fn apply(self, placement: &Placement) -> Option<Placement> {
        let mut rows = vec![0; placement.n()];
        for queen in placement.squares() {
            let image = self.move_square(queen, placement.n());
            rows[image.column as usize - 1] = image.row;
        }
        (!rows.contains(&0)).then(|| Placement::from_valid_rows(rows))
    }

    /// All of a placement's images, itself first. Some may be the same.
    pub fn images(placement: &Placement) -> impl Iterator<Item = (Self, Placement)> {
        Self::ALL.into_iter().filter_map(|symmetry| Some((symmetry, symmetry.apply(placement)?)))
    }

    /// The smallest member of a placement's class.
    pub fn smallest_image(placement: &Placement) -> Placement {
        Self::images(placement).map(|(_, image)| image).min().expect("the identity always applies")
    }

    /// The symmetries that might make a solution smaller, judged by where its edge queens go.
    pub fn might_shrink(solution: &Placement) -> impl Iterator<Item = Self> {
        let n = solution.n() as u32;
        let column_of =
            |row| solution.squares().find(|queen| queen.row == row).map_or(0, |queen| queen.column);
        let left = solution.rows()[0];
        let right = solution.rows()[n as usize - 1];
        let bottom = column_of(1);
        let top = column_of(n);
        let first_entry = move |symmetry: &Self| match symmetry {
            Self::Identity => u32::MAX,
            Self::QuarterTurn => n + 1 - bottom,
            Self::HalfTurn => n + 1 - right,
            Self::ThreeQuarterTurn => top,
            Self::LeftRight => right,
            Self::TopBottom => n + 1 - left,
            Self::RisingDiagonal => bottom,
            Self::FallingDiagonal => n + 1 - top,
        };
        Self::ALL.into_iter().filter(move |symmetry| first_entry(symmetry) <= left)
    }
}

impl Placement {
    /// Its eight images: itself; turned clockwise by one, two and three quarters; and mirrored left
    /// to right, top to bottom, in the rising diagonal and in the falling one. Some may be equal.
    ///
    /// It is `None` if two queens share a row, since a quarter turn would put them in one column.
    ///
    /// ```
    /// let placement = queens::Placement::new(vec![2, 4, 1, 3])?;
    /// let images = placement.symmetries().unwrap();
    /// assert_eq!(images[1], placement);
    /// assert_eq!(images[4].rows(), [3, 1, 4, 2]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn symmetries(&self) -> Option<[Self; 8]> {
        Symmetry::images(self).map(|(_, image)| image).collect::<Vec<_>>().try_into().ok()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Identity => "identity",
            Self::QuarterTurn => "quarter turn clockwise",
            Self::HalfTurn => "half turn",
            Self::ThreeQuarterTurn => "quarter turn anticlockwise",
            Self::LeftRight => "left-right mirror",
            Self::TopBottom => "top-bottom mirror",
            Self::RisingDiagonal => "rising diagonal mirror",
            Self::FallingDiagonal => "falling diagonal mirror",
        })
    }
}
