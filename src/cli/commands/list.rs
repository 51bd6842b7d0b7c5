//! `list`, and the loop that other commands list with.

use std::io::Write;
use std::ops::ControlFlow::{Break, Continue};

use clap::Args;

use super::dead_end;
use super::puzzle::BoardArgs;
use crate::board::{Board, Placement};
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::output::console::Console;
use crate::cli::output::format::{Format, Series};
use crate::cli::output::progress::Progress;
use crate::cli::session::{Session, Shown};
use crate::cli::values;

/// Above this size solutions come slowly enough to be worth sending one by one.
const LISTED_IN_BULK: usize = 18;

pub fn command() -> Command {
    Command::new("list", run).listed("list N", "the solutions alone, up to n = 32").takes_mode()
}

/// Print the solutions alone, up to n = 32, or with constraints up to 64 open columns
#[derive(Args)]
#[command(after_help = "Example: list 8 --queen b4 --queen d5")]
struct ListArgs {
    #[command(flatten)]
    puzzle: BoardArgs,
    /// Stop after K solutions
    #[arg(long, value_name = "K", value_parser = values::limit)]
    limit: Option<usize>,
    /// How to print them
    #[arg(long, ignore_case = true, default_value = "array")]
    format: Format,
}

fn run(session: &mut Session, args: ListArgs, options: Options) -> Result<Status, Failure> {
    let unique = options.unique_or(session.unique);
    let board = args.puzzle.board(session, "list")?;
    board.admit_listing()?;
    list(session, board, unique, args.limit, args.format)?;
    session.numbers_unique = unique;
    Ok(Status::Success)
}

pub fn list(
    session: &mut Session,
    board: Board,
    unique: bool,
    limit: Option<usize>,
    format: Format,
) -> Result<(), Failure> {
    format.admit(board.n())?;
    let mut series = Series::new(format);
    let listed = for_each(session, &board, unique, limit, |out, solution| {
        series.print(out, solution, Some(&board))
    })?;
    if listed == 0 && limit != Some(0) {
        dead_end::explain(session, &board);
    }
    session.last = Some((board, Shown::Listing { unique, limit }));
    series.finish(&mut session.console)?;
    Ok(session.console.recap(listed, unique)?)
}

/// Lets `print` print the first `limit` solutions, and stops the search if it cannot. Returns
/// how many it printed.
pub fn for_each(
    session: &mut Session,
    board: &Board,
    unique: bool,
    limit: Option<usize>,
    mut print: impl FnMut(&mut Console, &Placement) -> Result<(), Failure>,
) -> Result<u64, Failure> {
    let most = limit.map_or(u64::MAX, |limit| limit as u64);
    if most == 0 {
        return Ok(board.admit_listing().map(|()| 0)?);
    }
    let progress = Progress::of_search("searching", board.n());
    let search = session.search(board).unique(unique);
    let out = &mut session.console;
    let mut listed = 0;
    let mut printed = Ok(());
    search.for_each(|solution| {
        if listed == 0 {
            progress.needs_no_warning();
        }
        printed = print(out, solution)
            .and_then(|()| if board.n() > LISTED_IN_BULK { Ok(out.flush()?) } else { Ok(()) });
        listed += 1;
        if printed.is_ok() && listed < most { Continue(()) } else { Break(()) }
    })?;
    printed.map(|()| listed)
}
