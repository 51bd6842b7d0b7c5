//! Single commands from the shell.

use crate::program::{answer, assert_refused, command, run_command, utf16};

#[test]
fn a_size_is_answered_as_at_the_prompt() {
    assert_eq!(answer("6", "5"), answer("", "6"));
    assert_eq!(answer("6 9 --unique", ""), answer("--unique", "6 9"));
    assert_eq!(answer("COUNT 12 --unique --threads 2", ""), "1787\n");
}

#[test]
fn several_counts_make_a_table() {
    assert_eq!(answer("count 4..8", ""), "4 2\n5 10\n6 4\n7 40\n8 92\n");
    assert_eq!(answer("count 4 5 6 --unique", ""), "4 1\n5 2\n6 1\n");
    assert_eq!(answer("count 4..5 --queen a2", ""), "4 1\n5 2\n");
    assert_eq!([answer("count 8..8", ""), answer("count n = 8", "")], ["8 92\n", "92\n"]);
}

#[test]
fn every_command_reads_a_size_in_one_way() {
    for command in ["count", "list", "place", "classes", "trace", "show --n", "show 1 --n"] {
        for size in ["4x4", "n=4", "4-queens"] {
            assert_eq!(
                answer(&format!("{command} {size}"), ""),
                answer(&format!("{command} 4"), "")
            );
        }
    }
    assert!(answer("show --n 4", "{1,3,5,2,4}").starts_with("no. 1        no. 2\n"));
    assert!(answer("--help", "").starts_with("Usage: `queens`"));
}

#[test]
fn help_names_only_the_options_that_a_command_uses() {
    for (name, all, unique) in [
        ("count", true, true),
        ("trace", true, false),
        ("grade", true, true),
        ("place", false, false),
        ("merge", false, false),
        ("classes", false, false),
    ] {
        let help = answer(&format!("{name} --help"), "");
        assert_eq!(
            [help.contains("  --all"), help.contains("  --unique")],
            [all, unique],
            "{help}"
        );
    }
    assert_eq!(answer("place 4 --unique", ""), answer("place 4", ""));
}

#[test]
fn list_has_formats_and_a_limit() {
    assert_eq!(answer("list 4 --format plain", ""), "2 4 1 3\n3 1 4 2\n");
    assert_eq!(
        answer("list 4 --format matrix", ""),
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n\n0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0\n"
    );
    assert_eq!(answer("list 12 --limit 1", ""), "{1,3,5,8,10,12,6,11,2,7,9,4}\n");
    let json = |arguments| serde_json::from_str::<Vec<Vec<u32>>>(&answer(arguments, "")).unwrap();
    assert_eq!(json("list 6 --format json"), crate::oracle::solutions(6));
    assert!(
        json("list 3 --format json").is_empty()
            && json("list 8 --limit 0 --format json").is_empty()
    );
}

#[test]
fn place_solves_the_judges_problem() {
    for input in [b"4".to_vec(), b"\r\n 04 \r\n".to_vec(), utf16("4\r\n")] {
        assert_eq!(answer("place", input), "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n");
    }
    assert_eq!(answer("place", "3\n"), "Not possible\n");
    assert_eq!(answer("place 2 --format json", ""), "null\n");
    assert_eq!(answer("place 4 --format json", ""), "[2,4,1,3]\n");
    let large: Vec<u32> = serde_json::from_str(&answer("place 1,203 --format json", "")).unwrap();
    assert!(large.len() == 1203 && crate::oracle::is_solution(&large));
    let huge = queens::place(131_073).unwrap().unwrap();
    assert!(answer("place 131073 --format array", "") == format!("{huge}\n"));
}

#[test]
fn bad_commands_and_limits_name_the_cause() {
    for (arguments, words) in [
        ("0", "must be positive"),
        ("4 -3", "must be positive"),
        ("place -1", "must be positive"),
        ("place", "N is missing"),
        ("count 29", "the limit is 28"),
        ("list 33", "the limit is 32"),
        ("list 33 --limit 0", "the limit is 32"),
        ("place 10001", "try --format array"),
        ("place 10000001 --format array", "the limit is 10,000,000"),
        ("count 8 --threads 0", "--threads"),
        ("list 4 --format xml", "choose from array, plain"),
        ("count 8 --all --unique", "contradict"),
        ("list 8 --queen b4 d5", "as in --queen b4,d5"),
        ("count 8 --queen b4 d5", "as in --queen b4,d5"),
        ("list 8 --limit -1", "0 or more"),
        ("cuont 8", "did you mean `count`?"),
    ] {
        assert_refused(arguments, "", words);
    }
}

#[test]
fn every_command_expands_wildcards_and_the_home_folder() {
    let home = tempfile::Builder::new().prefix("[home]").tempdir().unwrap();
    for (name, text) in [
        ("a.out", answer("count 8 --part 1/2", "")),
        ("b.out", answer("count 8 --part 2/2", "")),
        (".hidden.out", answer("count 9 --part 1/2", "")),
        ("answer.txt", "{3,1,4,2}".into()),
        ("grid", "....\n....\nQ...\n....".into()),
        ("4", "{3,1,4,2}".into()),
    ] {
        std::fs::write(home.path().join(name), text).unwrap();
    }
    let at_home = |arguments| {
        let mut command = command(arguments);
        command.current_dir(&home).env("HOME", home.path());
        run_command(command, b"")
    };
    assert_eq!(at_home("merge *.out").stdout, "92\n");
    assert_eq!(at_home("show ans*.txt --format plain").stdout, "3 1 4 2\n");
    assert_eq!(at_home("show [2,4,1,3] --format plain").stdout, "2 4 1 3\n");
    assert_eq!(at_home("count --board gr?d").stdout, "1\n");
    assert!(at_home("check *.out").stderr.contains("matches 2 files"));
    assert!(at_home("merge *.log").stderr.contains("cannot read '*.log'"));
    // Windows does not take the home folder from the environment.
    if cfg!(unix) {
        assert_eq!(at_home("merge ~/*.out").stdout, "92\n");
        assert_eq!(at_home("count --board ~/grid").stdout, "1\n");
    }
}

#[cfg(unix)]
#[test]
fn a_graded_commands_words_reach_it_as_typed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("save"), "echo \"$@\" > words").unwrap();
    for start in ["GRADE --TIMEOUT 9 --", "grade --"] {
        let words = "--MyFlag COUNT --Format=X * ~ \u{2013}x -- --ALL";
        let mut grade = command(&format!("{start} sh save {words}"));
        grade.current_dir(&folder);
        run_command(grade, b"");
        let saved = folder.path().join("words");
        assert_eq!(std::fs::read_to_string(&saved).unwrap().trim_end(), words);
        std::fs::remove_file(saved).unwrap();
    }
}

#[test]
fn a_pipe_gets_colour_only_on_request() {
    assert!(!answer("9", "").contains('\x1b'));
    assert!(answer("--color always 9", "").contains('\x1b'));
}

#[test]
fn the_portable_path_can_be_forced() {
    let with = |name| {
        let mut command = command("count 13");
        command.env("QUEENS_SIMD", name);
        let run = run_command(command, b"");
        (run.status, run.stdout)
    };
    assert_eq!(with("portable"), (0, "73712\n".into()));
    assert_eq!(with("abacus"), (2, String::new()));
}
