//! `--queen`, `--board` and `--partial` as people write them.

use crate::program::{answer, assert_refused, command, run, run_command, utf16};

const NAUCK: &str = "{6,4,1,5,8,2,7,3}\n{7,4,2,5,8,1,3,6}\n";

#[test]
fn naucks_puzzle_has_two_solutions() {
    assert_eq!(answer("list 8 --queen b4 --queen d5", ""), NAUCK);
    assert_eq!(answer("list 8 --queen b4,d5 --block a1,h8", ""), NAUCK);
    assert_eq!(answer("count {_,4,_,5,_,_,_,_}", ""), "2\n");
    assert_eq!(answer("list {_,4,_,5,_,_,_,_}", ""), NAUCK);
    assert_eq!(answer("", "list 8 --queen 2,4 --queen D5"), NAUCK);
}

#[test]
fn a_grid_is_read_as_people_save_it() {
    let grid = "*.......\n........\n......x.\n...Q....\n.Q......\n........\n........\n.......#\n";
    let spaced: String = grid.chars().flat_map(|mark| [mark, ' ']).collect();
    let drawn = answer("place --board - --format board", grid);
    let variants = [
        grid.into(),
        grid.to_lowercase(),
        grid.to_uppercase(),
        grid.replace('.', "_"),
        format!("----- Nauck -----\n{}", grid.replace('.', "-")),
        format!("--------\n{}--------\n", grid),
        spaced.replace('.', "-"),
        spaced.replace('.', "_"),
        format!(
            "|{}",
            grid.chars()
                .flat_map(|mark| [mark, '|'])
                .collect::<String>()
                .replace('.', "_")
                .trim_end_matches('|')
        ),
        spaced,
        grid.replace('\n', "\r\n\r\n"),
        format!("8\n{grid}"),
        format!("\u{feff}Nauck\n8x8\n\n{}", grid.trim()),
    ];
    for variant in variants.into_iter().map(Vec::from).chain([utf16(grid)]) {
        assert_eq!(answer("list --board -", variant), NAUCK);
    }
    assert!(drawn.starts_with("8 x . . . Q . . .\n") && drawn.contains("4 . @ . ."), "{drawn}");
    assert_eq!(answer("count --board -", drawn), "1\n");
    assert_eq!(answer("count --board -", "...\n...\n...\n"), "0\n");
    assert_eq!(answer("count --board -", "----\n".repeat(4)), "2\n");
}

#[test]
fn a_bad_board_is_refused_with_the_place() {
    assert_refused(
        "count --board -",
        "....\n...\n....\n....\n",
        "line 2, '...': the row is 3 wide",
    );
    assert_refused("count --board -", "..?.\n....\n....\n....\n", "line 1, '..?.': write rows of");
    assert_refused("count --board -", "....\n....\n", "4 x 2, and not square");
    assert_refused("count --board -", "3 ...\n1 ...\n2 ...\n", "line 2, '1 ...': label the rows");
    assert_refused("count --board -", "...\n...\n...\nc b a\n", "line 4");
    assert_refused("list --board missing.txt --board -", "....\n".repeat(4), "missing.txt");
    assert_refused("count --board -", "    \n Q  \n    \n    \n", "write rows of");
    // A rule does not stand in for a missing row.
    assert_refused("count --board -", "----\n....\n....\n....\n", "4 x 3, and not square");
    assert_refused(
        "count --board -",
        "5\n....\n....\n....\n....\n",
        "line 1, '5': this size contradicts",
    );
    assert_refused(
        "count 5 --board -",
        "....\n....\n....\n....\n",
        "N is 5, but the grid is 4 x 4",
    );
    assert_refused("count 8 --queen i1", "", "i1 is off the 8 x 8 board");
    assert_refused("count 8 --queen b4 --block 2,4", "", "b4 is both fixed and blocked");
    assert_refused("", "count --board -\n", "stdin holds the commands");
}

#[test]
fn fixed_queens_are_read_in_each_notation() {
    let from = |base| {
        format!(
            "Took each pair as column then row, counted from {base}: the first queen is on b4.\n"
        )
    };
    let size_first = "Took the first number, 8, as N. If it is a row, give N as 9.\n";
    let csplib =
        "language ESSENCE' 1.0\n$ seed 12\nletting n = 8\nletting init = [[1, 3],\n[3, 4]]\n";
    for (size, text, notice) in [
        ("8", "b4 d5", ""),
        ("8", "B4,D5", ""),
        ("8", "Qb4 Qd5", ""),
        ("8", "b4\nd5\n#a1\n", ""),
        ("", ",4,,5,,,,", ""),
        ("8", "0,4,,5,0,0,0,0", ""),
        ("8", "(2,4) (4,5)", &from(1)),
        ("8", "2,4 4,5", &from(1)),
        ("8", "Queen 1: (2,4)\nQueen 2: (4,5)\n", &from(1)),
        ("8", "2 4; 4 5", &from(1)),
        ("8", "[[2, 4], [4, 5]]", &from(1)),
        ("8", "column,row\r\n2,4\r\n4,5\r\n", &from(1)),
        ("8", "row,column\n4,2\n5,4\n", &from(1).replace("column then row", "row then column")),
        ("8", "[\n [\n  2,\n  4\n ],\n [\n  4,\n  5\n ]\n]\n", &from(1)),
        ("", "0.0,4.0,0.0,5.0e+00,0.0,0.0,0.0,0.0", ""),
        ("8", "# 2024-01-05\ncolumn,row,\n2,4,\n4,5,\n", &from(1)),
        ("", "q = [[0, 4, 0, 5, 0, 0, 0, 0]]", ""),
        ("", ". 4 . 5 . . . .", ""),
        ("", "letting n = 8 letting init = [[1,3],[3,4]]", &from(0)),
        ("", "8\n2 4\n4 5\n", &from(1)),
        ("", "0,4,0,5,0,0,0,0", ""),
        ("", "{0, 4, 0, 5,\n 0, 0, 0, 0}", ""),
        ("", "Nauck\n0\n4\n0\n5\n0\n0\n0\n0\n", ""),
        ("", "8\n0 4 0 5 0 0 0 0\n", ""),
        ("8", "8 0 4 0 5 0 0 0 0\n", ""),
        ("", "8 0 4 0 5 0 0 0 0\n", size_first),
        ("", csplib, &from(0)),
        ("", "letting n be 8\nletting init be [[1,3],[3,4]]", &from(0)),
    ] {
        let mut inline = command(&format!("list {size} --partial"));
        inline.arg(text);
        for run in [run(&format!("list {size} --partial -"), text), run_command(inline, b"")] {
            assert_eq!((&*run.stdout, &*run.stderr), (NAUCK, notice), "{text}");
        }
    }
    assert_eq!(answer("", "list 8 --partial b4 --partial 4,5"), NAUCK);
    assert_eq!(answer("list 4 --partial -", "(0,1) (1,3)"), "{2,4,1,3}\n");
    assert_eq!(answer("count --partial -", "letting n = 8\nletting init = []"), "92\n");
    assert_eq!(answer("place --partial b4 --format plain", "4\n"), "2 4 1 3\n");
}

#[test]
fn a_first_number_is_a_row_unless_it_could_be_the_size() {
    for (arguments, count) in [
        ("--partial 4,0,0,0,0", "2\n"),
        ("--partial [4,0,0,0,0]", "2\n"),
        ("--partial 6,0,0,0,0,0,0", "4\n"),
        ("--partial [6,0,0,0,0,0,0]", "7\n"),
        ("7 --partial 6,0,0,0,0,0,0", "7\n"),
        ("--partial 3,1,4,2", "1\n"),
    ] {
        assert_eq!(answer(&format!("count {arguments}"), ""), count, "{arguments}");
    }
}

#[test]
fn bad_fixed_queens_are_refused_with_the_cause() {
    for (arguments, input, cause) in [
        ("8 --partial 0,4,0", "", "the array is 3 long, but N is 8"),
        ("--partial 0,9,0,0", "", "b9 is off the 4 x 4 board"),
        ("--partial 0,4,0,5,0,0,0,0,", "", "give N"),
        ("8 --partial 0,4,x,x,0,0,0,0", "", "write only squares"),
        ("4 --partial 1,-1,-1,2", "", "write only squares"),
        ("8 --partial -", "Week 3, problem 2\nb4,d5", "line 1, 'Week 3, problem 2'"),
        ("8 --partial -", "1. b4\n2. d5", "line 1"),
        ("8 --partial -", "Column1,Column2\n2,4\n4,5", "line 1"),
        ("8 --partial -", "rows first\n4,2\n5,4", "line 1"),
        ("8 --partial -", "#N/A,4\n4,5", "line 1"),
        ("8 --partial -", "b4\n4,5", "line 2"),
        ("8 --partial -", "\n4\n\n5\n", "line 2"),
        ("8 --partial -", "2, 4, 1, 3\n3, 1, 4, 2", "line 1"),
        ("--partial b4", "", "N is missing"),
        ("8 --partial missing.txt", "", "there is no such file"),
        ("8 --partial q1.txt", "", "there is no such file"),
        ("8 --partial -", "", "write only squares"),
        ("8 --partial -", "(2,4) (4,", "write only squares"),
        ("--partial -", "4 0 0 0 0\n4 2 0 0 0\n", "one array"),
        ("9 --partial -", "letting n = 8\nletting init = [[1,3]]", "N is 9, but"),
        ("--partial - --board -", "", "only one of --board and --partial"),
        ("8 --partial b4 --block b4", "", "b4 is both fixed and blocked"),
    ] {
        assert_refused(&format!("count {arguments}"), input, cause);
    }
}

#[test]
fn column_labels_that_run_backwards_are_no_title() {
    crate::program::assert_refused("list --board -", "dcba\n.Q..\n....\n....\n....\n", "line 1");
}
