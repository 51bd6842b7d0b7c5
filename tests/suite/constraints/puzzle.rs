//! Boards as the tests make them, with the oracle's answers.

use std::collections::HashSet;

use queens::{Board, Placement, Search, Square};

use crate::library::visit;
use crate::oracle::{self, Rows};

/// Squares are a column and a row, counted from 1.
pub struct Puzzle {
    pub n: u32,
    pub fixed: Vec<(u32, u32)>,
    pub blocked: HashSet<(u32, u32)>,
}

impl Puzzle {
    pub fn fixing(n: u32, queens: impl IntoIterator<Item = (u32, u32)>) -> Self {
        Self { n, fixed: queens.into_iter().collect(), blocked: HashSet::new() }
    }

    pub fn blocking(n: u32, mut is_blocked: impl FnMut(u32, u32) -> bool) -> Self {
        let squares = (1..=n).flat_map(|column| (1..=n).map(move |row| (column, row)));
        let blocked = squares.filter(|&(column, row)| is_blocked(column, row)).collect();
        Self { n, fixed: Vec::new(), blocked }
    }

    pub fn board(&self) -> Board {
        let mut board = Board::new(self.n as usize).unwrap();
        self.fixed.iter().for_each(|&(x, y)| board.fix(Square::new(x, y)).unwrap());
        self.blocked.iter().for_each(|&(x, y)| board.block(Square::new(x, y)).unwrap());
        board
    }

    /// As `--board` reads it.
    pub fn grid(&self) -> String {
        let mark = |square| match () {
            () if self.blocked.contains(&square) => '*',
            () if self.fixed.contains(&square) => 'Q',
            () => '.',
        };
        let line = |row| (1..=self.n).map(move |column| mark((column, row))).chain(['\n']);
        (1..=self.n).rev().flat_map(line).collect()
    }

    /// The rows of a column that are not blocked, nor attacked by a fixed queen.
    pub fn open_rows(&self, column: u32) -> Vec<u32> {
        let is_spared = |row| self.fixed.iter().all(|&queen| !oracle::attack(queen, (column, row)));
        (1..=self.n)
            .filter(|&row| !self.blocked.contains(&(column, row)) && is_spared(row))
            .collect()
    }

    pub fn solutions(&self) -> Vec<Rows> {
        oracle::among(&(1..=self.n).map(|column| self.open_rows(column)).collect::<Vec<_>>())
    }

    #[track_caller]
    pub fn assert_solved_by(&self, rows: &[u32]) {
        assert!(rows.len() == self.n as usize && oracle::is_large_solution(rows));
        assert!(self.fixed.iter().all(|&(column, row)| rows[column as usize - 1] == row));
        assert!((1..).zip(rows).all(|(column, &row)| !self.blocked.contains(&(column, row))));
    }

    /// Holds every question of [`Search`] to these solutions, which are in increasing order.
    #[track_caller]
    pub fn assert_has(&self, solutions: &[Rows]) {
        let board = self.board();
        for (unique, expected) in [(false, solutions), (true, &oracle::unique(solutions))] {
            let search = Search::new(&board).unique(unique);
            let mut listed = visit(search);
            if self.n > 32 {
                listed.sort();
            }
            assert_eq!(listed, expected);
            assert_eq!(search.count(), Ok(expected.len() as u64));
        }
        let search = Search::new(&board);
        for found in [search.place(), search.place_at_random(1)] {
            let is_known = |found: Placement| solutions.iter().any(|rows| rows == found.rows());
            assert!(found.unwrap().map_or(solutions.is_empty(), is_known));
        }
    }
}

/// The queens of a random solution.
pub fn drawn(n: u32, seed: u64) -> impl Iterator<Item = (u32, u32)> {
    let board = Board::new(n as usize).unwrap();
    (1..).zip(Search::new(&board).place_at_random(seed).unwrap().unwrap().rows().to_vec())
}

/// The rows of an answer in any format that has only numbers.
pub fn rows(answer: &str) -> Rows {
    answer.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse).collect()
}
