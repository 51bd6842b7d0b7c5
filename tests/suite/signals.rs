//! Ctrl-C, Ctrl-Z and the other signals, and the state that they leave the terminal in.

use nix::sys::signal::{Signal, kill};
use nix::sys::stat::Mode;
use nix::unistd::{Pid, mkfifo};
use rexpect::process::WaitStatus;
use tempfile::tempdir;

use crate::pty::{CTRL_C, SHELL, Terminal};

const CTRL_Z: &str = "\x1a";

#[test]
fn a_shell_command_dies_of_ctrl_c() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(&home, "trace 16 --summary", &[]);
    terminal.expect("tracing n = 16");
    terminal.send(CTRL_C);
    assert!(matches!(terminal.end(), WaitStatus::Signaled(_, signal, _) if signal as i32 == 2));
}

#[test]
fn ctrl_c_works_where_no_thread_can_start() {
    let home = tempdir().unwrap();
    // No system grants a stack of this size.
    let mut terminal = Terminal::open(&home, "9 22", &[("RUST_MIN_STACK", "1152921504606846976")]);
    terminal.expect("352");
    terminal.send(CTRL_C);
    assert!(matches!(terminal.end(), WaitStatus::Signaled(_, signal, _) if signal as i32 == 2));
}

#[test]
fn an_ignored_ctrl_c_stays_ignored() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::shell(&home);
    terminal.command("(trap '' INT; exec $Q)");
    terminal.enter("trace 16 --summary\r");
    terminal.expect("so far");
    terminal.send(CTRL_C);
    for _ in 0..4 {
        assert!(!terminal.expect("so far").contains("Interrupted"));
    }
    terminal.send("\x1c");
    terminal.expect(SHELL);
}

#[test]
fn ctrl_c_stops_a_read_that_would_never_end() {
    let home = tempdir().unwrap();
    mkfifo(&home.path().join("fifo"), Mode::S_IRWXU).unwrap();
    let mut terminal = Terminal::plain(&home);
    for line in
        ["merge /dev/zero", "merge fifo", "check fifo", "show /dev/zero", "list --board fifo"]
    {
        terminal.enter(&format!("{line}\r"));
        terminal.await_busy();
        terminal.send(CTRL_C);
        terminal.expect("Interrupted.");
    }
    terminal.enter("list --board fifo\r");
    std::fs::write(home.path().join("fifo"), "....\n....\n*...\n....\n").unwrap();
    terminal.expect("{3,1,4,2}");
}

#[test]
fn a_fatal_signal_leaves_the_terminal_as_it_was() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::shell(&home);
    for (line, sign, signal, last_codes) in [
        ("", "n> ", Signal::SIGTERM, "\x1b[?2004l"),
        ("check\r", "... ", Signal::SIGTERM, "\x1b[?2004l"),
        ("22\r", "counting", Signal::SIGTERM, ""),
        ("22\r", "counting", Signal::SIGQUIT, ""),
        ("trace 4 --step\r", "q quits", Signal::SIGTERM, "\x1b[?25h\x1b[?1049l"),
    ] {
        terminal.expect(SHELL);
        let found = terminal.flags();
        terminal.send("sh -c 'echo $$ > pid; exec $Q'\r");
        terminal.enter(line);
        terminal.expect(sign);
        assert_ne!(terminal.flags(), found);
        let pid = std::fs::read_to_string(home.path().join("pid")).unwrap();
        kill(Pid::from_raw(pid.trim().parse().unwrap()), signal).unwrap();
        assert!(terminal.expect(SHELL).contains(last_codes));
        assert_eq!(terminal.flags(), found, "{line}");
        terminal.send("echo $?\r");
        terminal.expect(&(128 + signal as i32).to_string());
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::shell(&home);
    terminal.expect(SHELL);
    let found = terminal.flags();
    terminal.send("$Q\r");
    for (line, sign) in
        [("", "n> "), ("check\r", "... "), ("22\r", "counting"), ("trace 4 --step\r", "q quits")]
    {
        terminal.enter(line);
        terminal.expect(sign);
        terminal.send(CTRL_Z);
        terminal.expect(SHELL);
        assert_eq!(terminal.flags(), found, "{line}");
        terminal.send("fg\r");
        terminal.expect("fg\r");
        terminal.expect(sign);
        assert_ne!(terminal.flags(), found, "{line}");
        if sign == "counting" {
            terminal.send(&format!("9\r{CTRL_C}"));
        } else {
            terminal.send(CTRL_C);
            terminal.enter("9\r");
        }
        terminal.expect("352 solutions");
    }
}

#[test]
fn a_screen_comes_back_from_the_background() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::shell(&home);
    terminal.command("$Q trace 4 --step");
    terminal.expect("q quits");
    terminal.send(CTRL_Z);
    terminal.command("bg; sleep 1; fg");
    terminal.expect("\x1b[?1049h");
    terminal.expect("q quits");
    terminal.send("q");
    terminal.expect(SHELL);
}

#[test]
fn a_suspended_prompt_can_be_killed() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::shell(&home);
    terminal.command("$Q");
    terminal.enter(CTRL_Z);
    terminal.command("bg; kill %1; wait %1; echo status $?");
    terminal.expect("status 143");
}
