//! The prompt, on a real pseudo-terminal.

use std::os::unix::fs::PermissionsExt;

use tempfile::tempdir;

use crate::pty::{CTRL_C, CTRL_D, READY, Terminal, UP, history};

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
    std::fs::write(&file, b"count\xe2\x81\xa0 10\n\xff\xfe\n\x1b[2J\ncount 9").unwrap();
    let mut first = Terminal::plain(&home);
    first.enter("count 11\r0\r");
    assert_eq!(first.status(), 0);
    let mut second = Terminal::plain(&home);
    second.enter(&format!("{}\r", UP.repeat(3)));
    second.expect("724");
    second.enter("\x12t 11\r");
    second.expect("2680");
}

#[test]
fn history_has_no_line_that_quits_and_is_for_its_owner_alone() {
    let home = tempdir().unwrap();
    let file = history(home.path());
    for quit in ["0", "-3", "4 0", "EXIT", ":q"] {
        let mut terminal = Terminal::plain(&home);
        terminal.enter(&format!("count 0\r9\r{quit}\r"));
        assert_eq!(terminal.status(), 0);
        assert!(std::fs::read_to_string(&file).unwrap().ends_with("count 0\n9\n"), "{quit}");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        std::fs::set_permissions(&file, PermissionsExt::from_mode(0o644)).unwrap();
    }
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
    terminal.expect("counting n = 23");
    terminal.send(&format!("9\r10\r{CTRL_C}"));
    assert!(!terminal.expect("n = 9: 352").contains("solutions"));
    terminal.expect("n = 10: 724");
    terminal.enter(&format!("77{CTRL_C}"));
    terminal.enter("4\r");
    terminal.expect("n = 4: 2");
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

#[test]
fn a_pasted_placement_is_not_taken_for_sizes() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::plain(&home);
    for line in ["1 3 0 2\r", "2 4 1 3\r", "0 1 0\r"] {
        terminal.enter(line);
        assert!(!terminal.expect("type `check`").contains("n = "));
    }
    terminal.enter("1 2 3\r");
    terminal.expect("n = 3: 0");
    terminal.enter("4 5 0\r");
    terminal.expect("n = 5: 10");
    assert_eq!(terminal.status(), 0);
}

#[test]
fn history_lists_the_lines_and_clear_clears() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::plain(&home);
    terminal.enter("9\rtoggle\rhistory\r");
    terminal.expect("9\r\ntoggle\r\nhistory\r\n");
    terminal.enter("clear\r");
    terminal.expect("\x1b[2J");
}

#[test]
fn a_listing_that_scrolls_ends_with_its_count() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::shell(&home);
    terminal.command("$Q");
    terminal.enter("5 5 5 8\r");
    let before = terminal.expect("{8,4,1,3,6,2,7,5}\r\n92 solutions listed.");
    assert!(!before.contains("listed"));
}

#[test]
fn symmetries_are_drawn_if_two_fit_side_by_side() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::shell(&home);
    for (arguments, is_drawn) in [("8", true), ("8 --format array", false), ("20", false)] {
        terminal.command(&format!("$Q symmetries 1 --n {arguments}"));
        assert_eq!(terminal.expect("The class has").contains("a b c d"), is_drawn, "{arguments}");
    }
}

#[test]
fn text_wraps_at_words_in_a_narrow_window() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::shell(&home);
    terminal.command("stty cols 40");
    for arguments in ["help", "help count", "count 29"] {
        terminal.command(&format!("$Q {arguments}; echo ,$?"));
        terminal.expect("$?\r\n");
        let narrow = terminal.expect("\n,");
        let wide = crate::program::run(arguments, "");
        assert!(narrow.lines().all(|line| line.trim_end().len() <= 40), "{narrow}");
        assert!(narrow.split_whitespace().eq((wide.stdout + &wide.stderr).split_whitespace()));
    }
}

#[test]
fn a_count_that_showed_progress_says_how_long_it_took() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::plain(&home);
    // How large a board must be for that depends on the machine.
    for n in 14.. {
        terminal.enter(&format!("count {n} --threads 1\r9\r"));
        let shown = terminal.expect("352 solutions");
        assert_eq!(shown.contains("\rcounting"), shown.contains(&format!("n = {n} took ")));
        if shown.contains(" took ") {
            break;
        }
    }
}

#[test]
fn a_numbered_solution_shows_the_progress_of_its_own_search() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::plain(&home);
    terminal.enter("show 90000000 --n 17\r");
    terminal.expect("searching n = 17 [");
    assert!(!terminal.expect("%").contains("100"));
}

#[test]
fn a_completed_file_name_is_found() {
    let home = tempdir().unwrap();
    std::fs::create_dir(home.path().join("my work")).unwrap();
    for name in ["out (1).txt", "R&D.txt", "bob's.txt", "eve’s.txt", "-x.txt", "my work/a b"] {
        std::fs::write(home.path().join(name), "{2,4,1,3}").unwrap();
    }
    let mut terminal = Terminal::plain(&home);
    for keys in ["ou\t", "R\t", "bo\t", "ev\t", "\"out (\t", "'R\t", "~/ou\t", "my\t\t", "./-\t"] {
        terminal.enter(&format!("show {keys}--format plain\r9\r"));
        assert!(terminal.expect("352 solutions").contains("2 4 1 3"), "{keys}");
    }
}

#[test]
fn esc_does_not_swallow_the_next_key() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::plain(&home);
    // Esc ends a search of the history, which shows that it was taken as a key of its own.
    terminal.enter("9\r");
    terminal.enter("\x12");
    terminal.expect("reverse-i-search");
    terminal.send("\x1b");
    terminal.expect("n> ");
    terminal.send("10\r");
    terminal.expect("724");
}

#[test]
fn a_dumb_terminal_echoes_and_keeps_its_keys() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::shell(&home);
    terminal.command("TERM=dumb $Q > answers");
    for (prompt, keys) in [("n> ", "check\r"), ("... ", "3 1 4 2\r")] {
        terminal.expect(prompt);
        terminal.send(keys);
        assert!(!terminal.expect(keys).contains('\x1b'));
    }
    for (prompt, keys) in [
        ("... ", CTRL_D),
        ("n> ", "check\r"),
        ("... ", CTRL_C),
        ("Interrupted.\r\nn> ", CTRL_C),
        ("n> ", "9\r"),
        ("n> ", CTRL_D),
    ] {
        terminal.expect(prompt);
        terminal.send(keys);
    }
    terminal.command("");
    let answers = std::fs::read_to_string(home.path().join("answers")).unwrap();
    assert!(answers.contains("{3,1,4,2}") && answers.ends_with("\nn = 9: 352 solutions\n"));
    assert!(!answers.contains("n>") && !answers.contains("..."), "{answers}");
}

#[test]
fn trace_steps_forward_and_back_on_one_board() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::shell(&home);
    terminal.command("$Q");
    terminal.enter("trace 4 --step\r");
    let mut press = |keys: &str, last: &str| {
        terminal.send(keys);
        let before = terminal.expect(last);
        let screen = format!(
            "{}{last}{}",
            before.rsplit("\x1b[H").next().unwrap(),
            terminal.expect("q quits")
        );
        screen.replace("\x1b[K\r", "")
    };
    assert!(press("", "place a1").contains("{1,_,_,_}"));
    let pruned = "4 x . . x\n3 x . x .\n2 x ? . .\n1 Q x x x\n  a b c d\n{1,_,_,_}\n";
    assert!(press("\x1b[C ", "prune b2: on the rising diagonal of a1").starts_with(pruned));
    assert!(
        press("n", "solution {2,4,1,3}").contains("26 squares tried, 1 solution\nno. 1 {2,4,1,3}")
    );
    assert!(press("\x1b[D", "place d3").contains("0 solutions"));
    assert!(press("p", "solution {2,4,1,3}").contains("4 . Q . ."));
    assert!(press("nn", "whole tree").contains("60 squares tried, 2 solutions"));
    press("\x1b[C\x1b[D", "back from a4");
    terminal.send("q");
    terminal.expect("\x1b[?25h\x1b[?1049l");
    terminal.enter("trace 20 --step\r");
    terminal.expect("needs a window of 25 lines");
    terminal.expect(READY);
}
