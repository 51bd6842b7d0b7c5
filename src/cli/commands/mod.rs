//! Carries out the commands, one file for each group.

mod check;
mod check_json;
mod check_text;
mod parts;
mod puzzle;
mod show;
mod solve;
mod symmetry;
mod trace;

pub use self::show::Shown;
pub use self::solve::answer;
use super::failure::{Failure, Status};
use super::grammar::{Command, Format, Options};
use super::session::Session;

pub fn run(session: &mut Session, command: Command, options: Options) -> Result<Status, Failure> {
    let unique = session.is_unique(options);
    match command {
        Command::Count { puzzle, threads, part } => {
            let board = puzzle.board(session, "count")?;
            match part {
                Some(part) => parts::count(session, &board, unique, threads, part),
                None => solve::count(session, board, unique, threads),
            }
        }
        Command::List { puzzle, limit, format } => {
            let board = puzzle.board(session, "list")?;
            solve::list(session, board, unique, limit, format.unwrap_or(Format::Array))
        }
        Command::Place { puzzle, format } => {
            let board = puzzle.with_size_from_stdin(session)?.board(session, "place")?;
            solve::place(session, board, format.unwrap_or(Format::Matrix))
        }
        Command::Show { subject, format } => {
            show::show(session, &subject, unique, format.unwrap_or(Format::Board))
        }
        Command::Check { words, n, format } => {
            return check::check(session, &words, n, options, format);
        }
        Command::Symmetries(subject) => symmetry::symmetries(session, &subject, unique),
        Command::Classes { n } => symmetry::classes(session, n),
        Command::Trace { n, summary } => trace::trace(session, n, summary, options),
        Command::Merge { .. } if options.all || options.unique => Err(Failure::new(
            "`merge` takes no --all or --unique; each part line says what it counts",
        )),
        Command::Merge { files } => parts::merge(session, &files),
        Command::Unique { .. } | Command::All { .. } | Command::Help { .. } | Command::Quit => {
            unreachable!("parsing turns these into actions of their own")
        }
    }
    .map(|()| Status::Success)
}
