//! What Tab offers. It splits the line as the parser will, so whatever it inserts is read back.

use std::any::TypeId;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use clap::Arg;
use rustyline::completion::Pair;

use super::words;
use crate::cli::command::flags;
use crate::cli::wording::is_unprintable;
use crate::cli::{commands, paths};

/// Where the last word of `line` starts, and what could take its place.
pub fn complete(line: &str) -> (usize, Vec<Pair>) {
    let mut words = words::locate(line);
    let (start, typed) = match words.pop_if(|word| word.span.end == line.len()) {
        Some(word) => (word.span.start, word.text),
        None => (line.len(), String::new()),
    };
    let before: Vec<_> = words.iter().map(|word| word.text.to_lowercase()).collect();
    let Some(mut choices) = choices(&before, &typed) else { return (start, files(&typed)) };
    choices.retain(|word| word.starts_with(&typed.to_lowercase()));
    let pair = |word: String| Pair { replacement: format!("{word} "), display: word };
    (start, choices.into_iter().map(pair).collect())
}

/// The words that could come next, or `None` where a file does.
fn choices(before: &[String], typed: &str) -> Option<Vec<String>> {
    let (Some(name), Some(last)) = (before.first().filter(|&name| name != "help"), before.last())
    else {
        return Some(commands::names());
    };
    let Some(command) = commands::find(name) else { return Some(Vec::new()) };
    let command = command.described();
    let awaiting = command.get_arguments().find(|option| {
        option.get_long().is_some_and(|name| last.strip_prefix("--") == Some(name))
            && option.get_action().takes_values()
    });
    match awaiting {
        Some(option) if takes_file(option) => None,
        Some(option) => {
            Some(option.get_possible_values().iter().map(|value| value.get_name().into()).collect())
        }
        None if before == ["unique"] => Some(vec!["on".into(), "off".into()]),
        None if !typed.starts_with('-') && command.get_positionals().any(takes_file) => None,
        None => Some(flags(&command)),
    }
}

fn takes_file(argument: &Arg) -> bool {
    let parsed = argument.get_value_parser().type_id();
    parsed == TypeId::of::<PathBuf>() || parsed == TypeId::of::<OsString>()
}

fn files(typed: &str) -> Vec<Pair> {
    let (folder, start) = typed.split_at(typed.rfind(path::is_separator).map_or(0, |at| at + 1));
    let listing = Path::new(".").join(paths::with_home(Path::new(folder))).read_dir();
    let mut found: Vec<_> = (listing.into_iter().flatten().flatten())
        .filter_map(|entry| {
            let name =
                entry.file_name().into_string().ok().filter(|name| name.starts_with(start))?;
            let end = if entry.path().is_dir() { path::MAIN_SEPARATOR_STR } else { "" };
            // Alone, these would mean an option and the home folder.
            let here = if folder.is_empty() && name.starts_with(['-', '~']) { "./" } else { "" };
            (!name.contains(is_unprintable))
                .then(|| (format!("{here}{folder}{name}{end}"), name + end))
        })
        .collect();
    found.sort();
    // All are written alike where they can be, so that Tab can insert what they share.
    let is_bare = found.iter().all(|(path, _)| written(path, "").is_some());
    let quotes = &["", "\"", "'"][usize::from(!is_bare)..];
    let pair = |(path, display): (String, String)| {
        Some(Pair { replacement: quotes.iter().find_map(|quote| written(&path, quote))?, display })
    };
    found.into_iter().filter_map(pair).collect()
}

/// A path in these quotes, if it reads back. A folder's is left open, to go on with.
fn written(path: &str, quote: &str) -> Option<String> {
    let closed = format!("{quote}{path}{quote} ");
    let reads_back = words::split(&format!("{closed}next")) == [path, "next"];
    reads_back
        .then(|| if path.ends_with(path::is_separator) { format!("{quote}{path}") } else { closed })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replacements(line: &str) -> Vec<String> {
        complete(line).1.into_iter().map(|pair| pair.replacement).collect()
    }

    #[test]
    fn commands_options_and_values_are_offered() {
        assert_eq!(replacements("SY"), ["symmetries "]);
        assert_eq!(replacements("list 8 --format j"), ["json "]);
        assert_eq!(replacements("list 8 --un"), ["--unique "]);
        assert!(replacements("place 8 --un").is_empty() && replacements("tog").is_empty());
    }

    #[cfg(unix)]
    #[test]
    fn any_file_name_reads_back() {
        let names =
            ["out (1).txt", "R&D.txt", "bob's.txt", "\"a\" b", "'a", "a\\ b", "a\\", " a ", "“a”"];
        for (name, quote) in
            names.iter().flat_map(|name| ["", "\"", "'"].map(|quote| (name, quote)))
        {
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join(name);
            std::fs::write(&file, "").unwrap();
            let line = format!("check {quote}{}/", folder.path().display());
            let (start, found) = complete(&line);
            let completed = format!("{}{}--all", &line[..start], found[0].replacement);
            assert_eq!(words::split(&completed), ["check", file.to_str().unwrap(), "--all"]);
        }
    }
}
