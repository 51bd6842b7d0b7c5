//! `count`.

use std::io::Write;

use clap::Args;

use super::parts::{self, PartFlags};
use super::puzzle::{self, ConstraintFlags};
use crate::board::Board;
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::grammar::sizes::Sizes;
use crate::cli::grammar::values;
use crate::cli::output::palette::Meaning;
use crate::cli::output::progress::Progress;
use crate::cli::session::{Input, Session, Shown};
use crate::error::Limit;

pub fn command() -> Command {
    Command::new("count", run)
        .listed("count N", "the bare number, up to n = 28; `count 4..8` for a table")
        .takes_mode()
}

/// Print the number of solutions, up to n = 28 (more with constraints)
#[derive(Args)]
#[command(after_help = "Example: count 12 --unique")]
struct CountArgs {
    /// The board size. Several, or a range such as 4..8, give a table
    #[arg(value_name = "N")]
    sizes: Vec<String>,
    #[command(flatten)]
    constraints: ConstraintFlags,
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

fn run(session: &mut Session, args: CountArgs, options: Options) -> Result<Status, Failure> {
    let unique = options.unique_or(session.unique);
    let sizes = Sizes::read(&args.sizes.join(" "))?;
    let each = sizes.positive()?;
    if !sizes.is_single && !each.is_empty() {
        table(session, &each, &args, unique)?;
    } else {
        let board = puzzle::board(session, each.first().copied(), &args.constraints, "count")?;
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
    let given = puzzle::Given::read(session, None, &args.constraints)?;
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
        puzzle::explain_shortage(session, &board);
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
    let count = session.memo.count(search, board, unique)?;
    progress.finish();
    Ok(count)
}

/// The progress of a count, which at the prompt tells how to keep a long one safe.
pub fn progress(session: &Session, board: &Board, unique: bool) -> Progress {
    let n = board.n();
    let flag = if unique { " --unique" } else { "" };
    let is_told = matches!(session.input, Input::Terminal(_)) && !board.is_constrained();
    let advice = format!("A long count can survive a restart: `count {n}{flag} --resume FILE`");
    Progress::advising("counting", n, is_told.then_some(advice))
}
