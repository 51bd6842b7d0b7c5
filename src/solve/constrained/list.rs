//! Visits solutions one by one, with whichever search suits the board.

use std::ops::ControlFlow::{self, Break, Continue};

use super::exact::{Completer, Order, Visit};
use super::position::Position;
use super::table::Table;
use crate::board::{Board, Placement, Rows, Symmetry, all_rows};
use crate::error::Limit;
use crate::solve::backtrack::{self, Observer};
use crate::solve::control::{Control, Stopped};

/// Up to this size, plain backtracking beats choosing lines with care.
const LISTED_PLAINLY: usize = 16;

/// What a walk of this many steps finds, in any order, is soon found and soon sorted.
const SORTED_STEPS: u64 = 50_000;

/// Visits each solution, in increasing order on boards of up to 32.
pub fn for_each(
    board: &Board,
    unique: bool,
    control: &Control,
    mut visit: impl FnMut(&Placement) -> ControlFlow<()>,
) -> Result<(), Stopped> {
    let (n, mut solution) = (board.n(), Placement::from_indices(&[]));
    let mut visit = |solution: &Placement| {
        if unique && !board.lists_as_unique(solution) { Continue(()) } else { visit(solution) }
    };
    let mut plainly = |open_rows: &dyn Fn(usize) -> Rows| {
        let open = std::array::from_fn(|column| if column < n { open_rows(column) } else { 0 });
        let visit: Visit = &mut |queens| {
            solution.set_indices(queens);
            visit(&solution)
        };
        let _ = backtrack::search(n, &mut Lister { open, control, visit });
    };
    if !board.is_constrained() {
        // Turning a solution upside down makes it smaller if it starts in the upper half.
        plainly(&|column| all_rows(if unique && column == 0 { n.div_ceil(2) } else { n }));
    } else if let Some(table) = Table::of(board, control) {
        if n <= LISTED_PLAINLY {
            plainly(&|column| board.open_rows(column));
        } else {
            let search = if n <= Limit::List.largest() { in_order } else { from_a_known_one };
            let _ = search(&Position::new(&table), control, &mut |queens| {
                table.remainder.fill(&mut solution, queens);
                visit(&solution)
            });
        }
    }
    control.check()
}

/// Sorts the solutions if they are few. If not, it tries each row of the first undecided column.
fn in_order(position: &Position, control: &Control, visit: Visit) -> ControlFlow<()> {
    if control.check().is_err() {
        return Break(());
    }
    let Some(position) = position.narrowed(control) else { return Continue(()) };
    let (mut completer, mut found) = (Completer::new(Order::Likeliest, control), Vec::new());
    let walk = completer.walk(&position, SORTED_STEPS, &mut |queens| {
        found.push(queens.to_vec());
        Continue(())
    });
    if walk.is_continue() {
        found.sort_unstable();
        return found.iter().try_for_each(|queens| visit(queens));
    }
    // Column by column would be a slow way to learn that there is nothing here.
    if found.is_empty() && completer.first(&position).is_none() {
        return Continue(());
    }
    let column = position.undecided().next().map(|(column, _)| column);
    let mut choices = column.into_iter().flat_map(|column| position.with_each_queen_in(column));
    choices.try_for_each(|next| in_order(&next, control, visit))
}

/// A walk that starts from a known solution cannot get lost before its first find.
fn from_a_known_one(start: &Position, control: &Control, visit: Visit) -> ControlFlow<()> {
    let Some(queens) = Completer::new(Order::Likeliest, control).first(start) else {
        return Continue(());
    };
    let remainder = &start.table.remainder;
    let found = remainder.placement(&queens);
    // The smallest image counts as unique too.
    let images = Symmetry::images(&found).map(|(_, image)| image);
    let guide = images.filter(|image| remainder.board.allows(image)).min().unwrap_or(found);
    Completer::new(Order::Following(guide), control).walk(start, u64::MAX, visit).map_break(drop)
}

struct Lister<'a, 'b> {
    open: [Rows; 64],
    control: &'a Control,
    visit: Visit<'b>,
}

impl Observer for Lister<'_, '_> {
    type Stop = ();

    fn solved(&mut self, queens: &[u8]) -> ControlFlow<()> {
        (self.visit)(queens)
    }

    fn open_rows(&mut self, queens: &[u8]) -> Rows {
        self.open[queens.len() % 64]
    }

    fn placed(&mut self, _: &[u8]) -> ControlFlow<()> {
        if self.control.check().is_ok() { Continue(()) } else { Break(()) }
    }
}
