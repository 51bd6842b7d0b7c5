//! `classes`.

use std::collections::BTreeSet;
use std::io::Write;

use clap::Args;

use super::{count, list, puzzle};
use crate::board::{Board, Placement, Symmetry};
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::output::drawing::Drawing;
use crate::cli::output::format::TextOrSvg;
use crate::cli::output::palette::Meaning;
use crate::cli::output::svg::{self, Gallery, Panel};
use crate::cli::session::{Session, Shown};
use crate::cli::sizes::Sizes;
use crate::cli::wording::{counted, plural};
use crate::solve::Tally;

pub fn command() -> Command {
    Command::new("classes", run)
        .listed("classes N", "how the solutions fall into classes under symmetry")
}

/// Show how the solutions fall into classes under symmetry
#[derive(Args)]
#[command(after_help = "Example: classes 6 --members")]
struct ClassesArgs {
    /// The board size
    #[arg(value_name = "N")]
    size: Vec<String>,
    /// Also list each class, with the member of unique mode first
    #[arg(long)]
    members: bool,
    /// text (the default), or svg to draw each class as a row
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    format: Option<TextOrSvg>,
}

fn run(session: &mut Session, args: ClassesArgs, _: Options) -> Result<Status, Failure> {
    let n = Sizes::read(&args.size.join(" "))?.at_most_one()?;
    let n = n.ok_or_else(|| puzzle::missing_size("classes"))?;
    let board = Board::new(n)?;
    if args.format == Some(TextOrSvg::Svg) {
        return draw_members(session, &board).map(|()| Status::Success);
    }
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
    if args.members {
        list_members(session, &board)?;
    }
    let shown =
        if args.members { Shown::Listing { unique: true, limit: None } } else { Shown::Count };
    session.numbers_unique |= args.members;
    session.last = Some((board, shown));
    Ok(Status::Success)
}

fn list_members(session: &mut Session, board: &Board) -> Result<u64, Failure> {
    let mut number = 0;
    list::for_each(session, board, true, None, |out, smallest| {
        number += 1;
        writeln!(out, "\nClass {number}:")?;
        for (symmetry, member) in members(smallest) {
            writeln!(out, "  {member}  {symmetry}")?;
        }
        Ok(())
    })
}

fn draw_members(session: &mut Session, board: &Board) -> Result<(), Failure> {
    let mut classes: Vec<Vec<Panel>> = Vec::new();
    svg::admit(board.n(), 1)?;
    list::for_each(session, board, true, None, |_, smallest| {
        let panel = |(symmetry, member): (Symmetry, Placement)| Panel {
            above: vec![format!("class {}", classes.len() + 1), symmetry.to_string()],
            drawing: Drawing::of(&member, None),
            below: vec![member.to_string()],
        };
        classes.push(members(smallest).map(panel).collect());
        svg::admit(board.n(), classes.iter().map(Vec::len).sum())
    })?;
    let rows = classes.iter().map(Vec::as_slice).collect();
    Ok(svg::print(&mut session.console, Gallery { rows, ..Gallery::default() })?)
}

/// The different images of a solution, each with the first symmetry that gives it.
fn members(solution: &Placement) -> impl Iterator<Item = (Symmetry, Placement)> {
    let mut seen = BTreeSet::new();
    Symmetry::images(solution).filter(move |(_, image)| seen.insert(image.clone()))
}
