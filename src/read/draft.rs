//! An entry as it was written, before the size of its board is known.

use super::entry::{Content, Entry, Flaw, Notation};
use crate::board::{Placement, Square};

pub struct Draft {
    /// The first and the last of its records.
    pub records: [u32; 2],
    pub line: u32,
    /// The size of board that it suggests, or 0 if none.
    pub size: u32,
    pub notation: Notation,
    pub fit: Fit,
    pub follows_text: bool,
    pub is_in_list: bool,
    /// The rows of an array, or else the column and the row of each queen.
    pub numbers: Result<Box<[u32]>, Box<Flaw>>,
}

/// How much a draft looks like an answer on a board of its own size.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Fit {
    Junk,
    /// Most queens are on the board, or all are in one place.
    OnBoard,
    /// Most have a row and a column to themselves.
    Spread,
    Permutation,
    Solution,
}

impl Draft {
    /// Whoever reads the records fills in where it stands.
    pub fn new(notation: Notation, size: usize, numbers: Result<Box<[u32]>, Flaw>) -> Self {
        let (records, line, follows_text, is_in_list) = Default::default();
        let (size, fit, numbers) = (size as u32, Fit::Junk, numbers.map_err(Box::new));
        let draft = Self { records, line, size, notation, fit, follows_text, is_in_list, numbers };
        Self { fit: draft.fit(), ..draft }
    }

    /// A draft that is as large as it has queens.
    pub fn of(notation: Notation, numbers: impl Into<Box<[u32]>>) -> Self {
        let numbers = numbers.into();
        Self::new(notation, numbers.len() / if notation.is_array() { 1 } else { 2 }, Ok(numbers))
    }

    pub fn numbers(&self) -> &[u32] {
        self.numbers.as_deref().unwrap_or_default()
    }

    /// Positive if it seems to count from 0 on a board of n, negative if from 1.
    pub fn vote_for_zero(&self, n: u32) -> i64 {
        // Stopping early would cost a mispredicted branch for each entry.
        let has = |line| self.numbers().iter().fold(0, |has, &own| has | i64::from(own == line));
        if self.notation.has_base() { has(0) - has(n) } else { -1 }
    }

    /// Each queen's column and row, counted from 0.
    fn queens(&self, base: u32) -> impl ExactSizeIterator<Item = [u32; 2]> {
        let queens = self.numbers().chunks_exact(if self.notation.is_array() { 1 } else { 2 });
        queens.enumerate().map(move |(index, queen)| match *queen {
            [column, row] => [column, row].map(|line| line.wrapping_sub(base)),
            _ => [index as u32, queen[0].wrapping_sub(base)],
        })
    }

    fn fit(&self) -> Fit {
        let (n, queens) = (self.size, self.queens((self.vote_for_zero(self.size) <= 0).into()));
        // How many columns, rows and diagonals have a queen, with one bit for each that is taken.
        let (mut lines, mut taken, all) = ([0; 4], vec![0u8; 2 * n as usize], queens.len() as u32);
        for [column, row] in queens.filter(|queen| queen[0] < n && queen[1] < n) {
            for (kind, line) in
                [column, row, n + row - column, row + column].into_iter().enumerate()
            {
                lines[kind] += u32::from(taken[line as usize] >> kind & 1 == 0);
                taken[line as usize] |= 1 << kind;
            }
        }
        let is_uniform = self.numbers().windows(2).all(|two| two[0] == two[1]);
        match lines {
            _ if lines == [n; 4] && all == n => Fit::Solution,
            [columns, rows, ..] if [columns, rows, all] == [n; 3] => Fit::Permutation,
            [columns, rows, ..] if 4 * columns.min(rows) >= 3 * n => Fit::Spread,
            [columns, rows, ..] if 3 * columns.max(rows) >= 2 * n || is_uniform && n > 3 => {
                Fit::OnBoard
            }
            _ => Fit::Junk,
        }
    }

    /// Reads it as a board of n whose lines count from `base`.
    pub fn finish(mut self, n: u32, base: u32, next: Option<&Self>) -> Entry {
        let (line, follows_text) = (self.line, self.follows_text);
        let is_repeated = next.is_some_and(|next| next.numbers == self.numbers);
        // Only the size shows that `(0, 0)` is one pair.
        if n == 1 && self.numbers() == [base; 2] {
            (self.notation, self.size) = (Notation::Pairs, 1);
        }
        let content = if let Some(flaw) = self.flaw(n, base) {
            Content::Malformed(flaw)
        } else if self.notation.is_array() {
            let rows = self.numbers.unwrap_or_default().into_iter().map(|row| row + 1 - base);
            Content::Placement(Placement::from_valid_rows(rows.collect()))
        } else {
            let mut squares: Box<[_]> =
                self.queens(base).map(|[a, b]| Square::new(a + 1, b + 1)).collect();
            squares.sort_unstable();
            match squares.iter().map(|square| square.column).eq(1..=n) {
                true => Content::Placement(Placement::from_valid_rows(
                    squares.iter().map(|own| own.row).collect(),
                )),
                false => Content::Crowded(squares),
            }
        };
        Entry { line, follows_text, is_repeated, content }
    }

    fn flaw(&self, n: u32, first: u32) -> Option<Flaw> {
        let (size, queens, last) = (self.size, self.queens(0).len() as u32, n - 1 + first);
        let stray = self.numbers().iter().find(|line| !(first..=last).contains(line));
        match &self.numbers {
            Err(flaw) => Some(**flaw),
            _ if size != n && self.notation.is_array() => Some(Flaw::Length { len: size, n }),
            _ if size != n && !self.notation.has_base() => Some(Flaw::BoardSize { size, n }),
            _ if queens != n => Some(Flaw::Queens { queens, n }),
            _ => stray.map(|&value| Flaw::OutOfRange { value, first, last }),
        }
    }
}
