//! How even the parts of a count are, and what samples of them say about the whole.

use std::process::Command;

use crate::Options;
use crate::timing::{median, output, queens};

/// What one part's line says.
struct Sample {
    cpu: f64,
    subtotal: u64,
}

/// Counts one part, on one thread.
fn count_part(n: usize, part: u32, of: u32) -> Command {
    queens(&format!("count {n} --threads 1 --part {part}/{of}"))
}

fn sample(mut command: Command) -> Sample {
    let line = output(&mut command);
    let field = |name| line.split(' ').find_map(|field| field.strip_prefix(name)).unwrap();
    Sample { cpu: field("cpu=").parse().unwrap(), subtotal: field("subtotal=").parse().unwrap() }
}

pub fn balance(options: &Options) {
    const PARTS: u32 = 20;
    println!("{PARTS} parts, each timed by the median of its runs");
    for n in options.sizes([20]) {
        let time = |part| {
            median((0..options.runs).map(|_| sample(count_part(n, part, PARTS)).cpu).collect())
        };
        let times: Vec<_> = (1..=PARTS).map(time).collect();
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
        let (mut found, mut theirs) = (Vec::new(), Vec::new());
        // The builds take turns, since the machine's pace changes within seconds.
        for part in 1..=of {
            let command = count_part(n, part, of);
            theirs.extend(options.other_build(&command).map(sample));
            found.push(sample(command));
            if part >= 2 && spent(&found) >= options.seconds {
                break;
            }
        }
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
        if !theirs.is_empty() {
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
