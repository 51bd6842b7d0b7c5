//! The terminal's settings, and waiting for input. Each system has the same functions.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use self::system::*;

/// The uses that the program has for a terminal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// As it was found.
    #[cfg(unix)]
    Usual,
    /// The line editor has it, and changes its settings itself.
    Editing,
    /// What is typed waits unseen for the next prompt, and survives a Ctrl-C.
    Busy,
    /// Keys come one by one, and there is a second screen to draw on.
    Screen,
}

impl Mode {
    fn codes_to_enter(self) -> &'static str {
        if self == Self::Screen { "\x1b[?1049h\x1b[?25l" } else { "" }
    }

    fn codes_to_leave(self) -> &'static str {
        if self == Self::Screen { "\x1b[?25h\x1b[?1049l" } else { "" }
    }
}

/// Whether the terminal knows no escape codes. These are the names that the line editor gives up on.
pub fn is_dumb() -> bool {
    let name = std::env::var("TERM").unwrap_or_default();
    ["dumb", "cons25", "emacs"].contains(&&*name.to_lowercase())
}
