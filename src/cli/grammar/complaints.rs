//! Short, safe messages about words that the grammar does not take.

use std::error::Error as _;

use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::sizes;
use crate::cli::command::flags;
use crate::cli::commands;
use crate::cli::failure::Failure;
use crate::cli::wording::Quoted;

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

/// clap's own message would run to several lines, and repeat the user's text as it came.
pub fn explain(error: &clap::Error, command: Option<&str>) -> Failure {
    let context = |kind| match error.get(kind) {
        Some(ContextValue::Strings(words)) => words.join(", "),
        value => value.map(ToString::to_string).unwrap_or_default(),
    };
    let (argument, value) = (context(ContextKind::InvalidArg), context(ContextKind::InvalidValue));
    let name = argument.split(' ').next().unwrap_or("").trim_matches(['<', '>', '[', ']']);
    if let Some(failure) = sizes::stray_square(if name == "N" { &value } else { &argument }) {
        return failure;
    }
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
            let advice = match mistyped(&argument, flags) {
                Some(flag) => format!("did you mean {flag}?"),
                None => format!("`help {}` shows what it takes", command.unwrap_or("COMMAND")),
            };
            format!("unexpected {}; {advice}", Quoted(&argument))
        }
        (ErrorKind::MissingRequiredArgument, _) => {
            format!("{name} is missing; add a board size such as 8")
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
