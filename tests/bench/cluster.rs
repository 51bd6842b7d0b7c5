//! How even the parts of a count are, and what samples of them say about the whole.

use std::time::Duration;

use queens::{Board, Control, Search};

use crate::Options;
use crate::timing::{median, output, queens};

/// The CPU seconds that one part reports.
fn cpu(n: usize, part: u32, of: u32) -> f64 {
    let line = output(&mut queens(&format!("count {n} --threads 1 --part {part}/{of}")));
    line.split(' ').find_map(|field| field.strip_prefix("cpu=")).unwrap().parse().unwrap()
}

pub fn balance(options: &Options) {
    const PARTS: u32 = 100;
    println!("{PARTS} parts, each timed by the median of its runs");
    for n in options.sizes([20]) {
        let mut times = vec![Vec::new(); PARTS as usize];
        for _ in 0..options.runs {
            (1..).zip(&mut times).for_each(|(part, times)| times.push(cpu(n, part, PARTS)));
        }
        let times: Vec<_> = times.into_iter().map(median).collect();
        let mean = times.iter().sum::<f64>() / f64::from(PARTS);
        // Nearly all of a million parts have no job, and so show what a part costs by itself.
        let set_up = median((1..=9).map(|part| cpu(n, part, 1_000_000)).collect());
        let slowest = times.into_iter().fold(0.0, f64::max);
        println!(
            "  n = {n}  mean {mean:.3} s, slowest {:.2} times the mean, set-up {:.3} s",
            slowest / mean,
            set_up
        );
    }
}

/// Above this size even one of a million parts takes minutes.
const LARGEST_BY_PARTS: usize = 26;

pub fn projection(options: &Options) {
    println!("Projected core-hours");
    for n in options.sizes(20..=28) {
        let project = if n <= LARGEST_BY_PARTS { from_first_parts } else { from_start_of_a_part };
        println!("  n = {n}  {}", project(n, options.seconds));
    }
}

fn from_first_parts(n: usize, seconds: f64) -> String {
    // Parts of about a second, where there can be that many.
    let of = (50.0 * 8f64.powi(n as i32 - 20)).clamp(10.0, 1e6) as u32;
    let mut times = Vec::new();
    while times.len() < 2 || times.len() < of as usize && times.iter().sum::<f64>() < seconds {
        times.push(cpu(n, times.len() as u32 + 1, of));
    }
    let (sampled, hours) = (times.len() as f64, f64::from(of) / 3600.0);
    let mean = times.iter().sum::<f64>() / sampled;
    let variance = times.iter().map(|time| (time - mean).powi(2)).sum::<f64>() / (sampled - 1.0);
    let error = 100.0 * (variance / sampled).sqrt() / mean;
    format!("{:.4}, standard error {error:.0}%, from {sampled} of {of} parts", mean * hours)
}

/// A count takes its work in the order of the parts, so its start is the start of part 1.
fn from_start_of_a_part(n: usize, seconds: f64) -> String {
    let (board, control) = (Board::new(n).unwrap(), Control::new());
    let done = std::thread::scope(|scope| {
        scope.spawn(|| Search::new(&board).threads(1).control(&control).count());
        std::thread::sleep(Duration::from_secs_f64(seconds));
        control.stop();
        control.progress().expect("more --seconds for a fair sample")
    });
    format!("{:.0}, from {done:.1e} of the work", seconds / done / 3600.0)
}
