//! Gives up, for good and for all its children, what a student's program should not have.

use std::convert::Infallible;
use std::os::fd::RawFd;
use std::os::unix::fs::lchown;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::Signal;
use nix::unistd;
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::calls;
use super::terms::{Barrier, Terms};

/// The size of each file that it writes, and how far it may raise its stack.
const FILE_MB: u64 = 256;
const STACK_MB: u64 = 256;

const NOBODY: u32 = 65534;

/// Before this one, any file could be emptied.
const OLDEST: ABI = ABI::V3;
const NEWEST: ABI = ABI::V9;

pub fn check(barrier: Barrier) -> io::Result<()> {
    seccompiler::TargetArch::try_from(env::consts::ARCH).map_err(io::Error::other)?;
    let (is_there, why) = match barrier {
        Barrier::Landlock => (
            demanding().handle_access(AccessFs::from_all(OLDEST)).is_ok(),
            "that takes Linux 6.2 or later, with Landlock turned on",
        ),
        Barrier::OtherUser => (unistd::geteuid().is_root(), "that takes root"),
    };
    if is_there { Ok(()) } else { Err(io::Error::other(why)) }
}

fn demanding() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

pub fn exec(terms: &Terms, program: &mut Command) -> io::Result<Infallible> {
    close_inherited_files()?;
    for (resource, megabytes) in [
        (Resource::RLIMIT_DATA, terms.memory_mb),
        (Resource::RLIMIT_STACK, STACK_MB),
        (Resource::RLIMIT_FSIZE, FILE_MB),
        (Resource::RLIMIT_CORE, 0),
    ] {
        let (soft, hard) = getrlimit(resource)?;
        setrlimit(resource, soft.min(megabytes << 20), hard.min(megabytes << 20))?;
    }
    let are_signals_confined = match terms.barrier {
        Barrier::Landlock => {
            landlock(terms).map_err(io::Error::other)?;
            demanding().scope(Scope::Signal).is_ok()
        }
        Barrier::OtherUser => {
            give_to_nobody(&terms.scratch)?;
            unistd::setgroups(&[])?;
            unistd::setgid(NOBODY.into())?;
            unistd::setuid(NOBODY.into())?;
            true
        }
    };
    // In a container the grader is often root, who could lift the limits again.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    // A grader that is killed cannot end the program itself.
    nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?;
    calls::allow_only_these(are_signals_confined).map_err(io::Error::other)?;
    Err(program.exec())
}

/// Landlock has no say over a file that is open already.
fn close_inherited_files() -> io::Result<()> {
    let entries = fs::read_dir("/proc/self/fd")?.flatten();
    let open: Vec<RawFd> =
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // One of them was the listing's own.
        let _ = unistd::close(descriptor);
    }
    Ok(())
}

fn landlock(terms: &Terms) -> Result<(), RulesetError> {
    let writable = [&*terms.scratch, "/dev/null".as_ref()];
    demanding()
        .handle_access(AccessFs::from_all(OLDEST))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(&terms.readable, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(NEWEST)))?
        .restrict_self()
        .map(drop)
}

/// It follows no link, and the program is allowed to make no hard ones.
fn give_to_nobody(path: &Path) -> io::Result<()> {
    lchown(path, Some(NOBODY), Some(NOBODY))?;
    if path.symlink_metadata()?.is_dir() {
        fs::read_dir(path)?.try_for_each(|entry| give_to_nobody(&entry?.path()))?;
    }
    Ok(())
}
