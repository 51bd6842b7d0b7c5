//! What the program remembers from one command to the next, and who carries each one out.

use std::io::Write;

use super::commands::{self, Shown};
use super::console::Console;
use super::editor::Editor;
use super::failure::{Failure, Status};
use super::grammar::{Action, Options, Request};
use super::interrupt::CONTROL;
use super::memo::Memo;
use super::values::Integer;
use crate::solve::Backend;
use crate::{Board, Search};

/// Where the commands come from.
pub enum Input {
    /// The shell's arguments, which leaves stdin free for a command's data.
    Shell,
    Pipe,
    Terminal(Box<Editor>),
}

pub struct Session {
    pub console: Console,
    pub input: Input,
    pub unique: bool,
    pub memo: Memo,
    /// What `show` and `symmetries` refer to.
    pub last: Option<(Board, Shown)>,
    /// The answers can no longer be written.
    pub is_cut_off: bool,
    backend: Backend,
}

pub struct Outcome {
    pub status: Status,
    pub ends_loop: bool,
}

impl Session {
    pub fn new(console: Console, backend: Backend) -> Self {
        let (input, memo) = (Input::Shell, Memo::default());
        Self { console, input, unique: false, memo, last: None, is_cut_off: false, backend }
    }

    pub fn prompt(&self) -> &'static str {
        if self.unique { "n (unique)> " } else { "n> " }
    }

    pub fn search<'a>(&self, board: &'a Board) -> Search<'a> {
        Search::new(board).control(&CONTROL).backend(self.backend)
    }

    /// Whether a command with these options is about unique solutions.
    pub fn is_unique(&self, options: Options) -> bool {
        options.unique || self.unique && !options.all
    }

    pub fn run(&mut self, Request { options, action }: Request) -> Outcome {
        let usual_color = self.console.color;
        self.console.color = options.color.unwrap_or(usual_color);
        let outcome = match action {
            Action::Sizes(sizes) => self.answer_sizes(&sizes, self.is_unique(options)),
            Action::Nothing if !options.unique && !options.all => self
                .conclude(Err(Failure::new("an option needs a size or a command to go with it"))),
            Action::Nothing => self.set_mode(options.unique),
            Action::SetMode(unique) => self.set_mode(unique.unwrap_or(!self.unique)),
            Action::Print(text) => {
                let printed = self.console.write_all(text.as_bytes());
                self.conclude(printed.map(|()| Status::Success).map_err(Failure::from))
            }
            Action::Quit => Outcome { status: Status::Success, ends_loop: true },
            Action::Run(command) => {
                let result = commands::run(self, *command, options);
                self.conclude(result)
            }
        };
        self.console.color = usual_color;
        outcome
    }

    /// Sends off a command's answer, or says why there is none.
    pub fn conclude(&mut self, result: Result<Status, Failure>) -> Outcome {
        let status = match (result, self.console.flush().map_err(Failure::from)) {
            (Ok(status), Ok(())) => status,
            (Err(failure), _) => self.fail(&failure),
            // A verdict stands even if nobody reads the report.
            (Ok(status), Err(failure)) => status.max(self.fail(&failure)),
        };
        Outcome { status, ends_loop: self.is_cut_off }
    }

    fn fail(&mut self, failure: &Failure) -> Status {
        self.is_cut_off |= matches!(failure, Failure::Output(_));
        self.console.report(failure)
    }

    fn answer_sizes(&mut self, sizes: &[Integer], unique: bool) -> Outcome {
        let mut status = Status::Success;
        for &size in sizes {
            let Integer::Positive(n) = size else { return Outcome { status, ends_loop: true } };
            let result = commands::answer(self, n, unique).map(|()| Status::Success);
            status = status.max(self.conclude(result).status);
            if self.is_cut_off || status == Status::Interrupted {
                break;
            }
        }
        Outcome { status, ends_loop: self.is_cut_off }
    }

    fn set_mode(&mut self, unique: bool) -> Outcome {
        self.unique = unique;
        self.console.notice(match unique {
            true => "Unique mode: rotations and reflections count as one.",
            false => "All mode: rotations and reflections count separately.",
        });
        Outcome { status: Status::Success, ends_loop: false }
    }
}
