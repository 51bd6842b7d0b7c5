//! `show`.

use std::ffi::OsString;
use std::io::Write;

use clap::Args;

use super::list;
use super::puzzle::{self, ConstraintFlags, Given};
use super::subject::Subject;
use crate::board::Board;
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::output::console::Console;
use crate::cli::output::drawing::Drawing;
use crate::cli::output::format::{Format, Series};
use crate::cli::session::{Input, Session, Shown};
use crate::cli::{paths, sizes};

pub fn command() -> Command {
    Command::new("show", run)
        .listed("show [K]", "draw the last listing, its solution K, or any board")
        .takes_mode()
}

/// Draw boards, solution K of the last size, or the last listing. With constraints it
/// draws that puzzle, and a number is N.
#[derive(Args)]
#[command(after_help = r#"Example: queens show "{2,4,1,3}" "{1,3,_,_}" --format svg > boards.svg"#)]
struct ShowArgs {
    #[command(flatten)]
    subject: Subject,
    /// How to print them
    #[arg(long, ignore_case = true, default_value = "board")]
    format: Format,
    /// Leave attacks unmarked, for a worksheet
    #[arg(long)]
    bare: bool,
    #[command(flatten)]
    constraints: ConstraintFlags,
}

fn run(session: &mut Session, args: ShowArgs, options: Options) -> Result<Status, Failure> {
    let ShowArgs { subject, format, constraints, .. } = &args;
    // From the shell, the placements come on stdin unless something else says what to draw.
    let reads_stdin = matches!(session.input, Input::Shell) && subject.n.is_none();
    let size =
        |word: &OsString| sizes::one(word.to_str()?).ok().filter(|_| !paths::exists(word.as_ref()));
    match (&subject.words[..], constraints.any_is_given()) {
        ([], false) if !reads_stdin => show_last(session, subject.n, *format, options),
        ([], true) => show_puzzle(session, subject.n, &args),
        ([word], true) if size(word).is_some() => match subject.n {
            None => show_puzzle(session, size(word), &args),
            Some(_) => Err(Failure::new(
                "with constraints a number is N; `list --format board` draws their solutions",
            )),
        },
        _ => show_subject(session, &args, options),
    }?;
    Ok(Status::Success)
}

fn show_puzzle(session: &mut Session, n: Option<usize>, args: &ShowArgs) -> Result<(), Failure> {
    let board = puzzle::board(session, n, &args.constraints, "show")?;
    let mut series = Series::new(args.format).bare(args.bare);
    series.print_puzzle(&mut session.console, &board)?;
    series.finish(&mut session.console)
}

fn show_subject(session: &mut Session, args: &ShowArgs, options: Options) -> Result<(), Failure> {
    let given = Given::read(session, args.subject.n, &args.constraints)?;
    let (positions, solved) = args.subject.find(session, 1, options)?;
    positions.iter().try_for_each(|position| args.format.admit(position.n()))?;
    let mut series = Series::new(args.format).bare(args.bare);
    for position in positions {
        let board = solved.clone().map_or_else(|| given.board(session, position.n()), Ok)?;
        match position.placement() {
            Some(placement) if !board.allows(&placement) => {
                return Err(Failure::new("a placement breaks the constraints; `check` says how"));
            }
            Some(placement) => series.print(&mut session.console, &placement, Some(&board))?,
            None => series.print_puzzle(&mut session.console, &position.fixed_on(board)?)?,
        }
    }
    series.finish(&mut session.console)
}

/// Shows the last answer again, or else all solutions of `n`.
fn show_last(
    session: &mut Session,
    n: Option<usize>,
    format: Format,
    options: Options,
) -> Result<(), Failure> {
    let shown = match n {
        Some(n) => Some((Board::new(n)?, Shown::Listing { unique: session.unique, limit: None })),
        None => session.last.clone(),
    };
    match shown {
        None => Err(Failure::new(
            "there is nothing to show yet; type a size first, or try `show {2,4,1,3}`",
        )),
        Some((board, Shown::Count)) => Err(Failure::new(format!(
            "n = {} was only counted; `show 1` draws its first solution",
            board.n()
        ))),
        Some((board, Shown::Listing { unique, limit })) => {
            let unique = options.unique_or(unique);
            session.numbers_unique = unique;
            match format {
                Format::Board => side_by_side(session, board, unique, limit),
                _ => list::list(session, board, unique, limit, format),
            }
        }
        Some((board, Shown::Placement(placement))) => {
            format.admit(placement.n())?;
            let mut series = Series::new(format);
            series.print(&mut session.console, &placement, Some(&board))?;
            series.finish(&mut session.console)
        }
    }
}

fn side_by_side(
    session: &mut Session,
    board: Board,
    unique: bool,
    limit: Option<usize>,
) -> Result<(), Failure> {
    let (across, mut row, mut drawn) =
        (Drawing::fitting(board.n(), &session.console), Vec::new(), 0);
    let mut print_row = |out: &mut Console, row: &mut Vec<Drawing>| {
        if drawn > 0 && !row.is_empty() {
            writeln!(out)?;
        }
        Drawing::print_row(out, drawn + 1, row)?;
        drawn += std::mem::take(row).len();
        Ok(())
    };
    list::for_each(session, &board, unique, limit, |out, solution| {
        row.push(Drawing::of(solution, Some(&board)));
        if row.len() == across { print_row(out, &mut row) } else { Ok(()) }
    })?;
    print_row(&mut session.console, &mut row)?;
    if drawn == 0 {
        session.console.notice("There is no solution to draw.");
    }
    session.last = Some((board, Shown::Listing { unique, limit }));
    Ok(session.console.recap(drawn as u64, unique)?)
}
