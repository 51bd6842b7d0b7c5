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

use super::completion;
use super::history::{History, REMEMBERED};
use super::pipe::{self, InputLine, Lines};
use crate::cli::failure::Failure;
use crate::cli::grammar::{self, words};
use crate::cli::interrupt::{CONTROL, Stoppable};
use crate::cli::output::palette::{Meaning, Palette};
use crate::cli::terminal::{self, Mode};
use crate::cli::wording::is_unprintable;

/// The prompt for lines of data.
const MORE: &str = "... ";

/// An Esc that nothing follows so soon is a key of its own, and starts no escape code.
const ESCAPE_MILLISECONDS: u16 = 50;

pub struct Editor {
    editor: rustyline::Editor<LineHelper, MemHistory>,
    history: History,
    palette: Palette,
    /// The later lines of a paste.
    pasted: VecDeque<String>,
}

pub enum Typed {
    Line(String),
    CtrlC,
    End,
}

impl Editor {
    pub fn new(palette: Palette) -> rustyline::Result<Self> {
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
        Ok(Self { editor, history, palette, pasted: VecDeque::new() })
    }

    /// Reads a command, and remembers it. A paste gives one for each line, unless it is an answer
    /// that follows `check` or `show`.
    pub fn command(&mut self, prompt: &str) -> Result<Typed, Failure> {
        let line = match self.pasted.pop_front() {
            Some(line) => line,
            None => match self.read(prompt)? {
                Typed::Line(text) if words::is_followed_by_answer(&text) => text,
                Typed::Line(text) => {
                    self.pasted = text.lines().map(String::from).collect();
                    self.pasted.pop_front().unwrap_or_default()
                }
                other => return Ok(other),
            },
        };
        let is_like_placement = words::is_like_placement(&line);
        // Up and Enter, in the next run, must not quit it.
        let quits =
            !is_like_placement && grammar::parse_line(&line).is_ok_and(|request| request.quits());
        if !quits && self.editor.add_history_entry(line.trim()).is_ok_and(|is_new| is_new) {
            self.history.append(line.trim());
        }
        if is_like_placement {
            self.pasted.clear();
            return Err(Failure::new(
                "that looks like a placement, not sizes; to judge or draw it, type `check` or `show` before it",
            ));
        }
        Ok(Typed::Line(line))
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
        self.editor
            .set_helper(Some(LineHelper { palette: self.palette, reads_data: prompt == MORE }));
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
    reads_data: bool,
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
        Ok(if self.reads_data { (at, vec![space]) } else { completion::complete(&line[..at]) })
    }
}

impl Hinter for LineHelper {
    type Hint = String;

    fn hint(&self, line: &str, at: usize, context: &Context) -> Option<String> {
        // Without colour, a hint would look as if it had been typed.
        let hint = HistoryHinter::new().hint(line, at, context)?;
        (self.palette.is_coloured && !self.reads_data && !hint.contains(is_unprintable))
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
