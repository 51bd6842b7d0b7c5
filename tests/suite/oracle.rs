//! The slowest solver that is plainly right. It shares no code with the library.

pub type Rows = Vec<u32>;

pub fn is_solution(rows: &[u32]) -> bool {
    let attack = |a: usize, b: usize| [0, b - a].contains(&(rows[a].abs_diff(rows[b]) as usize));
    (0..rows.len()).all(|b| (0..b).all(|a| !attack(a, b)))
}

/// All solutions, in increasing order.
pub fn solutions(n: u32) -> Vec<Rows> {
    (0..n).fold(vec![Vec::new()], |shorter, _| {
        let longer =
            shorter.iter().flat_map(|rows| (1..=n).map(move |row| [&rows[..], &[row]].concat()));
        longer.filter(|rows| is_solution(rows)).collect()
    })
}

/// The eight images of an order of the rows: four turns, each with its mirror.
pub fn images(rows: &[u32]) -> Vec<Rows> {
    let turn = |rows: &Rows| {
        let column_of = |row| rows.iter().position(|&own| own == row).unwrap() as u32 + 1;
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
