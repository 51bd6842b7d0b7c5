//! `help`.

use clap::Args;

use crate::cli::command::{Command, Options};
use crate::cli::commands;
use crate::cli::failure::{Failure, Status};
use crate::cli::grammar::complaints::unknown_command;
use crate::cli::session::{Input, Session};

const INTRODUCTION: &str = "\
Type n for the solutions of n queens (above 8, only their count), or 0 to quit. \
{2,4,1,3} gives the row of each column's queen, counted from the bottom left.
";

const CLOSING: &str = "\
count, list, place and check take --queen b4, --block c3, --board and --partial.
From the shell: `queens 6`, `queens count 12 --unique`, `echo 4 | queens place`
Options: --unique, --color auto|always|never, --prompt (for IDEs), --version
";

pub fn command() -> Command {
    Command::new("help", run).listed("help [COMMAND]", "a command's options, and an example")
}

/// List the commands, or explain one
#[derive(Args)]
#[command(aliases = ["?", "h"], after_help = "Example: help check")]
pub struct HelpArgs {
    /// The one to explain
    pub command: Option<String>,
}

pub fn run(session: &mut Session, args: HelpArgs, _: Options) -> Result<Status, Failure> {
    let text = match args.command {
        None => overview(matches!(session.input, Input::Shell)),
        Some(name) => {
            let command = commands::find(&name).ok_or_else(|| unknown_command(&name))?;
            command.described().render_help().to_string()
        }
    };
    session.console.print_help(&text)?;
    Ok(Status::Success)
}

fn overview(is_in_shell: bool) -> String {
    let shown =
        commands::all().into_iter().filter(|command| is_in_shell || !command.is_for_scripts);
    let listed = shown.filter_map(|command| command.overview);
    let lines: String =
        listed.map(|(usage, summary)| format!("  {usage:16}  {summary}\n")).collect();
    format!("{INTRODUCTION}\n{lines}\n{CLOSING}")
}
