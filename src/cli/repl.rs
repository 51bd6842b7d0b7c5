//! The loop: read a line, answer it, and go on until told to quit.

use std::io::{self, Write};
use std::path::Path;

use super::command::{Action, Request};
use super::commands::{self, driver};
use super::failure::{Failure, Status};
use super::grammar::{self, complaints, words};
use super::input::editor::{Editor, Typed};
use super::input::pipe::{self, InputLine, LONGEST_LINE, Lines};
use super::interrupt::CONTROL;
use super::output::palette::Meaning;
use super::session::{Input, Session};
use super::terminal::{self, Mode};
use super::{help, paths};

const GREETING: &str =
    "Type a board size n, or 0 to quit. Also try `unique`, `place 8` and `help`.";

pub fn at_terminal(session: &mut Session) -> Status {
    session.console.notice(GREETING);
    let mut prompt = session.prompt();
    while let Input::Terminal(editor) = &mut session.input {
        CONTROL.reset();
        let line = match editor.command(prompt, is_followed_by_answer) {
            Ok(Typed::Line(line)) => admit(editor, line),
            Ok(Typed::CtrlC) => continue,
            Ok(Typed::End) => break,
            Err(failure) => Err(failure),
        };
        CONTROL.reset();
        let _busy = (!terminal::is_dumb()).then(|| terminal::enter(Mode::Busy));
        let status = answer(session, line);
        if session.is_cut_off && status == Status::Failed {
            return status;
        }
        if session.is_cut_off || session.has_quit {
            break;
        }
        prompt = session.prompt();
    }
    // A mistake at the prompt has been seen, and need not spoil the exit status.
    Status::Success
}

/// Remembers a typed line, and refuses one that was hardly meant as a command.
fn admit(editor: &mut Editor, line: String) -> Result<String, Failure> {
    if line.len() > LONGEST_LINE {
        return Err(pipe::line_too_long());
    }
    if is_like_placement(&line) {
        editor.remember(line.trim());
        editor.drop_paste();
        return Err(Failure::new(
            "that looks like a placement, not sizes; to judge or draw it, type `check` or `show` before it",
        ));
    }
    // Up and Enter, in the next run, must not quit it.
    if !grammar::parse_line(&line).is_ok_and(|request| request.quits()) {
        editor.remember(line.trim());
    }
    Ok(line)
}

/// Whether a paste of several lines is one command with an answer, and not a series of commands.
fn is_followed_by_answer(paste: &str) -> bool {
    let Some((first, rest)) = paste.trim().split_once('\n') else { return false };
    let starts_with_command = |line: &str| {
        line.split_whitespace()
            .next()
            .is_some_and(|word| commands::names().contains(&word.to_lowercase()))
    };
    match &words::split(first)[..] {
        [command, arguments @ ..] if ["check", "show"].contains(&&*command.to_lowercase()) => {
            let is_complete = arguments.iter().any(|word| paths::exists(Path::new(word)))
                || command.eq_ignore_ascii_case("show")
                    && arguments.len() < 2
                    && !rest.contains([',', ' ']);
            !is_complete && !rest.lines().any(starts_with_command)
        }
        _ => false,
    }
}

/// Whether a line of sizes is more likely a pasted placement, or a row of a matrix: its numbers
/// would all fit on a board of its length, and do not simply count up or down.
fn is_like_placement(line: &str) -> bool {
    let numbers: Result<Vec<usize>, _> = line.split_whitespace().map(str::parse).collect();
    numbers.is_ok_and(|numbers| {
        let is_run = numbers.is_sorted_by(PartialOrd::lt) || numbers.is_sorted_by(PartialOrd::gt);
        numbers.len() >= 3
            && numbers.iter().all(|&number| number <= numbers.len())
            && (!is_run || numbers.contains(&0))
    })
}

pub fn through_pipe(session: &mut Session, prompts: bool) -> Status {
    if prompts {
        session.console.notice(GREETING);
    }
    let mut worst = Status::Success;
    let mut lines = Lines::new(io::stdin().lock());
    loop {
        let next = show_prompt(session, prompts)
            .and_then(|()| lines.next().map_err(|error| Failure::unreadable("the input", &error)));
        let line = match next {
            Ok(Some(InputLine::Text(line))) => Ok(line),
            Ok(Some(InputLine::TooLong)) => Err(pipe::line_too_long()),
            Ok(None) => return worst,
            Err(failure) => return worst.max(session.console.report(&failure)),
        };
        worst = worst.max(answer(session, line));
        if session.is_cut_off || session.has_quit {
            return worst;
        }
    }
}

fn show_prompt(session: &mut Session, prompts: bool) -> Result<(), Failure> {
    if prompts {
        let prompt = session.console.palette().paint(Meaning::Prompt, session.prompt());
        write!(session.console, "{prompt}")?;
        session.console.flush()?;
    }
    Ok(())
}

fn answer(session: &mut Session, line: Result<String, Failure>) -> Status {
    let parse = |line: String| match complaints::redirection(&line, session.unique) {
        Some(failure) => Err(failure),
        None => grammar::parse_line(&line),
    };
    match line.and_then(parse) {
        Ok(request) => dispatch(session, request),
        Err(failure) => session.conclude(Err(failure)),
    }
}

/// Carries out one request, from the loop or from the shell.
pub fn dispatch(session: &mut Session, Request { options, action }: Request) -> Status {
    let usual_color = session.console.color;
    session.console.color = options.color.unwrap_or(usual_color);
    let status = match action {
        Action::Sizes(sizes) => {
            driver::answer_each(session, &sizes, options.unique_or(session.unique))
        }
        Action::Run(run) => {
            let result = run(session);
            session.conclude(result)
        }
        Action::Help(command) => {
            let result = help::print(session, command);
            session.conclude(result)
        }
        Action::Quit => {
            session.has_quit = true;
            Status::Success
        }
        Action::SetMode(unique) => set_mode(session, unique.unwrap_or(!session.unique)),
        Action::Nothing if options.unique || options.all => set_mode(session, options.unique),
        Action::Nothing => {
            session.conclude(Err(Failure::new("an option needs a size or a command to go with it")))
        }
    };
    session.console.color = usual_color;
    status
}

fn set_mode(session: &mut Session, unique: bool) -> Status {
    session.unique = unique;
    session.numbers_unique = unique;
    session.console.notice(match unique {
        true => "Unique mode: rotations and reflections count as one.",
        false => "All mode: rotations and reflections count separately.",
    });
    Status::Success
}
