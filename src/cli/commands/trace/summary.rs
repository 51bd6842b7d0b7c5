//! `trace --summary`: the size of the whole tree, beside that of brute force.

use std::io::Write;
use std::ops::ControlFlow::{self, Break, Continue};

use super::steps::Columns;
use crate::board::{Board, Rows};
use crate::cli::failure::Failure;
use crate::cli::interrupt::CONTROL;
use crate::cli::output::console::Console;
use crate::cli::output::palette::Meaning;
use crate::cli::output::progress::Progress;
use crate::error::Error;
use crate::solve::backtrack::{self, Observer};

pub fn of_board(out: &mut Console, board: &Board) -> Result<(), Failure> {
    let nodes = nodes(board)?;
    let each: Vec<_> = nodes.iter().map(u64::to_string).collect();
    let column = if board.fixed().is_empty() { "column" } else { "open column" };
    out.say(format_args!("Nodes at the root, then in each {column}: {}", each.join(" ")))?;
    let total = out.palette().paint(Meaning::Count, nodes.iter().sum::<u64>());
    let (n, open) = (board.n(), board.open_columns());
    let avoided = (n as u128).pow(open as u32);
    Ok(out.say(format_args!(
        "{total} nodes in all, where brute force tries {n}^{open} = {avoided} boards"
    ))?)
}

/// What pruning saves on empty boards.
pub fn table(out: &mut Console, sizes: &[usize]) -> Result<(), Failure> {
    let mut rows =
        vec![["n", "n^n", "n!", "squares tried", "nodes", "solutions"].map(String::from)];
    for &size in sizes {
        let levels = nodes(&Board::new(size)?)?;
        let [nodes, solutions] = [levels.iter().sum(), levels[size]].map(u128::from);
        let n = size as u128;
        // At each node but a solution, the search tries every square of the next column.
        let tried = n * (nodes - solutions);
        let figures = [n, n.pow(n as u32), (1..=n).product(), tried, nodes, solutions];
        rows.push(figures.map(|figure| figure.to_string()));
    }
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    for row in &rows {
        let cells =
            row.iter().enumerate().map(|(column, cell)| format!("{cell:>0$}", width(column)));
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  "))?;
    }
    Ok(())
}

/// The nodes at the root, and then in each open column.
fn nodes(board: &Board) -> Result<Vec<u64>, Error> {
    let mut counter = NodeCounter { columns: Columns::of(board), nodes: vec![0; board.n()] };
    let _progress = Progress::of_search("tracing", board.n());
    // The whole tree is one task, which is sure to end.
    CONTROL.begin(1);
    if backtrack::search(board.n(), &mut counter).is_break() {
        return Err(Error::Stopped);
    }
    let open = (0..board.n()).filter(|&column| !counter.columns.is_fixed[column]);
    Ok([1].into_iter().chain(open.map(|column| counter.nodes[column])).collect())
}

/// Counts the nodes by the column of their last queen.
struct NodeCounter {
    columns: Columns,
    nodes: Vec<u64>,
}

impl Observer for NodeCounter {
    type Stop = ();

    fn open_rows(&mut self, queens: &[u8]) -> Rows {
        self.columns.open_rows[queens.len()]
    }

    fn placed(&mut self, queens: &[u8]) -> ControlFlow<()> {
        self.nodes[queens.len() - 1] += 1;
        if CONTROL.check().is_ok() { Continue(()) } else { Break(()) }
    }

    fn solved(&mut self, _: &[u8]) -> ControlFlow<()> {
        Continue(())
    }
}
