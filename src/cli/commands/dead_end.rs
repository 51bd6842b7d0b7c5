//! Says why a board with constraints has no solution, in words that fit an answer key.

use crate::board::{Board, Line, Position, column_label};
use crate::cli::session::Session;
use crate::cli::wording::{counted, plural};
use crate::solve::Shortage;

/// With more open columns, a trace is too long to offer as a proof.
const TRACED: usize = 12;

/// The largest board that `trace` takes, however few of its columns are open.
pub const LARGEST_TRACED: usize = 26;

pub fn clash(board: &Board) -> Option<String> {
    let (first, second, line) = board.clash()?;
    Some(format!("The fixed queens on {first} and {second} attack each other along a {line}."))
}

/// For a board that is known to have no solution. A clash was named when the board was built.
pub fn explain(session: &Session, board: &Board) {
    if board.is_constrained() && board.clash().is_none() {
        session.console.notice(format_args!("There is no solution. {}", reason(session, board)));
    }
}

/// For a board that is known to have no solution, and no clash.
pub fn reason(session: &Session, board: &Board) -> String {
    if let Some(shortage) = session.search(board).shortage().filter(|found| {
        // A student could not check it by looking at the board.
        !found.is_indirect || !is_traced(board)
    }) {
        return worded(shortage, board.n());
    }
    let proof = "Every way to go on leads to a dead end";
    if !is_traced(board) {
        return format!("{proof}.");
    }
    match Position::of(board) {
        Some(start) if board.blocked().is_empty() => {
            format!("{proof}: `trace \"{start}\"` shows each.")
        }
        _ => format!("{proof}: `trace` with the same constraints shows each."),
    }
}

fn is_traced(board: &Board) -> bool {
    board.open_columns() <= TRACED && board.n() <= LARGEST_TRACED
}

fn worded(Shortage { kind, lines, lacking, is_indirect }: Shortage, n: usize) -> String {
    let has_letters = kind == Line::Column && column_label(n as u32).is_some();
    let names = ranges(&lines, |line| match column_label(line).filter(|_| has_letters) {
        Some(letter) => letter.to_string(),
        None => line.to_string(),
    });
    let proviso = match is_indirect {
        true => ", once the squares that would leave another line short are ruled out",
        false => "",
    };
    match lines.len() as u64 {
        1 => format!("No square of {kind} {names} is free{proviso}."),
        queens => format!(
            "{} {names} need {queens} queens, but their free squares lie on only {}{proviso}.",
            plural(queens, if kind == Line::Column { "Column" } else { "Row" }),
            counted(queens - 1, &lacking.to_string())
        ),
    }
}

/// Increasing lines as `1-4, 7 and 9-12`, cut short if that takes more than a line of text.
fn ranges(lines: &[u32], name: impl Fn(u32) -> String) -> String {
    const SHOWN: usize = 12;
    let runs = lines.chunk_by(|&before, &line| before + 1 == line);
    let mut words: Vec<_> = runs
        .flat_map(|run| match run {
            [first, _, .., last] => vec![format!("{}-{}", name(*first), name(*last))],
            _ => run.iter().map(|&line| name(line)).collect(),
        })
        .collect();
    if words.len() > SHOWN {
        words.splice(SHOWN.., ["more".into()]);
    }
    match words.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}
