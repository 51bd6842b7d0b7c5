//! `place`.

use std::io::{self, IsTerminal, Write};

use clap::Args;

use super::dead_end;
use super::puzzle::{self, BoardArgs, Given};
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::input::pipe::{self, InputLine, Lines};
use crate::cli::output::format::{Format, Series};
use crate::cli::output::progress::Progress;
use crate::cli::session::{Input, Session, Shown};
use crate::cli::sizes;
use crate::cli::wording::Quoted;
use crate::error::Limit;

pub fn command() -> Command {
    Command::new("place", run).listed("place N", "one solution as a 0/1 matrix; --random draws one")
}

/// Print one solution or `Not possible`. From the shell, N may come on stdin.
/// Up to n = 10,000,000; as a matrix, 10,000; at random or with constraints, 1,000,000.
#[derive(Args)]
#[command(after_help = "Example: place 1000 --random --queen a1 --format array")]
struct PlaceArgs {
    #[command(flatten)]
    puzzle: BoardArgs,
    /// Draw a solution at random
    #[arg(long)]
    random: bool,
    /// Make the same draw each time
    #[arg(long, value_name = "S", value_parser = seed)]
    seed: Option<u64>,
    /// How to print it
    #[arg(long, ignore_case = true, default_value = "matrix")]
    format: Format,
}

fn seed(word: &str) -> Result<u64, String> {
    word.trim().parse().map_err(|_| format!("it must be a whole number from 0 to {}", u64::MAX))
}

fn run(session: &mut Session, mut args: PlaceArgs, _: Options) -> Result<Status, Failure> {
    let n = args.puzzle.sizes()?.at_most_one()?;
    let constraints = &args.puzzle.constraints;
    let given = Given::read(session, n, constraints)?;
    let n = match n.or(given.n()) {
        None if constraints.reads_of_stdin() == 0 => size_from_stdin(session)?,
        n => n,
    };
    let board = given.board(session, n.ok_or_else(|| puzzle::missing_size("place"))?)?;
    let format = args.format;
    let is_random = args.random || args.seed.is_some();
    if is_random { Limit::Constrained } else { Limit::Place }.admit(board.n())?;
    format.admit(board.n())?;

    let seed = is_random.then(|| args.seed.unwrap_or_else(|| new_seed(session)));
    let progress = Progress::of_search("searching", board.n());
    let search = session.search(&board);
    let found = seed.map_or_else(|| search.place(), |seed| search.place_at_random(seed))?;
    drop(progress);
    if let Some(solution) = &found {
        format.print(&mut session.console, solution, Some(&board))?;
    } else {
        dead_end::explain(session, &board);
        match format {
            Format::Json => writeln!(session.console, "null")?,
            Format::Svg => Series::new(format).finish(&mut session.console)?,
            _ => writeln!(session.console, "Not possible")?,
        }
    }
    session.last = Some((
        board,
        found.map_or(Shown::Listing { unique: false, limit: Some(0) }, Shown::Placement),
    ));
    Ok(Status::Success)
}

fn new_seed(session: &Session) -> u64 {
    let seed = fastrand::u64(..);
    session.console.notice(format_args!("To repeat this draw, add --seed {seed}"));
    seed
}

/// Reads N as a judge gives it, if the command came from the shell.
fn size_from_stdin(session: &Session) -> Result<Option<usize>, Failure> {
    if !matches!(session.input, Input::Shell) {
        return Ok(None);
    }
    if io::stdin().is_terminal() {
        session.console.notice("Type the board size.");
    }
    let unreadable = |error| Failure::unreadable("the input", &error);
    let mut lines = Lines::new(io::stdin().lock());
    loop {
        match lines.next().map_err(unreadable)? {
            None => return Ok(None),
            Some(InputLine::TooLong) => return Err(pipe::line_too_long()),
            Some(InputLine::Text(line)) if line.trim().is_empty() => {}
            Some(InputLine::Text(line)) => {
                return sizes::one(line.trim()).map(Some).map_err(|why| {
                    Failure::new(format!("{} will not do for N: {why}", Quoted(line.trim())))
                });
            }
        }
    }
}
