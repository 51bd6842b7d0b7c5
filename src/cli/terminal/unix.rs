//! The terminal on Unix. Its mode is kept in one place, so that a signal can undo it.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
pub use std::os::fd::AsFd as Pollable;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use console::{Key, Term};
use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::select::{FdSet, select};
use nix::sys::signal::{SigSet, Signal, killpg};
use nix::sys::termios::{
    LocalFlags, SetArg, SpecialCharacterIndices, Termios, tcgetattr, tcsetattr,
};
use nix::sys::time::TimeVal;
use nix::unistd::{getpgrp, tcgetpgrp};

use super::Mode;

/// The line editor sends these around its work, but not when a signal comes between.
const START_OF_EDITING: &str = "\x1b[?2004h";
const END_OF_EDITING: &str = "\x1b[?2004l\n";

struct State {
    /// Whether a thread waits for signals, to undo the mode before they take effect.
    may_change: bool,
    mode: Mode,
    /// The settings to go back to, while the mode is in force.
    original: Option<Termios>,
    times_entered: u64,
}

static STATE: Mutex<State> =
    Mutex::new(State { may_change: false, mode: Mode::Usual, original: None, times_entered: 0 });

fn lock() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether stdin gives single keys, as the line editor needs.
pub fn has_keyboard() -> bool {
    io::stdin().is_terminal()
}

/// They are always on.
pub fn enable_escape_codes() -> bool {
    true
}

/// Until this is called, the terminal stays as it is.
pub fn allow_changes() {
    lock().may_change = true;
}

/// Keeps the terminal in a mode for as long as it lives.
pub struct ModeGuard(Mode);

pub fn enter(mode: Mode) -> ModeGuard {
    ModeGuard(switch(mode))
}

impl Drop for ModeGuard {
    fn drop(&mut self) {
        switch(self.0);
    }
}

/// Gives the mode before.
fn switch(mode: Mode) -> Mode {
    // In the background the editor would stop the whole program, before it could act on a `kill`.
    while mode == Mode::Editing && is_in_background() {
        std::thread::sleep(Duration::from_millis(50));
    }
    // Once blocked, Ctrl-Z goes to the thread that waits for signals. To the editor it is a key.
    let ctrl_z = SigSet::from(Signal::SIGTSTP);
    let mut state = lock();
    if !state.may_change {
        return Mode::Usual;
    }
    let _ = ctrl_z.thread_block();
    state.undo();
    let before = std::mem::replace(&mut state.mode, mode);
    state.apply();
    drop(state);
    if matches!(mode, Mode::Usual | Mode::Editing) {
        let _ = ctrl_z.thread_unblock();
    }
    before
}

/// Leaves the terminal as it was found while the program stops or dies in `pause`.
pub fn while_restored(pause: impl FnOnce()) {
    let mut state = lock();
    if state.mode == Mode::Editing && state.original.is_some() {
        send(END_OF_EDITING);
    }
    state.undo();
    pause();
    state.apply();
}

/// Ctrl-Z in the line editor. It returns once the program is back in front, or `None` at once if the
/// terminal's mode is not ours to change.
pub fn suspend_editing() -> Option<()> {
    let editing = tcgetattr(io::stdin()).ok().filter(|_| lock().may_change)?;
    send(END_OF_EDITING);
    let usual = enter(Mode::Usual);
    let _ = killpg(getpgrp(), Signal::SIGTSTP);
    drop(usual);
    let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, &editing);
    send(START_OF_EDITING);
    Some(())
}

/// How often a mode has been put in force. It goes up when the program comes back from Ctrl-Z.
pub fn times_entered() -> u64 {
    lock().times_entered
}

impl State {
    fn apply(&mut self) {
        if self.mode == Mode::Usual || self.original.is_some() || is_in_background() {
            return;
        }
        let Ok(mut settings) = tcgetattr(io::stdin()) else { return };
        self.original = Some(settings.clone());
        if self.mode != Mode::Editing {
            settings.local_flags.insert(LocalFlags::NOFLSH);
            // Without ICANON, a Ctrl-D that is typed ahead arrives as itself.
            settings.local_flags.remove(LocalFlags::ECHO | LocalFlags::ICANON);
            settings.control_chars[SpecialCharacterIndices::VMIN as usize] = 1;
            let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, &settings);
        }
        self.times_entered += 1;
        send(self.mode.codes_to_enter());
    }

    fn undo(&mut self) {
        let Some(original) = self.original.take() else { return };
        if !is_in_background() {
            let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, &original);
        }
        send(self.mode.codes_to_leave());
    }
}

/// The settings are the shell's then, and touching them would stop the program.
fn is_in_background() -> bool {
    tcgetpgrp(io::stdin()).is_ok_and(|group| group != getpgrp())
}

fn send(codes: &str) {
    if !codes.is_empty() {
        let terminal = File::options().write(true).open("/dev/tty");
        let _ = terminal.and_then(|mut terminal| terminal.write_all(codes.as_bytes()));
    }
}

/// The next key, if one is pressed in time.
pub fn key_within(time: Duration) -> io::Result<Option<Key>> {
    // After `bg` the terminal was left to the shell, and the program may be back in front.
    lock().apply();
    has_input(&io::stdin(), time).then(|| Term::stdout().read_key_raw()).transpose()
}

/// Waits until a read would not, or the time is up.
///
/// On macOS `poll` would not do: it never reports the end of a FIFO.
pub fn has_input(source: &impl Pollable, time: Duration) -> bool {
    let mut readable = FdSet::new();
    readable.insert(source.as_fd());
    let mut time = TimeVal::new(time.as_secs() as _, time.subsec_micros() as _);
    // Any other error is for the read to report.
    !matches!(select(None, &mut readable, None, None, &mut time), Ok(0) | Err(Errno::EINTR))
}

/// Whether stdout is a pipe whose other end has been closed.
pub fn reader_has_gone() -> bool {
    let stdout = io::stdout();
    let mut polled = [PollFd::new(stdout.as_fd(), PollFlags::POLLOUT)];
    let _ = poll(&mut polled, PollTimeout::ZERO);
    let closed = PollFlags::POLLERR | PollFlags::POLLHUP;
    polled[0].revents().is_some_and(|events| events.intersects(closed))
}
