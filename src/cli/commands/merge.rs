//! `merge`.

use std::fmt::Write as _;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::input::pipe::{Line, Lines};
use crate::cli::output::palette::Meaning;
use crate::cli::session::Session;
use crate::cli::source::Source;
use crate::cli::wording::{Quoted, counted, duration};
use crate::parts::{Merge, Origin, Question, Refusal, ranges};
use crate::published;
use crate::solve::DIVISION;

/// The divisions that this release can merge but not count, and the releases that can count them.
const EARLIER_DIVISIONS: [(&str, &str); 1] = [("halves-1", "0.1.0")];

/// The highest array index that Slurm takes, unless its administrator has raised the cap.
const SLURM_INDICES: u32 = 1000;

/// Lines of detail in a message, beyond which they are only counted.
const DETAILS: usize = 10;

pub fn command() -> Command {
    Command::new("merge", run)
        .listed("merge [FILE...]", "add up the parts of a count that was split with --part")
}

/// Add up the lines that `count --part` printed, or say which are missing
#[derive(Args)]
#[command(after_help = "Example: merge slurm-*.out")]
struct MergeArgs {
    /// Files that hold them among other lines; by default, stdin
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

fn run(session: &mut Session, args: MergeArgs, options: Options) -> Result<Status, Failure> {
    if options.all || options.unique {
        return Err(Failure::new(
            "`merge` takes no --all or --unique; each part line says what it counts",
        ));
    }
    let mut merge = Merge::default();
    let stdin = [PathBuf::from("-")];
    for path in if args.files.is_empty() { &stdin[..] } else { &args.files } {
        let Source { name, bytes, .. } = Source::open(session, path)?;
        let unreadable = |error| Failure::unreadable(&name, &error);
        let mut lines = Lines::new(bytes);
        let mut origin = Origin { source: name.as_str().into(), line: 0 };
        while let Some(line) = lines.next().map_err(unreadable)? {
            origin.line += 1;
            if let Line::Text(line) = line {
                merge.read_line(&origin, &line).map_err(|refusal| explain(refusal, &[]))?;
            }
        }
    }
    if merge.repeated() > 0 {
        let parts = counted(merge.repeated() as u64, "part");
        session.console.notice(format_args!("{parts} came more than once, and the copies agree."));
    }
    print_total(session, &merge)?;
    if let (Some(record), Ok(total)) = (merge.first(), merge.total()) {
        session.console.flush()?;
        session.console.notice(comparison(&record.question, total));
    }
    Ok(Status::Success)
}

fn comparison(question: &Question, total: u128) -> String {
    match published::count(question.n, question.unique) {
        Some(count) if u128::from(count) == total => "This agrees with the published count.".into(),
        Some(count) => format!("This differs from the published count, which is {count}."),
        None => "This release knows of no published count to compare it with.".into(),
    }
}

pub fn print_total(session: &mut Session, merge: &Merge) -> Result<(), Failure> {
    let total = merge.total().map_err(|refusal| explain(refusal, &merge.spoilt))?;
    let total = session.console.palette().paint(Meaning::Count, total);
    Ok(writeln!(session.console, "{total}")?)
}

/// Which release made the parts of a question, if this one cannot add to them.
pub fn other_release(question: &Question) -> Option<String> {
    let division = &*question.division;
    let maker = match EARLIER_DIVISIONS.iter().find(|&&(name, _)| name == division) {
        _ if division == DIVISION => return None,
        Some((_, release)) => format!("queens {release}"),
        None => "a newer queens".into(),
    };
    let division = Quoted(division);
    Some(format!("{maker} made the parts of division {division}, and only it can finish that set"))
}

pub fn explain(refusal: Refusal, spoilt: &[(Origin, &str)]) -> Failure {
    let mut message = match refusal {
        Refusal::Nothing => "found no intact part line; `count N --part I/K` prints them".into(),
        Refusal::UnknownFormat(origin) => {
            format!("{origin}: this part is in a newer format; merge it with a newer queens")
        }
        Refusal::NotMultipleOfEight => {
            "the parts of this unique count do not add up to a multiple of 8, so one is wrong"
                .into()
        }
        Refusal::Conflict(records) => {
            let details = records
                .iter()
                .map(|(origin, record)| format!("{origin}: subtotal {}", record.subtotal));
            format!(
                "two runs of part {} are in conflict; run it again and delete the wrong line{}",
                records[0].1.part,
                indented(details)
            )
        }
        Refusal::Mixed(records) => {
            let [first, second] = [0, 1].map(|index| &records[index].1.question);
            let what = if (first.n, first.unique) == (second.n, second.unique) {
                "divisions of the work"
            } else {
                "questions"
            };
            let details = records.iter().map(|(origin, record)| {
                format!(
                    "{origin}: {} in {} parts",
                    Quoted(&record.question.to_string()),
                    record.part.of()
                )
            });
            let mut releases: Vec<_> =
                [first, second].into_iter().filter_map(other_release).collect();
            releases.dedup();
            format!(
                "the parts come from different {what}; merge each set by itself{}{}",
                indented(details),
                indented(releases.into_iter())
            )
        }
        Refusal::Missing { question, parts, of, cpu_seconds_left } => {
            let flag = if question.unique { " --unique" } else { "" };
            let advice = other_release(&question).unwrap_or_else(|| {
                format!(
                    "`count {}{flag} --part LIST/{of}` does the parts in such a list",
                    question.n
                )
            });
            format!("{}\n  {advice}", missing(&parts, of, cpu_seconds_left))
        }
    };
    message +=
        &indented(spoilt.iter().map(|(origin, how)| format!("{origin}: a part line is {how}")));
    Failure::new(message)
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
        for array in parts.chunk_by(|&a, &b| offset(a) == offset(b)) {
            let offset = offset(array[0]);
            message += &format!("\n  with offset {offset}: {}", ranges(array, offset));
        }
    }
    message
}

fn indented(details: impl ExactSizeIterator<Item = String>) -> String {
    let left_out = details.len().saturating_sub(DETAILS);
    let mut text: String = details.take(DETAILS).map(|detail| format!("\n  {detail}")).collect();
    if left_out > 0 {
        write!(text, "\n  and {left_out} more").expect("a String takes everything");
    }
    text
}
