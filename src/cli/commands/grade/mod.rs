//! `grade`: has one program or a whole class graded, and prints the report or the grade sheet.

mod args;
mod book;
mod folder;
mod grader;
mod gradescope;
mod json;
mod plan;
mod row;
mod sheet;
mod table;
mod text;
mod upgrade;

use std::io::{self, ErrorKind, Write};

use self::args::{GradeArgs, SheetFormat};
use self::folder::Folder;
use self::grader::Grader;
use self::plan::Plan;
use self::row::{Row, plain};
use self::table::Table;
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::output::console::Console;
use crate::cli::paths;
use crate::cli::session::Session;
use crate::grade::{Scheme, Task, Verdict};

pub fn command() -> Command {
    Command::new("grade", run)
        .listed("grade FILE", "run your program, and hold it to the assignment's rules")
        .takes_mode()
        .takes_unique("Test the program's unique solutions too")
}

fn run(session: &mut Session, mut args: GradeArgs, options: Options) -> Result<Status, Failure> {
    args.out = args.out.as_deref().map(paths::with_home);
    let task = match (args.place, args.solver) {
        (true, _) => Task::Place,
        (_, true) => Task::Solver,
        _ => Task::Driver { unique: options.unique_or(session.unique), all: options.all },
    };
    let out = &mut session.console;
    let graded = args::refuse_nonsense(&args, options).and_then(|()| grade(out, &args, task));
    if let Err(Failure::Message(why)) = &graded
        && args.format == SheetFormat::Gradescope
        && args.each.is_empty()
    {
        writeln!(out, "{}", gradescope::failure(why))?;
        out.flush()?;
    }
    Ok(match graded?.iter().map(|row| row.report.verdict()).max() {
        None | Some(Verdict::Right) => Status::Success,
        Some(Verdict::Wrong) => Status::Wrong,
        Some(Verdict::Unreadable) => Status::Failed,
    })
}

fn grade(out: &mut Console, args: &GradeArgs, task: Task) -> Result<Vec<Row>, Failure> {
    let scheme = args::scheme(task, &args.points)?;
    // With nothing to grade, the folder is brought up to date with what was typed into its sheet.
    if let Some(path) = args.out.as_deref().filter(|path| Folder::is_one(path))
        && args.paths.is_empty()
        && args.each.is_empty()
        && args.command.is_empty()
    {
        Folder::open(path, None, [])?.summary().iter().for_each(|line| out.notice(line));
        return Ok(Vec::new());
    }
    let plan = Plan::new(args)?;
    let mut grader = Grader::new(args, &plan, &scheme);
    let submissions = || plan.entries.iter().map(|entry| &entry.submission);
    let open = |path| Folder::open(path, Some(&scheme), submissions());
    let mut folder = args.out.as_deref().map(open).transpose()?;
    let table = Table::new(task, submissions().map(|submission| &*submission.name));
    grader.faults()?.iter().for_each(|fault| out.notice(fault));
    let mut rows = Vec::new();
    for (nth, entry) in (1..).zip(&plan.entries) {
        if let Some(folder) = &mut folder
            && folder.passes_over(&entry.submission)?
        {
            continue;
        }
        let mut row = grader.grade(entry, nth)?;
        // Each row goes out at once, so that Ctrl-C loses none.
        if let Some(folder) = &mut folder {
            folder.add(&entry.submission, &mut row, &scheme)?;
        }
        let printed = print_row(out, args, &table, &scheme, &row, rows.is_empty());
        even_if_unread(printed.and_then(|()| out.flush()))?;
        rows.push(row);
    }
    let is_class = !args.each.is_empty();
    even_if_unread(match args.format {
        SheetFormat::Text if is_class => table::print_totals(out, &rows),
        SheetFormat::Json if is_class || !rows.is_empty() => json::print(out, &rows, is_class),
        _ => Ok(()),
    })?;
    even_if_unread(out.flush())?;
    let closing = folder.map_or_else(|| table::copies(&rows), |folder| folder.summary());
    closing.iter().for_each(|line| out.notice(line));
    Ok(rows)
}

fn print_row(
    out: &mut Console,
    args: &GradeArgs,
    table: &Table,
    scheme: &Scheme,
    row: &Row,
    is_first: bool,
) -> io::Result<()> {
    match args.format {
        SheetFormat::Text if !args.each.is_empty() => {
            if is_first {
                table.print_heading(out)?;
            }
            table.print_row(out, row)
        }
        SheetFormat::Text => {
            let has_mark = !args.points.is_empty() || args.out.is_some();
            let mark = has_mark.then(|| row.mark_line(scheme.full_mark()));
            let lines = row.preface().into_iter().chain(text::lines(&row.report, out.palette()));
            lines.chain(mark).try_for_each(|line| out.say(line))
        }
        SheetFormat::Csv => {
            for note in &row.notes {
                out.notice(plain(&format!("{}: {note}", row.submission)));
            }
            let columns = sheet::columns(scheme.task());
            let heading = if is_first { sheet::line(&columns, b',') } else { String::new() };
            let cells = sheet::cells(row, scheme.task());
            write!(out, "{heading}{}", sheet::line(columns.iter().map(|name| &cells[name]), b','))
        }
        SheetFormat::Gradescope => writeln!(out, "{}", gradescope::results(row, scheme)),
        SheetFormat::Json => Ok(()),
    }
}

/// The verdict stands even if nobody reads the report to its end.
fn even_if_unread(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
