//! The prompt, on a real pseudo-terminal.

use std::path::{Path, PathBuf};

use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};
use tempfile::{TempDir, tempdir};

use crate::program::command;

const UP: &str = "\x1b[A";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

/// The editor turns on bracketed paste when it is ready for keys.
const READY: &str = "\x1b[?2004h";

struct Terminal(PtySession);

impl Terminal {
    fn open(home: &TempDir, arguments: &str, environment: &[(&str, &str)]) -> Self {
        let mut command = command(arguments);
        command
            .env("HOME", home.path())
            .env_remove("XDG_DATA_HOME")
            .envs(environment.iter().copied());
        Self(spawn_command(command, Some(30_000)).unwrap())
    }

    fn plain(home: &TempDir) -> Self {
        Self::open(home, "--color never", &[])
    }

    fn send(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
    }

    /// Types at the next prompt.
    fn enter(&mut self, keys: &str) {
        self.expect(READY);
        self.send(keys);
    }

    /// Waits for some text, and gives what came before it.
    #[track_caller]
    fn expect(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    fn status(mut self) -> i32 {
        self.0.exp_eof().unwrap();
        match self.0.process().wait().unwrap() {
            WaitStatus::Exited(_, status) => status,
            other => panic!("{other:?}"),
        }
    }
}

fn history(home: &Path) -> PathBuf {
    let data =
        if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    home.join(data).join("queens/history")
}

#[test]
fn a_size_is_rerun_with_the_arrow_keys_after_a_toggle() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::plain(&home);
    terminal.expect("`unique`");
    terminal.enter("6\r");
    terminal.expect("n = 6: 4 solutions\r\n{2,4,6,1,3,5}");
    terminal.enter("uni\t\r");
    terminal.expect("Unique mode");
    terminal.enter(&format!("{UP}{UP}\r"));
    terminal.expect("n (unique)> 6");
    terminal.expect("n = 6: 1 unique solution");
    terminal.enter("oops\r");
    terminal.enter(CTRL_D);
    assert_eq!(terminal.status(), 0);
}

#[test]
fn history_survives_a_restart_and_a_damaged_file() {
    let home = tempdir().unwrap();
    let file = history(home.path());
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(&file, b"count 10\n\xff\xfe\n\x1b[2J\ncount 9").unwrap();
    let mut first = Terminal::plain(&home);
    first.enter("count 11\r0\r");
    assert_eq!(first.status(), 0);
    let mut second = Terminal::plain(&home);
    second.enter(&format!("{}\r", UP.repeat(4)));
    second.expect("724");
    second.enter("\x12t 11\r");
    second.expect("2680");
}

#[test]
fn an_unusable_history_file_stops_nothing() {
    let home = tempdir().unwrap();
    std::fs::create_dir_all(history(home.path())).unwrap();
    let mut terminal = Terminal::plain(&home);
    terminal.enter("9\r");
    terminal.expect("352 solutions");
    terminal.enter(&format!("{UP}\r"));
    terminal.expect("352 solutions");
}

#[test]
fn ctrl_c_stops_a_count_and_keeps_what_was_typed() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::plain(&home);
    terminal.enter("23\r");
    terminal.expect(" left");
    terminal.send(&format!("9\r10\r{CTRL_C}"));
    assert!(!terminal.expect("n = 9: 352").contains("n = 23:"));
    terminal.expect("n = 10: 724");
    terminal.enter(&format!("77{CTRL_C}"));
    terminal.enter("4\r");
    terminal.expect("n = 4: 2");
}

#[test]
fn ctrl_c_ends_a_shell_command_with_130() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(&home, "count 28", &[]);
    terminal.expect("counting n = 28");
    terminal.send(CTRL_C);
    assert_eq!(terminal.status(), 130);
}

#[test]
fn a_paste_is_a_series_of_commands_or_an_answer() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::plain(&home);
    let paste = |text| format!("\x1b[200~{text}\x1b[201~\r");
    terminal.enter(&paste("9\r10"));
    terminal.expect("352 solutions\r\nn = 10: 724");
    terminal.enter(&format!("check --all {}", paste("{2,4,1,3}\r{3,1,4,2}")));
    terminal.expect("all 2 solutions");
    terminal.enter("check --all\r");
    terminal.expect("Ctrl-D");
    terminal.enter(&paste("2 4 1 3\r\r3 1 4 2"));
    terminal.enter(CTRL_D);
    terminal.expect("all 2 solutions");
    terminal.enter(&paste("0 1 0 0\r0 0 0 1\r1 0 0 0\r0 0 1 0"));
    terminal.expect("type `check` or `show`");
    terminal.enter("check\r");
    terminal.enter("2\t4\t1\t3\r");
    terminal.enter("end\r");
    terminal.expect("one solution, {2,4,1,3}");
}

#[test]
fn colour_is_on_unless_it_is_turned_off() {
    let home = tempdir().unwrap();
    for (value, is_coloured) in [("", true), ("0", false), ("1", false)] {
        let mut terminal = Terminal::open(&home, "", &[("NO_COLOR", value)]);
        terminal.enter("9\r");
        assert_eq!(
            terminal.expect(" solutions").contains("\x1b[0m"),
            is_coloured,
            "NO_COLOR={value}"
        );
    }
}
