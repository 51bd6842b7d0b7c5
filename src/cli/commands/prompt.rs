//! `history`, `clear`, `help` and `quit`, which are about the prompt itself.

use std::io::Write;

use clap::Args;
use console::Term;

use crate::cli::command::{Action, Command, Options, Request, refuse_sizes};
use crate::cli::failure::{Failure, Status};
use crate::cli::session::{Input, Session};
use crate::cli::wording::is_unprintable;

/// With the command and the next prompt, they fit a window of 24 lines.
const RECENT: usize = 20;

pub fn history() -> Command {
    Command::new("history", run_history).listed("history", "list the latest lines")
}

/// List the latest lines that were typed at the prompt
#[derive(Args)]
#[command(after_help = "Example: history")]
struct HistoryArgs;

fn run_history(session: &mut Session, _: HistoryArgs, _: Options) -> Result<Status, Failure> {
    let Input::Terminal(editor) = &session.input else {
        return Err(Failure::new("only the prompt at a terminal keeps a history"));
    };
    let latest: Vec<_> = editor.remembered().rev().take(RECENT).collect();
    for line in latest.into_iter().rev() {
        writeln!(session.console, "{}", line.replace(is_unprintable, " "))?;
    }
    Ok(Status::Success)
}

pub fn clear() -> Command {
    Command::new("clear", run_clear).listed("clear", "clear the screen")
}

/// Clear the screen
#[derive(Args)]
#[command(alias = "cls", after_help = "Example: clear")]
struct ClearArgs;

fn run_clear(session: &mut Session, _: ClearArgs, _: Options) -> Result<Status, Failure> {
    if session.console.has_screen() {
        Term::stdout().clear_screen()?;
    }
    Ok(Status::Success)
}

pub fn help() -> Command {
    Command::shorthand("help", help_request)
        .listed("help [COMMAND]", "a command's options, and an example")
}

/// List the commands, or explain one
#[derive(Args)]
#[command(aliases = ["?", "h"], after_help = "Example: help check")]
struct HelpArgs {
    /// The one to explain
    command: Option<String>,
}

fn help_request(args: HelpArgs, sizes: Vec<String>, options: Options) -> Result<Request, Failure> {
    refuse_sizes(&sizes)?;
    Ok(Request { options, action: Action::Help(args.command) })
}

pub fn quit() -> Command {
    Command::shorthand("quit", quit_request)
        .listed("quit", "leave, as Ctrl-D does; Ctrl-C stops a long search")
}

/// Leave. So do Ctrl-D and any number below 1
#[derive(Args)]
#[command(aliases = ["exit", "q"], after_help = "Example: quit")]
struct QuitArgs;

fn quit_request(_: QuitArgs, sizes: Vec<String>, options: Options) -> Result<Request, Failure> {
    refuse_sizes(&sizes)?;
    Ok(Request { options, action: Action::Quit })
}
