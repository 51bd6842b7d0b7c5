//! Times things on a noisy machine, by taking turns and keeping the medians.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Instant;

pub type Task<'a> = Box<dyn FnMut() + 'a>;

/// The build that is measured.
pub static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

pub fn queens(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM.get().expect("it is set first"));
    command.args(arguments.split(' '));
    command
}

/// Runs a command with its output thrown away.
pub fn task(mut command: Command) -> Task<'static> {
    Box::new(move || {
        assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?}")
    })
}

pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub fn seconds(task: impl FnOnce()) -> f64 {
    let start = Instant::now();
    task();
    start.elapsed().as_secs_f64()
}

/// The median seconds of each task, over so many rounds of all of them.
pub fn medians(rounds: usize, mut tasks: Vec<Task>) -> Vec<f64> {
    let mut times = vec![Vec::new(); tasks.len()];
    for _ in 0..rounds {
        tasks.iter_mut().zip(&mut times).for_each(|(task, times)| times.push(seconds(task)));
    }
    times.into_iter().map(median).collect()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// The yardstick: the usual bitmask backtracker, which only counts.
pub fn plain_backtracker(n: usize) -> Task<'static> {
    fn count(all: u32, rows: u32, rising: u32, falling: u32) -> u64 {
        let (mut safe, mut total) = (all & !(rows | rising | falling), u64::from(rows == all));
        while safe != 0 {
            let queen = safe & safe.wrapping_neg();
            safe ^= queen;
            total += count(all, rows | queen, (rising | queen) << 1, (falling | queen) >> 1);
        }
        total
    }
    let expected = queens::count(n).unwrap();
    Box::new(move || assert_eq!(count(std::hint::black_box((1 << n) - 1), 0, 0, 0), expected))
}
