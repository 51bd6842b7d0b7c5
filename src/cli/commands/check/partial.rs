//! `check` of partial boards: whether their queens clash, and how they can be completed.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::board::{Placement, Position};
use crate::cli::commands::puzzle::Given;
use crate::cli::commands::{count, dead_end, list};
use crate::cli::failure::{Failure, Status};
use crate::cli::output::console::Console;
use crate::cli::output::palette::Meaning;
use crate::cli::positions::{self, Sign};
use crate::cli::session::Session;
use crate::cli::wording::counted;

/// The completions are listed if there are no more than this.
const LISTED: u64 = 10;

pub struct Prospect {
    start: Position,
    has_clash: bool,
    count: u64,
    completions: Vec<Placement>,
    /// Why there are none.
    reason: Option<String>,
}

/// The boards of a text that holds partial ones and nothing else.
pub fn read(
    session: &Session,
    text: &str,
    n: Option<usize>,
    is_argument: bool,
) -> Result<Option<Vec<Position>>, Failure> {
    // An array of zeros is what a program prints if it never fills its array.
    let is_typed = is_argument && text.contains(|digit| matches!(digit, '1'..='9'));
    let sign = if is_typed { Sign::AnyGap } else { Sign::Mark };
    let boards = positions::read(text, n, sign, &session.console)?;
    Ok(boards.filter(|boards| boards.iter().all(Position::is_partial)))
}

impl Prospect {
    pub fn of(session: &mut Session, start: Position, given: &Given) -> Result<Self, Failure> {
        let board = start.fixed_on(given.board(session, start.n())?)?;
        let mut reason = dead_end::clash(&board);
        let has_clash = reason.is_some();
        let count = if has_clash { 0 } else { count::with_progress(session, &board, false, None)? };
        let mut completions = Vec::new();
        if count == 0 {
            reason.get_or_insert_with(|| dead_end::reason(session, &board));
        } else if count <= LISTED {
            list::for_each(session, &board, false, Some(count as usize), |_, completion| {
                completions.push(completion.clone());
                Ok(())
            })?;
        }
        Ok(Self { start, has_clash, count, completions, reason })
    }
}

pub fn status(prospects: &[Prospect]) -> Status {
    if prospects.iter().any(|prospect| prospect.count == 0) {
        Status::Wrong
    } else {
        Status::Success
    }
}

pub fn print_text(out: &mut Console, prospects: &[Prospect]) -> io::Result<()> {
    for (k, Prospect { start, has_clash, count, completions, reason }) in (1..).zip(prospects) {
        let number = if prospects.len() > 1 { format!("no. {k}: ") } else { String::new() };
        let offer = (*count > LISTED).then(|| "`list` with the same board prints them.".into());
        let meaning = if *count > 0 { Meaning::Good } else { Meaning::Bad };
        let count = out.palette().paint(meaning, counted(*count, "completion"));
        let clash = if *has_clash { "a clash" } else { "no clash" };
        out.say(format_args!("{number}{start} is a partial board with {clash} and {count}."))?;
        reason.iter().chain(&offer).try_for_each(|line| out.say(format_args!("  {line}")))?;
        completions.iter().try_for_each(|completion| writeln!(out, "  {completion}"))?;
    }
    out.flush()
}

pub fn print_json(out: &mut Console, prospects: &[Prospect]) -> io::Result<()> {
    let board = |prospect: &Prospect| {
        json!({
            "n": prospect.start.n(),
            "queens": Value::from_iter(prospect.start.queens().map(|queen| [queen.column, queen.row])),
            "clash": prospect.has_clash,
            "completions": prospect.count,
            "reason": prospect.reason,
        })
    };
    let verdict = if status(prospects) == Status::Success { "partial" } else { "wrong" };
    let boards = Value::from_iter(prospects.iter().map(board));
    writeln!(out, "{}", json!({ "verdict": verdict, "partial_boards": boards }))
}
