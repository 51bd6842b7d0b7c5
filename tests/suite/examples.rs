//! The examples in the manual and in `help` are written so that any shell takes them.

use std::path::Path;

use crate::program::answer;

/// The commands of a page: the lines of its shell blocks, and whatever else starts with `queens`.
fn commands(page: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for (index, part) in page.split("```").enumerate() {
        let (language, code) = part.split_once('\n').unwrap_or_default();
        match (index % 2, language) {
            (0, _) => found.extend(
                part.split('`').skip(1).step_by(2).filter(|code| code.starts_with("queens ")),
            ),
            (_, "sh") => found.extend(code.lines()),
            _ => found.extend(code.lines().filter_map(|line| line.strip_prefix("$ "))),
        }
    }
    found
}

/// zsh takes a trailing comment for arguments, every shell spoils bare braces, and PowerShell
/// has no `<`.
fn is_portable(command: &str) -> bool {
    let unquoted: String = command.split(['"', '\'']).step_by(2).collect();
    !unquoted.replace("${", "").contains(['{', '<']) && !unquoted.contains(" #")
}

#[test]
fn the_manual_has_no_example_that_a_shell_would_spoil() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.chain([root.join("README.md")]).filter(|path| path.is_file());
    let pages: Vec<_> = pages.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let (portable, spoilt): (Vec<_>, Vec<_>) =
        pages.iter().flat_map(|page| commands(page)).partition(|command| is_portable(command));
    assert!(portable.len() > 10 && spoilt.is_empty(), "{spoilt:#?}");
}

#[test]
fn every_command_has_help_that_fits_one_screen_and_a_portable_example() {
    let overview = answer("help", "");
    assert_eq!(overview, answer("--help", ""));
    let fits = |text: &str| text.lines().count() <= 23 && text.lines().all(|line| line.len() <= 80);
    assert!(fits(&overview), "{overview}");
    assert!(!answer("", "help").contains("merge"));
    let names = "unique all count list place show check grade symmetries classes trace merge history help quit";
    for name in names.split(' ') {
        let help = answer("", format!("help {name}"));
        let (_, examples) = help.split_once("Example").expect(name);
        assert!(overview.contains(&format!("\n  {name}")) && fits(&help), "{help}");
        assert!(examples.lines().all(is_portable), "{examples}");
    }
}
