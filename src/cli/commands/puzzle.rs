//! Builds the board that a command's size and constraints describe.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use super::dead_end;
use crate::board::{Board, Square};
use crate::cli::failure::Failure;
use crate::cli::interrupt::CONTROL;
use crate::cli::positions::Sign;
use crate::cli::session::Session;
use crate::cli::sizes::Sizes;
use crate::cli::source::{Capacity, Source};
use crate::cli::values::{self, Squares};
use crate::cli::wording::Quoted;
use crate::error::Error;
use crate::memory;
use crate::read::puzzle::{Puzzle, Refusal, grid, partial};

const GRID: Capacity = Capacity(1 << 20, "1 MB");
const PARTIAL: Capacity = Capacity(50_000_000, "50 MB");

/// The arguments that say which board a command is about.
#[derive(Args)]
pub struct BoardArgs {
    /// The board size, or a partial board such as "{2,4,_,_}"
    #[arg(value_name = "N")]
    words: Vec<String>,
    #[command(flatten)]
    pub constraints: ConstraintFlags,
}

#[derive(Args)]
pub struct ConstraintFlags {
    /// Fix queens: b4, or 2,4, or b4,d5
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = values::squares)]
    queen: Vec<Squares>,
    /// Keep squares empty
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = values::squares)]
    block: Vec<Squares>,
    /// A grid of . (free), * (blocked) and Q (fixed)
    #[arg(long, value_name = "FILE")]
    board: Vec<PathBuf>,
    /// Fix squares, pairs, or an array like _,4,_,_
    #[arg(long, value_name = "FILE|TEXT")]
    partial: Vec<OsString>,
}

impl BoardArgs {
    /// The sizes that were typed. A partial board in their place joins the constraints.
    pub fn sizes(&mut self) -> Result<Sizes, Failure> {
        let text = self.words.join(" ");
        if partial::array(&text).is_some_and(|cells| Sign::Mark.is_in(&cells)) {
            self.constraints.partial.push(text.into());
            self.words.clear();
        }
        Sizes::read(&self.words.join(" "))
    }

    /// For a command that takes one board.
    pub fn board(mut self, session: &mut Session, command: &str) -> Result<Board, Failure> {
        board(session, self.sizes()?.at_most_one()?, &self.constraints, command)
    }
}

impl ConstraintFlags {
    pub fn any_is_given(&self) -> bool {
        self.queen.len() + self.block.len() + self.board.len() + self.partial.len() > 0
    }

    /// How many of the files are `-`.
    pub fn reads_of_stdin(&self) -> usize {
        let files = self.board.iter().map(|path| path.as_os_str());
        files
            .chain(self.partial.iter().map(OsString::as_os_str))
            .filter(|&file| file == "-")
            .count()
    }
}

/// The constraints of a command, with its files read.
pub struct Given {
    /// The size that a file gives, and what to call that file.
    size: Option<(usize, &'static str)>,
    fixed: Vec<Square>,
    blocked: Vec<Square>,
}

/// The board of a command that needs just one.
pub fn board(
    session: &mut Session,
    n: Option<usize>,
    flags: &ConstraintFlags,
    command: &str,
) -> Result<Board, Failure> {
    let given = Given::read(session, n, flags)?;
    let n = n.or(given.n()).ok_or_else(|| missing_size(command))?;
    given.board(session, n)
}

pub fn missing_size(command: &str) -> Failure {
    Failure::new(format!("N is missing; give a board size, as in `{command} 8`"))
}

impl Given {
    /// `n` is the size, if the command has one.
    pub fn read(
        session: &mut Session,
        n: Option<usize>,
        flags: &ConstraintFlags,
    ) -> Result<Self, Failure> {
        if flags.reads_of_stdin() > 1 {
            return Err(Failure::new("only one of --board and --partial can come from stdin"));
        }
        let all = |lists: &[Squares]| lists.iter().flat_map(|list| list.0.clone()).collect();
        let mut given = Self { size: None, fixed: all(&flags.queen), blocked: all(&flags.block) };
        for path in &flags.board {
            let grid = read(Source::open(session, path)?, GRID, grid::read)?;
            given.add(session, grid, "the grid")?;
        }
        for word in &flags.partial {
            let source = Source::file_or_text(session, std::slice::from_ref(word))?;
            let queens = read(source, PARTIAL, |text| partial::read(text, given.n().or(n)))?;
            given.add(session, queens, "the partial board")?;
        }
        Ok(given)
    }

    fn add(
        &mut self,
        session: &Session,
        puzzle: Puzzle,
        name: &'static str,
    ) -> Result<(), Failure> {
        if let Some(n) = puzzle.n {
            self.admit(n, &format!("{name} is for n ="))?;
            self.size.get_or_insert((n, name));
        }
        puzzle.taken_as.inspect(|choice| session.console.notice(choice));
        self.fixed.extend(puzzle.fixed);
        self.blocked.extend(puzzle.blocked);
        Ok(())
    }

    /// The size, if a file gives it.
    pub fn n(&self) -> Option<usize> {
        self.size.map(|(n, _)| n)
    }

    /// The board of n with these constraints. Fixed queens that attack each other get a notice.
    pub fn board(&self, session: &Session, n: usize) -> Result<Board, Failure> {
        self.admit(n, "N is")?;
        let mut board = Board::new(n)?;
        for &square in &self.fixed {
            CONTROL.check().map_err(Error::from)?;
            board.fix(square)?;
        }
        for &square in &self.blocked {
            CONTROL.check().map_err(Error::from)?;
            board.block(square)?;
        }
        dead_end::clash(&board).inspect(|clash| session.console.notice(clash));
        Ok(board)
    }

    fn admit(&self, n: usize, claim: &str) -> Result<(), Failure> {
        match self.size {
            Some((size, file)) if size != n => {
                Err(Failure::new(format!("{claim} {n}, but {file} is {size} x {size}")))
            }
            _ => Ok(()),
        }
    }
}

fn read(
    mut source: Source,
    capacity: Capacity,
    reader: impl FnOnce(&str) -> Result<Puzzle, Refusal>,
) -> Result<Puzzle, Failure> {
    let text = source.text(capacity)?;
    memory::ensure(32 * text.len())?;
    reader(&text).map_err(|Refusal(line, why)| {
        let line = line.filter(|_| !source.is_argument || text.contains('\n'));
        let place = line.map_or(String::new(), |line| {
            let content = text.lines().nth(line - 1).unwrap_or_default();
            format!(", line {line}, {}", Quoted(content.trim()))
        });
        Failure::new(format!("cannot read {}{place}: {why}", source.name))
    })
}
