//! Holds the free squares of a remainder in bits, so that a queen strikes out all that she
//! attacks in a few vector instructions.
//!
//! Each column and each row gives a *bit* to each of its copy free squares. A *layer* has a byte
//! for every line, and so holds eight bits of each. The fewer the free squares, the fewer the
//! layers, and the less there is to strike out.
//!
//! ```text
//!   a row     . x . . x x . . x . . x . . x .
//!   bit       0   1 2     3 4   5 6   7 8   9
//!   layer     0   0 0     0 0   0 0   0 1   1
//! ```
//!
//! `WIDTH` is the most columns that there may be: 64, or [`WIDEST`].

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::matching::{self, FreeSquare};
use crate::board::each_row;
use crate::solve::control::Control;

/// A set of columns, or of rows.
type LineSet = u128;

pub const WIDEST: usize = LineSet::BITS as usize;

/// The most free squares that a column or a row may have.
const BITS: usize = u64::BITS as usize;

/// Something for each column, then for each row.
pub type PerLine<T, const WIDTH: usize> = [[T; WIDTH]; 2];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Layer<const WIDTH: usize>(PerLine<u8, WIDTH>);

impl<const WIDTH: usize> Layer<WIDTH> {
    const EMPTY: Self = Self([[0; WIDTH]; 2]);

    fn add(&mut self, other: &Self) {
        let bytes = self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
        bytes.for_each(|(byte, other)| *byte |= other);
    }
}

/// Each member has a bit on its column and another on its row.
type SquareSet<const WIDTH: usize> = [Layer<WIDTH>; BITS / 8];

/// A line that needs a queen, counted from 0.
#[derive(Clone, Copy)]
pub struct ColumnOrRow {
    pub axis: usize,
    pub index: usize,
}

/// A free square, in few enough bytes for all to stay in the nearest cache.
#[derive(Clone, Copy, Default)]
pub struct PackedSquare {
    /// Its column and its row.
    pub lines: [u8; 2],
    /// Its index among the free squares.
    number: u16,
}

/// Which bits each free square has, and which others it attacks. A search never changes it.
pub struct Packing<const WIDTH: usize> {
    width: usize,
    squares: Vec<FreeSquare>,
    /// The layers in use.
    depth: usize,
    /// Each square's bit on its column and on its row.
    bits: Vec<[usize; 2]>,
    /// The square that has each bit of each line.
    owners: Box<[PerLine<PackedSquare, WIDTH>; BITS]>,
    /// For a queen on each square in turn, `depth` layers of the others that she attacks.
    attacks: Vec<Layer<WIDTH>>,
}

impl<const WIDTH: usize> Packing<WIDTH> {
    /// For the free squares of a remainder, in order. `None` if it is wider than `WIDTH`, or a line
    /// has more free squares than bits.
    pub fn new(squares: &[FreeSquare], width: usize) -> Option<Self> {
        if width > WIDTH {
            return None;
        }
        let mut owners = Box::new([[[PackedSquare::default(); WIDTH]; 2]; BITS]);
        let mut bits = Vec::new();
        let mut bits_given = [[0; WIDTH]; 2];
        for (&[column, row, ..], number) in squares.iter().zip(0..) {
            let square = PackedSquare { lines: [column as u8, row as u8], number };
            let mut its_bits = [0; 2];
            for (axis, line) in square.lines.map(usize::from).into_iter().enumerate() {
                let bit: usize = bits_given[axis][line];
                owners.get_mut(bit)?[axis][line] = square;
                bits_given[axis][line] += 1;
                its_bits[axis] = bit;
            }
            bits.push(its_bits);
        }
        let depth = bits_given.as_flattened().iter().max().map_or(0, |most| most.div_ceil(8));
        let squares = squares.to_vec();
        let mut packing = Self { width, squares, depth, bits, owners, attacks: Vec::new() };
        packing.attacks = packing.all_attacks();
        Some(packing)
    }

    fn all_attacks(&self) -> Vec<Layer<WIDTH>> {
        let mut attacks = vec![Layer::EMPTY; self.squares.len() * self.depth];
        let mut numbers: Vec<_> = (0..self.squares.len()).collect();
        for direction in 0..4 {
            let line_of = |&number: &usize| self.squares[number][direction];
            numbers.sort_unstable_by_key(line_of);
            for line in numbers.chunk_by(|one, other| line_of(one) == line_of(other)) {
                let mut others = self.set_of(line.iter().copied());
                for &queen in line {
                    self.toggle(&mut others, queen);
                    let attacked = &mut attacks[queen * self.depth..][..self.depth];
                    attacked.iter_mut().zip(&others).for_each(|(layer, more)| layer.add(more));
                    self.toggle(&mut others, queen);
                }
            }
        }
        attacks
    }

    fn set_of(&self, numbers: impl Iterator<Item = usize>) -> SquareSet<WIDTH> {
        let mut set = [Layer::EMPTY; _];
        numbers.for_each(|number| self.toggle(&mut set, number));
        set
    }

    fn toggle(&self, set: &mut SquareSet<WIDTH>, number: usize) {
        for (axis, bit) in self.bits[number].into_iter().enumerate() {
            set[bit / 8].0[axis][self.squares[number][axis] as usize] ^= 1 << (bit % 8);
        }
    }

    #[inline(always)]
    pub fn square(&self, line: ColumnOrRow, bit: usize) -> PackedSquare {
        self.owners[bit % BITS][line.axis][line.index]
    }

    #[inline(always)]
    fn attacks(&self, queen: PackedSquare) -> &[Layer<WIDTH>] {
        &self.attacks[usize::from(queen.number) * self.depth..][..self.depth]
    }
}

/// Where adding a queen leads.
pub enum Consequence {
    Solved,
    /// This line needs a queen and has no square left for her.
    RanEmpty(ColumnOrRow),
    /// Every unfilled line still has a choice.
    Undecided,
}

/// A partly filled remainder.
#[derive(Clone)]
pub struct Position<'a, const WIDTH: usize> {
    pub packing: &'a Packing<WIDTH>,
    /// A filled line keeps its queen's square.
    free: SquareSet<WIDTH>,
    /// The columns and the rows that still need a queen.
    unfilled: [LineSet; 2],
    /// The row of the queen in each filled column.
    queens: [u8; WIDTH],
}

impl<'a, const WIDTH: usize> Position<'a, WIDTH> {
    pub fn new(packing: &'a Packing<WIDTH>) -> Self {
        Self {
            packing,
            free: packing.set_of(0..packing.squares.len()),
            unfilled: [LineSet::MAX.unbounded_shr((WIDEST - packing.width) as u32); 2],
            queens: [0; WIDTH],
        }
    }

    /// The row of each column's queen, if all are filled.
    pub fn solution(&self) -> Option<&[u8]> {
        (self.unfilled[0] == 0).then(|| self.queens())
    }

    #[inline]
    pub fn queens(&self) -> &[u8] {
        &self.queens[..self.packing.width]
    }

    /// The bits of a line's free squares.
    #[inline(always)]
    pub fn free(&self, ColumnOrRow { axis, index }: ColumnOrRow) -> u64 {
        let layers = self.free[..self.packing.depth].iter().rev();
        layers.fold(0, |bits, layer| bits << 8 | u64::from(layer.0[axis][index]))
    }

    /// A column's free squares, from the bottom up.
    fn squares_in(&self, column: usize) -> impl Iterator<Item = PackedSquare> {
        let line = ColumnOrRow { axis: 0, index: column };
        each_row(self.free(line)).map(move |bit| self.packing.square(line, bit))
    }

    /// The columns that have a choice of rows, and of how many.
    pub fn undecided(&self) -> impl Iterator<Item = (usize, usize)> {
        let columns = (0..WIDTH).filter(|column| self.unfilled[0] >> column & 1 == 1);
        columns
            .map(|column| (column, self.squares_in(column).count()))
            .filter(|&(_, rows)| rows > 1)
    }

    /// With a queen on each free square of a column in turn, but for those that lead nowhere.
    pub fn with_each_queen_in(&self, column: usize) -> impl Iterator<Item = Self> {
        self.squares_in(column).filter_map(|square| {
            let mut next = self.clone();
            let outcome = dispatch!(Level::new(), simd => next.add(simd, square));
            (!matches!(outcome, Consequence::RanEmpty(_))).then_some(next)
        })
    }

    /// Without the squares that [`matching`] rules out, or `None` if it finds a shortage.
    pub fn matched(&self, control: &Control) -> Option<Self> {
        let Packing { squares, width, .. } = self.packing;
        let free = (0..*width).flat_map(|column| self.squares_in(column));
        let mut left: Vec<_> = free.map(|square| squares[usize::from(square.number)]).collect();
        matching::rule_out(&mut left, *width, control).ok()?;
        let numbers = left.iter().filter_map(|square| squares.binary_search(square).ok());
        Some(Self { free: self.packing.set_of(numbers), ..*self })
    }

    /// Like `clone_from`, for a position of the same packing. It copies only the layers in use.
    #[inline(always)]
    pub fn reset_to(&mut self, other: &Self) {
        let layers = self.free.iter_mut().zip(&other.free).enumerate();
        // Copying a slice would call `memcpy`, which costs the search a tenth of its time.
        for (_, (copy, layer)) in layers.filter(|&(depth, _)| depth < other.packing.depth) {
            *copy = *layer;
        }
        self.unfilled = other.unfilled;
        self.queens = other.queens;
    }

    /// Adds a queen, then every queen that this forces.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, mut queen: PackedSquare) -> Consequence {
        // Clearing these bits in memory would stall the reads that follow, by a third of the time.
        let mut unfilled = self.unfilled;
        let consequence = loop {
            let [empty, forced] = self.strike(simd, queen);
            let [column, row] = queen.lines;
            self.queens[usize::from(column)] = row;
            let without = |lines: LineSet, line: u8| lines & !(1 << (usize::from(line) % WIDTH));
            unfilled = [without(unfilled[0], column), without(unfilled[1], row)];
            if let Some(line) = Self::first_of_both(unfilled, empty) {
                break Consequence::RanEmpty(line);
            }
            let Some(line) = Self::first_of_both(unfilled, forced) else {
                break if unfilled[0] == 0 { Consequence::Solved } else { Consequence::Undecided };
            };
            queen = self.packing.square(line, self.free(line).trailing_zeros() as usize);
        };
        self.unfilled = unfilled;
        consequence
    }

    /// Strikes out the squares that a new queen attacks. Returns the lines that are left with no
    /// free square, and those with at most one.
    #[inline(always)]
    fn strike<S: Simd>(&mut self, simd: S, queen: PackedSquare) -> [[LineSet; 2]; 2] {
        let mut empty = [0; 2];
        let mut forced = [0; 2];
        let attacks = self.packing.attacks(queen);
        for first in (0..WIDTH).step_by(S::u8s::LEN) {
            let lines = first..first + S::u8s::LEN;
            // The bits that some layer has, and those that several have.
            let [mut once, mut twice] = [[S::u8s::splat(simd, 0); 2]; 2];
            for (layer, attacked) in self.free.iter_mut().zip(attacks) {
                for axis in 0..2 {
                    let bytes = &mut layer.0[axis][lines.clone()];
                    let free = S::u8s::from_slice(simd, bytes)
                        & !S::u8s::from_slice(simd, &attacked.0[axis][lines.clone()]);
                    free.store_slice(bytes);
                    twice[axis] |= once[axis] & free;
                    once[axis] |= free;
                }
            }
            for axis in 0..2 {
                let several = twice[axis] | once[axis] & (once[axis] - 1);
                empty[axis] |= LineSet::from(once[axis].simd_eq(0).to_bitmask()) << first;
                forced[axis] |= LineSet::from(several.simd_eq(0).to_bitmask()) << first;
            }
        }
        [empty, forced]
    }

    /// The first line that is in both sets.
    #[inline(always)]
    fn first_of_both(one: [LineSet; 2], other: [LineSet; 2]) -> Option<ColumnOrRow> {
        // Taking 64 columns and 64 rows as one word spares a branch that is hard to predict.
        (0..WIDTH).step_by(64).find_map(|first| {
            let word = |axis: usize| u128::from(((one[axis] & other[axis]) >> first) as u64);
            let both = word(1) << 64 | word(0);
            let lowest = both.trailing_zeros() as usize;
            (both != 0).then_some(ColumnOrRow { axis: lowest / 64 % 2, index: first + lowest % 64 })
        })
    }

    /// How many free squares each line has.
    #[inline(always)]
    pub fn choices<S: Simd>(&self, simd: S) -> PerLine<u8, WIDTH> {
        let mut choices = [[0; WIDTH]; 2];
        for first in (0..2 * WIDTH).step_by(S::u8s::LEN) {
            let lines = first..first + S::u8s::LEN;
            let mut sum = S::u8s::splat(simd, 0);
            for layer in &self.free[..self.packing.depth] {
                sum +=
                    S::u8s::from_slice(simd, &layer.0.as_flattened()[lines.clone()]).count_ones();
            }
            sum.store_slice(&mut choices.as_flattened_mut()[lines]);
        }
        choices
    }

    /// The unfilled line whose choices, times its ease, are the fewest.
    #[inline(always)]
    pub fn hardest_line<S: Simd>(
        &self,
        simd: S,
        choices: &PerLine<u8, WIDTH>,
        ease: &PerLine<f32, WIDTH>,
    ) -> ColumnOrRow {
        let mut least = S::u32s::splat(simd, u32::MAX);
        for axis in 0..2 {
            for first in (0..WIDTH).step_by(S::u32s::LEN) {
                // Positive floats sort as their bits do, and the lowest bits can name the line.
                let keys = S::u32s::from_fn(simd, |lane| {
                    let index = first + lane;
                    let score = f32::from(choices[axis][index]) * ease[axis][index];
                    score.to_bits() & !(2 * WIDTH as u32 - 1) | (axis * WIDTH + index) as u32
                });
                let is_unfilled =
                    S::mask32s::from_bitmask(simd, (self.unfilled[axis] >> first) as u64);
                least = is_unfilled.select(least.min(keys), least);
            }
        }
        let least = least.reduce_min() as usize;
        ColumnOrRow { axis: least / WIDTH % 2, index: least % WIDTH }
    }
}
