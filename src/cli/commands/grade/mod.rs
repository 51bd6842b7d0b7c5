//! `grade`: has one program or a whole class graded, and prints the report or the grade sheet.

mod json;
mod row;
mod table;
mod text;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};

use self::row::Row;
use self::table::Table;
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::interrupt::CONTROL;
use crate::cli::output::progress::Progress;
use crate::cli::paths;
use crate::cli::session::Session;
use crate::cli::signals::DeferredExit;
use crate::cli::wording::Quoted;
use crate::grade::{self, Launch, Program, Sheet, Task, Verdict, filled};

/// In the command, this stands for each path.
const HOLE: &str = "{}";

pub fn command() -> Command {
    Command::new("grade", run)
        .listed("grade -- COMMAND", "run your program, and hold it to the assignment's rules")
        .takes_unique("Test the program's unique solutions too")
}

/// Run your own program, and hold it to the assignment's rules. With --unique it must also list one
/// solution of each class. The program runs with your rights: this is no sandbox. Status: 0 right,
/// 1 wrong, 2 not started or unreadable.
#[derive(Args)]
#[command(
    override_usage = "queens grade [OPTIONS] -- COMMAND...",
    after_help = "Examples: grade -- java Queens
  grade --format csv --each submissions/* -- java -cp \"{}\" Queens"
)]
pub struct GradeArgs {
    /// Grade the judge's problem: one matrix, or `Not possible`
    #[arg(long)]
    pub place: bool,
    /// The time limit of each run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Duration,
    /// text (the default), json or csv
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    pub format: Option<SheetFormat>,
    /// Grade each of these, with {} in the command standing for it
    #[arg(long, value_name = "PATH", num_args = 1..)]
    pub each: Vec<PathBuf>,
    /// The command that starts the program
    #[arg(value_name = "COMMAND", trailing_var_arg = true)]
    pub command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum SheetFormat {
    Text,
    Json,
    Csv,
}

fn seconds(word: &str) -> Result<Duration, &'static str> {
    let seconds = word.trim().parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("it must be a number of seconds, such as 10 or 2.5, up to a day")
}

pub fn run(session: &mut Session, args: GradeArgs, options: Options) -> Result<Status, Failure> {
    refuse_nonsense(&args, options)?;
    let task = if args.place { Task::Place } else { Task::Driver { unique: options.unique } };
    let (format, is_class) = (args.format.unwrap_or(SheetFormat::Text), !args.each.is_empty());
    let submissions = submissions(&args);
    let table = Table::new(task, submissions.iter().map(|(name, _)| name.as_str()));
    let out = &mut session.console;
    let mut rows = Vec::new();
    for (nth, (submission, command)) in (1..).zip(&submissions) {
        let label = match is_class {
            true => format!("grading {nth} of {}, {}", submissions.len(), Quoted(submission)),
            false => "grading".into(),
        };
        let launch = &Launch::command(command.clone());
        let program = Program { launch, time_limit: args.timeout, control: &CONTROL };
        let row = Row { submission: submission.clone(), sheet: grade(&program, task, label)? };
        // Each row goes out at once, so that Ctrl-C loses none.
        let printed = match format {
            SheetFormat::Text if is_class => table.print_aligned(out, &row, nth == 1),
            SheetFormat::Text => text::print(out, &row.sheet),
            SheetFormat::Csv => table.print_csv(out, &row, nth == 1),
            SheetFormat::Json => Ok(()),
        };
        even_if_unread(printed.and_then(|()| out.flush()))?;
        rows.push(row);
    }
    even_if_unread(match format {
        SheetFormat::Text if is_class => table::print_totals(out, &rows),
        SheetFormat::Json => json::print(out, &rows, is_class),
        _ => Ok(()),
    })?;
    Ok(match rows.iter().map(|row| row.sheet.verdict()).max() {
        Some(Verdict::Right) => Status::Success,
        Some(Verdict::Wrong) => Status::Wrong,
        _ => Status::Failed,
    })
}

fn grade(program: &Program, task: Task, label: String) -> Result<Sheet, Failure> {
    // A signal must not end us before we have ended the program.
    let _deferred_exit = DeferredExit::new();
    let _progress = Progress::start(label);
    Ok(grade::grade(program, task)?)
}

/// The verdict stands even if nobody reads the report to its end.
fn even_if_unread(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// What to call each, and its command.
fn submissions(args: &GradeArgs) -> Vec<(String, Vec<OsString>)> {
    if args.each.is_empty() {
        return vec![(args.command.join(" ".as_ref()).display().to_string(), args.command.clone())];
    }
    let paths = args.each.iter().flat_map(|path| paths::expand(path));
    let command =
        |path: &Path| args.command.iter().map(|word| filled(word, HOLE, path.as_ref())).collect();
    paths.map(|path| (path.display().to_string(), command(&path))).collect()
}

fn refuse_nonsense(args: &GradeArgs, options: Options) -> Result<(), Failure> {
    let has_hole = args.command.iter().any(|word| word.to_string_lossy().contains(HOLE));
    Err(Failure::new(match args.each.is_empty() {
        _ if args.command.is_empty() => {
            "`grade` needs the command that starts the program, after --, as in `grade -- java Queens`"
        }
        _ if args.place && (options.unique || options.all) => {
            "--place takes no --unique or --all: the judge's problem asks for any one solution"
        }
        false if !has_hole => {
            "with --each, the command needs a \"{}\" to stand for each path, as in `-- java -cp \"{}\" Queens`"
        }
        _ => return Ok(()),
    }))
}
