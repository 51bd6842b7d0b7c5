//! The last three rows of a lattice, which are tested and never searched.
//!
//! The *tail* of a set of rows is its three outermost, and the *head* is the others. An *ending* is
//! a tail with three columns. Its queens can stand in six *orders*, unless they attack each other.
//!
//! If queens on a1 and c3 attack each other, so do queens on c1 and a3. Those are the two orders
//! that have the third queen on e9, so it is enough to cross that square out:
//!
//! ```text
//!        a  c  e
//!    9   .  .  x
//!    3   .  .  .
//!    1   .  .  .
//! ```
//!
//! Most endings have such a square. The line with the fewest squares left goes first, as a row, and
//! only the orders that begin with one of those are tested: here four of the six.

use std::array::from_fn;
use std::ops::Range;

use super::colour::{Colour, Lattice};
use super::lines::{Lines, MOST_LINES, choose, each, size};
use super::tuning::{LARGEST, largest_group};
use crate::error::Error;
use crate::memory::grow;

pub const TAIL: usize = 3;

/// The ways to give three rows a column each.
pub const ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Stands in for a row and a column that a short tail lacks.
const ABSENT: usize = MOST_LINES;

/// Where a leaf keeps a square, in units, so that the innermost loop can use it as it is.
pub type Offset = u16;

/// In bytes. An instruction can double an offset for nothing.
pub const UNIT: usize = 2;

/// The bytes of a square. An odd number of cache lines spreads the squares over the cache.
pub const SQUARE: usize = 5 * 64;

pub const fn offset(row: usize, column: usize) -> Offset {
    ((row * MOST_LINES + column) * (SQUARE / UNIT)) as Offset
}

const _: () = {
    let squares = (ABSENT + 1) * MOST_LINES;
    assert!(squares * SQUARE / UNIT <= Offset::MAX as usize, "an offset must reach every square");
    let mut n = 2 * TAIL;
    while n <= LARGEST {
        let columns = n / 2;
        let entries = choose(columns, columns / 2) * largest_group(n);
        assert!(entries <= u16::MAX as usize, "ranks and entries must fit 16 bits");
        let room = (TAIL + 1) * choose(columns, TAIL) * largest_group(n);
        assert!(room <= u16::MAX as usize, "endings and the ends of their lists must fit 16 bits");
        n += 1;
    }
};

/// A square that every filling spares.
pub const ALWAYS: Offset = offset(ABSENT, 0);

/// A square that no filling spares.
const CROSSED_OUT: Offset = offset(ABSENT, 1);

pub fn tail_of(rows: Lines) -> Lines {
    each(rows).take(TAIL).map(|row| 1 << row).sum()
}

pub fn head_of(rows: Lines) -> Lines {
    rows ^ tail_of(rows)
}

/// The two of 0, 1 and 2 that are not this one.
pub const fn other_two(index: usize) -> [usize; 2] {
    [(index + 1) % TAIL, (index + 2) % TAIL]
}

#[derive(Clone, Copy)]
pub struct Ending {
    /// By row and column.
    pub squares: [[Offset; TAIL]; TAIL],
    /// The squares that are left in the first row. They are at its front.
    firsts: u8,
}

impl Ending {
    /// Takes as many columns as rows, and three at most.
    pub fn new(lattice: &Lattice, rows: Lines, columns: Lines) -> Self {
        debug_assert!(size(rows) <= TAIL && size(rows) == size(columns));
        let members = |lines| {
            let mut members = each(lines);
            from_fn::<_, TAIL, _>(|_| members.next().unwrap_or(ABSENT))
        };
        let [rows, columns] = [members(rows), members(columns)];
        let is_left = |y: usize, x: usize| {
            let [a, b] = other_two(y);
            let [c, d] = other_two(x);
            let one = lattice.queens[rows[a]][columns[c]];
            let other = lattice.queens[rows[b]][columns[d]];
            // Absent lines are all alike, so only one of their orders may count.
            let is_open =
                if rows[y] == ABSENT { x == y } else { lattice.is_open(rows[y], columns[x]) };
            is_open && one & other == 0
        };
        let is_left: [[bool; TAIL]; TAIL] = from_fn(|y| from_fn(|x| is_left(y, x)));
        // For each row, and then for each column, the squares of the orders that are left.
        let mut left = [0u8; 2 * TAIL];
        let mut squares = [[CROSSED_OUT; TAIL]; TAIL];
        for order in ORDERS.iter().filter(|order| (0..TAIL).all(|y| is_left[y][order[y]])) {
            for (y, &x) in order.iter().enumerate() {
                squares[y][x] =
                    if rows[y] == ABSENT { ALWAYS } else { offset(rows[y], columns[x]) };
                left[y] |= 1 << x;
                left[TAIL + x] |= 1 << y;
            }
        }
        let first = (0..2 * TAIL).min_by_key(|&line| left[line].count_ones()).unwrap_or(0);
        if first >= TAIL {
            squares = from_fn(|y| from_fn(|x| squares[x][y]));
        }
        let front = match left[first] {
            0b010 | 0b110 => 1,
            0b100 | 0b101 => 2,
            _ => 0,
        };
        let squares = from_fn(|y| from_fn(|x| squares[(first + y) % TAIL][(front + x) % TAIL]));
        Self { squares, firsts: left[first].count_ones() as u8 }
    }
}

/// Every ending in one colour's even columns.
pub struct Tails {
    /// For each set of columns, its index among those of its size.
    ranks: Vec<u16>,
    /// In the order of their rows, each with its endings by rank.
    tails: Vec<(Lines, Vec<Ending>)>,
}

impl Tails {
    pub fn new(colour: &Colour, all_rows: Lines) -> Self {
        let mut ranks = vec![0; colour.column_sets.iter().map(Vec::len).sum()];
        for (&columns, rank) in colour.column_sets.iter().flat_map(|sets| sets.iter().zip(0..)) {
            ranks[usize::from(columns)] = rank;
        }
        let endings = |rows| {
            let sets = colour.column_sets[size(rows)].iter();
            sets.map(|&columns| Ending::new(&colour.even, rows, columns)).collect()
        };
        let tails = (0..=all_rows).filter(|&rows| size(rows) <= TAIL);
        Self { ranks, tails: tails.map(|rows| (rows, endings(rows))).collect() }
    }

    /// Those of the tail of these rows.
    fn endings(&self, rows: Lines) -> &[Ending] {
        let tail = tail_of(rows);
        &self.tails[self.tails.partition_point(|&(other, _)| other < tail)].1
    }
}

/// A set of rows in a group.
#[derive(Clone, Copy, PartialEq)]
pub struct Member {
    pub rows: Lines,
    /// How many sets of columns are wanted with it, from the first.
    pub column_sets: usize,
}

/// One ending to test against a leaf.
#[derive(Clone, Copy, Default)]
pub struct Target {
    pub ending: u16,
    /// Where its ways are added up: by set of columns, and then by member of the group.
    pub entry: u16,
}

/// What to test against each leaf. It depends on no base, so it is listed once for many of them.
#[derive(Default)]
pub struct Targets {
    pub group: Vec<Member>,
    column_sets: Vec<Lines>,
    /// The sets of columns that the head can have. Each makes a leaf.
    pub head_columns: Vec<Lines>,
    /// The group's endings, by their columns and then by member.
    pub endings: Vec<Ending>,
    targets: Vec<Target>,
    /// For each leaf, where its targets with one, two and three firsts lie, each by entry.
    spans: Vec<[Range<usize>; TAIL]>,
}

impl Targets {
    /// Lists the targets for each member with each set of even columns, unless they are listed.
    pub fn prepare(
        &mut self,
        colour: &Colour,
        tails: &Tails,
        group: &[Member],
        column_sets: &[Lines],
    ) -> Result<(), Error> {
        if self.group == group && self.column_sets == column_sets {
            return Ok(());
        }
        debug_assert!(group.iter().all(|member| head_of(member.rows) == head_of(group[0].rows)));
        group.clone_into(&mut self.group);
        column_sets.clone_into(&mut self.column_sets);
        let by_member: Vec<_> = group.iter().map(|member| tails.endings(member.rows)).collect();
        self.endings.clear();
        for columns in 0..by_member[0].len() {
            self.endings.extend(by_member.iter().map(|endings| endings[columns]));
        }
        self.head_columns.clear();
        self.spans.clear();
        let mut by_firsts = vec![Target::default(); (TAIL + 1) * self.endings.len()];
        for &head in &colour.column_sets[size(head_of(group[0].rows))] {
            let lists = self.sort_targets(tails, head, &mut by_firsts);
            if lists.iter().all(Range::is_empty) {
                continue;
            }
            let mut end = self.spans.last().map_or(0, |spans| spans[TAIL - 1].end);
            grow(&mut self.targets, end + self.endings.len(), Target::default())?;
            self.head_columns.push(head);
            self.spans.push(lists.map(|list| {
                let span = end..end + list.len();
                self.targets[span.clone()].copy_from_slice(&by_firsts[list]);
                end = span.end;
                span
            }));
        }
        Ok(())
    }

    /// Writes one leaf's targets into a quarter of `out` for each number of firsts. The quarter for
    /// none also takes those that are not wanted, which spares a branch.
    fn sort_targets(&self, tails: &Tails, head: Lines, out: &mut [Target]) -> [Range<usize>; TAIL] {
        let members = self.group.len();
        let start = |firsts: usize| firsts * self.endings.len();
        // Four ends of 16 bits. In an array, each store would hold up the next load.
        let mut ends: u64 = (0..=TAIL).map(|firsts| (start(firsts) as u64) << (16 * firsts)).sum();
        let end = |ends: u64, firsts: usize| usize::from((ends >> (16 * firsts)) as u16);
        for (place, &columns) in self.column_sets.iter().enumerate() {
            if columns & head != head {
                continue;
            }
            let first = usize::from(tails.ranks[usize::from(columns ^ head)]) * members;
            for (index, (member, ending)) in
                self.group.iter().zip(&self.endings[first..]).enumerate()
            {
                let firsts = usize::from(ending.firsts) * usize::from(place < member.column_sets);
                out[end(ends, firsts)] = Target {
                    ending: (first + index) as u16,
                    entry: (place * members + index) as u16,
                };
                ends += 1 << (16 * firsts);
            }
        }
        [1, 2, 3].map(|firsts| start(firsts)..end(ends, firsts))
    }

    /// Those with one first, with two and with three.
    pub fn of_leaf(&self, leaf: usize) -> [&[Target]; TAIL] {
        self.spans[leaf].clone().map(|span| &self.targets[span])
    }
}
