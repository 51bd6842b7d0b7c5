//! How a board is cut into halves, and which of its solutions symmetry lets the join skip.

use super::claim::{Claim, Column, Layout};
use super::half::Half;
use super::job::Job;
use super::rank::{Ceiling, lower_side, sides};
use crate::board::{Board, Rows, all_rows, mirror_rows};

/// A family of solutions, and the symmetries that map it onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// All solutions of a board with constraints, which leave no symmetry to rely on.
    Constrained,
    /// All solutions of an even board, or those of an odd board with a queen in the very centre.
    /// The halves are equally wide, so two mirrors map jobs to jobs, and ranks do the rest.
    Balanced,
    /// The other solutions of an odd board. The left half gets the middle column. Of a solution's
    /// eight images, two have the middle row's queen on the left, and nearer to the centre than
    /// the middle column's queen. One is the other upside down.
    OffCentre,
}

/// The two halves in which one family of solutions is sought.
pub struct Cut {
    n: usize,
    family: Family,
    left: Half,
    /// `None` if it is the left half's mirror image, and so can share its tables.
    right: Option<Half>,
}

impl Cut {
    /// Cuts whose families hold each of the board's solutions once.
    pub fn all_of(board: &Board) -> Vec<Self> {
        let families: &[Family] = match board.n() % 2 {
            _ if board.is_constrained() => &[Family::Constrained],
            0 => &[Family::Balanced],
            _ => &[Family::Balanced, Family::OffCentre],
        };
        families.iter().map(|&family| Self::new(board, family)).collect()
    }

    pub fn new(board: &Board, family: Family) -> Self {
        let n = board.n();
        let left_width = if family == Family::Balanced { n / 2 } else { n.div_ceil(2) };
        // A column that belongs to neither half holds the centre queen, and the cut runs through it.
        let gap = n - n / 2 - left_width;
        let layout = Layout {
            heights: n - 1 + gap,
            distances: if family == Family::OffCentre { n / 2 } else { 0 },
            sides: if family == Family::Balanced { sides(n) } else { 0 },
        };
        let column = |column: usize, from_edge: usize, width: usize| {
            let to_cut = (width - 1 - from_edge) as isize;
            let claim = |row: usize| {
                let (rising, falling) = (row as isize + to_cut, row as isize - to_cut);
                layout.diagonals(rising + gap as isize, falling - 1)
                    | family.extra_claim(layout, n, from_edge, row)
            };
            let open = board.open_rows(column) & family.open_rows(n, from_edge);
            Column { open, claims: (0..n).map(claim).collect() }
        };
        let left: Vec<_> = (0..left_width).map(|k| column(k, k, left_width)).collect();
        let right: Vec<_> = (0..n / 2).map(|k| column(n - 1 - k, k, n / 2)).collect();
        let right = (right != left).then(|| Half::new(n, &right, layout));
        Self { n, family, left: Half::new(n, &left, layout), right }
    }

    /// The left half and the right.
    pub fn halves(&self) -> [&Half; 2] {
        [&self.left, self.right.as_ref().unwrap_or(&self.left)]
    }

    /// The job that gives these n / 2 rows to the right half, unless another job stands for it.
    pub fn job(&self, right_rows: Rows) -> Option<Job> {
        let n = self.n;
        let middle_row = (n as Rows % 2) << (n / 2);
        let rest = all_rows(n) ^ right_rows;
        let (left_rows, ceiling, weight) = match self.family {
            Family::Constrained => (rest, Ceiling::NONE, 1),
            _ if right_rows & middle_row != 0 => return None,
            Family::Balanced => {
                let left_rows = rest ^ middle_row;
                let images = [left_rows, mirror_rows(left_rows, n), mirror_rows(right_rows, n)];
                (left_rows, Ceiling::of(left_rows, n), 2 * orbit_size(right_rows, &images)?)
            }
            Family::OffCentre => {
                (rest, Ceiling::NONE, 4 * orbit_size(right_rows, &[mirror_rows(right_rows, n)])?)
            }
        };
        let [left, right] = self.halves();
        let possible = left.can_use(left_rows) && right.can_use(right_rows);
        possible.then_some(Job { left_rows, right_rows, ceiling, weight })
    }
}

impl Family {
    /// The rows where this family can have a queen, in a column so far from the edge.
    fn open_rows(self, n: usize, from_edge: usize) -> Rows {
        let middle = n / 2;
        match self {
            Self::Balanced if n % 2 == 1 => !(1 << from_edge | 1 << (n - 1 - from_edge)),
            Self::OffCentre if from_edge == middle => !(1 << middle),
            _ => Rows::MAX,
        }
    }

    /// What a queen claims besides its diagonals.
    fn extra_claim(self, layout: Layout, n: usize, from_edge: usize, row: usize) -> Claim {
        let middle = n / 2;
        match self {
            Self::Balanced if row < middle => lower_side(n, from_edge),
            // The middle row's queen claims its distance from the centre, and the middle column's
            // queen every distance from its own up. They fit only if the first is the nearer.
            Self::OffCentre if row == middle && from_edge < middle => {
                layout.distance(middle - from_edge)
            }
            Self::OffCentre if from_edge == middle && row != middle => (row.abs_diff(middle)
                ..=middle)
                .fold(Claim::default(), |all, distance| all | layout.distance(distance)),
            _ => Claim::default(),
        }
    }
}

/// How many different sets there are among `rows` and its images, if `rows` is the least of them.
fn orbit_size(rows: Rows, images: &[Rows]) -> Option<u64> {
    let unmoved = 1 + images.iter().filter(|&&image| image == rows).count();
    images.iter().all(|&image| rows <= image).then_some(((1 + images.len()) / unmoved) as u64)
}
