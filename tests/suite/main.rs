//! Tests of the library's interface, and of the program through pipes and a terminal.

mod check;
mod check_causes;
mod class;
mod constraints;
mod counting;
mod examples;
mod explain;
mod grade;
mod library;
#[cfg(target_os = "linux")]
mod memory;
mod oracle;
mod partial;
mod parts;
mod pictures;
mod pipes;
mod program;
#[cfg(unix)]
mod pty;
mod published;
mod shell;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod terminal;
mod transcripts;

use proptest::test_runner::{Config, RngSeed};

/// Settings for property tests that try the same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}
