//! `check` names a mistake when, and only when, making it gives the answer.

use crate::oracle::{self, Rows};
use crate::program::run;

/// Whether a program finds that two queens attack, each as its column and row from 0.
type Test = fn([i64; 2], [i64; 2]) -> bool;

fn faulty(n: u32, attack: Test) -> Vec<Rows> {
    (0..n).fold(vec![Vec::new()], |shorter: Vec<Rows>, column| {
        let square = |column: u32, row: u32| [column.into(), i64::from(row) - 1];
        let is_safe = |rows: &Rows, row| {
            (0..).zip(rows).all(|(at, &other)| !attack(square(at, other), square(column, row)))
        };
        let longer = |rows| {
            (1..=n)
                .filter(move |&row| is_safe(rows, row))
                .map(move |row| [rows, &[row][..]].concat())
        };
        shorter.iter().flat_map(longer).collect()
    })
}

fn counts(from_four: &[impl ToString]) -> String {
    (4..)
        .zip(from_four)
        .map(|(n, count)| format!("n = {n}: {} solutions\n", count.to_string()))
        .collect()
}

#[track_caller]
fn assert_cause(flags: &str, text: &str, cause: Option<&str>) {
    let run = run(&format!("check --format json {flags}"), text);
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.status, report["cause"].as_str()), (1, cause), "{text}");
}

/// Every mistake is run in the tests of `check` itself. These go through the reader too.
#[test]
fn a_mistaken_test_for_attacks_shows_in_lists_and_in_counts() {
    let tests: [(&str, Test); 3] = [
        ("no-diagonal-check", |[_, a], [_, b]| a == b),
        ("previous-column-only", |[c, a], [d, b]| a == b || d - c == 1 && (a - b).abs() == 1),
        ("one-diagonal-direction", |[c, a], [d, b]| a == b || a + c == b + d),
    ];
    for (cause, test) in tests {
        let lists = [4, 5, 6].map(|n| faulty(n, test));
        assert_cause("", &counts(&lists.each_ref().map(Vec::len)), Some(cause));
        for base in [0, 1] {
            let shifted = |rows: &Rows| rows.iter().map(|row| row + base - 1).collect();
            let text = lists
                .iter()
                .map(|list| oracle::arrays(&list.iter().map(shifted).collect::<Vec<_>>()));
            assert_cause("--all", &text.collect::<Vec<_>>().join("Enter n: "), Some(cause));
        }
    }
}

#[test]
fn where_several_mistakes_give_the_same_none_is_picked() {
    for (text, suspect) in [
        (counts(&[0, 0, 0]), "loop-one-short"),
        (counts(&[0, 0, 0]), "unfilled-columns-tested"),
        ("n = 8: 24 unique solutions".into(), "only-rotations-removed"),
    ] {
        assert_cause("", &text, None);
        let run = run("check --format json", &text);
        assert!(run.stdout.contains(suspect), "{text}: {run:?}");
    }
}

#[test]
fn a_report_states_what_the_faults_share() {
    let all = oracle::solutions(8);
    for (flags, text, pattern) in [
        ("--all", oracle::arrays(&all[4..]), "every missing solution starts in the first row"),
        (
            "",
            "{1,4,2,0}\n{2,4,1,0}\n{3,1,4,0}\n{4,1,3,0}".into(),
            "the last column is never filled",
        ),
        (
            "",
            oracle::arrays(&faulty(5, |[c, a], [d, b]| a == b || a + c == b + d)),
            "along a rising diagonal",
        ),
        ("--unique", oracle::arrays(&all[..2]), "classes are missing"),
    ] {
        let run = run(&format!("check {flags}"), &text);
        assert!(run.stdout.contains(pattern), "{text}: {run:?}");
    }
}

#[test]
fn a_mistake_that_explains_only_a_part_is_not_named() {
    assert_cause("", &counts(&[24, 10, 4]), None);
    assert_cause("", "n = 2: 2 solutions\nn = 4: 2 solutions", None);
    assert_cause("", "{1,2,3,4,5}\n{1,2,3,5,4}", None);
    assert_cause("", "{2,4,1,3}\n{3,1,4,2}\nn = 4: 0 solutions", None);
    assert_cause("", "{2,4,1,3}\n{3,1,4,2}\nn = 4: 3 solutions", None);
    assert_cause("", "{2,5,1,3}\n{3,1,5,2}", None);
}
