//! The solver when the system refuses it memory.

use std::process::Command;

use crate::program::{Run, run_command};

fn run_within(megabytes: u32, arguments: &str) -> Run {
    let mut limited = Command::new("sh");
    let script = format!(r#"ulimit -v {} && exec "$0" {arguments}"#, megabytes * 1000);
    limited.args(["-c", &script, env!("CARGO_BIN_EXE_queens")]);
    run_command(limited, b"")
}

#[track_caller]
fn assert_no_memory(run: &Run) {
    assert!(run.status == 2 && run.stderr.contains("not enough memory"), "{}", run.stderr);
}

#[test]
fn a_count_that_gets_no_memory_says_so() {
    // The first leaves no room for the plan, and the second none for a thread's tables.
    assert_no_memory(&run_within(30, "count 28 --threads 1"));
    assert_no_memory(&run_within(45, "count 26 --threads 1"));
}

#[test]
fn place_says_so_under_every_limit_that_it_cannot_meet() {
    for question in ["10000000", "1000000 --seed 1", "1000000 --queen a1"] {
        let arguments = format!("place {question} --format array >/dev/null");
        let runs = (30..300).step_by(6).map(|megabytes| run_within(megabytes, &arguments));
        let refused = runs.take_while(|run| run.status != 0).inspect(assert_no_memory).count();
        assert!((1..40).contains(&refused), "{question}: {refused}");
    }
}
