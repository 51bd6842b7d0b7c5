//! What stops a search early: Ctrl-C, or a pipe that nobody reads any more.

use super::failure::Status;
use super::progress;
use crate::Control;

/// Every search runs under this one, since a signal handler has to find it.
pub static CONTROL: Control = Control::new();

/// For the prompt. While the editor is reading, Ctrl-C is a key and never gets here.
pub fn stop_search_on_ctrl_c() {
    // Without the handler Ctrl-C ends the program, which is no reason not to start.
    let _ = ctrlc::set_handler(|| CONTROL.stop());
}

/// For the shell and for pipes, where the program may be blocked in a read.
pub fn exit_on_ctrl_c() {
    let _ = ctrlc::set_handler(|| {
        let _hidden = progress::make_way();
        std::process::exit(Status::Interrupted as i32);
    });
}

/// Whether stdout is a pipe whose other end has been closed.
#[cfg(unix)]
pub fn reader_has_gone() -> bool {
    use std::os::fd::AsFd;

    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
    let stdout = std::io::stdout();
    let mut pipe = [PollFd::new(stdout.as_fd(), PollFlags::POLLOUT)];
    let is_closed = |events: PollFlags| events.intersects(PollFlags::POLLERR | PollFlags::POLLHUP);
    poll(&mut pipe, PollTimeout::ZERO).is_ok() && pipe[0].revents().is_some_and(is_closed)
}

/// Elsewhere, only the next write finds out.
#[cfg(not(unix))]
pub fn reader_has_gone() -> bool {
    false
}

/// While it lives, what is typed waits unseen for the next prompt, and survives a Ctrl-C.
pub struct TypeAhead {
    #[cfg(unix)]
    before: Option<nix::sys::termios::Termios>,
}

#[cfg(unix)]
impl TypeAhead {
    pub fn keep() -> Self {
        use nix::sys::termios::{LocalFlags, SetArg, tcgetattr, tcsetattr};
        let before = tcgetattr(std::io::stdin()).ok();
        if let Some(mut busy) = before.clone() {
            busy.local_flags.insert(LocalFlags::NOFLSH);
            // Without ICANON, a Ctrl-D that is typed ahead arrives as itself.
            busy.local_flags.remove(LocalFlags::ECHO | LocalFlags::ICANON);
            let _ = tcsetattr(std::io::stdin(), SetArg::TCSANOW, &busy);
        }
        Self { before }
    }
}

#[cfg(unix)]
impl Drop for TypeAhead {
    fn drop(&mut self) {
        use nix::sys::termios::{SetArg, tcsetattr};
        if let Some(before) = &self.before {
            let _ = tcsetattr(std::io::stdin(), SetArg::TCSANOW, before);
        }
    }
}

#[cfg(not(unix))]
impl TypeAhead {
    pub fn keep() -> Self {
        Self {}
    }
}
