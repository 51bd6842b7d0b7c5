//! `check` among the things that real programs print around their answers.

use crate::check::assert_verdict;
use crate::program::{answer, assert_refused};

const FOUR: &str = "[2, 4, 1, 3]\n[3, 1, 4, 2]\n";
const BOARDS: [&str; 2] = [".Q..\n...Q\nQ...\n..Q.\n", "..Q.\nQ...\n...Q\n.Q..\n"];

/// With labels, a line of dashes under every row, and nothing but tabs for the empty squares.
fn tabbed(board: &str) -> String {
    let row = |(label, row): (u8, &str)| {
        let cells: String =
            row.chars().map(|cell| if cell == 'Q' { "Q\t" } else { " \t" }).collect();
        format!("{label}\t{cells}\n-\t-\t-\t-\t-\n")
    };
    let rows: String = (1..).zip(board.lines()).map(row).collect();
    format!("0\t1\t2\t3\t4\n-\t-\t-\t-\t-\n{rows}\n")
}

#[test]
fn a_count_is_judged_however_it_is_worded() {
    for wording in [
        "n = 10: COUNT total, 92 unique",
        "n = 10: COUNT solutions (92 up to symmetry)",
        "n = 10: COUNT non-unique solutions",
        "n = 10 COUNT solutions",
        "Input: n = 10\nOutput: COUNT",
        "queens(10) = COUNT",
        "{7: 40, 8: 92, 9: 352, 10: COUNT}",
        "n: 10\nnum_solutions: COUNT",
        "Solving for 10...\n35538 placements tried\nFound COUNT solutions",
        "3 queens\n0 solutions\n10 queens\nCOUNT solutions",
        "0 ♕ 1 solutions\n8 ♕ 92 solutions\n9 ♕ 352 solutions\n10 ♕ COUNT solutions",
        "Con 9 damas: 352 soluciones\nCon 10 damas: COUNT soluciones",
        "How many queens? 9\nPlacings: 352\nHow many queens? 10\nPlacings: COUNT",
        "n;solutions\n10;COUNT\n12;14.200\n13;73 712\n15;2.279.184",
        "10 queens: COUNT",
        "Number of solutions for 10x10 board: COUNT",
        "Enter n (4-12): 10\nFound COUNT solutions",
        "n = 10\nSolutions: COUNT\nDuplicate solutions: 0\nTime to first solution: 12",
        "n = 10: COUNT solutions\n17",
        "n, solutions\n14,\"365,596\"\n10.0, COUNT.0",
        "n solutions\n9 352\n10 COUNT",
        "n,total,unique,seconds\n10,COUNT,92,0.5",
        "| Board size | Solutions | Time |\n|---|---|---|\n| 10 | COUNT | 3 ms |",
    ] {
        assert_verdict("", wording.replace("COUNT", "724"), 0, "n = 10");
        assert_verdict("", wording.replace("COUNT", "700"), 1, "700, but should be 724");
    }
    assert_verdict("", "n = 14: 365 596 solutions", 0, "365596");
    assert_verdict("", "n = 10: 92 solutions, excluding rotations", 0, "92 unique");
    assert_verdict("", "n = 5\nSolution does not exist", 1, "should be 10");
}

#[test]
fn decoration_changes_no_verdict() {
    for text in [
        format!("8-Queens solver\n{FOUR}"),
        format!("Enter n [1, 8]: 4\n{FOUR}"),
        format!("Give a value of n (0 to 10). Or press -1 to exit.\n{FOUR}"),
        BOARDS.map(tabbed).concat(),
        format!("[2024-01-05 12:00:01] start\n{FOUR}(limits 10 200 3000)"),
        format!("Not possible\n{FOUR}"),
        format!("Enter n: 2\nTotal: 0\nEnter n: 4\n{FOUR}"),
        format!("c1;c2;c3;c4\n{}", FOUR.replace(['[', ']', ' '], "").replace(',', ";")),
        format!("N Queens solutions\n{}", FOUR.replace(['[', ']', ','], "")),
        format!("n = 1\n[(0, 0)]\nn = 4\n{FOUR}"),
        "['2', '4', '1', '3']\n['3', '1', '4', '2']".into(),
        "a2b4c1d3\na3b1c4d2\nThere are 2 combinations".into(),
        "R1C2 R2C4 R3C1 R4C3\nR1C3 R2C1 R3C4 R4C2".into(),
        "Q = {{0,1,0,0},{0,0,0,1},{1,0,0,0},{0,0,1,0}}\nQ = [[0,0,1,0],[1,0,0,0],[0,0,0,1],[0,1,0,0]]".into(),
        BOARDS.join("\n").replace('.', "║   ").replace('Q', "║░Q░").replace('\n', "║\n"),
        "Solution 1000: 2413\nSolution 1001: 3142".into(),
"> [2, 4, 1, 3]\n> [3, 1, 4, 2]".into(),
format!("|S| = 2, |S/D4| = 1\n{FOUR}"),
format!("There are 2 solutions for n = 4: 43 ℃\n{FOUR}"),
"2413 is a solution\n3142 (solution 2)".into(),
        "#1 q0=1 q1=3 q2=0 q3=2\n#2 q0=2 q1=0 q2=3 q3=1".into(),
        BOARDS.map(|board| format!("{:?} is valid\n", board.lines().collect::<Vec<_>>())).concat(),
        format!("n> count 12\n14200\nn> list 4\n{FOUR}"),
        format!("q1,q2,q3,q4\n{}", FOUR.replace(['[', ']', ' '], "")),
        format!("  1 2 3 4\n\n{}\n  1 2 3 4\n\n{}", BOARDS[0], BOARDS[1]),
        BOARDS.join("********\n"),
        BOARDS.join("####\n"),
BOARDS.join("\n").replace('.', "  "),
format!("Solving for 1-Queens:\n1\nSolving for 4-Queens:\n{FOUR}"),
format!("checking for 1-> 0 2\n{FOUR}"),
format!("Before removing symmetric boards: 2\n{FOUR}"),
"Solution 1 of 2: [3, 1, 4, 2]\nSolution 2 of 2: [2, 4, 1, 3]".into(),
        BOARDS.join("********\n").replace('Q', "*"),
        "1st solution: 2 4 1 3\n2nd solution: 3 1 4 2".into(),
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
    assert_verdict("", "The queens stand at [[1]]", 0, "one solution");
    assert_verdict("", answer("symmetries {2,4,6,1,3,5}", ""), 0, "Right.");
}

#[test]
fn a_fault_is_not_mistaken_for_decoration() {
    for (text, words) in [
        (format!("{FOUR}[2, None, None, 3]"), "line 3: out of range"),
        ("1 - [1,3,0,2]\n2 - [0,0,0,0]".into(), "line 2: {0,0,0,0}"),
        (format!("{FOUR}[2, n/a, 1, 3]"), "line 3: out of range"),
        (format!("{FOUR}[Infinity, 4, 1, 3]"), "line 3: out of range"),
        (
            BOARDS[0].replace("...Q", "....").replace('.', "- ").replace('Q', "Q "),
            "queens is 3, not 4",
        ),
        ("[[], []]".into(), "the list is empty"),
        (format!("Solution 1: 1 2 3 4\n{}", BOARDS[0]), "every pair attacks"),
    ] {
        assert_verdict("", text, 1, words);
    }
}

#[test]
fn what_is_no_list_of_answers_is_not_called_wrong() {
    let mut steps = ["3 3 1 4", "1 3 1 4", "4 3 1 4", "2 3 1 4", "2 3 1 3", "2 4 1 3"];
    assert_verdict("--all", steps.join("\n"), 2, "could not be read");
    steps[..5].sort();
    assert_verdict("", steps.join("\n"), 1, "5 with attacking queens");
    assert_refused("check", "Q\n".repeat(4), "could not be read");
}
