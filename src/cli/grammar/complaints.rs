//! Short, safe messages about words that the grammar does not take.

use std::error::Error as _;
use std::ffi::OsString;

use clap::Args;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::words;
use crate::cli::command::{Command, Options, flags};
use crate::cli::commands;
use crate::cli::failure::Failure;
use crate::cli::wording::{Quoted, is_unprintable};

/// Commands, each with other words for what it does.
const SYNONYMS: [(&str, &str); 8] = [
    ("unique", "distinct fundamental mode switch"),
    ("count", "total number"),
    ("list", "solutions enumerate"),
    ("show", "draw print display board view"),
    ("check", "verify validate judge test"),
    ("symmetries", "symmetry rotate reflect mirror flip"),
    ("trace", "step watch backtrack animate"),
    ("quit", "stop end bye close leave"),
];

pub fn unknown_command(word: &str) -> Failure {
    let typed = word.to_lowercase();
    let meant = SYNONYMS.iter().find(|(_, others)| others.split(' ').any(|other| other == typed));
    let meant = meant.map(|&(name, _)| name.into()).or_else(|| mistyped(&typed, commands::names()));
    let advice = match meant {
        Some(name) => format!("did you mean `{name}`?"),
        None => "type a board size such as 8, or `help`".into(),
    };
    Failure::new(format!("{} is not a command; {advice}", Quoted(word)))
}

/// The name of which `typed` is the start, or a slip of the fingers. Two slips in a short word,
/// or another letter in a very short one, mostly make a word with another meaning.
fn mistyped(typed: &str, names: impl IntoIterator<Item = String>) -> Option<String> {
    let typed: String = typed.trim_start_matches('-').chars().take(30).collect();
    let slips = |name: &String| {
        let name = name.trim_start_matches('-');
        let slips = if name.starts_with(&typed) { 0 } else { strsim::osa_distance(name, &typed) };
        let is_other_word = name.len() <= 4 && strsim::hamming(name, &typed) == Ok(1);
        (typed.len() > 1 && !is_other_word && slips <= 1 + name.len() / 7).then_some(slips)
    };
    names.into_iter().filter_map(|name| Some((slips(&name)?, name))).min().map(|(_, name)| name)
}

/// For an option that belongs to a command and came without one, as in `8 --queen a1`.
pub fn missing_command(error: &clap::Error, words: &[OsString]) -> Option<Failure> {
    let flag = error.get(ContextKind::InvalidArg)?.to_string();
    let mut takers = commands::all();
    takers.retain(|command| flags(&command.syntax).contains(&flag));
    // Of them all, `list` is the nearest to what a bare size does.
    takers.sort_by_key(|command| command.name() != "list");
    let takes_line = |command: &&Command| {
        let syntax = Options::augment_args(command.syntax.clone());
        syntax.no_binary_name(true).try_get_matches_from(words).is_ok()
    };
    let advice = match takers.iter().find(takes_line) {
        Some(command) => {
            let words = words.iter().map(|word| word.to_string_lossy());
            format!("try `{} {}`", command.name(), retyped(words))
        }
        None => format!("`help {}` shows how to use it", takers.first()?.name()),
    };
    Some(Failure::new(format!("{flag} needs a command; {advice}")))
}

/// For a line of the loop that ends as `> out.txt` or `| less` would in a shell.
pub fn redirection(line: &str, is_unique_mode: bool) -> Option<Failure> {
    let (mut words, rest) = words::split_at_redirection(line)?;
    if words.len() > 1 && words[0] == "queens" {
        words.remove(0);
    }
    // The shell knows nothing of the prompt's mode.
    let follows_mode = commands::find(&words[0]).is_none_or(|command| command.follows_mode);
    let names_mode =
        |word: &String| ["all", "unique"].contains(&word.to_lowercase().trim_start_matches('-'));
    if is_unique_mode && follows_mode && !words.iter().any(names_mode) {
        words.insert(1, "--unique".into());
    }
    Some(Failure::new(format!(
        "only a shell can send an answer to a file or a program; quit, and type this there:\n  \
         queens {} {}",
        retyped(words),
        rest.replace(is_unprintable, " ")
    )))
}

/// Words as they would be typed again, at the prompt or in any shell.
fn retyped(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_.,/\\:=~*+".contains(letter);
    let typed = words.into_iter().map(|word| match word.as_ref().replace(is_unprintable, " ") {
        word if word.chars().all(is_plain) => word,
        word if word.contains(['"', '$']) => format!("'{word}'"),
        word => format!("\"{word}\""),
    });
    typed.collect::<Vec<_>>().join(" ")
}

/// clap's own message would run to several lines, and repeat the user's text as it came.
pub fn reworded(error: &clap::Error, command: Option<&str>) -> Failure {
    let context = |kind| match error.get(kind) {
        Some(ContextValue::Strings(words)) => words.join(", "),
        value => value.map(ToString::to_string).unwrap_or_default(),
    };
    let argument = context(ContextKind::InvalidArg);
    let value = context(ContextKind::InvalidValue);
    let name = argument.split(' ').next().unwrap_or("").trim_matches(['<', '>', '[', ']']);
    Failure::new(match (error.kind(), error.source()) {
        (ErrorKind::ValueValidation, Some(why)) => {
            format!("{} will not do for {name}: {why}", Quoted(&value))
        }
        (ErrorKind::InvalidValue, _) if value.is_empty() => {
            format!("{name} needs a value, as in {argument}")
        }
        (ErrorKind::InvalidValue, _) => {
            format!(
                "{} will not do for {name}: choose from {}",
                Quoted(&value),
                context(ContextKind::ValidValue)
            )
        }
        (ErrorKind::UnknownArgument, _) => {
            let flags = known_flags(command).into_iter().filter(|_| argument.starts_with('-'));
            let advice = match (mistyped(&argument, flags), command) {
                (Some(flag), _) => format!("did you mean {flag}?"),
                (None, Some(command)) => format!("`help {command}` shows what it takes"),
                (None, None) => "`help` lists the commands and options".into(),
            };
            format!("unexpected {}; {advice}", Quoted(&argument))
        }
        (ErrorKind::TooManyValues, _) => format!("{name} takes no value"),
        (kind, _) => format!("{kind}; try `help`"),
    })
}

/// The options of a command, or of the program itself.
fn known_flags(command: Option<&str>) -> Vec<String> {
    let mut known = match command.and_then(commands::find) {
        Some(command) => flags(&command.described()),
        None => ["--unique", "--all", "--prompt", "--help", "--version"].map(String::from).into(),
    };
    known.push("--color".into());
    known
}
