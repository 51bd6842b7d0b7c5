//! Boards that are larger than a word is wide.

use proptest::prelude::*;
use queens::{Control, Error, Search};

use super::puzzle::{Puzzle, drawn, rows};
use crate::program::{answer, assert_refused};

proptest! {
    #![proptest_config(crate::seeded(60))]

    /// Some are the rest of a solution, and in some one queen has strayed.
    #[test]
    fn nearly_full_boards_agree_with_the_oracle(
        n in 40..130u32,
        open in 0..13usize,
        strays: bool,
        seed: u64,
    ) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut queens: Vec<_> = drawn(n, seed).collect();
        random.shuffle(&mut queens);
        let mut puzzle = Puzzle::fixing(n, queens.split_off(open));
        if let (true, Some((column, _))) = (strays, queens.pop()) {
            puzzle.fixed.extend(random.choice(puzzle.open_rows(column)).map(|row| (column, row)));
        }
        let blocked = queens.iter().map(|&(column, _)| (column, queens[0].1));
        puzzle.blocked.extend(blocked.filter(|square| random.u8(..4) == 0 && !puzzle.fixed.contains(square)));
        puzzle.assert_has(&puzzle.solutions());
    }

    #[test]
    fn local_search_keeps_to_the_constraints(
        n in 65..200u32,
        fixed in 0..40u8,
        blocked in 0..75u8,
        seed: u64,
    ) {
        let mut random = fastrand::Rng::with_seed(seed);
        let planted: Vec<_> = drawn(n, seed).collect();
        let mut puzzle = Puzzle::blocking(n, |column, row| {
            random.u8(..100) < blocked && planted[column as usize - 1].1 != row
        });
        puzzle.fixed.extend(planted.iter().filter(|_| random.u8(..100) < fixed.min(75 - blocked)));
        let board = puzzle.board();
        for found in [Search::new(&board).place(), Search::new(&board).place_at_random(seed)] {
            puzzle.assert_solved_by(found.unwrap().unwrap().rows());
        }
    }
}

#[test]
fn images_count_once_on_a_large_board() {
    // A half turn leaves the closed form for 66 as it is, and so these of its queens too.
    let closed_form = queens::place(66).unwrap().unwrap();
    let queens = (1..).zip(closed_form.rows().iter().copied());
    let puzzle = Puzzle::fixing(66, queens.filter(|&(column, _)| column.min(67 - column) % 3 != 0));
    let solutions = puzzle.solutions();
    assert!(crate::oracle::unique(&solutions).len() < solutions.len());
    puzzle.assert_has(&solutions);
}

#[test]
fn a_shared_count_of_a_large_board_agrees_with_its_list() {
    let puzzle = Puzzle::fixing(500, drawn(500, 3).filter(|(column, _)| column % 19 != 0));
    let board = puzzle.board();
    let mut listed = crate::library::visit(Search::new(&board));
    listed.sort();
    listed.dedup();
    listed.iter().step_by(100).for_each(|rows| puzzle.assert_solved_by(rows));
    assert_eq!(Search::new(&board).threads(3).count(), Ok(listed.len() as u64));
}

#[test]
fn a_million_queens_are_completed() {
    let puzzle = Puzzle::fixing(1_000_000, drawn(1_000_000, 1).step_by(1000));
    let pairs: String = puzzle.fixed.iter().map(|(x, y)| format!("{x} {y}\n")).collect();
    puzzle.assert_solved_by(&rows(&answer("place 1000000 --partial - --format plain", pairs)));
    assert_refused("place 1000001 --queen a1 --format plain", "", "the limit is 1,000,000");
}

#[test]
fn half_of_the_closed_form_is_completed() {
    let closed_form = queens::place(10_000).unwrap().unwrap();
    let puzzle = Puzzle::fixing(10_000, (1..=5000).zip(closed_form.rows().iter().copied()));
    puzzle.assert_solved_by(Search::new(&puzzle.board()).place().unwrap().unwrap().rows());
}

#[test]
fn large_grids_are_solved() {
    let is_central = |line| (51..=150).contains(&line);
    let mut random = fastrand::Rng::with_seed(1);
    for puzzle in [
        Puzzle::blocking(200, |column, row| is_central(column) && is_central(row)),
        Puzzle::blocking(200, |_, _| random.u8(..200) >= 15),
        // The most that a file can hold.
        Puzzle::blocking(1023, |column, row| (column * row) % 7 == 1),
    ] {
        puzzle.assert_solved_by(&rows(&answer("place --board - --format plain", puzzle.grid())));
    }
}

#[test]
fn count_and_list_take_64_open_columns() {
    let pairs =
        |open| drawn(100, 2).skip(open).map(|(x, y)| format!("{x} {y}\n")).collect::<String>();
    let listed = answer("list 100 --partial - --limit 1", pairs(64));
    Puzzle::fixing(100, drawn(100, 2).skip(64)).assert_solved_by(&rows(&listed));
    assert_refused("count 100 --partial -", pairs(64), "it would take years");
    for command in ["count", "list"] {
        assert_refused(&format!("{command} 100 --partial -"), pairs(65), "the limit is 64");
    }
}

/// Two or three queens do not fit in a square of that size, but no count of lines shows it.
#[test]
fn a_cramped_corner_is_refuted_on_either_side_of_64() {
    for (n, corner) in [(64, 2), (65, 2), (70, 3), (100, 2), (300, 3)] {
        let puzzle = Puzzle::blocking(n, |column, row| column <= corner && row > corner);
        assert_eq!(answer("place --board -", puzzle.grid()), "Not possible\n");
        assert_eq!(Search::new(&puzzle.board()).place_at_random(1), Ok(None));
    }
}

#[test]
fn a_rare_solution_of_a_wide_board_is_found() {
    let mut random = fastrand::Rng::with_seed(2);
    for (n, fixed, others_in_a_column) in [(66, 0, 5), (100, 0, 4), (100, 0, 7), (110, 10, 9)] {
        let planted: Vec<_> = drawn(n, 3).collect();
        let mut puzzle = Puzzle::blocking(n, |column, row| {
            random.u32(..n) >= others_in_a_column && planted[column as usize - 1].1 != row
        });
        puzzle.fixed.extend(&planted[..fixed]);
        puzzle.assert_solved_by(Search::new(&puzzle.board()).place().unwrap().unwrap().rows());
    }
}

/// Blocking all other squares of its lines does what fixing a queen does, but leaves her column open.
#[test]
fn a_sparse_board_gets_one_verdict_on_either_side_of_64() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut verdicts = Vec::new();
    for n in [65, 66, 70, 80, 96, 127, 128].into_iter().flat_map(|n| [n; 3]) {
        let mut queens: Vec<_> = drawn(n, random.u64(..)).collect();
        random.shuffle(&mut queens);
        let mut narrow = Puzzle::fixing(n, queens.split_off(44));
        for &(column, _) in &queens {
            let mut rows = narrow.open_rows(column);
            random.shuffle(&mut rows);
            narrow.blocked.extend(rows.iter().skip(6).map(|&row| (column, row)));
        }
        let open: Vec<_> = (1..=n).map(|column| narrow.open_rows(column)).collect();
        let wide = Puzzle::blocking(n, |column, row| !open[column as usize - 1].contains(&row));
        let found = Search::new(&wide.board()).place().unwrap();
        assert_eq!(found.is_some(), Search::new(&narrow.board()).place().unwrap().is_some());
        verdicts.push(found.inspect(|found| narrow.assert_solved_by(found.rows())).is_some());
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false), "{verdicts:?}");
}

#[test]
fn a_stopped_search_proves_nothing() {
    let control = Control::new();
    control.stop();
    for n in [20, 70, 2000] {
        let board = Puzzle::fixing(n, [(1, 1)]).board();
        let search = Search::new(&board).control(&control);
        assert_eq!(search.place(), Err(Error::Stopped));
        assert_eq!(search.place_at_random(1), Err(Error::Stopped));
    }
}
