//! `check` among the things that real programs print around their answers.

use crate::check::assert_verdict;
use crate::program::{answer, assert_refused, run};

const FOUR: &str = "[2, 4, 1, 3]\n[3, 1, 4, 2]\n";
const BOARDS: [&str; 2] = [".Q..\n...Q\nQ...\n..Q.\n", "..Q.\nQ...\n...Q\n.Q..\n"];

#[test]
fn a_plain_count_or_a_row_of_a_table_is_judged() {
    for wording in [
        "n = 10: COUNT total, 92 unique",
        "n = 10: COUNT solutions (92 up to symmetry)",
        "n = 10 COUNT solutions",
        "queens(10) = COUNT",
        "0 ♕ 1 solutions\n8 ♕ 92 solutions\n9 ♕ 352 solutions\n10 ♕ COUNT solutions",
        "Number of solutions for 10x10 board: COUNT",
        "n = 10: COUNT solutions\n17",
        "n,solutions\n8,92\n9,352\n10,COUNT",
        "| Size | Solutions | Time |\n|---|---|---|\n| 8 | 92 | 1 ms |\n| 9 | 352 | 2 ms |\n| 10 | COUNT | 3 ms |",
    ] {
        assert_verdict("", wording.replace("COUNT", "724"), 0, "n = 10");
        assert_verdict("", wording.replace("COUNT", "700"), 1, "700, but should be 724");
    }
    assert_verdict("", "n = 10: 92 solutions, excluding rotations", 0, "92 unique");
}

#[test]
fn any_other_count_is_never_misjudged() {
    for wording in [
        "n = 10: COUNT non-unique solutions",
        "Input: n = 10\nOutput: COUNT",
        "{7: 40, 8: 92, 9: 352, 10: COUNT}",
        "n: 10\nnum_solutions: COUNT",
        "Solving for 10...\n35538 placements tried\nFound COUNT solutions",
        "3 queens\n0 solutions\n10 queens\nCOUNT solutions",
        "Con 9 damas: 352 soluciones\nCon 10 damas: COUNT soluciones",
        "How many queens? 9\nPlacings: 352\nHow many queens? 10\nPlacings: COUNT",
        "n;solutions\n10;COUNT\n12;14.200\n13;73 712\n15;2.279.184",
        "Enter n (4-12): 10\nFound COUNT solutions",
        "n = 10\nSolutions: COUNT\nDuplicate solutions: 0\nTime to first solution: 12",
        "n solutions\n9 352\n10 COUNT",
    ] {
        let status = |count| run("check", wording.replace("COUNT", count)).status;
        assert!(status("724") != 1 && status("700") != 0, "{wording}");
    }
}

#[test]
fn decoration_changes_no_verdict() {
    for text in [
        format!("8-Queens solver\n{FOUR}"),
        format!("Enter n [1, 8]: 4\n{FOUR}"),
        format!("Give a value of n (0 to 10). Or press -1 to exit.\n{FOUR}"),
        format!("[2024-01-05 12:00:01] start\n{FOUR}(limit 3000)"),
        format!("Not possible\n{FOUR}"),
        format!("Enter n: 2\nTotal: 0\nEnter n: 4\n{FOUR}"),
        format!("N Queens solutions\n{}", FOUR.replace(['[', ']', ','], "")),
        format!("n = 1\n[(0, 0)]\nn = 4\n{FOUR}"),
        "['2', '4', '1', '3']\n['3', '1', '4', '2']".into(),
        "R1C2 R2C4 R3C1 R4C3\nR1C3 R2C1 R3C4 R4C2".into(),
        "Q = {{0,1,0,0},{0,0,0,1},{1,0,0,0},{0,0,1,0}}\nQ = [[0,0,1,0],[1,0,0,0],[0,0,0,1],[0,1,0,0]]".into(),
        BOARDS.join("\n").replace('.', "║   ").replace('Q', "║░Q░").replace('\n', "║\n"),
        "Solution 1000: 2413\nSolution 1001: 3142".into(),
"> [2, 4, 1, 3]\n> [3, 1, 4, 2]".into(),
format!("|S| = 2, |S/D4| = 1\n{FOUR}"),
        "#1 q0=1 q1=3 q2=0 q3=2\n#2 q0=2 q1=0 q2=3 q3=1".into(),
        BOARDS.map(|board| format!("{:?} is valid\n", board.lines().collect::<Vec<_>>())).concat(),
        format!("  1 2 3 4\n\n{}\n  1 2 3 4\n\n{}", BOARDS[0], BOARDS[1]),
        BOARDS.join("********\n"),
        BOARDS.join("####\n"),
format!("Solving for 1-Queens:\n1\nSolving for 4-Queens:\n{FOUR}"),
format!("checking for 1-> 0 2\n{FOUR}"),
format!("Before removing symmetric boards: 2\n{FOUR}"),
"Solution 1 of 2: [3, 1, 4, 2]\nSolution 2 of 2: [2, 4, 1, 3]".into(),
        BOARDS.join("********\n").replace('Q', "*"),
        "n=4 #1: [2, 4, 1, 3]\nn=4 #2: [3, 1, 4, 2]".into(),
        "   0  1  2  3\n0  1  3  0  2\n1  2  0  3  1".into(),
        "     [,1] [,2] [,3] [,4]\n[1,]    2    4    1    3\n[2,]    3    1    4    2".into(),
        "Qs = [1/2,2/4,3/1,4/3] ;\nQs = [1-3,2-1,3-4,4-2] ;".into(),
        "2.0e+00 4.0e+00 1.0e+00 3.0e+00\n3.0e+00 1.0e+00 4.0e+00 2.0e+00".into(),
        "{0=1, 1=3, 2=0, 3=2}\n{0=2, 1=0, 2=3, 3=1}".into(),
        "[np.int64(2), np.int64(4), np.int64(1), np.int64(3)]\n[3, 1, 4, 2]".into(),
    ] {
        assert_verdict("--all", text, 0, "all 2 solutions");
    }
    assert_verdict("", answer("symmetries {2,4,6,1,3,5}", ""), 0, "Right.");
}

#[test]
fn a_flaw_is_a_fault_or_is_named() {
    let three_queens = BOARDS[0].replace("...Q", "....").replace('.', "- ").replace('Q', "Q ");
    assert_verdict("", three_queens, 1, "queens is 3, not 4");
    for text in [
        format!("{FOUR}[2, None, None, 3]"),
        "1 - [1,3,0,2]\n2 - [0,0,0,0]".into(),
        format!("{FOUR}[2, n/a, 1, 3]"),
        format!("{FOUR}[Infinity, 4, 1, 3]"),
    ] {
        assert_verdict("", text, 0, "No fault found, but");
    }
}

#[test]
fn what_is_no_list_of_answers_is_not_called_wrong() {
    let steps = ["3 3 1 4", "1 3 1 4", "4 3 1 4", "2 3 1 4", "2 3 1 3", "2 4 1 3"];
    assert_verdict("", steps.join("\n"), 0, "on lines 1, 2, 3, 4, 5 could not be read");
    for text in ["Q\n".repeat(4), BOARDS.join("\n").replace('.', "  "), "2413 is a solution".into()]
    {
        assert_refused("check", text, "nothing to check");
    }
}
