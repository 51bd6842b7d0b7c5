//! How even the parts of a count are, and what samples of them say about the whole.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::Options;
use crate::timing::{median, output, queens};

/// What one part's line says.
struct Sample {
    cpu: f64,
    subtotal: u64,
}

/// Counts the parts of K from the first, on one thread.
fn count_parts(n: usize, of: u32) -> Command {
    queens(&format!("count {n} --threads 1 --part 1-{of}/{of}"))
}

/// Reads a count's parts for as long as more are wanted.
fn samples(mut command: Command, wants_more: impl Fn(&[Sample]) -> bool) -> Vec<Sample> {
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let (mut lines, mut found) = (BufReader::new(child.stdout.take().unwrap()).lines(), Vec::new());
    while wants_more(&found)
        && let Some(Ok(line)) = lines.next()
    {
        let field = |name| line.split(' ').find_map(|field| field.strip_prefix(name)).unwrap();
        let cpu = field("cpu=").parse().unwrap();
        found.push(Sample { cpu, subtotal: field("subtotal=").parse().unwrap() });
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    found
}

pub fn balance(options: &Options) {
    const PARTS: u32 = 20;
    println!("{PARTS} parts, each timed by the median of its runs");
    for n in options.sizes([20]) {
        let runs: Vec<_> =
            (0..options.runs).map(|_| samples(count_parts(n, PARTS), |_| true)).collect();
        let time = |part: usize| median(runs.iter().map(|run| run[part].cpu).collect());
        let times: Vec<_> = (0..PARTS as usize).map(time).collect();
        let mean = times.iter().sum::<f64>() / f64::from(PARTS);
        let slowest = times.into_iter().fold(0.0, f64::max);
        println!("  n = {n}  mean {mean:.3} s, slowest {:.2} times the mean", slowest / mean);
    }
}

pub fn projection(options: &Options) {
    println!("Projected from the first parts, which are a fair sample");
    for n in options.sizes(22..=28) {
        // Parts of a second or two, where there can be that many.
        let of = (20.0 * 5f64.powi(n as i32 - 20)).clamp(10.0, 1e6) as u32;
        let spent = |found: &[Sample]| found.iter().map(|sample| sample.cpu).sum::<f64>();
        let found =
            samples(count_parts(n, of), |found| found.len() < 2 || spent(found) < options.seconds);
        let (sampled, mean) = (found.len() as f64, spent(&found) / found.len() as f64);
        let squares: f64 = found.iter().map(|sample| (sample.cpu - mean).powi(2)).sum();
        let error = 100.0 * (squares / (sampled - 1.0) / sampled).sqrt() / mean;
        let solutions = found.iter().map(|sample| sample.subtotal as f64).sum::<f64>() / sampled;
        let seconds = mean * f64::from(of);
        println!(
            "  n = {n}  {:.3} core-hours (standard error {error:.0}%) for {:.2e} solutions, from {sampled} of {of} parts",
            seconds / 3600.0,
            solutions * f64::from(of)
        );
        if let Some(command) = options.other_build(&count_parts(n, of)) {
            let theirs = samples(command, |theirs| theirs.len() < found.len());
            let subtotal = |sample: &Sample| sample.subtotal;
            assert!(theirs.iter().map(subtotal).eq(found.iter().map(subtotal)), "subtotals differ");
            println!(
                "    the other build takes {:.2} times as long",
                spent(&theirs) / spent(&found)
            );
        }
        for (name, mut command) in options.peers(n) {
            let said = output(&mut command);
            let theirs = said.split_whitespace().rev().find_map(|word| word.parse::<f64>().ok());
            let ratio = theirs.expect("a peer ends with its projected seconds") / seconds;
            println!("    {name} takes {ratio:.1} times as long: {}", said.trim());
        }
    }
}
