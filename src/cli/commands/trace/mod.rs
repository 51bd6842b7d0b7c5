//! `trace`: three views of the real backtracker.

mod player;
mod steps;

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};

use clap::Args;

use self::steps::Event;
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::interrupt::CONTROL;
use crate::cli::output::console::Console;
use crate::cli::output::palette::Meaning;
use crate::cli::output::progress::Progress;
use crate::cli::session::Session;
use crate::cli::sizes;
use crate::cli::wording::counted;
use crate::error::Error;
use crate::solve::backtrack::{self, Observer};

pub fn command() -> Command {
    Command::new("trace", run)
        .listed("trace N", "watch the backtracker at work; --step draws it on a board")
        .takes_all("Go through the whole tree, up to n = 10")
}

/// Show each step of the backtracker up to the first solution, up to n = 20
#[derive(Args)]
#[command(after_help = "Example: trace 8 --step")]
struct TraceArgs {
    /// The board size
    #[arg(value_parser = sizes::one)]
    n: usize,
    /// Only count the whole tree's nodes, up to n = 16
    #[arg(long)]
    summary: bool,
    /// Draw a board at the terminal, and step through the whole tree with keys
    #[arg(long)]
    step: bool,
}

fn run(session: &mut Session, args: TraceArgs, options: Options) -> Result<Status, Failure> {
    let out = &mut session.console;
    let TraceArgs { n, summary, step } = args;
    if options.unique {
        return Err(Failure::new("`trace` takes --all, --step or --summary, but not --unique"));
    }
    // Each limit is about where the output passes a few million lines, or the wait ten seconds.
    let (limit, form, advice) = match (summary, step) {
        (true, true) => return Err(Failure::new("give either --step or --summary")),
        (true, false) => (16, "trace --summary", "try `count`"),
        (false, false) if options.all => (10, "trace --all", "try --summary"),
        (false, _) => (20, "trace", "try `place`"),
    };
    if n > limit {
        return Err(Failure::new(format!(
            "n is too large for `{form}`: the limit is {limit}; {advice}"
        )));
    }
    match (summary, step) {
        (true, _) => summarise(out, n)?,
        (_, true) => player::play(out, n)?,
        _ => narrate(out, n, options.all)?,
    }
    Ok(Status::Success)
}

/// Prints a line for each step, indented by its column.
fn narrate(out: &mut Console, n: usize, whole_tree: bool) -> io::Result<()> {
    let palette = out.palette();
    let (totals, end) = steps::walk(n, |step| {
        let indent = 2 * step.column();
        match writeln!(out, "{:indent$}{}", "", step.describe(palette)) {
            Ok(()) if whole_tree || step.event != Event::Solved => Continue(()),
            written => Break(written),
        }
    });
    let tried = counted(totals.tried, "square");
    match end.transpose()? {
        Some(()) => out.say(format_args!("The first solution came after {tried} tried.")),
        None => out.say(totals.of_whole_tree()),
    }
}

/// Prints the size of the whole tree.
fn summarise(out: &mut Console, n: usize) -> Result<(), Failure> {
    let mut counter = NodeCounter { nodes: vec![0; n + 1] };
    counter.nodes[0] = 1;
    let progress = Progress::of_search("tracing", n);
    // The whole tree is one task, which is sure to end.
    CONTROL.begin(1);
    if backtrack::search(n, &mut counter).is_break() {
        return Err(Error::Stopped.into());
    }
    drop(progress);
    let nodes: Vec<_> = counter.nodes.iter().map(u64::to_string).collect();
    out.say(format_args!("Nodes at the root, then in each column: {}", nodes.join(" ")))?;
    let total = out.palette().paint(Meaning::Count, counter.nodes.iter().sum::<u64>());
    let avoided = (n as u128).pow(n as u32);
    Ok(out.say(format_args!(
        "{total} nodes in all, where brute force tries {n}^{n} = {avoided} boards"
    ))?)
}

/// Counts the nodes by how many queens they have.
struct NodeCounter {
    nodes: Vec<u64>,
}

impl Observer for NodeCounter {
    type Stop = ();

    fn placed(&mut self, queens: &[u8]) -> ControlFlow<()> {
        self.nodes[queens.len()] += 1;
        if CONTROL.check().is_ok() { Continue(()) } else { Break(()) }
    }

    fn solved(&mut self, _: &[u8]) -> ControlFlow<()> {
        Continue(())
    }
}
