//! Runs the built program.

use std::io::Write;
use std::process::{Command, Stdio};

#[derive(Debug)]
pub struct Run {
    pub stdout: String,
    pub stderr: String,
    pub status: i32,
}

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
    command.args(arguments.split(' ').filter(|word| !word.is_empty()));
    command.env_remove("NO_COLOR").env_remove("QUEENS_SIMD").env("TERM", "xterm");
    command
}

pub fn piped(mut command: Command) -> std::process::Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Runs `queens ARGUMENTS` with this on its stdin.
pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run_command(command(arguments), input.as_ref())
}

pub fn run_command(command: Command, input: &[u8]) -> Run {
    let mut child = piped(command);
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may rightly quit before it has read everything.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        stdout: text(output.stdout),
        stderr: text(output.stderr),
        status: output.status.code().unwrap(),
    }
}

/// The answer of a run that must succeed.
#[track_caller]
pub fn answer(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let run = run(arguments, input);
    assert_eq!(run.status, 0, "queens {arguments}: {run:#?}");
    run.stdout
}

/// Asserts that a run gives no answer, status 2, and a message with these words in it.
#[track_caller]
pub fn assert_refused(arguments: &str, input: impl AsRef<[u8]>, words: &str) {
    let run = run(arguments, input);
    assert!(
        run.status == 2 && run.stdout.is_empty() && run.stderr.contains(words),
        "queens {arguments}: {run:#?}"
    );
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
