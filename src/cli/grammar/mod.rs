//! The one grammar of the shell and the prompt, which turns words into a request.

pub mod complaints;
pub mod completion;
pub mod words;

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser};

use self::complaints::unknown_command;
use super::command::{Action, Options, Request};
use super::commands;
use super::failure::{Failure, Status};
use super::paths;
use super::sizes::Sizes;
use crate::read::text;

/// What may stand before a command, or without one.
#[derive(Parser)]
#[command(name = "queens", version, no_binary_name = true, subcommand_precedence_over_arg = true)]
#[command(disable_help_subcommand = true, allow_negative_numbers = true, args_override_self = true)]
struct Grammar {
    #[command(flatten)]
    options: Options,
    sizes: Vec<String>,
}

/// Parses a line of the loop, where a number below 1 quits.
pub fn parse_line(line: &str) -> Result<Request, Failure> {
    // Other prompts have taught people to begin a command with a colon.
    let line = line.trim().trim_start_matches(':');
    // The usual line needs no grammar.
    let plain = text::clean(line);
    if let Ok(sizes) = Sizes::read(&plain)
        && (!sizes.each.is_empty() || plain.trim().is_empty())
    {
        return Ok(Request { options: Options::default(), action: Action::Sizes(sizes.each) });
    }
    let (first, answer) = line.split_once('\n').unwrap_or((line, ""));
    let mut words: Vec<_> = words::split(first).into_iter().map(OsString::from).collect();
    // People copy whole commands from the manual.
    if words.len() > 1 && words[0] == "queens" {
        words.remove(0);
    }
    words.extend((!answer.is_empty()).then(|| format!("\n{answer}").into()));
    // What follows `--` is for another program, and reaches it as it was typed.
    words.iter_mut().take_while(|word| *word != "--").for_each(|word| *word = cleaned(word));
    parse(words)
}

/// A file's name stays as it is, typographic quotes and all.
fn cleaned(word: &OsString) -> OsString {
    match text::clean(&word.to_string_lossy()) {
        cleaned if *word != *cleaned && !paths::exists(Path::new(word)) => (*cleaned).into(),
        _ => word.clone(),
    }
}

/// Parses the words of a line, or the shell's arguments.
pub fn parse(mut words: Vec<OsString>) -> Result<Request, Failure> {
    let commands = commands::all();
    let syntax = Grammar::command().subcommands(commands.iter().map(|command| &command.syntax));
    let name = fold_case(&mut words, &syntax);
    let matches = match syntax.try_get_matches_from(&words) {
        Ok(matches) => matches,
        Err(error) => return unparsed(error, name, &words),
    };
    let Grammar { options, sizes } =
        Grammar::from_arg_matches(&matches).expect("they were matched to this type");
    if options.all && options.unique {
        return Err(Failure::new("--all and --unique contradict each other; give one of them"));
    }
    if let Some(first) = sizes.first().filter(|first| !Sizes::may_begin_with(first)) {
        return Err(unknown_command(first));
    }
    for command in &commands {
        if let Some(arguments) = matches.subcommand_matches(command.name()) {
            return (command.interpret)(arguments, sizes, options);
        }
    }
    let action = match &*sizes.join(" ") {
        _ if sizes.is_empty() => Action::Nothing,
        text => Action::Sizes(Sizes::read(text)?.of_boards()?),
    };
    Ok(Request { options, action })
}

/// clap reports `--help` and `--version` as it does mistakes.
fn unparsed(
    error: clap::Error,
    command: Option<String>,
    words: &[OsString],
) -> Result<Request, Failure> {
    let options = Options::default();
    let action = match error.kind() {
        ErrorKind::DisplayHelp => Action::Help(command),
        ErrorKind::DisplayVersion => Action::Run(Box::new(move |session| {
            session.console.print_help(&error.to_string())?;
            Ok(Status::Success)
        })),
        _ => {
            let bare = command.is_none().then(|| complaints::missing_command(&error, words));
            return Err(bare
                .flatten()
                .unwrap_or_else(|| complaints::reworded(&error, command.as_deref())));
        }
    };
    Ok(Request { options, action })
}

/// Whether words that could not be parsed still ask for no colour.
pub fn declines_colour(words: &[OsString]) -> bool {
    let line = words.join(" ".as_ref()).to_string_lossy().to_lowercase().replace('=', " ");
    line.contains("--color never") || line.contains("--colour never")
}

/// Commands and options may come in any letter case, but file names may not. Gives the command.
fn fold_case(words: &mut [OsString], grammar: &clap::Command) -> Option<String> {
    let mut command = None;
    for word in words.iter_mut().take_while(|word| *word != "--") {
        let Some(text) = word.to_str() else { continue };
        if text.starts_with("--") {
            let (name, value) = text.split_at(text.find('=').unwrap_or(text.len()));
            *word = (name.to_lowercase() + value).into();
        } else if command.is_none()
            && let Some(found) = grammar.find_subcommand(text.to_lowercase())
        {
            *word = found.get_name().into();
            command = Some(found.get_name().into());
        }
    }
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_commands_and_their_options_are_well_formed() {
        let commands = commands::all().into_iter().map(|command| command.syntax);
        Grammar::command().subcommands(commands).debug_assert();
    }
}
