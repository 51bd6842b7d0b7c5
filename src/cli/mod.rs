//! The program: a typed line or the shell's arguments go through one grammar to one session.

mod command;
mod commands;
mod failure;
mod grammar;
mod help;
mod input;
mod interrupt;
mod memo;
mod os;
mod output;
mod paths;
mod positions;
mod repl;
mod session;
mod signals;
mod sizes;
mod source;
mod terminal;
mod values;
mod wording;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use self::command::{Action, Request};
use self::failure::{Failure, Status};
use self::input::editor::Editor;
use self::output::console::Console;
use self::output::palette::ColorChoice;
use self::session::{Input, Session};
use self::signals::CtrlC;
use crate::solve::Backend;

/// Runs the `queens` program. This is not part of the library's interface.
pub fn main() -> ExitCode {
    crate::grade::become_confined_program();
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let declined = grammar::declines_colour(&words).then_some(ColorChoice::Never);
    let request = grammar::parse(words);
    let color = request.as_ref().map_or(declined, |request| request.options.color);
    let mut console = Console::new(color.unwrap_or_default());
    match request.and_then(|request| Ok((request, backend()?))) {
        Ok((request, backend)) => run(request, Session::new(console, backend)),
        Err(failure) => console.report(&failure),
    }
    .into()
}

fn run(request: Request, mut session: Session) -> Status {
    let unique = match request.action {
        Action::Nothing => request.options.unique,
        Action::SetMode(unique) => unique.unwrap_or(true),
        _ => {
            signals::watch(CtrlC::EndsProgram);
            return repl::dispatch(&mut session, request);
        }
    };
    session.unique = unique;
    session.numbers_unique = unique;
    let palette = session.console.prompt_palette();
    let editor =
        terminal::has_keyboard().then(|| Editor::new(palette, grammar::completion::complete));
    if let Some(Ok(editor)) = editor {
        signals::watch(CtrlC::StopsCommand);
        session.input = Input::Terminal(Box::new(editor));
        repl::at_terminal(&mut session)
    } else {
        signals::watch(CtrlC::EndsProgram);
        session.input = Input::Pipe;
        repl::through_pipe(&mut session, request.options.prompt || io::stdin().is_terminal())
    }
}

/// The vector instructions to count with, which a benchmark may choose.
fn backend() -> Result<Backend, Failure> {
    let Some(wanted) = std::env::var_os("QUEENS_SIMD").filter(|name| !name.is_empty()) else {
        return Ok(Backend::best());
    };
    let available = Backend::available();
    let found = available.iter().find(|(name, _)| wanted == *name);
    found.map(|&(_, backend)| backend).ok_or_else(|| {
        let names: Vec<_> = available.iter().map(|&(name, _)| name).collect();
        Failure::new(format!("on this CPU, QUEENS_SIMD must be one of {}", names.join(", ")))
    })
}
