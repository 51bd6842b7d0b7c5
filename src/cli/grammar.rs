//! The one grammar of the shell and the prompt. The comments on its items are the help text.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

use super::values::{self, Integer};
use crate::board::Square;
use crate::solve::Part;

const OVERVIEW: &str = "\
Type n for the solutions of n queens (above 8, only their count), or 0 to quit.
{2,4,1,3} gives the row of each column's queen, counted from the bottom left.

  unique [on|off]   switch between all solutions and one from each class
  all               go back to all solutions; `all 6`, `unique 6` answer once
  count N           the bare number of solutions, up to n = 28
  list N            the solutions alone, up to n = 32
  place N           one solution as a 0/1 matrix, or `Not possible`
  show [K]          draw the last listing, its solution K, or any placement
  check [FILE]      judge a placement, or the output of your own program
  symmetries K      the eight images of solution K, or of any placement
  classes N         how the solutions fall into classes under symmetry
  trace N           watch the backtracker at work
  merge [FILE...]   add up the parts of a count that was split with --part
  help [COMMAND]    a command's options, and an example
  quit              also `exit`, or Ctrl-D; Ctrl-C stops a long search

count, list and place also take --queen b4, --block c3 and --board FILE.
From the shell:  queens 6,  queens count 12 --unique,  echo 4 | queens place
Options: --unique, --color auto|always|never, --prompt (for IDEs), --version
";

#[derive(Parser)]
#[command(name = "queens", version, no_binary_name = true, override_help = OVERVIEW)]
#[command(disable_help_subcommand = true, allow_negative_numbers = true, args_override_self = true)]
pub struct Grammar {
    #[command(flatten)]
    pub options: Options,
    pub sizes: Vec<String>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Options {
    /// One solution from each class under symmetry
    #[arg(long, global = true, display_order = 100)]
    pub unique: bool,
    /// All solutions, whatever the prompt's mode
    #[arg(long, global = true, display_order = 100)]
    pub all: bool,
    #[arg(
        long,
        global = true,
        hide = true,
        ignore_case = true,
        alias = "colour",
        value_name = "WHEN"
    )]
    pub color: Option<ColorChoice>,
    #[arg(long)]
    pub prompt: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum ColorChoice {
    #[default]
    Auto,
    Always,
    Never,
}

#[derive(Subcommand)]
pub enum Command {
    /// Switch between all solutions and the smallest of each class under symmetry
    #[command(
        allow_negative_numbers = true,
        after_help = "Example: unique 6   answers once, and leaves the mode as it is"
    )]
    Unique {
        /// `on`, `off`, or sizes to answer
        #[arg(value_name = "on|off|N")]
        words: Vec<String>,
    },
    /// Go back to all solutions
    #[command(
        allow_negative_numbers = true,
        after_help = "Example: all 6   answers once, and leaves the mode as it is"
    )]
    All {
        /// Sizes to answer
        #[arg(value_name = "N")]
        words: Vec<String>,
    },
    /// Print the number of solutions, up to n = 28 (64 with constraints)
    #[command(allow_negative_numbers = true, after_help = "Example: count 12 --unique")]
    Count {
        #[command(flatten)]
        puzzle: Puzzle,
        /// Use T threads, not one for each core
        #[arg(long, value_name = "T", value_parser = values::threads)]
        threads: Option<usize>,
        /// Do part I of K, and print a line for `merge`
        #[arg(long, value_name = "I/K", allow_hyphen_values = true, value_parser = values::part)]
        part: Option<Part>,
    },
    /// Print the solutions alone, up to n = 32 (64 with constraints)
    #[command(allow_negative_numbers = true, after_help = "Example: list 8 --queen b4 --queen d5")]
    List {
        #[command(flatten)]
        puzzle: Puzzle,
        /// Stop after K solutions
        #[arg(long, value_name = "K", value_parser = values::limit)]
        limit: Option<usize>,
        /// array (the default), plain, matrix, json or board
        #[arg(long, ignore_case = true, hide_possible_values = true)]
        format: Option<Format>,
    },
    /// Print one solution or `Not possible`. From the shell, N may come on stdin.
    /// Up to n = 10,000,000; as a matrix, 10,000; with constraints, 64.
    #[command(
        verbatim_doc_comment,
        allow_negative_numbers = true,
        after_help = "Example: place 1000 --format array"
    )]
    Place {
        #[command(flatten)]
        puzzle: Puzzle,
        /// matrix (the default), array, plain, json or board
        #[arg(long, ignore_case = true, hide_possible_values = true)]
        format: Option<Format>,
    },
    /// Draw a placement, solution K of the last size, or the whole last listing
    #[command(allow_negative_numbers = true, after_help = "Example: show {2,4,6,8,3,1,7,5}")]
    Show {
        #[command(flatten)]
        subject: Subject,
        /// board (the default), array, plain, matrix or json
        #[arg(long, ignore_case = true, hide_possible_values = true)]
        format: Option<Format>,
    },
    /// Judge placements and counts in any usual notation, and explain the faults.
    /// With no argument it reads stdin, or at the prompt a paste.
    /// --all demands every solution, and --unique one of each class, up to n = 18.
    /// Status: 0 right, 1 wrong, 2 unreadable.
    #[command(
        verbatim_doc_comment,
        allow_negative_numbers = true,
        after_help = "Example: java Queens < sizes.txt | queens check --all"
    )]
    Check {
        /// A file, or the placement itself
        #[arg(value_name = "FILE|PLACEMENT")]
        words: Vec<OsString>,
        /// The board size, where the answer does not say
        #[arg(long, value_parser = values::positive)]
        n: Option<usize>,
        /// text (the default), or json for autograders
        #[arg(long, ignore_case = true, hide_possible_values = true)]
        format: Option<ReportFormat>,
    },
    /// Print the eight images of a placement, or of solution K of the last size
    #[command(allow_negative_numbers = true, after_help = "Example: symmetries {2,4,6,1,3,5}")]
    Symmetries(Subject),
    /// Show how the solutions fall into classes under symmetry, up to n = 28
    #[command(allow_negative_numbers = true, after_help = "Example: classes 8")]
    Classes {
        /// The board size
        #[arg(value_parser = values::positive)]
        n: usize,
    },
    /// Show each step of the backtracker up to the first solution, up to n = 20.
    /// With --all, it goes through the whole tree, up to n = 10.
    #[command(verbatim_doc_comment, allow_negative_numbers = true, after_help = "Example: trace 4")]
    Trace {
        /// The board size
        #[arg(value_parser = values::positive)]
        n: usize,
        /// Only count the whole tree's nodes, up to n = 16
        #[arg(long)]
        summary: bool,
    },
    /// Add up the lines that `count --part` printed, or say which are missing
    #[command(after_help = "Example: merge slurm-*.out")]
    Merge {
        /// Files that hold them among other lines; by default, stdin
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// List the commands, or explain one
    #[command(alias = "?", after_help = "Example: help check")]
    Help {
        /// The one to explain
        command: Option<String>,
    },
    /// Leave. So do `exit`, Ctrl-D, and any number below 1
    #[command(alias = "exit", after_help = "Example: quit")]
    Quit,
}

#[derive(Args)]
pub struct Puzzle {
    /// The board size
    #[arg(value_parser = values::positive)]
    pub n: Option<usize>,
    /// Fix a queen on b4, or on 2,4; may be repeated
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = values::square)]
    pub queen: Vec<Square>,
    /// Keep a square empty; may be repeated
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = values::square)]
    pub block: Vec<Square>,
    /// A grid (- for stdin): . free, * x # blocked, Q fixed
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
}

#[derive(Args)]
pub struct Subject {
    /// A placement, a file of them, or a solution's number
    #[arg(value_name = "PLACEMENT|K")]
    pub words: Vec<OsString>,
    /// The board size, in place of the last one
    #[arg(long, value_parser = values::positive)]
    pub n: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Array,
    Plain,
    Matrix,
    Json,
    Board,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
}

/// A line or a shell command that has been understood.
pub struct Request {
    pub options: Options,
    pub action: Action,
}

pub enum Action {
    Nothing,
    /// Sizes to answer in turn.
    Sizes(Vec<Integer>),
    /// Unique mode goes on or off, or with `None` to the other state.
    SetMode(Option<bool>),
    Print(String),
    Quit,
    Run(Box<Command>),
}

/// The grammar, with each command's help set to name it as the prompt does.
pub fn built() -> clap::Command {
    Grammar::command().mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        command.bin_name(name).args_override_self(true)
    })
}

/// The words that start a command.
pub fn command_names() -> Vec<String> {
    let names = |command: &clap::Command| {
        let words = [command.get_name()].into_iter().chain(command.get_all_aliases());
        words.filter(|&word| word != "?").map(String::from).collect::<Vec<_>>()
    };
    Grammar::command().get_subcommands().flat_map(names).collect()
}

pub fn is_command(word: &str) -> bool {
    command_names().contains(&word.to_lowercase())
}

/// The words that could come next, for completion.
pub fn words_after(before: &[&str]) -> Vec<String> {
    let mut grammar = built();
    grammar.build();
    let Some(command) = before.first().filter(|&&name| name != "help") else {
        return command_names();
    };
    let options =
        grammar.find_subcommand(command).into_iter().flat_map(clap::Command::get_arguments);
    let flag = |option: &clap::Arg| option.get_long().map(|name| format!("--{name}"));
    let options: Vec<_> = options.filter(|option| !option.is_hide_set()).collect();
    let awaiting = options.iter().find(|option| {
        flag(option).as_deref() == before.last().copied() && option.get_action().takes_values()
    });
    match awaiting {
        Some(option) => {
            option.get_possible_values().iter().map(|value| value.get_name().into()).collect()
        }
        None if before == ["unique"] => vec!["on".into(), "off".into()],
        None => options.into_iter().filter_map(flag).collect(),
    }
}
