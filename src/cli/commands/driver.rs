//! The driver's answer to a size.

use std::io::Write;

use super::count;
use super::list::list;
use crate::assignment::LISTED_BY_DRIVER;
use crate::board::Board;
use crate::cli::failure::{Failure, Status};
use crate::cli::output::format::Format;
use crate::cli::output::palette::Meaning;
use crate::cli::session::{Session, Shown};
use crate::cli::values::Integer;
use crate::cli::wording::{plural, solution};

/// Answers each size in turn. One that is refused does not stop the rest, and one below 1 quits.
pub fn answer_each(session: &mut Session, sizes: &[Integer], unique: bool) -> Status {
    let mut status = Status::Success;
    for &size in sizes {
        let Integer::Positive(n) = size else {
            session.has_quit = true;
            break;
        };
        let result = answer(session, n, unique).map(|()| Status::Success);
        status = status.max(session.conclude(result));
        if session.is_cut_off || status == Status::Interrupted {
            break;
        }
    }
    status
}

/// Prints the count of a size and, for a small board, its solutions.
fn answer(session: &mut Session, n: usize, unique: bool) -> Result<(), Failure> {
    let board = Board::new(n)?;
    let count = count::with_progress(session, &board, unique, None)?;
    session.numbers_unique = unique;
    let noun = plural(count, solution(unique));
    let count = session.console.palette().paint(Meaning::Count, count);
    writeln!(session.console, "n = {n}: {count} {noun}")?;
    if n <= LISTED_BY_DRIVER {
        return list(session, board, unique, None, Format::Array);
    }
    session.last = Some((board, Shown::Count));
    Ok(())
}
