//! What Ctrl-C and the other signals do: stop a command, or end the program once it has tidied up.

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use self::system::watch;
use super::interrupt::CONTROL;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CtrlC {
    /// At the prompt. While the line editor is reading, it is a key and no signal.
    StopsCommand,
    EndsProgram,
}

struct Exit {
    is_deferred: bool,
    pending: Option<Box<dyn FnOnce() + Send>>,
}

static EXIT: Mutex<Exit> = Mutex::new(Exit { is_deferred: false, pending: None });

fn lock() -> MutexGuard<'static, Exit> {
    EXIT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Calls `die` now, or when the [`DeferredExit`] is dropped.
fn exit_with(die: impl FnOnce() + Send + 'static) {
    let mut exit = lock();
    if exit.is_deferred {
        exit.pending = Some(Box::new(die));
        CONTROL.stop();
    } else {
        die();
    }
}

/// While it lives, a signal that would end the program only stops [`CONTROL`], so that a command
/// can tidy up. The program dies of the signal when this is dropped.
pub struct DeferredExit(());

impl DeferredExit {
    pub fn new() -> Self {
        lock().is_deferred = true;
        Self(())
    }
}

impl Drop for DeferredExit {
    fn drop(&mut self) {
        let mut exit = lock();
        exit.is_deferred = false;
        if let Some(die) = exit.pending.take() {
            die();
        }
    }
}

/// Signals are blocked and waited for, never handled. So each keeps its own effect, and takes it
/// once the terminal is in order: a shell leaves a loop only if its child really died of Ctrl-C.
#[cfg(unix)]
mod system {
    use nix::sys::signal::Signal::{self, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use nix::sys::signal::{SigSet, raise};

    use super::{CONTROL, CtrlC, exit_with};
    use crate::cli::output::progress;
    use crate::cli::terminal;

    /// Call it before any other thread starts, since they inherit what is blocked.
    pub fn watch(ctrl_c: CtrlC) {
        let ignored = ignored_signals();
        // Not SIGCONT: if that is waited for, macOS still takes the program to be stopped, and
        // will not stop it again.
        let signals: SigSet = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP]
            .into_iter()
            .filter(|&signal| ignored >> (signal as u32 - 1) & 1 == 0)
            .collect();
        let _ = signals.thread_block();
        let watcher = std::thread::Builder::new().spawn(move || {
            while let Ok(signal) = signals.wait() {
                match signal {
                    SIGINT if ctrl_c == CtrlC::StopsCommand => CONTROL.stop(),
                    SIGTSTP => take_default_action(signal),
                    _ => exit_with(move || take_default_action(signal)),
                }
            }
        });
        if watcher.is_ok() {
            terminal::allow_changes();
        } else {
            let _ = signals.thread_unblock();
        }
    }

    /// A bit for each signal that the program was started to ignore, as `nohup` and `&` do. Only
    /// Linux delivers those while they are blocked, and only it has this file.
    fn ignored_signals() -> u64 {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0) as u64
    }

    /// Dies of the signal, or sleeps until `fg` or `bg`.
    fn take_default_action(signal: Signal) {
        let _hidden = progress::try_make_way();
        terminal::while_restored(|| {
            let set = SigSet::from(signal);
            let _ = raise(signal).and(set.thread_unblock()).and(set.thread_block());
        });
    }
}

#[cfg(windows)]
mod system {
    use super::{CONTROL, CtrlC, exit_with};
    use crate::cli::failure::Status;
    use crate::cli::output::progress;

    pub fn watch(ctrl_c: CtrlC) {
        // Without the handler Ctrl-C ends the program, which is no reason not to start.
        let _ = ctrlc::set_handler(move || match ctrl_c {
            CtrlC::StopsCommand => CONTROL.stop(),
            CtrlC::EndsProgram => exit_with(|| {
                let _hidden = progress::try_make_way();
                std::process::exit(Status::Interrupted as i32);
            }),
        });
    }
}
