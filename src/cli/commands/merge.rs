//! `merge`.

use std::io::{BufRead, Write};
use std::path::PathBuf;

use clap::Args;

use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::input::pipe::{InputLine, Lines};
use crate::cli::output::palette::Meaning;
use crate::cli::paths;
use crate::cli::session::Session;
use crate::cli::source::Source;
use crate::cli::wording::{counted, duration};
use crate::parts::{Origin, PartSet, Question, Total};
use crate::published;

/// The highest array index that Slurm takes, unless its administrator has raised the cap.
const SLURM_INDICES: u32 = 1000;

pub fn command() -> Command {
    Command::new("merge", run)
        .listed("merge [FILE...]", "add up the parts of a count that was split with --part")
        .for_scripts()
}

/// Add up the lines that `count --part` printed, or say which are missing
#[derive(Args)]
#[command(after_help = "Example: merge slurm-*.out")]
struct MergeArgs {
    /// Files that hold them among other lines, none over 1 MB; by default, stdin
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

fn run(session: &mut Session, args: MergeArgs, options: Options) -> Result<Status, Failure> {
    if options.all || options.unique {
        return Err(Failure::new(
            "`merge` takes no --all or --unique; each part line says what it counts",
        ));
    }
    let mut set = PartSet::default();
    let words = if args.files.is_empty() { vec!["-".into()] } else { args.files };
    for path in words.iter().flat_map(|word| paths::expand(word)) {
        let Source { name, bytes, .. } = Source::open(session, &path)?;
        read_parts(&mut set, &name, bytes)?;
    }
    if set.repeated() > 0 {
        let parts = counted(set.repeated() as u64, "part");
        session.console.notice(format_args!("{parts} came more than once, and the copies agree."));
    }
    let total = print_total(session, &set)?;
    if let Some(line) = set.first() {
        session.console.flush()?;
        session.console.notice(comparison(&line.question, total));
    }
    Ok(Status::Success)
}

/// Adds the parts in a file to the set, and returns the place of its last line.
pub fn read_parts(set: &mut PartSet, name: &str, bytes: impl BufRead) -> Result<Origin, Failure> {
    let mut lines = Lines::new(bytes);
    let mut origin = Origin { source: name.into(), line: 0 };
    while let Some(line) = lines.next().map_err(|error| Failure::unreadable(name, &error))? {
        origin.line += 1;
        let InputLine::Text(line) = line else {
            return Err(Failure::new(format!(
                "{origin}: the line is longer than the limit of 1 MB"
            )));
        };
        set.read_line(&origin, &line).map_err(Failure::new)?;
    }
    Ok(origin)
}

fn comparison(question: &Question, total: u128) -> String {
    if question.board.is_some() {
        return "The board has constraints, so there is no published count to compare with.".into();
    }
    match published::wide_count(question.n, question.unique) {
        Some(count) if count == total => "This agrees with the published count.".into(),
        Some(count) => format!("This differs from the published count, which is {count}."),
        None => "This release knows of no published count to compare it with.".into(),
    }
}

/// Prints the sum of the parts and returns it, or says why there is none.
pub fn print_total(session: &mut Session, set: &PartSet) -> Result<u128, Failure> {
    let mut message = match set.total() {
        Ok(Total::Complete(total)) => {
            let painted = session.console.palette().paint(Meaning::Count, total);
            writeln!(session.console, "{painted}")?;
            return Ok(total);
        }
        Ok(Total::Missing { question, numbers, of, cpu_seconds_left }) => {
            format!(
                "{}\n  {}",
                missing(&numbers, of, cpu_seconds_left),
                how_to_finish(question, of)
            )
        }
        Err(message) => message,
    };
    for spoilt in set.spoilt() {
        message += &format!("\n  {spoilt}");
    }
    Err(Failure::new(message))
}

fn missing(parts: &[u32], of: u32, cpu_seconds_left: f64) -> String {
    let verb = if parts.len() == 1 { "is" } else { "are" };
    let mut message = format!(
        "{} of {of} parts {verb} missing, about {} of CPU time\n  missing: {}",
        parts.len(),
        duration(cpu_seconds_left),
        ranges(parts, 0)
    );
    if parts.last() > Some(&SLURM_INDICES) {
        let offset = |part: u32| (part - 1) / SLURM_INDICES * SLURM_INDICES;
        message += "\n  As Slurm arrays, where a task does the part at its index plus the offset:";
        for array in parts.chunk_by(|&before, &after| offset(before) == offset(after)) {
            let offset = offset(array[0]);
            message += &format!("\n  with offset {offset}: {}", ranges(array, offset));
        }
    }
    message
}

fn how_to_finish(question: &Question, of: u32) -> String {
    let unique = if question.unique { " --unique" } else { "" };
    let board = if question.board.is_some() { ", with the same constraints," } else { "" };
    question.foreign_division().unwrap_or_else(|| {
        let n = question.n;
        format!("`count {n}{unique} --part LIST/{of}`{board} does the parts in such a list")
    })
}

/// Increasing numbers less an offset, as `sbatch --array` takes them: `3,7-9`.
fn ranges(numbers: &[u32], offset: u32) -> String {
    let range = |run: &[u32]| match (run[0] - offset, run[run.len() - 1] - offset) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    numbers.chunk_by(|before, after| before + 1 == *after).map(range).collect::<Vec<_>>().join(",")
}
