//! The loop: read a line, answer it, and go on until told to quit.

use std::io::{self, Write};

use super::command::{Action, Request};
use super::commands::driver;
use super::failure::{Failure, Status};
use super::grammar::{self, complaints};
use super::input::editor::Typed;
use super::input::pipe::{self, InputLine, LONGEST_LINE, Lines};
use super::interrupt::CONTROL;
use super::output::palette::Meaning;
use super::session::{Input, Session};
use super::terminal::{self, Mode};

const GREETING: &str =
    "Type a board size n, or 0 to quit. Also try `unique`, `place 8` and `help`.";

pub fn at_terminal(session: &mut Session) -> Status {
    session.console.notice(GREETING);
    let mut prompt = session.prompt();
    while let Input::Terminal(editor) = &mut session.input {
        CONTROL.reset();
        let line = match editor.command(prompt) {
            Ok(Typed::Line(line)) if line.len() > LONGEST_LINE => Err(pipe::line_too_long()),
            Ok(Typed::Line(line)) => Ok(line),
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
