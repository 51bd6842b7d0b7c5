//! `grade`: has one program or a whole class graded, and prints the report or the grade sheet.

mod folder;
mod gradescope;
mod json;
mod plan;
mod row;
mod table;
mod text;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use self::folder::Folder;
use self::plan::{Entry, Plan};
use self::row::Row;
use self::table::Table;
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::interrupt::CONTROL;
use crate::cli::output::console::Console;
use crate::cli::output::progress::Progress;
use crate::cli::paths;
use crate::cli::session::Session;
use crate::cli::signals::DeferredExit;
use crate::cli::wording::Quoted;
use crate::error::Error;
use crate::grade::{self, NotBuilt, Program, Report, Scheme, Task, Verdict};

pub fn command() -> Command {
    Command::new("grade", run)
        .listed("grade FILE", "run your program, and hold it to the assignment's rules")
        .takes_mode()
        .takes_unique("Test the program's unique solutions too")
}

/// Build a program in Java, Python, C or C++ from its files, folder or zip, or start any by a
/// command, and hold it to the assignment's rules. Status: 0 right, 1 wrong, 2 not started or
/// unreadable.
#[derive(Args)]
#[command(
    override_usage = "queens grade [OPTIONS] PATH... | -- COMMAND...",
    after_help = "Examples: grade Queens.java
  grade --each submissions.zip --out graded
  grade --each submissions/* -- node \"{}\""
)]
struct GradeArgs {
    /// The judge's problem: one matrix, or `Not possible`
    #[arg(long)]
    place: bool,
    /// Judge only its answers, whatever it gives
    #[arg(long)]
    solver: bool,
    /// What to type for a size, which is n in braces
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    input: Option<String>,
    /// The time limit of each run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Duration,
    /// text (the default), json, csv or gradescope
    #[arg(
        long,
        ignore_case = true,
        hide_possible_values = true,
        default_value = "text",
        hide_default_value = true
    )]
    format: SheetFormat,
    /// Grade each path, or each student in a Canvas zip
    #[arg(long, value_name = "PATH", num_args = 1..)]
    each: Vec<PathBuf>,
    /// What rules are worth, as in counts=4,lists=4
    #[arg(long, value_name = "RULE=N", value_delimiter = ',', value_parser = worth)]
    points: Vec<(String, f64)>,
    /// Write the marks and the students' reports there
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Run programs with your rights, and not confined
    #[arg(long)]
    trust: bool,
    #[arg(value_name = "PATH", hide = true)]
    paths: Vec<PathBuf>,
    #[arg(value_name = "COMMAND", last = true, hide = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum SheetFormat {
    Text,
    Json,
    Csv,
    Gradescope,
}

fn worth(word: &str) -> Result<(String, f64), &'static str> {
    let expected = "it must be a rule and its points from 0 to 1000, as in counts=4,lists=2.5";
    let (rule, points) = word.split_once(['=', ':']).ok_or(expected)?;
    let points = points.trim().parse().ok().filter(|points| (0.0..=1000.0).contains(points));
    Ok((rule.trim().to_lowercase().replace('-', "_"), points.ok_or(expected)?))
}

fn seconds(word: &str) -> Result<Duration, &'static str> {
    let seconds = word.trim().parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("it must be a number of seconds, such as 10 or 2.5, up to a day")
}

fn run(session: &mut Session, mut args: GradeArgs, options: Options) -> Result<Status, Failure> {
    refuse_nonsense(&args, options)?;
    args.out = args.out.as_deref().map(paths::with_home);
    let task = match (args.place, args.solver) {
        (true, _) => Task::Place,
        (_, true) => Task::Solver,
        _ => Task::Driver { unique: options.unique_or(session.unique), all: options.all },
    };
    let scheme = scheme(task, &args.points)?;
    let plan = Plan::new(&args)?;
    let table = Table::new(task, plan.names());
    let grading = Grading { args, task, scheme, plan, table };
    let rows = grading.run(&mut session.console)?;
    Ok(match rows.iter().map(|row| row.report.verdict()).max() {
        Some(Verdict::Right) => Status::Success,
        Some(Verdict::Wrong) => Status::Wrong,
        _ => Status::Failed,
    })
}

struct Grading {
    args: GradeArgs,
    task: Task,
    scheme: Scheme,
    plan: Plan,
    table: Table,
}

impl Grading {
    fn is_class(&self) -> bool {
        !self.args.each.is_empty()
    }

    fn run(&self, out: &mut Console) -> Result<Vec<Row>, Failure> {
        let open = |path| Folder::open(path, &self.table, self.plan.names());
        let mut folder = self.args.out.as_deref().map(open).transpose()?;
        let mut rows = Vec::new();
        for (nth, entry) in (1..).zip(&self.plan.entries) {
            let row = self.grade(entry, nth)?;
            // Each row goes out at once, so that Ctrl-C loses none.
            if let Some(folder) = &mut folder {
                folder.add(&row, &self.table, self.scheme.full_mark())?;
            }
            even_if_unread(self.print_row(out, &row, nth == 1).and_then(|()| out.flush()))?;
            rows.push(row);
        }
        even_if_unread(match self.args.format {
            SheetFormat::Text if self.is_class() => table::print_totals(out, &rows),
            SheetFormat::Json => json::print(out, &rows, self.is_class()),
            _ => Ok(()),
        })?;
        if let Some(folder) = folder {
            even_if_unread(out.flush())?;
            out.notice(folder.summary());
        }
        Ok(rows)
    }

    fn grade(&self, entry: &Entry, nth: usize) -> Result<Row, Failure> {
        let submission = entry.submission();
        // A signal must not end us before we have ended the program, and removed its folder.
        let _deferred_exit = DeferredExit::new();
        let _progress = Progress::start(if self.is_class() {
            format!("grading {nth} of {}, {}", self.plan.entries.len(), Quoted(&submission.name))
        } else {
            "grading".into()
        });
        let scratch = tempfile::TempDir::with_prefix("queens-")
            .map_err(|error| Failure::new(format!("cannot make a scratch folder: {error}")))?;
        let (main, report) = match self.plan.launch(entry, scratch.path()) {
            Ok((main, launch)) => {
                let program = Program {
                    launch: &launch,
                    input: self.args.input.as_deref(),
                    time_limit: self.args.timeout,
                    control: &CONTROL,
                };
                (main, grade::grade(&program, self.task)?)
            }
            Err(NotBuilt::Failed { why, errors }) => (None, Report::not_built(why, errors)),
            Err(NotBuilt::Stopped) => return Err(Error::Stopped.into()),
        };
        let mark = self.scheme.mark(&report);
        Ok(Row {
            submission: submission.name.clone(),
            student: submission.student.clone(),
            main,
            report,
            mark,
        })
    }

    fn print_row(&self, out: &mut Console, row: &Row, is_first: bool) -> io::Result<()> {
        match self.args.format {
            SheetFormat::Text if self.is_class() => {
                if is_first {
                    self.table.print_heading(out)?;
                }
                self.table.print_row(out, row)
            }
            SheetFormat::Text => {
                let has_points = !self.args.points.is_empty();
                let mark = has_points.then(|| row.mark_line(self.scheme.full_mark()));
                let lines =
                    row.main_line().into_iter().chain(text::lines(&row.report, out.palette()));
                lines.chain(mark).try_for_each(|line| out.say(line))
            }
            SheetFormat::Csv => {
                let heading = if is_first { self.table.csv_heading() } else { String::new() };
                write!(out, "{heading}{}", self.table.csv_row(row))
            }
            SheetFormat::Gradescope => writeln!(out, "{}", gradescope::results(row, &self.scheme)),
            SheetFormat::Json => Ok(()),
        }
    }
}

/// The verdict stands even if nobody reads the report to its end.
fn even_if_unread(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

fn scheme(task: Task, points: &[(String, f64)]) -> Result<Scheme, Failure> {
    let mut scheme = Scheme::new(task);
    for (name, points) in points {
        let Some(rule) = scheme.rules().find(|rule| rule.code_and_text().0 == name) else {
            let names: Vec<_> = scheme.rules().map(|rule| rule.code_and_text().0).collect();
            let names = names.join(", ");
            let hint = if name == "unique" { "; --unique adds that one" } else { "" };
            let name = Quoted(name);
            return Err(Failure::new(format!(
                "--points names {name}, but the rules are {names}{hint}"
            )));
        };
        scheme.set(rule, *points);
    }
    if scheme.full_mark() == 0.0 {
        return Err(Failure::new("--points leaves no rule that is worth anything"));
    }
    Ok(scheme)
}

fn refuse_nonsense(args: &GradeArgs, options: Options) -> Result<(), Failure> {
    let mut words = args
        .command
        .iter()
        .map(AsRef::as_ref)
        .chain(args.paths.iter().chain(&args.each).map(|path| path.as_os_str()));
    let has_n_as_argument = words.any(grade::stands_for_n);
    if args.place && (options.unique || options.all) {
        Err(Failure::new(
            "--place takes no --unique or --all: the judge's problem asks for any one solution",
        ))
    } else if args.solver && (args.place || options.unique || options.all) {
        Err(Failure::new(
            "--solver takes no --place, --unique or --all: it sees what the program gives",
        ))
    } else if args.input.as_ref().is_some_and(|words| !words.contains("{n}")) && !has_n_as_argument
    {
        Err(Failure::new("--input needs a {n} to stand for the size, as in --input \"{n} y\""))
    } else if args.format == SheetFormat::Gradescope && !args.each.is_empty() {
        Err(Failure::new("--format gradescope takes no --each: it describes one submission"))
    } else {
        Ok(())
    }
}
