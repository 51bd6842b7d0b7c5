//! `count`.

use std::io::Write;

use clap::Args;

use super::parts::{self, PartFlags};
use super::{dead_end, puzzle};
use crate::board::Board;
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::output::palette::Meaning;
use crate::cli::output::progress::Progress;
use crate::cli::session::{Input, Session, Shown};
use crate::cli::values;
use crate::error::{Error, Grouped, Limit};

pub fn command() -> Command {
    Command::new("count", run)
        .listed("count N", "the bare number, up to n = 28; `count 4..8` for a table")
        .takes_mode()
}

/// Print the number of solutions, up to n = 28, or 30 in parts (more with constraints). Several
/// sizes, or a range such as 4..8, give a table
#[derive(Args)]
#[command(after_help = "Example: count 12 --unique")]
struct CountArgs {
    #[command(flatten)]
    puzzle: puzzle::BoardArgs,
    /// Use T threads, not one for each core
    #[arg(long, value_name = "T", value_parser = threads)]
    threads: Option<usize>,
    #[command(flatten)]
    parts: PartFlags,
}

fn threads(word: &str) -> Result<usize, String> {
    const MOST: usize = 4096;
    Some(values::positive(word)?)
        .filter(|&threads| threads <= MOST)
        .ok_or(format!("the limit is {MOST}"))
}

fn run(session: &mut Session, mut args: CountArgs, options: Options) -> Result<Status, Failure> {
    let unique = options.unique_or(session.unique);
    let sizes = args.puzzle.sizes()?;
    let each = sizes.positive()?;
    if !sizes.is_single && !each.is_empty() {
        table(session, &each, &args, unique)?;
    } else {
        let board =
            puzzle::board(session, each.first().copied(), &args.puzzle.constraints, "count")?;
        if args.parts.any_is_given() {
            parts::count(session, &board, unique, args.threads, args.parts)?;
        } else {
            print(session, "", board, unique, args.threads)?;
        }
    }
    session.numbers_unique = unique;
    Ok(Status::Success)
}

/// A line `n count` for each size, as in an OEIS b-file.
fn table(
    session: &mut Session,
    sizes: &[usize],
    args: &CountArgs,
    unique: bool,
) -> Result<(), Failure> {
    if args.parts.any_is_given() {
        return Err(Failure::new("only the count of one size can be divided into parts"));
    }
    // A mistake in the last size should not wait for the counts before it.
    let given = puzzle::Given::read(session, None, &args.puzzle.constraints)?;
    let boards = sizes.iter().map(|&n| {
        let board = given.board(session, n)?;
        if !board.is_constrained() {
            Limit::Count.admit(n)?;
        }
        Ok(board)
    });
    for board in boards.collect::<Result<Vec<_>, Failure>>()? {
        print(session, &format!("{} ", board.n()), board, unique, args.threads)?;
        session.console.flush()?;
    }
    Ok(())
}

fn print(
    session: &mut Session,
    label: &str,
    board: Board,
    unique: bool,
    threads: Option<usize>,
) -> Result<(), Failure> {
    let count = with_progress(session, &board, unique, threads)?;
    if count == 0 {
        dead_end::explain(session, &board);
    }
    session.last = Some((board, Shown::Count));
    let count = session.console.palette().paint(Meaning::Count, count);
    Ok(writeln!(session.console, "{label}{count}")?)
}

/// The count, from memory or else with a progress line.
pub fn with_progress(
    session: &mut Session,
    board: &Board,
    unique: bool,
    threads: Option<usize>,
) -> Result<u64, Failure> {
    let progress = progress(session, board, unique);
    let search = session.search(board).threads(threads.unwrap_or(0));
    let count =
        session.memo.count(search, board, unique).map_err(|error| refusal(error, board, unique))?;
    progress.finish();
    Ok(count)
}

/// Says how to do in parts what is too much to count whole.
fn refusal(error: Error, board: &Board, unique: bool) -> Failure {
    /// For n = 29 and 30, as `docs/cluster.md` projects them.
    const CORE_HOURS: [usize; 2] = [40_000, 300_000];
    if parts::obstacle(board, unique).is_some() {
        return error.into();
    }
    let n = board.n();
    let flag = if unique { " --unique" } else { "" };
    match error {
        Error::TooLarge { limit: limit @ Limit::Count } => Failure::new(format!(
            "{error}, unless it is done in parts. That takes about {} core-hours: \
             `count {n}{flag} --resume FILE`\n  `place {n}` gives one solution",
            Grouped(CORE_HOURS[n - limit.largest() - 1])
        )),
        Error::OutOfReach => Failure::new(format!(
            "{error} of one core; add `--resume FILE` or `--part I/K` to do it in parts, or \
             `place` finds one solution"
        )),
        _ => error.into(),
    }
}

/// The progress of a count, which at the prompt tells how to keep a long one safe.
pub fn progress(session: &Session, board: &Board, unique: bool) -> Progress {
    let n = board.n();
    let flag = if unique { " --unique" } else { "" };
    let is_told = matches!(session.input, Input::Terminal(_)) && !board.is_constrained();
    let advice = format!("A long count can survive a restart: `count {n}{flag} --resume FILE`");
    Progress::advising("counting", n, is_told.then_some(advice))
}
