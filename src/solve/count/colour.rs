//! The squares of one colour, and the queens on them.

use super::lines::{
    EVEN, Lines, ODD, PLACES, all_lines, each, outermost_first, split_innermost, subsets,
};
use super::tuning::{LARGEST, WINDOW};
use crate::board::Board;

/// Some queens of one colour that do not attack each other, as the diagonals that they take.
///
/// ```text
///      63      62..57    56 ...     ... 0
///   padding     lane     rising    falling
/// ```
///
/// A diagonal of one square needs no bit, which leaves a colour 2n - 3 at most. The lane says which
/// tag the filling belongs to.
pub type Filling = u64;

pub const LANE: usize = 57;
pub const IS_PADDING: usize = 63;

const _: () = {
    assert!(2 * LARGEST - 3 <= LANE, "a filling needs a bit for each diagonal of its colour");
    assert!(WINDOW <= 1 << (IS_PADDING - LANE), "a filling needs room for its lane");
};

/// Takes every diagonal, so that nothing fits it. It fills the spare room in vectors.
pub const PADDING: Filling = !0;

/// The squares where the rows of one parity cross the columns of one parity.
///
/// A board has four such *lattices*, two of each colour.
pub struct Lattice {
    /// The diagonals of each square, by row and column.
    pub queens: [[Filling; PLACES]; PLACES],
    /// For each row, the columns where the board allows a queen.
    pub open: [Lines; PLACES],
}

impl Lattice {
    pub fn new(board: &Board, row_parity: usize, column_parity: usize) -> Self {
        let n = board.n();
        let [rows, columns] = [row_parity, column_parity].map(|parity| outermost_first(n, parity));
        let mut lattice = Self { queens: [[0; PLACES]; PLACES], open: [0; PLACES] };
        // A colour has every other diagonal, and the first and the last are corners.
        let bit = |diagonal: usize| (1..2 * n - 2).contains(&diagonal).then(|| (diagonal - 1) / 2);
        for (column, &x) in columns.iter().enumerate() {
            let open_rows = board.open_rows(x);
            for (row, &y) in rows.iter().enumerate() {
                let falling = bit(x + y).map_or(0, |bit| 1 << bit);
                let rising = bit(x + n - 1 - y).map_or(0, |bit| 1 << (LANE - 1 - bit));
                lattice.queens[row][column] = falling | rising;
                lattice.open[row] |= Lines::from(open_rows >> y & 1 == 1) << column;
            }
        }
        lattice
    }

    #[inline]
    pub fn is_open(&self, row: usize, column: usize) -> bool {
        self.open[row] >> column & 1 == 1
    }

    /// The rows that have an open square.
    pub fn open_rows(&self) -> Lines {
        self.open.iter().rfold(0, |rows, &open| rows << 1 | Lines::from(open != 0))
    }

    /// The columns that have an open square.
    pub fn open_columns(&self) -> Lines {
        self.open.iter().fold(0, |columns, open| columns | open)
    }

    /// Visits each way to add queens to `filling` on exactly these rows and columns.
    pub fn backtrack(
        &self,
        filling: Filling,
        rows: Lines,
        columns: Lines,
        visit: &mut impl FnMut(Filling),
    ) {
        if rows == 0 {
            return visit(filling);
        }
        let (row, other_rows) = split_innermost(rows);
        for column in each(columns & self.open[row]) {
            let queen = self.queens[row][column];
            if filling & queen == 0 {
                self.backtrack(filling | queen, other_rows, columns ^ 1 << column, visit);
            }
        }
    }
}

/// A colour is named by the parity of its rows in the even columns. So a1 is black.
pub const BLACK: usize = EVEN;
pub const WHITE: usize = ODD;

/// What is known of one colour's squares before the count begins.
pub struct Colour {
    /// Its squares in the even columns.
    pub even: Lattice,
    /// Its squares in the odd columns.
    pub odd: Lattice,
    /// The sets of even columns, by size.
    pub column_sets: Vec<Vec<Lines>>,
}

impl Colour {
    pub fn new(board: &Board, colour: usize) -> Self {
        Self {
            even: Lattice::new(board, colour, EVEN),
            odd: Lattice::new(board, 1 - colour, ODD),
            column_sets: subsets(all_lines(board.n())[EVEN]),
        }
    }

    /// The ways of one split, by plain backtracking. Each pair holds the lines that this colour has
    /// in `even`, and then those in `odd`.
    pub fn ways(&self, rows: [Lines; 2], columns: [Lines; 2]) -> u64 {
        let mut ways = 0;
        self.odd.backtrack(0, rows[ODD], columns[ODD], &mut |filling| {
            self.even.backtrack(filling, rows[EVEN], columns[EVEN], &mut |_| ways += 1);
        });
        ways
    }
}
