//! `unique` and `all`, which switch the prompt's mode, or answer some sizes in one mode.

use clap::Args;

use crate::cli::command::{Action, Command, Options, Request};
use crate::cli::failure::Failure;
use crate::cli::sizes::Sizes;
use crate::cli::wording::Quoted;

pub fn unique() -> Command {
    Command::shorthand("unique", unique_request)
        .listed("unique [on|off]", "switch between all solutions and one from each class")
}

/// Switch between all solutions and the smallest of each class under symmetry
#[derive(Args)]
#[command(aliases = ["toggle", "u"], after_help = "Example: unique 6")]
struct UniqueArgs {
    /// `on`, `off`, or sizes to answer once, leaving the mode as it is
    #[arg(value_name = "on|off|N")]
    words: Vec<String>,
}

fn unique_request(
    args: UniqueArgs,
    sizes: Vec<String>,
    options: Options,
) -> Result<Request, Failure> {
    let text = [sizes, args.words].concat().join(" ");
    let mode = match &*text.to_lowercase() {
        "" | "unique" | "mode" => None,
        "on" => Some(true),
        "off" => Some(false),
        _ if text.contains(|letter: char| letter.is_ascii_digit()) => {
            return answer_once(&text, true, options);
        }
        other => {
            let other = Quoted(other);
            return Err(Failure::new(format!("`unique` takes on, off or a size, not {other}")));
        }
    };
    Ok(Request { options, action: Action::SetMode(mode) })
}

pub fn all() -> Command {
    Command::shorthand("all", all_request)
        .listed("all", "go back to all solutions; `all 6`, `unique 6` answer once")
}

/// Go back to all solutions
#[derive(Args)]
#[command(after_help = "Example: all 6")]
struct AllArgs {
    /// Sizes to answer once, leaving the mode as it is
    #[arg(value_name = "N")]
    words: Vec<String>,
}

fn all_request(args: AllArgs, sizes: Vec<String>, options: Options) -> Result<Request, Failure> {
    match &*[sizes, args.words].concat().join(" ") {
        "" => Ok(Request { options, action: Action::SetMode(Some(false)) }),
        text => answer_once(text, false, options),
    }
}

fn answer_once(sizes: &str, unique: bool, options: Options) -> Result<Request, Failure> {
    let action = Action::Sizes(Sizes::read(sizes)?.of_boards()?);
    Ok(Request { options: Options { unique, all: !unique, ..options }, action })
}
