//! The two output streams: answers on one, and everything else on the other.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use console::Term;

use super::palette::{ColorChoice, Meaning, Palette};
use super::progress;
use super::wrap::{fitted, wrap};
use crate::cli::failure::{Failure, Status};
use crate::cli::wording::{counted, solution};
use crate::cli::{interrupt, terminal};

/// Small enough that a terminal shows it at once, so that Ctrl-C is soon felt.
const BUFFER: usize = 16 * 1024;

/// Writing to it writes answers.
pub struct Console {
    buffer: Vec<u8>,
    is_terminal: bool,
    /// How many lines of this answer have gone to a terminal.
    lines: usize,
    pub color: ColorChoice,
    knows_escape_codes: bool,
    /// Whether the environment allows colour at a terminal.
    allows_colour: bool,
}

impl Console {
    pub fn new(color: ColorChoice) -> Self {
        let knows_escape_codes = !terminal::is_dumb() && terminal::enable_escape_codes();
        let allows_colour =
            knows_escape_codes && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Self {
            buffer: Vec::new(),
            is_terminal: io::stdout().is_terminal(),
            lines: 0,
            color,
            knows_escape_codes,
            allows_colour,
        }
    }

    pub fn palette(&self) -> Palette {
        self.palette_for(self.is_terminal)
    }

    pub fn prompt_palette(&self) -> Palette {
        self.palette_for(true)
    }

    fn palette_for(&self, is_terminal: bool) -> Palette {
        let is_coloured = match self.color {
            ColorChoice::Auto => is_terminal && self.allows_colour,
            ColorChoice::Always => true,
            ColorChoice::Never => false,
        };
        Palette { is_coloured }
    }

    /// How many characters fit on a line.
    pub fn width(&self) -> usize {
        Term::stdout().size_checked().map_or(80, |(_, columns)| columns.into())
    }

    /// How many lines fit in the window.
    pub fn height(&self) -> usize {
        Term::stdout().size_checked().map_or(24, |(rows, _)| rows.into())
    }

    /// Whether the answers go to a terminal that can be drawn on.
    pub fn has_screen(&self) -> bool {
        self.is_terminal && self.knows_escape_codes
    }

    /// Prints a line or more of prose. At a terminal, it breaks at words.
    pub fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self, "{}", fitted(text.to_string(), &Term::stdout()))
    }

    /// Prints help, which breaks at words wherever it goes.
    pub fn print_help(&mut self, text: &str) -> io::Result<()> {
        write!(self, "{}", wrap(text, self.width().min(80)))
    }

    /// Ends a listing with its count, if its top has scrolled out of the window.
    pub fn recap(&mut self, listed: u64, unique: bool) -> io::Result<()> {
        self.flush()?;
        if self.is_terminal && self.lines >= self.height() {
            self.notice(format_args!("{} listed.", counted(listed, solution(unique))));
        }
        Ok(())
    }

    /// Sends off what is left of an answer.
    pub fn end_answer(&mut self) -> io::Result<()> {
        let sent = self.flush();
        self.lines = 0;
        sent
    }

    pub fn notice(&self, text: impl Display) {
        let palette = self.palette_for(io::stderr().is_terminal());
        complain(format!("{}\n", palette.paint(Meaning::Quiet, text)));
    }

    /// Says what went wrong, unless it is only that the reader has gone.
    pub fn report(&mut self, failure: &Failure) -> Status {
        self.buffer.clear();
        let message = match failure {
            Failure::Message(message) => message,
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Status::Success;
            }
            Failure::Output(error) => &format!("cannot write the answer: {error}"),
            Failure::Interrupted => {
                self.notice("Interrupted.");
                return Status::Interrupted;
            }
        };
        let palette = self.palette_for(io::stderr().is_terminal());
        complain(format!("{} {message}\n", palette.paint(Meaning::Bad, "error:")));
        Status::Failed
    }

    /// Lets `write` append to the answer directly, which is faster than formatting.
    pub fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        write(&mut self.buffer);
        if self.buffer.len() < BUFFER {
            return Ok(());
        }
        // Whole lines only, so that an interrupted listing does not end in half a solution.
        let last_break = self.buffer.iter().rposition(|&byte| byte == b'\n');
        self.send(last_break.map_or(self.buffer.len(), |at| at + 1))
    }

    fn send(&mut self, len: usize) -> io::Result<()> {
        let _hidden = (self.is_terminal && len > 0).then(progress::make_way);
        let mut stdout = io::stdout().lock();
        for chunk in self.buffer[..len].chunks(2 * BUFFER) {
            interrupt::check()?;
            stdout.write_all(chunk)?;
        }
        if self.is_terminal {
            self.lines += self.buffer[..len].iter().filter(|&&byte| byte == b'\n').count();
        }
        self.buffer.drain(..len);
        stdout.flush()
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(|buffer| buffer.extend_from_slice(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send(self.buffer.len())
    }
}

fn complain(text: String) {
    let text = fitted(text, &Term::stderr());
    let _hidden = progress::make_way();
    // If even this fails, there is nobody left to tell.
    let _ = io::stderr().write_all(text.as_bytes());
}
