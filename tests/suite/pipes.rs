//! The loop, with its input piped.

use std::io::{BufRead, BufReader, Write};

use crate::oracle;
use crate::program::{answer, assert_refused, command, piped, run, utf16};

const FOUR: &str = "n = 4: 2 solutions\n{2,4,1,3}\n{3,1,4,2}\n";
const NINE: &str = "n = 9: 352 solutions\n";

#[test]
fn small_sizes_are_listed_and_larger_ones_counted() {
    assert_eq!(answer("", "1\n2\n"), "n = 1: 1 solution\n{1}\nn = 2: 0 solutions\n");
    assert_eq!(
        answer("", "8\n9\n"),
        format!("n = 8: 92 solutions\n{}{NINE}", oracle::arrays(&oracle::solutions(8)))
    );
}

#[test]
fn the_mode_toggles_and_can_be_overruled_once() {
    let input =
        "unique\n9\nall 9\n9\ncount 9 --all\nunique\n9\nunique 9\nunique on\ncount 9\nall\n9";
    let unique = "n = 9: 46 unique solutions\n";
    assert_eq!(answer("", input), format!("{unique}{NINE}{unique}352\n{NINE}{unique}46\n{NINE}"));
    assert_eq!(
        answer("--unique", "6\nunique off\n9"),
        format!("n = 6: 1 unique solution\n{{2,4,6,1,3,5}}\n{NINE}")
    );
}

#[test]
fn a_size_comes_as_people_write_it() {
    for size in ["n=4", "N = 4", "n =4", "4 queens", "4-Queens", "4x4", "4 × 4", "solve 4", "4..4"]
    {
        assert_eq!([answer("", size), answer(size, "")], [FOUR; 2], "{size}");
    }
    for unique in ["6 unique", "6 queens UNIQUE", "unique n = 6", "toggle\n6", "u\n6", ":u\n6"] {
        assert_eq!(answer("", unique), "n = 6: 1 unique solution\n{2,4,6,1,3,5}\n", "{unique}");
    }
    assert_eq!(answer("", "4..6 9"), answer("", "4 5 6 9"));
    assert_eq!(answer("", ":help"), answer("", "help"));
    assert_eq!(answer("", "clear\n1 3 0 2\n9"), answer("1 3", ""));
}

#[test]
fn a_stray_byte_spoils_only_its_line() {
    for input in [b"\xff4\n9\n", b"\xfe4\n9\n", b"4\xff\n9\n"] {
        let run = run("", input);
        assert!(run.status == 2 && run.stdout == NINE, "{run:?}");
    }
}

#[test]
fn there_are_many_ways_to_quit() {
    for quit in
        ["0", "-1", "-0", "+00", &format!("-{}", "9".repeat(500)), "quit", "EXIT", ":q", "n = 0"]
    {
        assert_eq!(answer("", format!("4\n{quit}\nnonsense\n5\n")), FOUR, "{quit}");
    }
}

#[test]
fn input_comes_as_people_save_it() {
    let variants = [
        "4 9 0 5",
        "\n\n4\n \t\n9",
        "4\r\n9\r\n",
        "4\r9\r",
        "\u{feff}+4\n09\n",
        "4\u{a0}9\n\x1a",
        "ALL 4\nAll 9",
    ];
    for input in variants.map(Vec::from).into_iter().chain([utf16("4\r\n9\r\n")]) {
        assert_eq!(answer("", &input), format!("{FOUR}{NINE}"), "{input:?}");
    }
}

#[test]
fn a_bad_line_runs_nothing_and_spoils_the_status() {
    let long = "5 ".repeat(600_000);
    let cases = [
        ("4 y 5", "'y' is not a whole number"),
        ("uniqe", "did you mean `unique`?"),
        ("draw", "did you mean `show`?"),
        ("next", "type a board size"),
        ("edit", "type a board size"),
        ("lsit 4", "did you mean `list`?"),
        ("1,000", "the limit is 28"),
        ("more", "type a board size"),
        ("list 4 --force", "`help list` shows"),
        ("6x7", "must be square"),
        ("8..4", "goes up"),
        ("4..99999999999", "the limit is 28"),
        ("count 4 29", "the limit is 28"),
        ("count 4..6 --part 1/2", "one size"),
        ("solve", "N is missing"),
        ("trace 4 --step", "needs a terminal"),
        ("4.5", "'4.5' is not a whole number"),
        ("31", "`place"),
        (&"9".repeat(40), "the limit is 28"),
        ("count 0", "must be positive"),
        ("unique -1", "must be positive"),
        ("place", "N is missing"),
        ("check", "stdin holds the commands"),
        ("list 4 --fromat json", "did you mean --format?"),
        (&long, "1 MB"),
    ];
    for (line, words) in cases {
        let run = run("", format!("{line}\n9\n0\n"));
        assert!(run.status == 2 && run.stdout == NINE && run.stderr.contains(words), "{run:?}");
        assert_eq!(run.stderr.lines().count(), 1);
    }
    assert_refused("", b"\xc3\x28\n", "not a command");
}

#[test]
fn an_option_without_its_command_gets_the_line_to_type() {
    for (line, words) in [
        ("8 --queen a1", "try `list 8 --queen a1`"),
        ("--unique 8 --QUEEN=a1", "try `list --unique 8 --queen=a1`"),
        ("8 --random --queen a1", "try `place 8 --random --queen a1`"),
        ("4..8 --threads 2", "try `count 4..8 --threads 2`"),
        ("8 --step", "try `trace 8 --step`"),
        ("8 --queen", "`help list`"),
        ("8 --sideways", "`help` lists"),
    ] {
        assert_refused("", line, words);
        assert_refused(line, "", words);
    }
}

#[test]
fn a_redirection_gets_the_shells_line() {
    for (lines, shell) in [
        ("list 8 > out.txt", "queens list 8 > out.txt"),
        ("8 >>out.txt", "queens 8 >>out.txt"),
        ("queens count 8 | wc -l", "queens count 8 | wc -l"),
        ("show {2,4,1,3} > \"my board\"", "queens show \"{2,4,1,3}\" > \"my board\""),
        ("unique\nlist 8 > out.txt", "queens list --unique 8 > out.txt"),
        ("unique\nlist 8 --all > out.txt", "queens list 8 --all > out.txt"),
        ("unique\ncheck in.txt > out.txt", "queens check in.txt > out.txt"),
    ] {
        assert_refused("", lines, &format!("\n  {shell}\n"));
    }
    for data in ["check a2 | b4 | c1 | d3", "check <2,4,1,3>", "check \"> a2 b4 c1 d3\""] {
        assert!(!run("", data).stderr.contains("only a shell"), "{data}");
    }
}

#[test]
fn only_answers_reach_stdout_unless_a_prompt_is_asked_for() {
    let run = run("", "unique\n");
    assert!(run.stdout.is_empty() && run.stderr.starts_with("Unique mode"));
    assert_eq!(answer("--prompt", "9\nunique\n"), format!("n> {NINE}n> n (unique)> "));
}

#[test]
fn each_answer_comes_before_the_next_line_is_sent() {
    let mut child = piped(command(""));
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    for _ in 0..2 {
        child.stdin.as_ref().unwrap().write_all(b"9\n").unwrap();
        let mut line = String::new();
        stdout.read_line(&mut line).unwrap();
        assert_eq!(line, NINE);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_search_quietly() {
    let mut child = piped(command(""));
    child.stdin.as_ref().unwrap().write_all(b"list 24\n28\n").unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        first.starts_with("{1,3,5,2,4,") && output.status.success() && output.stderr.is_empty()
    );
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_a_count_that_has_printed_nothing_yet() {
    let mut child = piped(command("count 27"));
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn no_control_character_of_the_users_is_printed() {
    let evil = "\x1b[2J\x07\u{9b}31m\u{202e}\u{61c}\u{2060}x";
    for line in [
        "",
        "count ",
        "list 4 --format ",
        "list 4 --",
        "check ",
        "help ",
        "merge ",
        "count --board ",
    ] {
        for run in [run("", format!("{line}{evil}")), run(&format!("{line}{evil}"), "")] {
            assert_eq!(run.status, 2);
            assert!(
                !run.stderr.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}', '\u{61c}', '\u{2060}']),
                "{run:?}"
            );
        }
    }
}

#[test]
fn a_long_count_says_so_in_a_pipe() {
    for question in ["27", "23 --block a1 --unique", "25 --queen a2", "28 --part 1/10"] {
        let mut child = piped(command(&format!("count {question}")));
        let mut warning = String::new();
        BufReader::new(child.stderr.take().unwrap()).read_line(&mut warning).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(warning.starts_with("This will take roughly "), "{question}: {warning}");
        assert!(warning.ends_with(". Ctrl-C stops it.\n"), "{question}: {warning}");
    }
}
