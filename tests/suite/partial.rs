//! Partial boards as the argument of a command, and the rule that tells a file from a text.

use crate::oracle;
use crate::program::{answer, assert_refused, command, run, run_command};

#[test]
fn a_missing_file_is_never_read_as_an_answer() {
    for name in ["results_n10_724.csv", "2413.txt", "data/b4", "q1/2413", "./2413", "n10-724"] {
        for command in ["check", "show", "symmetries", "count 8 --partial"] {
            assert_refused(&format!("{command} {name}"), "", "there is no such file");
        }
    }
    for text in [
        "1Q2/3Q/Q3/2Q1",
        "[1/2,2/4,3/1,4/3]",
        "2->4->1->3",
        "2413",
        ".Q.. ...Q Q... ..Q.",
        "Q_1 = 2, Q_2 = 4, Q_3 = 1, Q_4 = 3",
        "n = 10: 724 solutions",
    ] {
        assert!(answer(&format!("check {text}"), "").ends_with("Right.\n"), "{text}");
    }
}

#[test]
fn a_file_that_exists_is_read_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("1"), "{3,1,4,2}").unwrap();
    let mut show = command("show 1 --format array");
    show.current_dir(&folder);
    assert_eq!(run_command(show, b"").stdout, "{3,1,4,2}\n");
}

#[test]
fn show_draws_the_attacked_squares() {
    let board = "4 x x x x\n3 x Q x x\n2 x x x .\n1 Q x x x\n  a b c d\n";
    for arguments in
        ["{1,3,_,_}", "1 3 . .", "1,3,0,0", "1,3,,", "4 --queen a1,b3", "--partial {1,3,_,_}"]
    {
        assert_eq!(answer(&format!("show {arguments}"), ""), board, "{arguments}");
    }
    assert_eq!(answer("show", "Our puzzle\n4\n1 3 0 0\n"), board);
    assert_refused("show 5 --queen b4 --n 8", "", "a number is N");
    assert_refused("show {2,4,1,3} --block a2", "", "breaks the constraints");
    let several = "{1,3,_,_}\n{_,_,_,_,_}\n{2,4,1,3}\n";
    assert_eq!(answer("show --format array", several), several);
    assert_eq!(answer("show 1 3 0 2 --format array", ""), "{2,4,1,3}\n");
}

#[test]
fn check_counts_the_completions() {
    let solutions = oracle::solutions(6);
    for (first, second) in (1..=6).flat_map(|first| (1..=6).map(move |second| (first, second))) {
        let run = run(&format!("check {{{first},_,{second},_,_,_}}"), "");
        let count = solutions.iter().filter(|rows| rows[0] == first && rows[2] == second).count();
        let clash = if oracle::attack((1, first), (3, second)) { "a" } else { "no" };
        assert!(run.stdout.contains(&format!("{clash} clash and {count} completion")), "{run:?}");
        assert_eq!(run.status, i32::from(count == 0));
    }
    assert_eq!(
        run("check", "{2,4,_,_}\n{1,3,_,_}\n").stdout,
        "\
no. 1: {2,4,_,_} is a partial board with no clash and 1 completion.
  {2,4,1,3}
no. 2: {1,3,_,_} is a partial board with no clash and 0 completions.
  No square of column c is free.
"
    );
    let report = answer("check 0,4,0,5,0,0,0,0 --format json", "");
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    assert!(report["verdict"] == "partial" && report["partial_boards"][0]["completions"] == 2);
    assert_refused("check {2,4,_,_} --all", "", "leave out --all");
}

#[test]
fn a_programs_zeros_are_no_open_columns() {
    for (arguments, input) in
        [("{0,0,0,0}", ""), ("", "[2, 4, 0, 0]\n"), ("", "_ 1 _ _\n_ _ _ 1\n1 _ _ _\n_ _ _ _\n")]
    {
        let run = run(&format!("check {arguments}"), input);
        assert!(run.status != 0 && !run.stdout.contains("partial board"), "{run:?}");
    }
    assert!(answer("check 2,4,1,3,", "").ends_with("Right.\n"));
}

#[test]
fn every_dead_start_gets_a_reason() {
    let solutions = oracle::solutions(8);
    let starts = oracle::among(&vec![(1..=8).collect(); 3]);
    let is_dead = |start: &&oracle::Rows| !solutions.iter().any(|rows| rows.starts_with(start));
    let dead: Vec<_> = starts.iter().filter(is_dead).collect();
    assert_eq!(dead.len(), 78);
    for start in dead {
        let run = run(&format!("list {{{},{},{},_,_,_,_,_}}", start[0], start[1], start[2]), "");
        let reason = run.stderr.strip_prefix("There is no solution. ").unwrap();
        assert!(
            run.stdout.is_empty() && (reason.contains("`trace \"{") || reason.contains("free"))
        );
    }
}
