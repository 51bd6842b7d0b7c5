//! What becomes of the processes that `grade` starts.

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::grading;
use crate::class::wait_until;
use crate::program::{piped, run_command};

/// The lock of each helper that the stand-in has started in this folder.
fn helpers(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some()).collect()
}

fn is_running(helper: &Path) -> bool {
    File::open(helper).unwrap().try_lock().is_err()
}

#[test]
fn a_run_takes_its_helpers_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut grade = grading("", "starts-helper");
    grade.current_dir(&folder);
    assert_eq!(run_command(grade, b"").status, 0);
    let helpers = helpers(folder.path());
    assert!(helpers.len() > 10);
    wait_until(|| !helpers.iter().any(|helper| is_running(helper)));
}

#[test]
fn a_signal_leaves_no_process_behind() {
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let folder = tempfile::tempdir().unwrap();
        let mut grade = grading("--timeout 200", "starts-helper never-quits");
        grade.current_dir(&folder);
        let mut grade = piped(grade);
        wait_until(|| !helpers(folder.path()).is_empty());
        let helper = &helpers(folder.path())[0];
        assert!(is_running(helper));
        kill(Pid::from_raw(grade.id() as i32), signal).unwrap();
        assert_eq!(grade.wait().unwrap().signal(), Some(signal as i32));
        wait_until(|| !is_running(helper));
    }
}
