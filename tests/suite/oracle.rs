//! The slowest solver that is plainly right. It shares no code with the library.

use std::collections::HashSet;

pub type Rows = Vec<u32>;

/// Whether queens on two squares, each a column and a row, are different and attack each other.
pub fn attack(a: (u32, u32), b: (u32, u32)) -> bool {
    a != b && (a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1))
}

pub fn is_solution(rows: &[u32]) -> bool {
    let queens = || (1..).zip(rows.iter().copied());
    queens().all(|a| queens().all(|b| !attack(a, b)))
}

/// The same in linear time, and it also holds the rows to the board.
pub fn is_large_solution(rows: &[u32]) -> bool {
    let lines = |slope: i64| {
        let lines = (0..).zip(rows).map(|(column, &row)| i64::from(row) + slope * column);
        lines.collect::<HashSet<_>>().len()
    };
    rows.iter().all(|&row| (1..=rows.len() as u32).contains(&row))
        && [-1, 0, 1].map(lines) == [rows.len(); 3]
}

/// All solutions, in increasing order.
pub fn solutions(n: u32) -> Vec<Rows> {
    among(&vec![(1..=n).collect(); n as usize])
}

/// The solutions that have each column's queen on one of its open rows.
pub fn among(open: &[Rows]) -> Vec<Rows> {
    (1..).zip(open).fold(vec![Vec::new()], |shorter, (column, open)| {
        let longer = shorter.iter().flat_map(|rows| {
            let is_safe =
                move |&&row: &&u32| (1..).zip(rows).all(|(x, &y)| !attack((x, y), (column, row)));
            open.iter().filter(is_safe).map(move |&row| [&rows[..], &[row]].concat())
        });
        longer.collect()
    })
}

/// The eight images of an order of the rows: four turns, each with its mirror.
pub fn images(rows: &[u32]) -> Vec<Rows> {
    let turn = |rows: &Rows| {
        let column_of = |row| rows.iter().position(|&other| other == row).unwrap() as u32 + 1;
        Some((1..=rows.len() as u32).rev().map(column_of).collect())
    };
    let turns = std::iter::successors(Some(rows.to_vec()), turn).take(4);
    turns.flat_map(|rows| [rows.iter().rev().copied().collect(), rows]).collect()
}

/// The members of a sorted list that have no smaller image in it.
pub fn unique(list: &[Rows]) -> Vec<Rows> {
    let is_beaten = |rows: &Rows| {
        images(rows).iter().any(|image| image < rows && list.binary_search(image).is_ok())
    };
    list.iter().filter(|rows| !is_beaten(rows)).cloned().collect()
}

/// The list as the program prints it.
pub fn arrays(list: &[Rows]) -> String {
    list.iter()
        .map(|rows| format!("{rows:?}\n").replace('[', "{").replace(']', "}").replace(' ', ""))
        .collect()
}
