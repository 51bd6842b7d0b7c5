//! Builds the board that a command's size and constraints describe, and says why it is impossible.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::board::{Board, Square};
use crate::cli::failure::Failure;
use crate::cli::interrupt::CONTROL;
use crate::cli::session::Session;
use crate::cli::source::{Capacity, Source};
use crate::cli::values;
use crate::cli::wording::{Quoted, counted, plural};
use crate::error::Error;
use crate::read::puzzle::grid::{self, Flaw};
use crate::read::puzzle::partial::{self, Choice, Partial};
use crate::solve::Shortage;

const GRID: Capacity = Capacity(1 << 20, "1 MB");
const PARTIAL: Capacity = Capacity(50_000_000, "50 MB");

#[derive(Args)]
pub struct Puzzle {
    /// The board size
    #[arg(value_parser = values::positive)]
    pub n: Option<usize>,
    #[command(flatten)]
    pub constraints: ConstraintFlags,
}

#[derive(Args)]
pub struct ConstraintFlags {
    /// Fix a queen on b4, or on 2,4; may be repeated
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = values::square)]
    pub queen: Vec<Square>,
    /// Keep a square empty; may be repeated
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = values::square)]
    pub block: Vec<Square>,
    /// A grid of . (free), * (blocked) and Q (fixed)
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// Fix many: squares, pairs, or an array like 0,4,0,0
    #[arg(long, value_name = "FILE|TEXT")]
    pub partial: Vec<OsString>,
}

impl ConstraintFlags {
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
        let mut given =
            Self { size: None, fixed: flags.queen.clone(), blocked: flags.block.clone() };
        if let Some(path) = &flags.board {
            let grid = read_grid(session, path)?;
            given.size = Some((grid.n(), "the grid"));
            given.fixed.extend(grid.fixed());
            given.blocked.extend(grid.blocked());
        }
        for word in &flags.partial {
            let partial = read_partial(session, word, given.n().or(n))?;
            if let Some(n) = partial.n {
                given.admit(n, "--partial is for n =")?;
                given.size.get_or_insert((n, "the board of --partial"));
            }
            given.fixed.extend(partial.queens);
        }
        Ok(given)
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
        if let Some((first, second, line)) = board.clash() {
            session.console.notice(format_args!(
                "The fixed queens on {first} and {second} attack each other along a {line}."
            ));
        }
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

/// Says why a board with constraints has no solution, if a count of its lines shows it.
pub fn explain_shortage(session: &Session, board: &Board) {
    let shortage = board.is_constrained().then(|| session.search(board).shortage()).flatten();
    let Some(Shortage { kind, lines, lacking, is_indirect }) = shortage else { return };
    let proviso = match is_indirect {
        true => ", once the squares that would leave another line short are ruled out",
        false => "",
    };
    session.console.notice(match lines[..] {
        [line] => format!("No square of {kind} {line} is free{proviso}."),
        _ => format!(
            "These {} {} have only {} between them{proviso}: {}.",
            lines.len(),
            plural(2, &kind.to_string()),
            counted(lines.len() as u64 - 1, &lacking.to_string()),
            ranges(&lines)
        ),
    });
}

/// Increasing numbers as `1-4, 7, 9-12`, cut short if that takes more than a line.
fn ranges(numbers: &[u32]) -> String {
    const SHOWN: usize = 12;
    let runs = numbers.chunk_by(|&before, &number| before + 1 == number);
    let words = runs.take(SHOWN + 1).enumerate().map(|(index, run)| match run {
        _ if index == SHOWN => "and more".into(),
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    words.collect::<Vec<_>>().join(", ")
}

fn read_partial(
    session: &mut Session,
    word: &OsString,
    n: Option<usize>,
) -> Result<Partial, Failure> {
    let mut source = Source::of_words(session, std::slice::from_ref(word))?;
    let (text, name) = (source.text(PARTIAL)?, source.name);
    let partial = partial::read(&text, n).map_err(|flaw| {
        let why = match flaw {
            partial::Flaw::NoMemory => return Error::NoMemory.into(),
            partial::Flaw::Empty => {
                "write squares such as b4,d5 or an array such as 0,4,0,5".into()
            }
            partial::Flaw::SeveralArrays => "give one array, or one pair on each line".into(),
            partial::Flaw::NotANumber(cell) => format!("{} is no row or column", Quoted(&cell)),
            partial::Flaw::Length(len, n) => format!(
                "the array has {}, but the board has {n} columns; write 0 for an open one",
                counted(len as u64, "entry")
            ),
            partial::Flaw::Unpaired(line) => format!("line {line}: a number belongs to no pair"),
        };
        Failure::new(format!("cannot read fixed queens from {name}: {why}"))
    })?;
    match (partial.choice, partial.n, partial.queens.first()) {
        (Some(Choice::Pairs { base, rows_first }), _, Some(first)) => {
            session.console.notice(format_args!(
                "Took {} as {}, counted from {base}: the first queen is on {first}.",
                counted(partial.queens.len() as u64, "pair"),
                if rows_first { "row then column" } else { "column then row" }
            ))
        }
        (Some(Choice::SizeFirst), Some(n), _) => session.console.notice(format_args!(
            "Took the first number, {n}, as N. If it is a row, give N as {}.",
            n + 1
        )),
        _ => {}
    }
    Ok(partial)
}

fn read_grid(session: &mut Session, path: &Path) -> Result<Board, Failure> {
    let mut source = Source::open(session, path)?;
    let (text, name) = (source.text(GRID)?, source.name);
    grid::read(&text).map_err(|flaw| {
        Failure::new(match flaw {
            Flaw::Empty => {
                format!("{name} holds no grid; write rows of . (free), * (blocked) and Q (fixed)")
            }
            Flaw::UnknownMark { line, cell, mark } => format!(
                "{name}, line {line}, cell {cell}: unknown mark {}; \
                 use . _ - (free), * x # (blocked) or Q (fixed)",
                Quoted(&mark.to_string())
            ),
            Flaw::Ragged { line, cells, n } => format!(
                "{name}, line {line}: the row has {}, but others have {n}",
                counted(cells as u64, "cell")
            ),
            Flaw::NotSquare { rows, n } => format!(
                "{name} has {} of {n} cells; a board must be square",
                counted(rows as u64, "row")
            ),
            Flaw::WrongSize { line, n } => {
                format!("{name}, line {line}: this size contradicts the {n} x {n} grid")
            }
        })
    })
}
