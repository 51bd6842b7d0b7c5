//! `classes`.

use clap::Args;

use super::count;
use crate::board::Board;
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::output::palette::Meaning;
use crate::cli::session::{Session, Shown};
use crate::cli::sizes;
use crate::cli::wording::{counted, plural};
use crate::solve::Tally;

pub fn command() -> Command {
    Command::new("classes", run)
        .listed("classes N", "how the solutions fall into classes under symmetry")
}

/// Show how the solutions fall into classes under symmetry, up to n = 28
#[derive(Args)]
#[command(after_help = "Example: classes 8")]
struct ClassesArgs {
    /// The board size
    #[arg(value_parser = sizes::one)]
    n: usize,
}

fn run(
    session: &mut Session,
    ClassesArgs { n }: ClassesArgs,
    _: Options,
) -> Result<Status, Failure> {
    let board = Board::new(n)?;
    let progress = count::progress(session, &board, true);
    let tally = session.memo.tally(session.search(&board), n, true)?;
    progress.finish();
    let Tally { all, half_turn, quarter_turn } = tally;
    let kinds = match n {
        1 => vec![(all, 1, ", which no symmetry changes")],
        _ => vec![
            (all - half_turn, 8, ""),
            (half_turn - quarter_turn, 4, ", unchanged by a half turn"),
            (quarter_turn, 2, ", unchanged by a quarter turn"),
        ],
    };
    let out = &mut session.console;
    let mut terms = Vec::new();
    let count = out.palette().paint(Meaning::Count, all);
    out.say(format_args!(
        "n = {n}: {count} {} in {}",
        plural(all, "solution"),
        counted(tally.unique(n), "class")
    ))?;
    for (members, size, remark) in kinds.into_iter().filter(|&(members, ..)| members > 0) {
        out.say(format_args!("{} of {size}{remark}", counted(members / size, "class")))?;
        terms.push(format!("{} x {size}", members / size));
    }
    if all > 1 {
        out.say(format_args!("{all} = {}", terms.join(" + ")))?;
    }
    session.last = Some((board, Shown::Count));
    Ok(Status::Success)
}
