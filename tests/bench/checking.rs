//! How much time and memory `check` takes, on long answers and on text that is no answer.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::Options;
use crate::timing::{median, output, queens};

pub fn run(options: &Options) {
    println!("Checking: the input, median seconds, peak memory, and the most that it may take");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answer");
    let list = output(&mut queens("list 15"));
    let labelled = (1..).zip(list.lines()).map(|(k, array)| format!("Solution {k}: {array}\n"));
    let rows = output(&mut queens("place 1000000 --format plain"));
    let pairs = (1..).zip(rows.split_whitespace()).map(|(column, row)| format!("{column} {row}\n"));
    for (name, flags, text) in [
        ("n = 15, with a label on each line", "check --all", labelled.collect()),
        ("n = 15", "check --all", list.clone()),
        ("n = 13, as boards", "check --all", output(&mut queens("list 13 --format board"))),
        ("one array of 10,000,000", "check", output(&mut queens("place 10000000 --format array"))),
        ("1,000,000 pairs", "check", pairs.collect()),
        ("lines of `1`", "check --format json", "1\n".repeat(1_000_000)),
        ("`()` on one line", "check", "()".repeat(500_000)),
        ("digit strings on one line", "check", "2413 ".repeat(2_000_000)),
        ("a lone queen on each line", "check", format!("{:15}\n", 'Q').repeat(2_000_000)),
        ("one wrong array again and again", "check", "1 2 3 4 5 6 7 8\n".repeat(2_000_000)),
    ] {
        fs::write(&file, &text).unwrap();
        let (seconds, peaks): (Vec<_>, Vec<_>) =
            (0..options.runs).map(|_| measure(flags, &file)).unzip();
        let (size, peak) = (text.len() as f64 / 1e6, peaks.into_iter().fold(f64::NAN, f64::max));
        let (seconds, bound) = (median(seconds), 10.0 * size + 100.0);
        println!("  {name:34} {size:4.0} MB {seconds:6.2} s {peak:5.0} MB {bound:5.0} MB");
    }
}

/// The seconds and the megabytes of one run. Only Linux tells the memory.
fn measure(flags: &str, file: &Path) -> (f64, f64) {
    let (start, mut peak) = (Instant::now(), f64::NAN);
    let mut child =
        queens(flags).arg(file).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes =
            status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
        peak = peak.max(kilobytes.map_or(f64::NAN, |text| text.parse::<f64>().unwrap() * 1.024e-3));
        sleep(Duration::from_millis(5));
    }
    (start.elapsed().as_secs_f64(), peak)
}
