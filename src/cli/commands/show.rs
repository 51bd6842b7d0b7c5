//! `show`, and how a command finds the placements that it is about.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow::{Break, Continue};

use clap::Args;

use super::{count, list};
use crate::board::{Board, Placement, Symmetry};
use crate::check::LARGEST_JUDGED;
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::interrupt::CONTROL;
use crate::cli::output::console::Console;
use crate::cli::output::drawing::Drawing;
use crate::cli::output::format::{Format, Series};
use crate::cli::output::progress::Progress;
use crate::cli::session::{Input, Session, Shown};
use crate::cli::source::{ANSWER, Source};
use crate::cli::values::{self, Integer};
use crate::cli::wording::{counted, solution};
use crate::error::Limit;
use crate::read::{self, Content, Entry};

/// A solution's number from here up may be a mistake, such as the digit string `2413`.
const FAR_DOWN: usize = 1000;

pub fn command() -> Command {
    Command::new("show", run)
        .listed("show [K]", "draw the last listing, its solution K, or any placement")
        .takes_mode()
}

#[derive(Args)]
pub struct Subject {
    /// A placement, a file of them, or a solution's number
    #[arg(value_name = "PLACEMENT|K")]
    pub words: Vec<OsString>,
    /// The board size, in place of the last one
    #[arg(long, value_parser = values::positive)]
    pub n: Option<usize>,
}

/// Draw a placement, solution K of the last size, or the whole last listing
#[derive(Args)]
#[command(after_help = r#"Example: show "{2,4,6,8,3,1,7,5}""#)]
pub struct ShowArgs {
    #[command(flatten)]
    pub subject: Subject,
    /// board (the default), array, plain, matrix or json
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    pub format: Option<Format>,
}

fn run(session: &mut Session, args: ShowArgs, options: Options) -> Result<Status, Failure> {
    show(session, args, options).map(|()| Status::Success)
}

fn show(session: &mut Session, args: ShowArgs, options: Options) -> Result<(), Failure> {
    let (subject, format) = (&args.subject, args.format.unwrap_or(Format::Board));
    // From the shell the placements come on stdin, unless a size is all that a person gives.
    let reads_stdin = matches!(session.input, Input::Shell)
        && !(subject.n.is_some() && io::stdin().is_terminal());
    let is_bare = subject.words.is_empty() && !reads_stdin;
    let unique = options.unique_or(session.unique);
    let shown = match subject.n.filter(|_| is_bare) {
        Some(n) => Some((Board::new(n)?, Shown::Listing { unique, limit: None })),
        None => session.last.clone(),
    };
    let (placements, board) = match shown {
        _ if !is_bare => placements(session, subject, options)?,
        None => {
            return Err(Failure::new(
                "there is nothing to show yet; type a size first, or try `show {2,4,1,3}`",
            ));
        }
        Some((board, Shown::Count)) => {
            return Err(Failure::new(format!(
                "n = {} was only counted; `show 1` draws its first solution",
                board.n()
            )));
        }
        Some((board, Shown::Listing { unique, limit })) => {
            let unique = options.unique_or(unique);
            session.numbers_unique = unique;
            return match format {
                Format::Board => side_by_side(session, board, unique, limit),
                _ => list::list(session, board, unique, limit, format),
            };
        }
        Some((board, Shown::Placement(placement))) => (vec![placement], Some(board)),
    };
    placements.iter().try_for_each(|placement| format.admit(placement.n()))?;
    let mut series = Series::new(format);
    for placement in &placements {
        series.print(&mut session.console, placement, board.as_ref())?;
    }
    Ok(series.finish(&mut session.console)?)
}

fn side_by_side(
    session: &mut Session,
    board: Board,
    unique: bool,
    limit: Option<usize>,
) -> Result<(), Failure> {
    let (across, mut row, mut drawn) =
        (Drawing::fitting(board.n(), &session.console), Vec::new(), 0);
    let mut print_row = |out: &mut Console, row: &mut Vec<Drawing>| {
        if drawn > 0 && !row.is_empty() {
            writeln!(out)?;
        }
        Drawing::print_row(out, drawn + 1, row)?;
        drawn += std::mem::take(row).len();
        Ok(())
    };
    list::for_each(session, &board, unique, limit, |out, solution| {
        row.push(Drawing::of(solution, Some(&board)));
        if row.len() == across { print_row(out, &mut row) } else { Ok(()) }
    })?;
    print_row(&mut session.console, &mut row)?;
    if drawn == 0 {
        session.console.notice("There is no solution to draw.");
    }
    session.last = Some((board, Shown::Listing { unique, limit }));
    Ok(session.console.recap(drawn as u64, unique)?)
}

/// The placements that the arguments give, and for a solution's number the board that it solves.
pub fn placements(
    session: &mut Session,
    subject: &Subject,
    options: Options,
) -> Result<(Vec<Placement>, Option<Board>), Failure> {
    if let [word] = &subject.words[..]
        && let Some(number) = word.to_str().and_then(values::integer)
    {
        let Integer::Positive(k) = number else {
            return Err(Failure::new("solutions are numbered from 1"));
        };
        let (board, unique) = match (subject.n, &session.last) {
            (Some(n), _) => (Board::new(n)?, options.unique_or(session.unique)),
            (None, Some((board, _))) => (board.clone(), options.unique_or(session.numbers_unique)),
            (None, None) => {
                return Err(Failure::new(
                    "a lone number means solution K of the last size, and there is none yet; add --n N",
                ));
            }
        };
        return Ok((vec![kth_solution(session, &board, unique, k)?], Some(board)));
    }
    let mut source = Source::of_words(session, &subject.words)?;
    let transcript = read::transcript(&source.text(ANSWER)?, subject.n, &CONTROL)?;
    let mut placements = Vec::new();
    for listing in transcript.listings {
        let mut more = listing.entries.into_iter().map(placement).collect::<Result<Vec<_>, _>>()?;
        if listing.is_illustration {
            let known: HashSet<_> =
                placements.iter().flat_map(Symmetry::images).map(|(_, image)| image).collect();
            more.retain(|placement| !known.contains(placement));
        }
        placements.append(&mut more);
    }
    if placements.is_empty() {
        return Err(Failure::new(format!("found no placement in {}", source.name)));
    }
    if let lines @ [first, ..] = &transcript.leftovers[0].set_aside[..] {
        session.console.notice(format_args!(
            "Left out {} not written as the others are, from line {first} on.",
            counted(lines.len() as u64, "placement")
        ));
    }
    Ok((placements, None))
}

fn placement(Entry { line, content }: Entry) -> Result<Placement, Failure> {
    match content {
        Content::Placement(placement) => Ok(placement),
        Content::Crowded(_) => {
            Err(Failure::new(format!("line {line}: two queens share a column; try `check`")))
        }
        Content::Malformed(flaw, _) => Err(Failure::new(format!("line {line}: {flaw}"))),
    }
}

fn kth_solution(
    session: &mut Session,
    board: &Board,
    unique: bool,
    k: usize,
) -> Result<Placement, Failure> {
    if board.admit_listing().is_err() {
        return Err(Failure::new(format!(
            "solutions are numbered only up to n = {}; bare `show` draws what `place` found",
            Limit::List.largest()
        )));
    }
    let too_few = |count: u64| {
        let only = if count > 0 { "only " } else { "" };
        let count = counted(count, solution(unique));
        let constraints = if board.is_constrained() { " with these constraints" } else { "" };
        let advice = if k >= FAR_DOWN { "; a placement needs commas or spaces" } else { "" };
        Failure::new(format!("n = {} has {only}{count}{constraints}{advice}", board.n()))
    };
    if k >= FAR_DOWN && board.n() <= LARGEST_JUDGED && !board.is_constrained() {
        // Counting is a hundred times faster than listing to the end in vain.
        count::with_progress(session, board, unique, None)?;
    }
    if let Some(count) = session.memo.known(board, unique).filter(|&count| count < k as u64) {
        return Err(too_few(count));
    }
    let (mut seen, mut found) = (0, None);
    let _progress = Progress::of_search("searching", board.n());
    CONTROL.begin(k as u64);
    session.search(board).unique(unique).for_each(|solution| {
        seen += 1;
        CONTROL.advance(1);
        found = (seen == k).then(|| solution.clone());
        if found.is_some() { Break(()) } else { Continue(()) }
    })?;
    found.ok_or_else(|| too_few(seen as u64))
}
