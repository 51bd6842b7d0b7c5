//! Boards that a count of their lines refutes, and those that it nearly does.

use std::collections::HashSet;

use proptest::prelude::*;
use queens::Search;

use super::puzzle::{Puzzle, rows};
use crate::program::{answer, run};

fn shapes(n: u32) -> [Puzzle; 3] {
    let half = n / 2;
    [
        Puzzle::blocking(n, |column, row| !(half + 2..=half + n).contains(&(column + row))),
        Puzzle::blocking(n, |column, row| column <= half && row <= half),
        Puzzle::blocking(n, |column, row| row <= half && column >= half),
    ]
}

#[test]
fn too_few_lines_are_seen_at_every_size() {
    for puzzle in (4..=64).step_by(2).flat_map(shapes) {
        puzzle.assert_has(&[]);
    }
    for puzzle in [66, 200].into_iter().flat_map(shapes) {
        assert_eq!(Search::new(&puzzle.board()).place(), Ok(None));
    }
}

#[test]
fn each_command_names_the_reason() {
    let reasons = [
        "Columns 1-32 need 32 queens, but their free squares lie on only 31 falling diagonals.",
        "Columns 1-32 need 32 queens, but their free squares lie on only 31 falling diagonals, once \
         the squares that would leave another line short are ruled out.",
        "Rows 1-16 need 16 queens, but their free squares lie on only 15 columns.",
    ];
    for (puzzle, reason) in shapes(32).iter().zip(reasons) {
        for (command, none) in [("place", "Not possible\n"), ("count", "0\n"), ("list", "")] {
            let run = run(&format!("{command} --board -"), puzzle.grid());
            assert_eq!((run.status, &*run.stdout), (0, none));
            assert_eq!(run.stderr, format!("There is no solution. {reason}\n"));
        }
    }
    assert_eq!(run("place 3", "").stderr, "");
}

#[test]
fn a_reason_names_the_lines_of_the_whole_board() {
    let mut puzzle = Puzzle::blocking(90, |column, row| [7, 8, 80].contains(&row) && column < 89);
    puzzle.fixed.extend([(1, 1), (2, 3)]);
    let reason = run("place --board -", puzzle.grid()).stderr;
    assert!(reason.contains("Rows 7, 8 and 80 need 3 queens"), "{reason}");

    // Too large for matching.
    let row: String = (1..=2000).map(|column| format!(" --block {column},9")).collect();
    let run = run("", format!("place 2000 --queen a1{row}\n"));
    assert!(run.stdout == "Not possible\n" && run.stderr.contains("No square of row 9 is free."));
}

#[test]
fn a_blocked_centre_is_listed_in_order() {
    let is_central = |line| (9..=24).contains(&line);
    let puzzle = Puzzle::blocking(32, |column, row| is_central(column) && is_central(row));
    let listed: Vec<_> =
        answer("list --board - --limit 50", puzzle.grid()).lines().map(rows).collect();
    assert!(listed.len() == 50 && listed.is_sorted_by(|a, b| a < b));
    listed.iter().for_each(|rows| puzzle.assert_solved_by(rows));
}

/// Boards with a few rectangles and stretches of diagonals blocked.
fn tight_boards(sizes: std::ops::Range<u32>) -> impl Strategy<Value = (u32, Vec<[u32; 5]>)> {
    (sizes, prop::collection::vec(any::<[u32; 5]>(), 1..6))
}

fn tight_puzzle((n, patches): &(u32, Vec<[u32; 5]>)) -> Puzzle {
    let is_within = |line: u32, from: u32, len: u32| (line + n - from % n) % n <= len % (n - 1);
    Puzzle::blocking(*n, |column, row| {
        patches.iter().any(|&[kind, left, width, bottom, height]| match kind % 4 {
            0 => column + row <= left % n + 1,
            1 => column > row + 2 + left % n,
            _ => is_within(column, left, width) && is_within(row, bottom, height),
        })
    })
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn tight_boards_agree_with_the_oracle(board in tight_boards(4..11)) {
        let puzzle = tight_puzzle(&board);
        puzzle.assert_has(&puzzle.solutions());
    }

    #[test]
    fn a_reason_is_true(board in tight_boards(4..13)) {
        let puzzle = tight_puzzle(&board);
        let reason = run("count --board -", puzzle.grid()).stderr;
        let Some((named, claim)) = reason.split_once(" need ") else { return Ok(()) };
        let (needy, named) = named.split_once(". ").unwrap().1.split_once(' ').unwrap();
        let (needy, lacking) = (&needy.to_lowercase(), claim.split(", once").next().unwrap());
        let number = |name: &str| name.parse().unwrap_or_else(|_| u32::from(name.as_bytes()[0] - b'a') + 1);
        let named = named.replace(" and ", ", ");
        let ranges = named.split(", ").map(|range| range.split('-').map(number).collect::<Vec<u32>>());
        let named: Vec<_> = ranges.flat_map(|ends| ends[0]..=ends[ends.len() - 1]).collect();
        if claim.contains(", once") {
            return Ok(());
        }
        let open = (1..=puzzle.n).flat_map(|x| puzzle.open_rows(x).into_iter().map(move |y| (x, y)));
        let line = |kind: &str, (x, y): (u32, u32)| match () {
            () if kind.contains("column") => x,
            () if kind.contains("row") => y,
            () if kind.contains("rising") => x.wrapping_sub(y),
            () => x + y,
        };
        let on_named = open.filter(|&square| named.contains(&line(needy, square)));
        let shared: HashSet<_> = on_named.map(|square| line(lacking, square)).collect();
        prop_assert!(shared.len() < named.len());
        prop_assert_eq!(rows(claim), [named.len() as u32, shared.len() as u32]);
    }
}
