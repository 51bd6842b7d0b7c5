//! What `grade` can be asked, and what makes no sense.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use crate::cli::command::Options;
use crate::cli::failure::Failure;
use crate::cli::wording::Quoted;
use crate::grade::{self, Scheme, Task};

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
pub struct GradeArgs {
    /// The judge's problem: one matrix, or `Not possible`
    #[arg(long)]
    pub place: bool,
    /// Judge only its answers, whatever it gives
    #[arg(long)]
    pub solver: bool,
    /// What to type for a size, which is n in braces
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    pub input: Option<String>,
    /// The time limit of each run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Duration,
    /// text (the default), json, csv or gradescope
    #[arg(
        long,
        ignore_case = true,
        hide_possible_values = true,
        default_value = "text",
        hide_default_value = true
    )]
    pub format: SheetFormat,
    /// Grade each path, or each student in a Canvas zip
    #[arg(long, value_name = "PATH", num_args = 1..)]
    pub each: Vec<PathBuf>,
    /// What rules are worth, as in counts=4,lists=4
    #[arg(long, value_name = "RULE=N", value_delimiter = ',', value_parser = worth)]
    pub points: Vec<(String, f64)>,
    /// Keep the marks and the students' reports there
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Run programs with your rights, and not confined
    #[arg(long)]
    pub trust: bool,
    #[arg(value_name = "PATH", hide = true)]
    pub paths: Vec<PathBuf>,
    #[arg(value_name = "COMMAND", last = true, hide = true)]
    pub command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum SheetFormat {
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

pub fn scheme(task: Task, points: &[(String, f64)]) -> Result<Scheme, Failure> {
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

pub fn refuse_nonsense(args: &GradeArgs, options: Options) -> Result<(), Failure> {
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
