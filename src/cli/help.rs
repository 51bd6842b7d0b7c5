//! The text of `help`.

use super::commands;
use super::failure::{Failure, Status};
use super::grammar::complaints::unknown_command;
use super::session::{Input, Session};

const USAGE: &str = "\
Usage: `queens` starts a prompt. `queens 6` or `queens COMMAND` answers once.
";

const INTRODUCTION: &str = "\
Type n for the solutions of n queens (above 8, only their count), or 0 to quit. \
{2,4,1,3} gives the row of each column's queen, counted from the bottom left.
";

const CLOSING: &str = "\
Commands take a partial board, \"{2,4,_,_}\", and --queen b4 or --block c3.
Options: --unique, --format svg, --color never, --prompt (for IDEs), --version
";

pub fn print(session: &mut Session, command: Option<String>) -> Result<Status, Failure> {
    let text = match command {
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
    let usage = if is_in_shell { USAGE } else { "" };
    format!("{usage}{INTRODUCTION}\n{lines}\n{CLOSING}")
}
