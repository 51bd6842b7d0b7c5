//! The line editor at a terminal: history, hints and completion.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, BufReader, Write};

use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hinter, HistoryHinter};
use rustyline::history::MemHistory;
use rustyline::{
    Behavior, Cmd, ColorMode, CompletionType, ConditionalEventHandler, Config, Context, Event,
    EventContext, EventHandler, Helper, KeyEvent, Validator,
};

use super::history::{History, REMEMBERED};
use super::pipe::{self, InputLine, Lines};
use crate::cli::failure::Failure;
use crate::cli::interrupt::{CONTROL, Stoppable};
use crate::cli::output::palette::{Meaning, Palette};
use crate::cli::terminal::{self, Mode};
use crate::cli::wording::is_unprintable;

/// The prompt for lines of data.
const MORE: &str = "... ";

/// An Esc that nothing follows so soon is a key of its own, and starts no escape code.
const ESCAPE_MILLISECONDS: u16 = 50;

/// Gives where the last word of a line starts, and what could take its place.
type Complete = fn(&str) -> (usize, Vec<Pair>);

pub struct Editor {
    editor: rustyline::Editor<LineHelper, MemHistory>,
    history: History,
    palette: Palette,
    complete: Complete,
    /// The later lines of a paste.
    pasted: VecDeque<String>,
}

pub enum Typed {
    Line(String),
    CtrlC,
    End,
}

impl Editor {
    pub fn new(palette: Palette, complete: Complete) -> rustyline::Result<Self> {
        let config = Config::builder()
            .max_history_size(REMEMBERED)?
            .completion_type(CompletionType::List)
            .keyseq_timeout(Some(ESCAPE_MILLISECONDS))
            // Keeps the prompt on the screen when the answers go to a file.
            .behavior(Behavior::PreferTerm)
            // The palette has decided about colour already.
            .color_mode(ColorMode::Forced)
            .build();
        let mut editor =
            rustyline::Editor::with_history(config.clone(), MemHistory::with_config(&config))?;
        editor.bind_sequence(KeyEvent::ctrl('Z'), EventHandler::Conditional(Box::new(Suspend)));
        let history = History::of_user();
        for line in history.load() {
            editor.add_history_entry(line)?;
        }
        Ok(Self { editor, history, palette, complete, pasted: VecDeque::new() })
    }

    /// Reads a command. A paste gives one for each line, unless it `is_one` as a whole.
    pub fn command(&mut self, prompt: &str, is_one: fn(&str) -> bool) -> Result<Typed, Failure> {
        if self.pasted.is_empty() {
            match self.read(prompt)? {
                Typed::Line(text) if !is_one(&text) => {
                    self.pasted = text.lines().map(String::from).collect();
                }
                other => return Ok(other),
            }
        }
        Ok(Typed::Line(self.pasted.pop_front().unwrap_or_default()))
    }

    pub fn drop_paste(&mut self) {
        self.pasted.clear();
    }

    pub fn remember(&mut self, line: &str) {
        if self.editor.add_history_entry(line).is_ok_and(|is_new| is_new) {
            self.history.append(line);
        }
    }

    /// The commands that were typed, oldest first.
    pub fn remembered(&self) -> impl DoubleEndedIterator<Item = &String> {
        self.editor.history().into_iter()
    }

    /// Reads lines of data up to `end` or Ctrl-D. They stay out of the history.
    pub fn paste(&mut self) -> Result<String, Failure> {
        let mut text = String::new();
        loop {
            if self.pasted.is_empty() {
                match self.read(MORE)? {
                    Typed::Line(lines) => {
                        self.pasted = lines.split('\n').map(String::from).collect()
                    }
                    Typed::CtrlC => return Err(Failure::Interrupted),
                    Typed::End => return Ok(text),
                }
            }
            match self.pasted.pop_front() {
                Some(line) if line.trim().eq_ignore_ascii_case("end") => return Ok(text),
                line => text.extend([line.as_deref().unwrap_or(""), "\n"]),
            }
        }
    }

    fn read(&mut self, prompt: &str) -> Result<Typed, Failure> {
        if terminal::is_dumb() {
            return read_unedited(prompt);
        }
        let _editing = terminal::enter(Mode::Editing);
        let complete = (prompt != MORE).then_some(self.complete);
        self.editor.set_helper(Some(LineHelper { palette: self.palette, complete }));
        let styled = self.palette.paint(Meaning::Prompt, prompt).to_string();
        match self.editor.readline(&(prompt, &styled)) {
            Ok(line) => Ok(Typed::Line(line)),
            Err(ReadlineError::Interrupted) => Ok(Typed::CtrlC),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Err(Failure::new("that line is not UTF-8 text; type it again"))
            }
            // Any other error means that the terminal has gone.
            Err(_) => Ok(Typed::End),
        }
    }
}

/// Leaves echo and editing to a terminal that knows no escape codes. It gives a line at a time.
fn read_unedited(prompt: &str) -> Result<Typed, Failure> {
    let _ = io::stderr().write_all(prompt.as_bytes());
    let line = Lines::new(BufReader::new(Stoppable(io::stdin()))).next();
    let typed = match line {
        Ok(Some(InputLine::Text(line))) => return Ok(Typed::Line(line)),
        Ok(Some(InputLine::TooLong)) => return Err(pipe::line_too_long()),
        Err(_) if CONTROL.check().is_err() => Typed::CtrlC,
        Ok(None) | Err(_) => Typed::End,
    };
    let _ = io::stderr().write_all(b"\n");
    Ok(typed)
}

struct Suspend;

impl ConditionalEventHandler for Suspend {
    fn handle(&self, _: &Event, _: u16, _: bool, _: &EventContext) -> Option<Cmd> {
        terminal::suspend_editing().map(|()| Cmd::Repaint)
    }
}

#[derive(Helper, Validator)]
struct LineHelper {
    palette: Palette,
    /// `None` for lines of data.
    complete: Option<Complete>,
}

impl Completer for LineHelper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        // Some terminals paste a tab as the key. In data it parts two cells, as a space does.
        let space = Pair { replacement: " ".into(), display: String::new() };
        Ok(self.complete.map_or((at, vec![space]), |complete| complete(&line[..at])))
    }
}

impl Hinter for LineHelper {
    type Hint = String;

    fn hint(&self, line: &str, at: usize, context: &Context) -> Option<String> {
        // Without colour, a hint would look as if it had been typed.
        let hint = HistoryHinter::new().hint(line, at, context)?;
        (self.palette.is_coloured && self.complete.is_some() && !hint.contains(is_unprintable))
            .then_some(hint)
    }
}

impl Highlighter for LineHelper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if line.contains(is_hidden) { line.replace(is_hidden, "").into() } else { line.into() }
    }

    fn highlight_char(&self, line: &str, _: usize, _: CmdKind) -> bool {
        line.contains(is_hidden)
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.palette.paint(Meaning::Quiet, hint).to_string().into()
    }
}

fn is_hidden(letter: char) -> bool {
    is_unprintable(letter) && !matches!(letter, '\n' | '\t')
}
