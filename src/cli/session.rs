//! What the program remembers from one command to the next.

use super::failure::{Failure, Status};
use super::input::editor::Editor;
use super::interrupt::CONTROL;
use super::memo::Memo;
use super::output::console::Console;
use crate::board::{Board, Placement};
use crate::solve::{Backend, Search};

/// Where the commands come from.
pub enum Input {
    /// The shell's arguments, which leaves stdin free for a command's data.
    Shell,
    Pipe,
    Terminal(Box<Editor>),
}

/// What the last answer was.
#[derive(Clone)]
pub enum Shown {
    Count,
    /// It is searched again when needed, so that `list` takes constant memory.
    Listing {
        unique: bool,
        limit: Option<usize>,
    },
    Placement(Placement),
}

pub struct Session {
    pub console: Console,
    pub input: Input,
    pub unique: bool,
    pub memo: Memo,
    /// What `show` and `symmetries` refer to.
    pub last: Option<(Board, Shown)>,
    /// Whether `show K` counts unique solutions: as the last answer did, or as a later switch says.
    pub numbers_unique: bool,
    pub has_quit: bool,
    /// The answers can no longer be written.
    pub is_cut_off: bool,
    backend: Backend,
}

impl Session {
    pub fn new(console: Console, backend: Backend) -> Self {
        Self {
            console,
            input: Input::Shell,
            unique: false,
            memo: Memo::default(),
            last: None,
            numbers_unique: false,
            has_quit: false,
            is_cut_off: false,
            backend,
        }
    }

    pub fn prompt(&self) -> &'static str {
        if self.unique { "n (unique)> " } else { "n> " }
    }

    pub fn search<'a>(&self, board: &'a Board) -> Search<'a> {
        Search::new(board).control(&CONTROL).backend(self.backend)
    }

    /// Sends off a command's answer, or says why there is none.
    pub fn conclude(&mut self, result: Result<Status, Failure>) -> Status {
        match (result, self.console.end_answer().map_err(Failure::from)) {
            (Ok(status), Ok(())) => status,
            (Err(failure), _) => self.fail(&failure),
            // A verdict stands even if nobody reads the report.
            (Ok(status), Err(failure)) => status.max(self.fail(&failure)),
        }
    }

    fn fail(&mut self, failure: &Failure) -> Status {
        self.is_cut_off |= matches!(failure, Failure::Output(_));
        self.console.report(failure)
    }
}
