//! The driver's answer to a size, and `count`, `list` and `place`.

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};

use super::Shown;
use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::cli::format::Series;
use crate::cli::grammar::Format;
use crate::cli::palette::Meaning;
use crate::cli::progress::Progress;
use crate::cli::session::Session;
use crate::cli::wording::plural;
use crate::{Board, LISTED_BY_DRIVER, Limit, Placement, Search};

/// Above this size solutions come slowly enough to be worth sending one by one.
const LISTED_IN_BULK: usize = 18;

/// Prints the count of a size and, for a small board, its solutions.
pub fn answer(session: &mut Session, n: usize, unique: bool) -> Result<(), Failure> {
    let board = Board::new(n)?;
    let count = counted(session, &board, unique, None)?;
    let noun = plural(count, if unique { "unique solution" } else { "solution" });
    let count = session.console.palette().paint(Meaning::Count, count);
    writeln!(session.console, "n = {n}: {count} {noun}")?;
    if n <= LISTED_BY_DRIVER {
        return list(session, board, unique, None, Format::Array);
    }
    session.last = Some((board, Shown::Count));
    Ok(())
}

pub fn count(
    session: &mut Session,
    board: Board,
    unique: bool,
    threads: Option<usize>,
) -> Result<(), Failure> {
    let count = counted(session, &board, unique, threads)?;
    session.last = Some((board, Shown::Count));
    let count = session.console.palette().paint(Meaning::Count, count);
    Ok(writeln!(session.console, "{count}")?)
}

pub fn counted(
    session: &mut Session,
    board: &Board,
    unique: bool,
    threads: Option<usize>,
) -> Result<u64, Failure> {
    let _progress = Progress::of_search("counting", board.n());
    let search = session.search(board).threads(threads.unwrap_or(0));
    Ok(session.memo.count(search, board, unique)?)
}

pub fn list(
    session: &mut Session,
    board: Board,
    unique: bool,
    limit: Option<usize>,
    format: Format,
) -> Result<(), Failure> {
    let mut series = Series::new(format);
    for_each(session, &board, unique, limit, |out, solution| {
        series.print(out, solution, Some(&board))
    })?;
    session.last = Some((board, Shown::Listing { unique, limit }));
    Ok(series.finish(&mut session.console)?)
}

/// Lets `print` print the first `limit` solutions, and stops the search if it cannot.
pub fn for_each(
    session: &mut Session,
    board: &Board,
    unique: bool,
    limit: Option<usize>,
    mut print: impl FnMut(&mut Console, &Placement) -> io::Result<()>,
) -> Result<(), Failure> {
    let (mut left, mut printed) = (limit.unwrap_or(usize::MAX), Ok(()));
    if left == 0 {
        return Ok(Search::admit_listing(board)?);
    }
    let _progress = Progress::of_search("searching", board.n());
    let (search, out) = (session.search(board).unique(unique), &mut session.console);
    search.for_each(|solution| {
        printed = print(out, solution)
            .and_then(|()| if board.n() > LISTED_IN_BULK { out.flush() } else { Ok(()) });
        left -= 1;
        if printed.is_ok() && left > 0 { Continue(()) } else { Break(()) }
    })?;
    Ok(printed?)
}

pub fn place(session: &mut Session, board: Board, format: Format) -> Result<(), Failure> {
    Limit::Place.admit(board.n())?;
    format.admit(board.n())?;
    let progress = Progress::of_search("searching", board.n());
    let found = session.search(&board).place()?;
    drop(progress);
    match &found {
        Some(solution) => format.print(&mut session.console, solution, Some(&board))?,
        None if format == Format::Json => writeln!(session.console, "null")?,
        None => writeln!(session.console, "Not possible")?,
    }
    session.last = Some((
        board,
        found.map_or(Shown::Listing { unique: false, limit: Some(0) }, Shown::Placement),
    ));
    Ok(())
}
