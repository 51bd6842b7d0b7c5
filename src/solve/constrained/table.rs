//! Packs the free squares of a remainder into bits, and notes which of them each one attacks.
//!
//! Each column and each row numbers its own free squares: their *places*. A *layer* has a byte
//! for every line, and so holds eight places of each. The fewer the free squares, the fewer the
//! layers, and the less a search has to strike out for each queen.
//!
//! ```text
//!   a row     . x . . x x . . x . . x . . x .
//!   place     0   1 2     3 4   5 6   7 8   9
//!   layer     0   0 0     0 0   0 0   0 1   1
//! ```

use super::matching::{self, Spot};
use super::remainder::{Remainder, SIDE};
use crate::board::Board;
use crate::solve::control::Control;

/// Something for each column, then for each row.
pub type PerLine<T> = [[T; SIDE]; 2];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Layer(pub PerLine<u8>);

impl Layer {
    fn add(&mut self, other: &Self) {
        let bytes = self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
        bytes.for_each(|(own, other)| *own |= other);
    }
}

/// A set of squares, each with a bit on its column and another on its row.
pub type Layers = [Layer; SIDE / 8];

pub const NO_SQUARES: Layers = [Layer([[0; SIDE]; 2]); SIDE / 8];

/// A column or a row, counted from 0.
#[derive(Clone, Copy)]
pub struct Line {
    /// 0 for a column, 1 for a row.
    pub kind: usize,
    pub index: usize,
}

/// A free square, in few enough bytes for all to stay in the nearest cache.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    /// Its column and its row.
    pub lines: [u8; 2],
    /// Its index among the spots.
    pub spot: u16,
}

pub struct Table<'a> {
    pub remainder: Remainder<'a>,
    pub spots: Vec<Spot>,
    /// The layers in use.
    pub depth: usize,
    /// Each spot's place on its column and on its row.
    places: Vec<[usize; 2]>,
    /// What is at each place of each line.
    cells: Box<[PerLine<Cell>; SIDE]>,
    /// For a queen on each spot in turn, `depth` layers of the others that she attacks.
    attacks: Vec<Layer>,
}

impl<'a> Table<'a> {
    /// For a board with up to 64 open columns. `None` if it plainly has no solution.
    pub fn of(board: &'a Board, control: &Control) -> Option<Self> {
        Self::new(Remainder::of(board)?, control)
    }

    /// For a remainder of up to 64. `None` if matching shows that it has no solution.
    pub fn new(remainder: Remainder<'a>, control: &Control) -> Option<Self> {
        let spots = remainder.spots();
        matching::narrow(&mut spots.clone(), remainder.side(), control).ok()?;

        let mut cells = Box::new([[[Cell::default(); SIDE]; 2]; SIDE]);
        let (mut places, mut lengths) = (Vec::new(), [[0; SIDE]; 2]);
        for (&[column, row, ..], spot) in spots.iter().zip(0..) {
            let cell = Cell { lines: [column as u8, row as u8], spot };
            places.push([0, 1].map(|kind| {
                let line = usize::from(cell.lines[kind]);
                let place: usize = lengths[kind][line];
                cells[place][kind][line] = cell;
                lengths[kind][line] += 1;
                place
            }));
        }
        let depth = lengths.as_flattened().iter().max().map_or(0, |most| most.div_ceil(8));
        let mut table = Self { remainder, spots, depth, places, cells, attacks: Vec::new() };
        table.attacks = table.all_attacks();
        Some(table)
    }

    fn all_attacks(&self) -> Vec<Layer> {
        let mut attacks = vec![NO_SQUARES[0]; self.spots.len() * self.depth];
        let mut spots: Vec<_> = (0..self.spots.len()).collect();
        for kind in 0..4 {
            spots.sort_unstable_by_key(|&spot| self.spots[spot][kind]);
            for line in spots.chunk_by(|&a, &b| self.spots[a][kind] == self.spots[b][kind]) {
                let mut others = self.set_of(line.iter().copied());
                for &queen in line {
                    self.toggle(&mut others, queen);
                    let own = &mut attacks[queen * self.depth..][..self.depth];
                    own.iter_mut().zip(&others).for_each(|(own, others)| own.add(others));
                    self.toggle(&mut others, queen);
                }
            }
        }
        attacks
    }

    /// The set of the spots with these indices.
    pub fn set_of(&self, spots: impl Iterator<Item = usize>) -> Layers {
        let mut set = NO_SQUARES;
        spots.for_each(|spot| self.toggle(&mut set, spot));
        set
    }

    fn toggle(&self, set: &mut Layers, spot: usize) {
        for (kind, place) in self.places[spot].into_iter().enumerate() {
            set[place / 8].0[kind][self.spots[spot][kind] as usize] ^= 1 << (place % 8);
        }
    }

    #[inline(always)]
    pub fn cell(&self, line: Line, place: usize) -> Cell {
        self.cells[place % SIDE][line.kind][line.index]
    }

    #[inline(always)]
    pub fn attacks(&self, queen: Cell) -> &[Layer] {
        &self.attacks[usize::from(queen.spot) * self.depth..][..self.depth]
    }
}
