//! `check`: its verdicts, its explanations, and what it refuses.

use crate::program::{answer, assert_refused, run, utf16};

#[track_caller]
pub fn assert_verdict(flags: &str, input: impl AsRef<[u8]>, status: i32, words: &str) {
    let run = run(&format!("check {flags}"), &input);
    let input = String::from_utf8_lossy(input.as_ref());
    assert!(
        run.status == status && run.stdout.contains(words),
        "check {flags}:\n{input}\n{}{}",
        run.stdout,
        run.stderr
    );
}

#[test]
fn everything_that_the_program_prints_reads_back() {
    let sizes = "1 2 3 4 6 6 8 9 12\nunique\n1 3 5 8 12\nall 7\n";
    for arguments in ["", "--prompt", "--color always"] {
        assert_verdict("", answer(arguments, sizes), 0, "n = 12");
        assert_verdict("--all", answer(arguments, "8\nshow\n"), 0, "all 92 solutions");
        assert_verdict(
            "",
            answer(arguments, "10\nplace 4\nplace 3\nclasses 8\ntrace 5\ntrace 4 --summary"),
            0,
            "{1,3,5,2,4}",
        );
    }
    for format in ["array", "plain", "matrix", "json", "board", "board --color always"] {
        for n in [1, 4, 5, 7] {
            assert_verdict(
                "--all",
                answer(&format!("list {n} --format {format}"), ""),
                0,
                &format!("n = {n}"),
            );
            assert_verdict(
                "--unique",
                answer(&format!("list {n} --unique --format {format}"), ""),
                0,
                "unique",
            );
        }
        for puzzle in ["8 --queen b4 --block h8", "4 --queen a2 --block d4"] {
            assert_verdict(
                "",
                answer(&format!("place {puzzle} --format {format}"), ""),
                0,
                "one solution",
            );
        }
        assert_verdict(
            "--n 3",
            answer(&format!("place 3 --format {format}"), ""),
            0,
            "0 solutions",
        );
    }
}

#[test]
fn one_reading_fits_the_whole_listing() {
    let numbered: String = (1..)
        .zip(answer("list 6 --format plain", "").lines())
        .map(|(number, line)| format!("{number} {line}\n"))
        .collect();
    assert_verdict("--all", numbered, 0, "numbered arrays");
    assert_verdict("", "4 2 4 1 3\n5 3 1 4 2\n6 2 4 1 3\n", 1, "n = 4");
    assert_verdict("--unique", "1 3 5 2 4\n2 5 3 1 4\n", 0, "n = 5");
    assert_verdict("--all", answer("list 7 --format plain", "") + "40\n", 0, "all 40 solutions");
    assert_verdict("--all", "[2 4 1 3;3 1 4 2]", 0, "all 2 solutions");
    assert_verdict("--all", utf16("1302\r\n2031\r\n"), 0, "digit strings counted from 0");
    assert_verdict("", "{2,4,1,3}\n{2,0,3,1}\n", 1, "out of range");
    assert_verdict("2 4 1 3", "", 0, "{2,4,1,3}");
    assert_refused("check", "title\n1 2 4 1 3\n", "on line 2 could not be read");
    assert_verdict("--n 4", "1 2 4 1 3\n", 0, "{2,4,1,3}");
    assert_verdict("--n 5", "1 2 4 1 3\n", 1, "share a row");
}

#[test]
fn a_malformed_line_is_a_fault() {
    for (line, words) in [
        ("{2,4,6,1,3}", "too short: 5 of 6"),
        ("{2,4}", "too short"),
        ("{2,4,6,1,3,5,1}", "too long"),
        ("{2,4,7,1,3,5}", "out of range: 7 is not from 1 to 6"),
        ("{2,4,-1,1,3,5}", "out of range"),
    ] {
        assert_verdict(
            "",
            format!("{{3,6,2,5,1,4}}\n{line}\n{{4,1,5,2,6,3}}\n"),
            1,
            &format!("line 2: {}: {words}", line.replace("-1", "?")),
        );
    }

    assert_verdict("", "0 1 0 0\n0 0 0 0\n1 0 0 0\n0 0 1 0\n", 1, "queens is 3, not 4");
}

#[test]
fn what_only_looks_like_an_entry_is_named_and_never_passed() {
    for line in
        ["{2,4,6,1", "{2,4,x,1,3,5}", "2 4 -1 1 3 5", "{2,4,1,3,_,_}", "_ _ 2 4 1 3", ". . Q"]
    {
        let text = format!("{{3,6,2,5,1,4}}\n{line}\n{{4,1,5,2,6,3}}\n");
        assert_verdict("", &text, 0, "on line 2 could not be read");
        assert_verdict("--all", &text, 2, "Cannot tell");
    }
}

#[test]
fn a_number_after_the_last_entry_is_judged_or_shown() {
    let list = answer("list 5", "");
    for (last, words) in [
        ("How many solutions? 12", "No fault found, but line 11: the number 12 is not judged"),
        ("Ratkaisuja: 12", "No fault found, but line 11: the number 12 is not judged"),
        ("Ratkaisuja: 10", "\nRight.\n"),
        ("Time: 12 ms", "\nRight.\n"),
    ] {
        assert_verdict("", format!("{list}{last}\n"), 0, words);
    }
}

#[test]
fn every_placement_that_we_print_reads_back() {
    for format in ["array", "plain", "matrix", "json", "board", "board --color always"] {
        for n in [1].into_iter().chain(4..=28).chain([36, 100, 1000]) {
            let printed = answer(&format!("place {n} --format {format}"), "");
            let report = run("check", printed).stdout;
            assert!(
                report.starts_with(&format!("n = {n}, ")) && report.ends_with("\nRight.\n"),
                "{n} {format}: {report}"
            );
        }
    }
}

#[test]
fn attacks_duplicates_and_gaps_are_named() {
    assert_verdict("", "\n{1,4,3,2}", 1, "line 2: {1,4,3,2}: a1 and c3 share a rising diagonal");
    assert_verdict("", "{1,4,3,2}", 1, "3 . . Q .\n    2 . * . q\n    1 Q . . .");
    assert_verdict("", "0 1 0 0\n0 0 0 1\n0 1 0 0\n0 0 1 0\n", 1, "b2 and b4 share a column");
    assert_verdict(
        "",
        "2 4 1 3\n3 1 4 2\n2 4 1 3\n",
        1,
        "line 3: {2,4,1,3} is a duplicate of line 1",
    );
    assert_verdict("--all", "[1, 3, 0, 2]", 1, "{2,0,3,1} is missing");
    assert_verdict("--all", "{1,5,8,6,3,7,2,4}", 1, "and 81 more left out");
    assert_verdict("--unique", "3 1 4 2\n2 4 1 3\n", 1, "left-right mirror of {3,1,4,2} on line 1");
    assert_verdict("--unique", "5 3 1 4 2\n", 1, "the class of {2,5,3,1,4} is missing");
}

#[test]
fn headings_and_counts_are_judged() {
    assert_verdict("", "n = 10: 700 solutions", 1, "the count is 700, but should be 724");
    assert_verdict("--all", "There are 14,200 solutions for 12 queens.", 0, "n = 12");
    assert_verdict("", "n = 25: 7 solutions", 1, "the published one is 2207893435808352");
    assert_verdict("", "n = 19: 4968057848 solutions", 0, "compared with the published ones");
    assert_verdict("", "n = 29: 7 solutions\nn = 9: 352 solutions", 0, "the count 7 is not judged");
    assert_verdict("", "Unique solutions for n = 5:\n1 3 5 2 4\n", 1, "1 missing");
    assert_verdict("--all", "n = 4: 1 unique solution\n{2,4,1,3}\n", 1, "{3,1,4,2} is missing");
    assert_verdict("--all", "n = 6: 4 solutions\n", 1, "4 missing");
    assert_verdict("--n 8", "92\n", 0, "92 solutions");
    assert_eq!(run("--unique", "check {2,4,6,8,3,1,7,5}").status, 0);
}

#[test]
fn json_serves_autograders() {
    let report = |input| {
        serde_json::from_str::<serde_json::Value>(&run("check --all --format json", input).stdout)
            .unwrap()
    };
    let wrong = report("2 4 1 3\n1 4 3 2\n");
    let listing = &wrong["listings"][0];
    assert_eq!(
        (&wrong["verdict"], &listing["n"], &listing["faults"][0]["line"]),
        (&"wrong".into(), &4.into(), &2.into())
    );
    assert_eq!(listing["missing"], serde_json::json!([[3, 1, 4, 2]]));
    assert_eq!(report("2413\n3142")["verdict"], "right");
    assert_eq!(report("hello")["verdict"], "unreadable");
}

#[test]
fn what_cannot_be_judged_is_refused() {
    assert_refused("check", "", "nothing to check");
    assert_refused("check", "92", "--n");
    assert_refused("check no-such-file.txt", "", "no such file");
    assert_refused("check", "[".repeat(100_000), "nothing to check");
    assert_refused("check", "()".repeat(500_000), "nothing to check");
    assert_refused("check --all", answer("place 19", ""), "only up to n = 18");
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1_000_000_001).unwrap();
    assert_refused("", format!("check {}", file.path().display()), "limit of 1 GB");
}

#[test]
fn saved_answers_get_their_verdicts() {
    let cases: Vec<_> = include_str!("../fixtures/answers.txt").split("\n=== ").skip(1).collect();
    assert!(cases.len() > 50);
    let mut failures = String::new();
    for case in cases {
        let (head, text) = case.split_once('\n').unwrap();
        let [flags, status, words] = head.trim_end().split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{head}")
        };
        let run = run(&format!("check {}", flags.replace("none", "")), text);
        let said = run.stdout + &run.stderr;
        if run.status.to_string() != status || !said.contains(words) {
            failures += &format!("{case}\n{said}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn both_parts_of_the_assignment_pass_in_one_run() {
    let transcript = answer("--prompt", "4\nunique\n4\n");
    assert_verdict("--all", &transcript, 0, "1 unique solution");
    assert_verdict("--unique", &transcript, 0, "all 2 solutions");
}

#[test]
fn large_answers_are_read_in_any_layout() {
    let rows: Vec<_> =
        answer("place 5000 --format plain", "").split_whitespace().map(String::from).collect();
    let pairs = |wording: &str| {
        let pair = |(column, row): (u32, &String)| {
            wording.replace('C', &column.to_string()).replace('R', row)
        };
        (1..).zip(&rows).map(pair).collect::<String>()
    };
    let wrapped: Vec<_> = rows.chunks(12).map(|line| line.join(", ")).collect();
    for text in [
        pairs("C row-->R column\n"),
        pairs("Q_C = R\n"),
        pairs("Point { x: C, y: R }, "),
        rows.join("\n"),
        format!("[\n  {}\n]", wrapped.join(",\n  ")),
    ] {
        assert_verdict("", text, 0, "n = 5000, line 1: right");
    }
}

#[test]
fn an_answer_is_held_to_the_given_board() {
    assert_verdict("--queen a2", "{2,4,1,3}", 0, "Right.");
    assert_verdict("--queen a2", "{3,1,4,2}", 1, "lacks the given queen on a2");
    assert_verdict("--block b4", "{2,4,1,3}", 1, "on the blocked square b4");
    assert_verdict(
        "--all --partial b4,d5",
        answer("list 8 --queen b4 --queen d5", ""),
        0,
        "all 2 solutions",
    );
    assert_verdict("--all --queen a1", "{1,3,5,2,4}", 1, "{1,4,2,5,3} is missing");
    assert_verdict("--n 4 --queen a1", "Not possible", 0, "0 solutions");
    assert_verdict("--n 30 --queen a1", "Not possible", 1, "there is a solution");
    assert_verdict("--queen c7", answer("place 100 --queen c7 --format array", ""), 0, "n = 100");
    assert_refused("check --board -", "", "both come from stdin");
}

#[test]
fn a_report_fits_one_screen_and_leads_with_the_smallest_failure() {
    let wrong = |n: u32| {
        format!("n = {n}: 7 solutions\n{}", format!("{:?}\n", vec![1; n as usize]).repeat(30))
    };
    let report = run("check --all", (4..=12).rev().map(wrong).collect::<String>()).stdout;
    let rows: usize = report.lines().map(|line| line.len().div_ceil(80)).sum();
    assert!(rows < 24 && report.starts_with("Pattern: "), "{report}");
    assert!(report.lines().nth(1).unwrap().starts_with("n = 4,"), "{report}");
    let shown = run("check --passed-over", "Hello\x07\n{2,4,1,3}\n").stderr;
    assert!(shown.contains("line 1: 'Hello") && !shown.contains('\x07'), "{shown}");
}

#[test]
fn past_a_limit_there_is_still_a_document() {
    for text in [
        "n = 4: 2 solutions\nn = 5: 10 solutions\n".repeat(5_001),
        "1\n".repeat(1_000_000),
        "2413 3142 2413 3142\n".repeat(200_000),
    ] {
        let run = run("check --format json", text);
        assert!(run.status == 2 && run.stdout.contains("the limit is"), "{run:?}");
    }
}
