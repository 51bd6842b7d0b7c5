//! `symmetries`.

use std::io::Write;

use clap::Args;

use super::show::{self, Subject};
use crate::board::Symmetry;
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::interrupt;
use crate::cli::output::palette::Meaning;
use crate::cli::session::{Input, Session};
use crate::cli::wording::counted;

pub fn command() -> Command {
    Command::new("symmetries", run)
        .listed("symmetries K", "the eight images of solution K, or of any placement")
        .takes_mode()
}

/// Print the eight images of a placement, or of solution K of the last size
#[derive(Args)]
#[command(after_help = r#"Example: symmetries "{2,4,6,1,3,5}""#)]
struct SymmetriesArgs {
    #[command(flatten)]
    subject: Subject,
}

fn run(session: &mut Session, args: SymmetriesArgs, options: Options) -> Result<Status, Failure> {
    let subject = &args.subject;
    if subject.words.is_empty() && !matches!(session.input, Input::Shell) {
        return Err(Failure::new(
            "give a placement or a solution's number, as in `symmetries {2,4,1,3}`",
        ));
    }
    let (placements, board) = show::placements(session, subject, options)?;
    let [placement] = &placements[..] else {
        return Err(Failure::new(format!(
            "`symmetries` takes one placement, not {}",
            placements.len()
        )));
    };
    let images = Symmetry::images(placement).map(|image| interrupt::check().map(|()| image));
    let images = images.collect::<Result<Vec<_>, _>>()?;
    if images.len() < Symmetry::ALL.len() {
        return Err(Failure::new(
            "two queens share a row, so the turned boards are not arrays; try `check`",
        ));
    }
    let allowed =
        images.iter().filter(|(_, image)| board.as_ref().is_none_or(|board| board.allows(image)));
    let listed = allowed.min_by_key(|(_, image)| image).map(|&(symmetry, _)| symmetry);
    let badge = if placement.is_solution() {
        "listed in unique mode"
    } else {
        "the smallest, but not a solution"
    };
    let (out, mut different) = (&mut session.console, 0);
    for (symmetry, image) in &images {
        let original =
            images.iter().find(|(_, other)| other == image).map_or(*symmetry, |&(first, _)| first);
        let palette = out.palette();
        let remark = if original != *symmetry {
            format!("  {}", palette.paint(Meaning::Quiet, format!("same as {original}")))
        } else if listed == Some(*symmetry) {
            format!("  {}", palette.paint(Meaning::Good, badge))
        } else {
            String::new()
        };
        different += u64::from(original == *symmetry);
        let line = format_args!("{symmetry:26}  {image}{remark}");
        // Wrapping cannot help an array that fills the window, and would keep Ctrl-C waiting.
        if image.n() < out.width() { out.say(line) } else { writeln!(out, "{line}") }?;
    }
    writeln!(out, "The class has {}.", counted(different, "member"))?;
    Ok(Status::Success)
}
