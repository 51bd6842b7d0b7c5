//! Local search, for wide remainders. It is quick where solutions are plentiful, and never shows
//! that there is none.
//!
//! First it *scatters*: it pairs the open columns with the open rows at random, keeps each queen
//! that is safe, and pairs the rest again. That leaves a few lines unfilled, even of a million.
//!
//! Then it *repairs*: an unfilled line takes a free square, and evicts the queens that attack it.
//! Evicting one just moves the gap elsewhere, until it meets a square that nobody attacks.
//! Evicting more is a step back, which is rare, but is the way out of a dead end.

use std::collections::HashMap;

use fastrand::Rng;

use super::matching::FreeSquare;
use super::remainder::{Remainder, crossing};
use crate::board::{Placement, Square, line_count, lines_through};
use crate::solve::control::{Control, Stopped};

/// Scattering ends with the round that keeps at most one queen in this many.
const POOR_ROUND: usize = 64;

/// Each queen evicted beyond the first makes a move so many times rarer. A run goes through them
/// all: sparse boards have many dead ends, and on tight ones a step back takes long to make good.
const RELUCTANCES: [u32; 4] = [1 << 10, 1 << 13, 1 << 16, 1 << 20];

pub struct LocalSearch<'a> {
    remainder: &'a Remainder<'a>,
    random: Rng,
    /// The row of each column's queen, or 0.
    rows: Vec<u32>,
    /// For each of the board's lines, the column of the queen on it, or 0.
    holders: Vec<u32>,
    /// The columns and the rows that need a queen.
    unfilled: [LineSet; 2],
    /// Once it is confined: the lines on which each column and row may have its queen, in order.
    choices: HashMap<(usize, u32), Vec<u32>>,
}

impl<'a> LocalSearch<'a> {
    pub fn scattered(remainder: &'a Remainder<'a>, mut random: Rng) -> Self {
        let [mut columns, mut rows] = remainder.lines.clone();
        let mut attacks = remainder.attacks.clone();
        let mut queens = Vec::new();
        random.shuffle(&mut columns);
        loop {
            random.shuffle(&mut rows);
            let tried = columns.len();
            let mut left = 0;
            for pair in 0..tried {
                let queen = Square::new(columns[pair], rows[pair]);
                if !remainder.board.blocked().contains(&queen) && attacks.admit(queen) {
                    queens.push(queen);
                } else {
                    (columns[left], rows[left]) = (queen.column, queen.row);
                    left += 1;
                }
            }
            columns.truncate(left);
            rows.truncate(left);
            if tried - left <= tried / POOR_ROUND {
                break;
            }
        }
        let mut search = Self::new(remainder, [columns, rows], random);
        queens.into_iter().for_each(|queen| search.mark(queen, queen.column));
        search
    }

    /// Starts again with no queens, and keeps to these squares. Every line must have one.
    pub fn confined_to(self, squares: &[FreeSquare]) -> Self {
        let mut search = Self::new(self.remainder, self.remainder.lines.clone(), self.random);
        for square in squares.iter().map(|square| self.remainder.locate(square)) {
            search.choices.entry((0, square.column)).or_default().push(square.row);
            search.choices.entry((1, square.row)).or_default().push(square.column);
        }
        search
    }

    fn new(remainder: &'a Remainder<'a>, unfilled: [Vec<u32>; 2], random: Rng) -> Self {
        let n = remainder.board.n();
        let rows = vec![0; n + 1];
        let holders = vec![0; line_count(n)];
        let unfilled = unfilled.map(|lines| LineSet::new(lines, n));
        Self { remainder, random, rows, holders, unfilled, choices: HashMap::new() }
    }

    /// A solution, unless it takes more than so many tries.
    pub fn run(&mut self, tries: u64, control: &Control) -> Result<Option<Placement>, Stopped> {
        let stage = tries / RELUCTANCES.len() as u64;
        let stages = RELUCTANCES.map(|reluctance| (0..stage).map(move |_| reluctance));
        for reluctance in stages.into_iter().flatten() {
            control.check()?;
            if self.unfilled[0].lines.is_empty() {
                let columns = self.remainder.lines[0].iter();
                let queens = columns.map(|&column| Square::new(column, self.rows[column as usize]));
                return Ok(Some(self.remainder.with(queens)));
            }
            if let Some(square) = self.propose() {
                self.consider(square, reluctance);
            }
        }
        Ok(None)
    }

    /// A square of an unfilled line, unless the one that was drawn is not free.
    fn propose(&mut self) -> Option<Square> {
        let axis = usize::from(self.random.bool());
        let line = *self.random.choice(&self.unfilled[axis].lines)?;
        let choices = self.choices.get(&(axis, line));
        // On a large board, two gaps would seldom meet by chance alone.
        let others = match self.random.bool() {
            true => &self.unfilled[1 - axis].lines,
            false => choices.unwrap_or(&self.remainder.lines[1 - axis]),
        };
        let other = self.random.choice(others)?;
        let square = crossing(axis, line, *other);
        let is_free = match choices {
            Some(choices) => choices.binary_search(other).is_ok(),
            None => self.remainder.is_free(square),
        };
        is_free.then_some(square)
    }

    /// Puts a queen on a square, if that evicts few others or luck will have it.
    fn consider(&mut self, square: Square, reluctance: u32) {
        // No queen shares two lines with another square, so these are all different.
        let attackers =
            lines_through(square, self.remainder.board.n()).map(|line| self.holders[line]);
        let attackers = attackers.into_iter().filter(|&column| column != 0);
        if !attackers.clone().skip(1).all(|_| self.random.u32(..reluctance) == 0) {
            return;
        }
        for column in attackers {
            let row = self.rows[column as usize];
            self.mark(Square::new(column, row), 0);
            self.unfilled[0].insert(column);
            self.unfilled[1].insert(row);
        }
        self.mark(square, square.column);
        self.unfilled[0].remove(square.column);
        self.unfilled[1].remove(square.row);
    }

    /// Gives the lines through a square to a queen's column, or to 0.
    fn mark(&mut self, square: Square, holder: u32) {
        self.rows[square.column as usize] = square.row;
        for line in lines_through(square, self.remainder.board.n()) {
            self.holders[line] = holder;
        }
    }
}

/// A set of lines, from which one can be drawn or removed in constant time.
struct LineSet {
    lines: Vec<u32>,
    /// Where each member is in `lines`.
    indices: Vec<u32>,
}

impl LineSet {
    fn new(lines: Vec<u32>, n: usize) -> Self {
        let mut set = Self { lines: Vec::new(), indices: vec![0; n + 1] };
        lines.into_iter().for_each(|line| set.insert(line));
        set
    }

    fn insert(&mut self, line: u32) {
        self.indices[line as usize] = self.lines.len() as u32;
        self.lines.push(line);
    }

    fn remove(&mut self, line: u32) {
        let index = self.indices[line as usize];
        self.lines.swap_remove(index as usize);
        if let Some(&moved) = self.lines.get(index as usize) {
            self.indices[moved as usize] = index;
        }
    }
}
