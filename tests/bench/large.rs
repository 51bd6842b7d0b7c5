//! Memory and responsiveness on boards that are too large to finish.

use std::time::Duration;

use crate::Options;
use crate::timing::{queens, seconds};

pub fn memory_and_response(options: &Options) {
    println!(
        "At a terminal: peak MB on one thread and on two, seconds to the progress line and to answer Ctrl-C"
    );
    for n in options.sizes(21..=30) {
        let [one, two] = [1, 2].map(|threads| interrupt(n, threads, options.seconds / 2.0));
        println!(
            "  n = {n}  {:4.0} {:4.0}  {:.2}  {:.3}",
            one.megabytes, two.megabytes, two.to_progress, two.to_stop
        );
    }
}

struct Interrupted {
    megabytes: f64,
    to_progress: f64,
    to_stop: f64,
}

fn interrupt(n: usize, threads: usize, after_seconds: f64) -> Interrupted {
    let home = tempfile::tempdir().unwrap();
    let mut command = queens("--color never");
    command.env("XDG_DATA_HOME", home.path()).env("TERM", "xterm");
    let mut terminal = rexpect::session::spawn_command(command, Some(30_000)).unwrap();
    terminal.exp_string("n> ").unwrap();
    let in_parts = if n > 28 { " --part 1-1000/1000" } else { "" };
    terminal.send_line(&format!("count {n} --threads {threads}{in_parts}")).unwrap();
    let to_progress = seconds(|| _ = terminal.exp_string("counting").unwrap());
    std::thread::sleep(Duration::from_secs_f64(after_seconds));
    while terminal.try_read().is_some() {}
    terminal.send_control('c').unwrap();
    // Waiting through rexpect would round this up to its polling interval.
    let to_stop = seconds(|| {
        let mut screen = String::new();
        while !screen.ends_with("n> ") {
            screen.extend(terminal.try_read());
        }
    });
    let child = std::fs::read_to_string("/proc/thread-self/children").unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.trim())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kilobytes: f64 = peak.trim().trim_end_matches(" kB").parse().unwrap();
    Interrupted { megabytes: kilobytes / 1024.0, to_progress, to_stop }
}
