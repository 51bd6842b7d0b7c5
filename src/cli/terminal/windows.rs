//! The terminal on Windows, whose console already keeps unseen what is typed ahead.

use std::io;
use std::mem::ManuallyDrop;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use console::{Key, Term};
use winsafe::HSTD;
use winsafe::co::{CONSOLE, STD_HANDLE};
use winsafe::guard::CloseHandleGuard;

use super::Mode;

/// Whether stdin gives single keys, as the line editor needs. Only a console does. Git Bash may give
/// a pipe in its place, which `is_terminal` accepts.
pub fn has_keyboard() -> bool {
    console_of(STD_HANDLE::INPUT).is_some()
}

/// Turns escape codes on, which a console may start without. Tells whether they now work.
pub fn enable_escape_codes() -> bool {
    [STD_HANDLE::OUTPUT, STD_HANDLE::ERROR].into_iter().filter_map(console_of).all(
        |(handle, mode)| {
            handle.SetConsoleMode(mode | CONSOLE::ENABLE_VIRTUAL_TERMINAL_PROCESSING).is_ok()
        },
    )
}

/// A standard stream's handle and settings, if it is a console. Dropping the handle would close it.
fn console_of(stream: STD_HANDLE) -> Option<(ManuallyDrop<CloseHandleGuard<HSTD>>, CONSOLE)> {
    let handle = ManuallyDrop::new(HSTD::GetStdHandle(stream).ok()?);
    let mode = handle.GetConsoleMode().ok()?;
    Some((handle, mode))
}

/// Keeps the terminal in a mode for as long as it lives.
pub struct ModeGuard(Mode);

pub fn enter(mode: Mode) -> ModeGuard {
    let _ = Term::stdout().write_str(mode.codes_to_enter());
    ModeGuard(mode)
}

impl Drop for ModeGuard {
    fn drop(&mut self) {
        let _ = Term::stdout().write_str(self.0.codes_to_leave());
    }
}

/// There is no job control.
pub fn suspend_editing() -> Option<()> {
    None
}

/// No Ctrl-Z takes the screen away.
pub fn times_entered() -> u64 {
    0
}

/// The next key, if one is pressed in time. A read that is still waiting serves the next call.
pub fn key_within(time: Duration) -> io::Result<Option<Key>> {
    static WAITING: Mutex<Option<Receiver<io::Result<Key>>>> = Mutex::new(None);
    let mut waiting = WAITING.lock().expect("only one thread reads keys");
    let read = waiting.take().unwrap_or_else(|| {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || sender.send(Term::stdout().read_key_raw()));
        receiver
    });
    let key = read.recv_timeout(time).ok();
    *waiting = key.is_none().then_some(read);
    key.transpose()
}

pub trait Pollable {}

impl<T> Pollable for T {}

/// Only a read finds out.
pub fn has_input(_: &impl Pollable, _: Duration) -> bool {
    true
}

/// Only the next write finds out.
pub fn reader_has_gone() -> bool {
    false
}
