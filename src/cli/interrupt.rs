//! What Ctrl-C does.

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
