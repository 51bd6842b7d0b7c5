//! Which splits are worked out: one of each set of images, unless its lines are too central.

use super::colour::{BLACK, Colour, WHITE};
use super::lines::{EVEN, Lines, ODD, all_lines, each, mirrored, outermost_first, size};
use super::tail::Tails;
use crate::board::Board;

/// What all threads know of the board.
pub struct Setting {
    pub n: usize,
    pub all: [Lines; 2],
    pub colours: [Colour; 2],
    pub tails: [Tails; 2],
    pub weights: Weights,
    pub spreads: Spreads,
}

impl Setting {
    pub fn new(board: &Board) -> Self {
        let colours = [BLACK, WHITE].map(|colour| Colour::new(board, colour));
        let all = all_lines(board.n());
        Self {
            n: board.n(),
            all,
            tails: [BLACK, WHITE].map(|colour| Tails::new(&colours[colour], all[colour])),
            weights: Weights::new(board, &colours),
            colours,
            spreads: Spreads::new(board.n()),
        }
    }

    /// The solutions in one split, by plain backtracking. It takes white's even and odd lines.
    pub fn solutions(&self, rows: [Lines; 2], columns: [Lines; 2]) -> u128 {
        let others = |lines: [Lines; 2]| [EVEN, ODD].map(|parity| self.all[parity] ^ lines[parity]);
        let white = self.colours[WHITE].ways([rows[ODD], rows[EVEN]], columns);
        u128::from(white) * u128::from(self.colours[BLACK].ways(others(rows), others(columns)))
    }
}

/// How many splits one stands for. It is 0 for those that another stands for, or that are empty.
pub type Weight = u64;

/// Which splits are worked out, and how many each of them stands for.
///
/// Turning or flipping an empty board maps a split to another with as many solutions, so about one
/// in eight is enough. Compare sets of lines as numbers, and keep the image in which white's odd
/// rows are the largest. They are the *ceiling* for the other sets.
///
/// On an even board a mirror swaps the colours, which complements every set. It also swaps the odd
/// rows with the even ones, or the odd columns with the even ones. Transposing swaps the rows with
/// the columns. So any of the four sets, or of their complements, can become the odd rows.
///
/// On an odd board every line keeps its parity, and every square its colour. One mirror acts on the
/// odd rows and the other on the odd columns, and transposing swaps the two.
///
/// Constraints leave no symmetry, but they may settle the colour of a line's queen.
///
/// The weight of a split is that of its odd rows, times that of its even rows, times that of its
/// columns. Each method takes white's lines.
pub enum Weights {
    EvenBoard { all: Lines },
    OddBoard { all_odd: Lines },
    Constrained { rows: [Open; 2], columns: [Open; 2] },
}

/// Of the lines of one parity, those that have an open square of each colour.
#[derive(Clone, Copy)]
pub struct Open {
    all: Lines,
    black: Lines,
    white: Lines,
}

impl Open {
    fn weight(self, white: Lines) -> Weight {
        Weight::from(white & !self.white == 0 && (self.all ^ white) & !self.black == 0)
    }
}

/// 2 for the larger of two images, 0 for the smaller, and 1 for each on a tie.
fn fold(this: Lines, image: Lines) -> Weight {
    Weight::from(this > image) + Weight::from(this >= image)
}

impl Weights {
    pub fn new(board: &Board, [black, white]: &[Colour; 2]) -> Self {
        let all = all_lines(board.n());
        let open = |parity: usize, black, white| Open { all: all[parity], black, white };
        if board.is_constrained() {
            let rows = [
                open(EVEN, black.even.open_rows(), white.odd.open_rows()),
                open(ODD, black.odd.open_rows(), white.even.open_rows()),
            ];
            let columns = [
                open(EVEN, black.even.open_columns(), white.even.open_columns()),
                open(ODD, black.odd.open_columns(), white.odd.open_columns()),
            ];
            Self::Constrained { rows, columns }
        } else if all[EVEN] == all[ODD] {
            Self::EvenBoard { all: all[ODD] }
        } else {
            Self::OddBoard { all_odd: all[ODD] }
        }
    }

    pub fn odd_rows(&self, odd: Lines) -> Weight {
        match *self {
            Self::EvenBoard { all } => fold(odd, all ^ odd),
            Self::OddBoard { all_odd } => fold(odd, mirrored(odd, all_odd)),
            Self::Constrained { rows, .. } => rows[ODD].weight(odd),
        }
    }

    pub fn even_rows(&self, ceiling: Lines, even: Lines) -> Weight {
        match *self {
            Self::EvenBoard { all } => fold(ceiling, even.max(all ^ even)),
            Self::OddBoard { .. } => 1,
            Self::Constrained { rows, .. } => rows[EVEN].weight(even),
        }
    }

    /// From 0 to 2. It is only a step towards [`Self::columns`].
    #[inline]
    pub fn even_columns(&self, ceiling: Lines, even: Lines) -> Weight {
        match *self {
            Self::EvenBoard { all } => fold(ceiling, even.max(all ^ even)),
            Self::OddBoard { .. } => 1,
            Self::Constrained { columns, .. } => columns[EVEN].weight(even),
        }
    }

    /// The weight of a tag together with even columns of the weight `even`.
    #[inline]
    pub fn columns(&self, ceiling: Lines, even: Weight, tag: Lines) -> Weight {
        match *self {
            Self::EvenBoard { all } => even.min(fold(ceiling, tag.max(all ^ tag))),
            Self::OddBoard { all_odd } => {
                even * fold(tag, mirrored(tag, all_odd)) * fold(ceiling, tag)
            }
            Self::Constrained { columns, .. } => even * columns[ODD].weight(tag),
        }
    }
}

/// The sum of the squared distances of some lines from the centre, in half squares.
pub type Spread = usize;

/// Rules out splits whose lines are too central for their queens.
///
/// Measure from the centre. A queen at (x, y) takes the diagonals x + y and x - y, and
///
/// ```text
///   (x + y)² + (x - y)² = 2x² + 2y²
/// ```
///
/// Add that up for one colour's q queens. The right side is settled by their rows and columns. On
/// the left, their diagonals each way are different and two apart, so at best they are the q most
/// central, whose squares add up to q(q² - 1) / 3. The lines must be spread out enough to match that.
pub struct Spreads {
    /// For each parity, of every set of lines.
    of_sets: [Vec<Spread>; 2],
    all: [Lines; 2],
}

impl Spreads {
    pub fn new(n: usize) -> Self {
        let all = all_lines(n);
        let of_sets = [EVEN, ODD].map(|parity| {
            let lines = outermost_first(n, parity);
            let square = |bit: usize| (2 * lines[bit]).abs_diff(n - 1).pow(2);
            (0..=all[parity]).map(|set| each(set).map(square).sum()).collect()
        });
        Self { of_sets, all }
    }

    pub fn of(&self, parity: usize, lines: Lines) -> Spread {
        self.of_sets[parity][usize::from(lines)]
    }

    /// Those sets of white's even columns that leave both colours enough spread, given the best
    /// that any of these rows and tags can do.
    pub fn possible(
        &self,
        even_columns: &[Lines],
        rows: [&[Lines]; 2],
        tags: &[Lines],
    ) -> Vec<Lines> {
        let mut possible = even_columns.to_vec();
        // Black has the lines that white has not.
        for flip in [[0; 2], self.all] {
            let widest = |parity: usize, sets: &[Lines]| {
                sets.iter().map(|set| self.of(parity, set ^ flip[parity])).max().unwrap_or(0)
            };
            let others = widest(EVEN, rows[EVEN]) + widest(ODD, rows[ODD]) + widest(ODD, tags);
            let q = size(rows[EVEN][0] ^ flip[EVEN]) + size(rows[ODD][0] ^ flip[ODD]);
            let needed = 4 * (q.pow(3) - q) / 3;
            possible.retain(|columns| others + self.of(EVEN, columns ^ flip[EVEN]) >= needed);
        }
        possible
    }
}
