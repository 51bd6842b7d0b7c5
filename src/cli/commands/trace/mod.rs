//! `trace`: four views of the real backtracker.

mod player;
mod steps;
mod summary;
mod tree;

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};

use clap::Args;

use self::steps::Event;
use super::dead_end::LARGEST_TRACED;
use super::puzzle::BoardArgs;
use crate::board::Board;
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::output::console::Console;
use crate::cli::output::format::TextOrSvg;
use crate::cli::session::Session;
use crate::cli::wording::counted;

pub fn command() -> Command {
    Command::new("trace", run)
        .listed("trace N", "watch the backtracker at work; --step draws it on a board")
        .takes_all("Go through the whole tree, up to n = 10")
}

/// Show each step of the backtracker up to the first solution, up to n = 20
#[derive(Args)]
#[command(after_help = r#"Example: queens trace "{1,_,_,_}" --format svg > tree.svg"#)]
struct TraceArgs {
    #[command(flatten)]
    puzzle: BoardArgs,
    /// Count the nodes, the boards that it reaches, up to n = 16. With N as 4..10, a table that adds the squares tried: those placed or pruned
    #[arg(long)]
    summary: bool,
    /// Step through the whole tree on a board, with keys
    #[arg(long)]
    step: bool,
    /// text (the default), or svg to draw the tree
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    format: Option<TextOrSvg>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Lines { whole_tree: bool },
    Picture { whole_tree: bool },
    Player,
    Summary,
}

impl View {
    fn of(args: &TraceArgs, options: Options) -> Result<Self, Failure> {
        if options.unique {
            return Err(Failure::new("`trace` takes --all, --step or --summary, but not --unique"));
        }
        match (args.summary, args.step, args.format == Some(TextOrSvg::Svg)) {
            (false, false, false) => Ok(Self::Lines { whole_tree: options.all }),
            (false, false, true) => Ok(Self::Picture { whole_tree: options.all }),
            (false, true, false) => Ok(Self::Player),
            (true, false, false) => Ok(Self::Summary),
            _ => Err(Failure::new("give just one of --step, --summary and --format svg")),
        }
    }

    /// Each limit is about where the output passes a few million lines, or the wait ten seconds.
    fn admit(self, board: &Board) -> Result<(), Failure> {
        let (limit, form, advice) = match self {
            Self::Picture { .. } => return Ok(()),
            Self::Summary => (16, "trace --summary", "try `count`"),
            Self::Lines { whole_tree: true } => (10, "trace --all", "try --summary"),
            Self::Lines { .. } | Self::Player => (20, "trace", "try `place`"),
        };
        if board.open_columns() <= limit && board.n() <= LARGEST_TRACED {
            return Ok(());
        }
        Err(Failure::new(format!(
            "the board is too large for `{form}`: the limit is {limit} open columns, \
             and n = {LARGEST_TRACED}; {advice}"
        )))
    }
}

fn run(session: &mut Session, mut args: TraceArgs, options: Options) -> Result<Status, Failure> {
    let view = View::of(&args, options)?;
    let sizes = args.puzzle.sizes()?;
    if view == View::Summary && !sizes.is_single && !sizes.each.is_empty() {
        if args.puzzle.constraints.any_is_given() {
            return Err(Failure::new(
                "the table is about empty boards; give one size with constraints",
            ));
        }
        let sizes = sizes.positive()?;
        sizes.iter().try_for_each(|&n| view.admit(&Board::new(n)?))?;
        return summary::table(&mut session.console, &sizes).map(|()| Status::Success);
    }
    let board = args.puzzle.board(session, "trace")?;
    view.admit(&board)?;
    if board.clash().is_some() {
        return Err(Failure::new("no search starts from queens that attack each other"));
    }
    let out = &mut session.console;
    match view {
        View::Lines { whole_tree } => narrate(out, &board, whole_tree)?,
        View::Picture { whole_tree } => tree::print(out, &board, whole_tree)?,
        View::Player => player::play(out, &board)?,
        View::Summary => summary::of_board(out, &board)?,
    }
    Ok(Status::Success)
}

/// Prints a line for each step, indented by its depth.
fn narrate(out: &mut Console, board: &Board, whole_tree: bool) -> io::Result<()> {
    let palette = out.palette();
    let (totals, end) = steps::walk(board, |step| {
        let indent = 2 * step.depth();
        match writeln!(out, "{:indent$}{}", "", step.describe(palette)) {
            Ok(()) if whole_tree || step.event != Event::Solved => Continue(()),
            written => Break(written),
        }
    });
    let tried = counted(totals.tried, "square");
    let solutions = counted(totals.solutions, "solution");
    match end.transpose()? {
        Some(()) => out.say(format_args!("The first solution came after {tried} tried.")),
        None => out.say(format_args!("The whole tree has {solutions}, after {tried} tried.")),
    }
}
