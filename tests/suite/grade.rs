//! `grade`, against stand-ins for students' programs.

#[cfg(unix)]
mod processes;
#[expect(dead_code, reason = "it is a program of its own, named here to be linted")]
mod student;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, thread};

use serde_json::{Value, json};

use crate::program::{Run, assert_refused, command, run_command};

const QUEENS: &str = env!("CARGO_BIN_EXE_queens");

static STUDENT: LazyLock<PathBuf> = LazyLock::new(|| {
    // Tests that were built for another system have no compiler there.
    if let Some(built) = env::var_os("QUEENS_TEST_STUDENT") {
        return built.into();
    }
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/grade/student.rs");
    let built = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("student")
        .with_extension(env::consts::EXE_EXTENSION);
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "-Copt-level=1", "-o"]).args([&built, &source]);
    assert!(rustc.status().unwrap().success());
    built
});

fn grading(flags: &str, quirks: &str) -> Command {
    let mut grade = command(&format!("grade {flags} --"));
    grade.arg(&*STUDENT).args(quirks.split_whitespace()).env_remove("RUST_BACKTRACE");
    grade
}

fn grade(flags: &str, quirks: &str) -> Run {
    run_command(grading(flags, quirks), b"")
}

/// Each case is flags, quirks, a letter for each rule (`p`, `f` or `n` for not judged), and for
/// the first failure its input and cause. A few run at once, since they mostly wait.
fn assert_graded(cases: &[(&str, &str, &str, &str)]) {
    let assert = |(flags, quirks, letters, failure): (&str, &str, &str, &str)| {
        let run = grade(&format!("--format json {flags}"), quirks);
        let report: Value = serde_json::from_str(&run.stdout).unwrap();
        let rules = report["rules"].as_array().unwrap();
        let seen: String =
            rules.iter().map(|rule| &rule["result"].as_str().unwrap()[..1]).collect();
        let first = rules.iter().find(|rule| rule["result"] == "fail");
        let first =
            first.map(|rule| format!("{} {}", rule["input"], rule["cause"].as_str().unwrap_or("")));
        let (status, verdict) = match letters {
            _ if letters.contains('f') => (1, "wrong"),
            _ if letters.contains('n') => (2, "unreadable"),
            _ => (0, "right"),
        };
        assert_eq!(
            (&*seen, first.unwrap_or_default().trim(), run.status, &report["verdict"]),
            (letters, failure, status, &json!(verdict)),
            "{flags} {quirks}: {report:#}"
        );
    };
    for few in cases.chunks(4) {
        thread::scope(|scope| few.iter().for_each(|&case| _ = scope.spawn(move || assert(case))));
    }
}

#[test]
fn our_own_program_passes() {
    for (flags, arguments, rules) in
        [("", "", 5), ("--unique", "--unique", 6), ("--place", "place", 3)]
    {
        let mut grade = command(&format!("grade {flags} --"));
        grade.arg(QUEENS).args(arguments.split_whitespace());
        let run = run_command(grade, b"");
        assert!(
            run.status == 0 && run.stdout.contains(&format!("\nRight: all {rules} rules hold.")),
            "{run:#?}"
        );
    }
}

#[test]
fn a_right_program_passes_in_any_style() {
    assert_graded(&[
        ("", "", "ppppp", ""),
        ("", "bare", "ppppp", ""),
        ("", "bare-count", "ppppp", ""),
        ("", "banner spanish", "ppppp", ""),
        ("", "one-line any-order", "ppppp", ""),
        ("", "numbered", "ppppp", ""),
        ("", "numbered bare", "ppppp", ""),
        ("", "quits-with-1", "ppppp", ""),
        ("", "new-scanner", "ppppp", ""),
        ("", "unique-too", "pppppp", ""),
        ("--unique", "unique-too bare", "pppppp", ""),
        ("", "unique-instead", "pppppp", ""),
        ("", "debugs dated", "ppppp", ""),
        ("", "unique-count", "ppppp", ""),
        ("--unique", "unique-instead spanish", "pppppp", ""),
    ]);
}

#[test]
fn each_mistake_breaks_its_own_rule_on_the_smallest_input() {
    assert_graded(&[
        ("", "once", "fpppp", "[4,5,0] answers-once"),
        ("", "not-cleared", "fpppp", "[4,5,0] not-reset"),
        ("", "miscounts bare", "pfppp", "[6,0]"),
        ("", "miscounts spanish", "pfppp", "[6,0]"),
        ("", "no-count", "pfppp", "[1,0]"),
        ("", "previous-column-only", "pffpp", "[5,0] previous-column-only"),
        ("", "loses-one", "ppfpp", "[7,0]"),
        ("", "skips-1 bare", "ppfpp", "[1,0]"),
        ("", "lists-for-2 bare", "ppfpp", "[2,0]"),
        ("", "lists-twice", "ppfpp", "[1,0]"),
        ("--all", "unique-instead", "pffpp", "[4,0] unique-only"),
        ("", "slot-zero", "ppfpp", "[1,0] entry-zero-printed"),
        ("", "nan", "pfppp", "[2,0]"),
        ("", "from-zero", "ppfpp", "[4,0] rows-from-zero"),
        ("", "boards", "ppfpp", "[4,0]"),
        ("", "addresses bare", "ppfpp", "[1,0] printed-as-address"),
        ("", "skips-8", "ppfpp", "[8,0] wrong-threshold"),
        ("", "lists-9", "pppfp", "[9,0] wrong-threshold"),
        ("", "only-zero-quits", "ppppf", "[-1] only-zero-quits"),
        ("", "loops-until-zero", "ppppf", "[1,-1] only-zero-quits"),
        ("", "solves-zero", "ppppf", "[0] crashes-on-zero"),
        ("", "corrupts-heap", "fpppp", "[1,2,3,4,5,6,7,8,9,10,6,0]"),
        ("", "aborts bare", "nffnn", "[1,0]"),
        ("", "crashes", "pfpnp", "[9,0]"),
        ("", "floods", "nffnp", "[5,0]"),
        ("", "chatters", "pffnp", "[7,0]"),
        ("--unique", "", "pppppf", "[4,0]"),
        ("", "unique-too only-mirrors", "pppppf", "[5,0] only-mirrors-removed"),
    ]);
}

#[test]
fn a_program_that_does_not_end_is_still_graded_as_far_as_it_goes() {
    assert_graded(&[
        ("--timeout 3", "hangs", "pffnp", "[8,0] no-answer-in-time"),
        ("--timeout 3", "never-quits", "ppppf", "[0] does-not-quit"),
    ]);
}

#[test]
fn the_judges_problem_has_rules_of_its_own() {
    assert_graded(&[
        ("--place", "place bare", "ppp", ""),
        ("--place", "place", "ppp", ""),
        ("--place", "place brackets", "ppp", ""),
        ("--place", "place one-line", "ppp", ""),
        ("--place", "place says-no", "pfp", "[2]"),
        ("--place", "place two-matrices", "fpp", "[4]"),
        ("--place", "place previous-column-only", "fpp", "[6]"),
        ("--place", "place crashes", "npf", "[9]"),
    ]);
}

#[test]
fn a_solver_is_judged_by_its_answers_alone() {
    for (quirks, status, words) in [
        ("", 0, "Taken to give all solutions, as arrays, and judged for n = 1 to 10."),
        ("once boards", 0, "all solutions, as drawn boards"),
        ("place bare", 0, "one solution, as 0/1 matrices"),
        ("unique-instead", 0, "the unique solutions"),
        ("once loses-one", 1, "typed 7, expected right solutions"),
        ("once miscounts", 1, "got: `Found 5 solutions.`"),
        ("once previous-column-only", 1, "Cause: diagonals were checked against the previous"),
        ("once fixed", 0, "answers for n = 6 whatever is typed"),
        ("once declines", 0, "judged for n = 4 to 10"),
        ("never-quits reads-past-the-end", 0, "Right"),
        ("previous-column-only then-crashes", 1, "a2 and d5 share"),
    ] {
        let run = grade("--solver", quirks);
        assert!(run.status == status && run.stdout.contains(words), "{quirks}: {run:#?}");
    }
}

#[test]
fn a_program_of_another_shape_is_told_the_option_that_fits() {
    for (flags, quirks, status, words) in [
        (
            "",
            "once boards",
            1,
            "answers only once and draws boards. The solutions themselves are right.",
        ),
        ("", "asks-again", 2, "--input"),
    ] {
        let run = grade(flags, quirks);
        assert!(run.status == status && run.stdout.contains(words), "{quirks}: {run:#?}");
    }
    let mut answered = command("grade --input");
    answered.args(["{n} y", "--"]).arg(&*STUDENT).arg("asks-again");
    assert_eq!(run_command(answered, b"").status, 0);
    assert_refused("grade --input y -- java Queens", "", "needs a {n}");
}

#[test]
fn a_report_claims_only_what_was_seen() {
    let instead = grade("", "unique-instead").stdout;
    assert!(instead.starts_with("It lists the unique solutions in place of all"), "{instead}");
    assert!(!instead.contains("every solution"), "{instead}");
    let counted = grade("", "unique-count").stdout;
    assert!(
        counted.starts_with("It lists no unique") && !counted.contains("each class"),
        "{counted}"
    );
    assert_graded(&[
        ("--unique", "unique-count", "pppppf", "[4,0]"),
        ("", "previous-column-only then-crashes", "nffnp", "[5,0] previous-column-only"),
    ]);
    let matrix = grade("", "place then-crashes").stdout;
    assert!(matrix.lines().next().unwrap().ends_with("use --place."), "{matrix}");
}

#[test]
fn what_cannot_be_read_or_started_is_never_a_pass() {
    assert_graded(&[("", "cipher", "ppnpp", "")]);
    let run = run_command(command("grade -- ./no-such-program"), b"");
    assert!(run.status == 2 && run.stdout.contains("cannot start ./no-such-program"), "{run:#?}");

    let run = grade("--place", "aborts bare");
    assert!(run.status == 2 && run.stdout.contains("and crashed ("), "{run:#?}");

    let run = grade("", "does-not-compile");
    assert!(run.status == 2 && run.stdout.contains(": syntax error"), "{run:#?}");
    assert!(run.stdout.len() < 400 && !run.stdout.contains(['\x1b', '\x07', '\x08']), "{run:#?}");
}

#[test]
fn the_report_says_what_was_typed_what_came_and_why() {
    let report = "\
pass  answers one size after another, each as if it came first
FAIL  prints the right count for n = 1 to 10
        typed 6 0, expected a count of 4
        got: `Found 5 solutions.`
pass  prints every solution once for n <= 8, as arrays from 1
FAIL  prints no solutions for n > 8
        typed 9 0, expected only the count
        got: a list of 352
pass  quits on 0 and on a negative number, and does not crash
Cause: the lists stop at the wrong size, or never.
To fix: print the solutions if n <= 8, and only then.
Wrong: it breaks 2 of 5 rules. Part 2, the unique solutions, was not seen.
";
    assert_eq!(grade("", "miscounts lists-9").stdout, report);
    assert!(grade("", "crashes").stdout.contains(" stderr: index out of bounds\n"));
}

#[test]
fn a_class_gets_a_row_each_and_no_formula() {
    let class = tempfile::tempdir().unwrap();
    for (name, quirks) in [("=1+1", "does-not-compile"), ("@b;=2, c", "lists-9"), ("d é", "")] {
        fs::write(class.path().join(name), quirks).unwrap();
    }
    let sheet = |format: &str| {
        let mut grade = grading(&format!("--trust --format {format} --each *"), "./{}");
        grade.current_dir(&class);
        run_command(grade, b"")
    };
    let csv = sheet("csv");
    let lines: Vec<_> = csv.stdout.lines().collect();
    assert_eq!((csv.status, lines.len(), &*csv.stderr), (2, 4, ""));
    assert_eq!(
        lines[0],
        "submission,verdict,series,counts,lists,count_only,quits,unique,cause,student,id,late,points"
    );
    assert!(lines[1].starts_with("'=1+1,unreadable,,,,,,,\"it printed nothing"), "{csv:#?}");
    assert!(
        lines[2].starts_with("\"'@b;'=2, c\",wrong,pass,pass,pass,fail,pass,,\"the lists"),
        "{csv:#?}"
    );
    assert_eq!(lines[3], "d é,right,pass,pass,pass,pass,pass,,,,,,5");

    let table = sheet("text").stdout;
    assert!(table.ends_with("\nd é         right       pass    pass    pass   pass        pass           5\nNo mark, for a person to look at: =1+1.\n1 right, 1 wrong, 1 unreadable.\n"), "{table}");
    let json: Value = serde_json::from_str(&sheet("json").stdout).unwrap();
    assert_eq!([&json[2]["submission"], &json[0]["verdict"]], ["d é", "unreadable"]);
}

#[test]
fn it_works_at_the_prompt_and_leaves_the_next_line_alone() {
    let input = format!("grade --place -- \"{QUEENS}\" place\n9\n");
    let run = run_command(command(""), input.as_bytes());
    assert!(run.stdout.ends_with("Right: all 3 rules hold.\nn = 9: 352 solutions\n"), "{run:#?}");
}

#[test]
fn a_request_that_makes_no_sense_is_refused() {
    assert_refused("grade", "", "needs the program");
    assert_refused("grade --each a b java Queens", "", "after --");
    assert_refused("grade --each a b -- java Queens", "", "needs a \"{}\"");
    assert_refused("grade --place --unique -- java Queens", "", "takes no --unique");
    for seconds in ["0", "-1", "nan", "1e99", "soon"] {
        assert_refused(
            &format!("grade --timeout {seconds} -- java Queens"),
            "",
            "number of seconds",
        );
    }
}
