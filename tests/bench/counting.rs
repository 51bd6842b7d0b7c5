//! How fast an empty board is counted.

use std::time::{Duration, Instant};

use queens::{Board, Control, Search};

use crate::Options;
use crate::timing::{Task, medians, output, plain_backtracker, queens, task};

/// Beyond this the plain backtracker would take most of the time.
const LARGEST_PLAIN: usize = 15;

pub fn against_peers(options: &Options) {
    println!("One thread: seconds, and how many times longer than queens");
    for n in options.sizes(15..=18) {
        let ours = || queens(&format!("count {n} --threads 1"));
        let count = std::cell::RefCell::new(String::new());
        let mut entrants: Vec<(&str, Task)> =
            vec![("queens", Box::new(|| *count.borrow_mut() = output(&mut ours())))];
        let mut rivals = Vec::new();
        for name in &options.simd {
            let mut command = ours();
            command.env("QUEENS_SIMD", name);
            rivals.push((&**name, command));
        }
        rivals.extend(options.other_build(&ours()).map(|command| ("other build", command)));
        rivals.extend(options.peers(n));
        for (name, mut command) in rivals {
            let count = &count;
            entrants.push((
                name,
                Box::new(move || {
                    assert!(
                        output(&mut command).contains(count.borrow().trim()),
                        "{name} disagrees"
                    )
                }),
            ));
        }
        entrants.extend((n <= LARGEST_PLAIN).then(|| ("plain backtracker", plain_backtracker(n))));
        let (names, tasks): (Vec<_>, _) = entrants.into_iter().unzip();
        let times = medians(options.runs, tasks);
        for (name, time) in names.iter().zip(&times) {
            println!("  n = {n}  {name:18} {time:9.3} {:7.2}x", time / times[0]);
        }
    }
}

pub fn threads(options: &Options) {
    println!("Speed-up over one thread");
    for n in options.sizes([18]) {
        let count = |threads| task(queens(&format!("count {n} --threads {threads}")));
        let two_processes = Box::new(|| {
            std::thread::scope(|scope| {
                scope.spawn(|| count(1)());
                count(1)();
            });
        });
        let times = medians(3 * options.runs, vec![count(1), count(2), two_processes]);
        println!(
            "  n = {n}  two threads {:.2}x, two processes {:.2}x",
            times[0] / times[1],
            2.0 * times[0] / times[2]
        );
    }
}

pub fn unique(options: &Options) {
    println!("Time with --unique, over the time without");
    for n in options.sizes([20]) {
        let count = |flag| task(queens(&format!("count {n} --threads 1 {flag}")));
        let times = medians(options.runs, vec![count("--all"), count("--unique")]);
        println!("  n = {n}  {:.3}", times[1] / times[0]);
    }
}

pub fn estimate(options: &Options) {
    println!("Error of the estimated time left: at 5%, and the worst from 5% to 95%");
    for n in options.sizes([20, 21]) {
        let (board, control, start) = (Board::new(n).unwrap(), Control::new(), Instant::now());
        let mut samples = Vec::new();
        std::thread::scope(|scope| {
            let counting = scope.spawn(|| Search::new(&board).control(&control).count());
            while !counting.is_finished() {
                let done = control.progress().filter(|done| (0.05..0.95).contains(done));
                samples.extend(done.map(|done| (done, start.elapsed().as_secs_f64())));
                std::thread::sleep(Duration::from_millis(20));
            }
        });
        let total = start.elapsed().as_secs_f64();
        let error = |&(done, spent): &(f64, f64)| {
            100.0 * (spent * (1.0 - done) / done / (total - spent) - 1.0).abs()
        };
        let worst = samples.iter().map(error).fold(0.0, f64::max);
        println!(
            "  n = {n}  {:.0}%, {worst:.0}% (the count took {total:.1} s)",
            error(&samples[0])
        );
    }
}
