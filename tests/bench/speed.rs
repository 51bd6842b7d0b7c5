//! Measures the program against its speed and memory targets. `docs/performance.md` has the results.

mod checking;
mod cluster;
mod counting;
#[cfg(target_os = "linux")]
mod large;
mod puzzles;
mod timing;

use std::path::PathBuf;
use std::process::Command;

use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Options {
    /// What to measure. By default, everything that takes less than a minute or two
    sections: Vec<Section>,
    /// Board sizes, in place of each section's own
    #[arg(long, value_delimiter = ',')]
    sizes: Vec<usize>,
    /// Alternating runs of each program, of which the median counts
    #[arg(long, default_value_t = 5)]
    runs: usize,
    /// NAME=COMMAND: another one-thread counter, with {n} for the size; may be repeated. For
    /// `projection`, the last number that it prints is its own projected seconds
    #[arg(long)]
    peer: Vec<String>,
    /// The build of queens to run. Sections that call the library use the one they were built with
    #[arg(long, default_value = env!("CARGO_BIN_EXE_queens"))]
    program: PathBuf,
    /// For `count` and `projection`: another build of queens, to do the same work
    #[arg(long)]
    against: Option<PathBuf>,
    /// Also count with this value of QUEENS_SIMD; may be repeated
    #[arg(long)]
    simd: Vec<String>,
    /// For `blocked`: a folder of grids with a verdicts.tsv of file names and yes or no
    #[arg(long)]
    folder: Option<PathBuf>,
    /// For `projection` and `large`: seconds to spend on each size
    #[arg(long, default_value_t = 20.0)]
    seconds: f64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Section {
    Count,
    Threads,
    Unique,
    Commands,
    Check,
    Constraints,
    Wide,
    Blocked,
    Estimate,
    Large,
    Parts,
    Projection,
}

impl Options {
    fn sizes(&self, usual: impl IntoIterator<Item = usize>) -> Vec<usize> {
        if self.sizes.is_empty() { usual.into_iter().collect() } else { self.sizes.clone() }
    }

    /// The other build, if there is one, with the arguments of one of our commands.
    fn other_build(&self, ours: &Command) -> Option<Command> {
        let mut command = Command::new(self.against.as_ref()?);
        command.args(ours.get_args());
        Some(command)
    }

    fn peers(&self, n: usize) -> impl Iterator<Item = (&str, Command)> {
        self.peer.iter().map(move |peer| {
            let (name, line) = peer.split_once('=').expect("a peer is NAME=COMMAND");
            let mut command = Command::new("sh");
            command.args(["-c", &line.replace("{n}", &n.to_string())]);
            (name, command)
        })
    }
}

fn main() {
    use Section::*;
    let options = Options::parse();
    timing::PROGRAM.get_or_init(|| options.program.clone());
    let usual = [Count, Threads, Commands, Check, Constraints];
    for section in if options.sections.is_empty() { &usual[..] } else { &options.sections } {
        match section {
            Count => counting::against_peers(&options),
            Threads => counting::threads(&options),
            Unique => counting::unique(&options),
            Estimate => counting::estimate(&options),
            Commands => puzzles::commands(&options),
            Check => checking::run(&options),
            Constraints => puzzles::constraints(&options),
            Wide => puzzles::wide_boards(),
            Blocked => puzzles::blocked(&options),
            #[cfg(target_os = "linux")]
            Large => large::memory_and_response(&options),
            #[cfg(not(target_os = "linux"))]
            Large => println!("`large` reads /proc, and so runs on Linux only"),
            Parts => cluster::balance(&options),
            Projection => cluster::projection(&options),
        }
        println!();
    }
}
