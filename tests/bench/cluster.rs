//! How even the parts of a count are, and what samples of them say about the whole.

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

pub fn projection(options: &Options) {
    println!("Projected core-hours, with the standard error, from the first parts of K");
    for n in options.sizes(20..=28) {
        // Parts of about a second, where there can be that many.
        let of = (50.0 * 8f64.powi(n as i32 - 20)).clamp(10.0, 1e6) as u32;
        let mut times = Vec::new();
        while times.len() < 2
            || times.len() < of as usize && times.iter().sum::<f64>() < options.seconds
        {
            times.push(cpu(n, times.len() as u32 + 1, of));
        }
        let (sampled, hours) = (times.len() as f64, f64::from(of) / 3600.0);
        let mean = times.iter().sum::<f64>() / sampled;
        let variance =
            times.iter().map(|time| (time - mean).powi(2)).sum::<f64>() / (sampled - 1.0);
        let error = 100.0 * (variance / sampled).sqrt() / mean;
        println!(
            "  n = {n}  {:.4} +- {error:.0}%  ({sampled} of {of} parts, {mean:.1} s each)",
            mean * hours
        );
    }
}
