//! Types a program's input a line at a time, as a person would.
//!
//! Many Java programs make a new `Scanner` for each question. That works at a keyboard, but given
//! all lines at once the first `Scanner` swallows them. So a line waits until the last was taken.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::time::{Duration, Instant};

/// A reader that has taken a line looks for more straight away. By now it has stopped looking.
const PAUSE: Duration = Duration::from_millis(20);

/// What becomes of the input after its last line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Afterwards {
    Close,
    StayOpen,
}

pub struct Typist<'a> {
    numbers: &'a [i32],
    afterwards: Afterwards,
    keyboard: Option<PipeWriter>,
    /// The program's end of the pipe, where we can see whether a line is still waiting.
    unread: PipeReader,
    next_line_at: Instant,
}

impl<'a> Typist<'a> {
    /// Also gives the program's stdin.
    pub fn new(numbers: &'a [i32], afterwards: Afterwards) -> io::Result<(Self, PipeReader)> {
        let (stdin, keyboard) = io::pipe()?;
        let (keyboard, unread) = (Some(keyboard), stdin.try_clone()?);
        Ok((Self { numbers, afterwards, keyboard, unread, next_line_at: Instant::now() }, stdin))
    }

    /// Types the next line, if it is time to. It never blocks.
    pub fn go_on(&mut self) -> io::Result<()> {
        match (self.numbers, &mut self.keyboard) {
            ([number, rest @ ..], Some(keyboard)) => {
                if has_data(&self.unread) {
                    self.next_line_at = Instant::now() + PAUSE;
                } else if self.next_line_at <= Instant::now() {
                    keyboard.write_all(format!("{number}\n").as_bytes())?;
                    (self.numbers, self.next_line_at) = (rest, Instant::now() + PAUSE);
                }
            }
            _ if self.afterwards == Afterwards::Close => self.keyboard = None,
            _ => {}
        }
        Ok(())
    }
}

#[cfg(unix)]
fn has_data(pipe: &PipeReader) -> bool {
    use std::os::fd::AsFd;

    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
    poll(&mut [PollFd::new(pipe.as_fd(), PollFlags::POLLIN)], PollTimeout::ZERO) == Ok(1)
}

/// Elsewhere there is no way to look, and only the pause parts the lines.
#[cfg(not(unix))]
fn has_data(_: &PipeReader) -> bool {
    false
}
