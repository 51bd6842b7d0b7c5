//! The commands. Each has a file with its arguments, its `run` and its text.

mod check;
mod classes;
mod count;
mod dead_end;
pub mod driver;
mod grade;
mod list;
mod merge;
mod mode;
mod parts;
mod place;
mod prompt;
mod puzzle;
mod show;
mod subject;
mod symmetries;
mod trace;

use super::command::Command;

/// Every command, in the order of `help`. The shell, the prompt, help and Tab all read this.
pub fn all() -> Vec<Command> {
    vec![
        mode::unique(),
        mode::all(),
        count::command(),
        list::command(),
        place::command(),
        show::command(),
        check::command(),
        grade::command(),
        symmetries::command(),
        classes::command(),
        trace::command(),
        merge::command(),
        prompt::history(),
        prompt::clear(),
        prompt::help(),
        prompt::quit(),
    ]
}

/// The command with this name or alias, in any letter case.
pub fn find(word: &str) -> Option<Command> {
    let word = word.to_lowercase();
    all().into_iter().find(|command| {
        command.name() == word || command.syntax.get_all_aliases().any(|alias| alias == word)
    })
}

/// The words that start a command, less the aliases that nobody need be told of.
pub fn names() -> Vec<String> {
    all().iter().map(Command::name).chain(["exit"]).map(String::from).collect()
}
