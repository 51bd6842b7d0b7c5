//! Backtracking for boards with constraints, where filling columns in order would be hopeless.
//!
//! Every row needs a queen, just as every column does; both are *lines*. Forced lines are filled
//! at once. Otherwise we branch on the line with the fewest free squares for the number of times it
//! has run empty so far. That steers the search to the hard part of the board, where it fails
//! soonest. Where a branch has failed slowly, matching may show that the others will fail too.

use std::ops::ControlFlow::{self, Break, Continue};

use fastrand::Rng;
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::packed::{ColumnOrRow, Consequence, Packing, PerLine, Position};
use crate::board::each_row;
use crate::solve::control::Control;

/// After so many steps below a position, matching it adds little to the time.
const WORTH_MATCHING: u64 = 10_000;

/// Is given the rows of each solution, counted from 0, and may end the search.
pub type VisitRows<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;

/// Why a walk ended before its whole tree was seen.
pub enum Halt {
    OutOfSteps,
    /// By the visitor or by the control.
    Stopped,
}

/// Which of a line's squares is tried first.
pub enum Order {
    Likeliest,
    /// That of the solution with these rows, which is thus the first to be visited.
    Following(Vec<u8>),
    Random,
}

/// A search on one board, and what it has learnt about the lines.
pub struct ExactSearch<'a, const WIDTH: usize> {
    control: &'a Control,
    /// One over the number of times each line has run empty, plus one.
    ease: PerLine<f32, WIDTH>,
    order: Order,
    steps_left: u64,
    random: Rng,
}

impl<'a, const WIDTH: usize> ExactSearch<'a, WIDTH> {
    pub fn new(order: Order, seed: u64, control: &'a Control) -> Self {
        let random = Rng::with_seed(seed);
        Self { control, ease: [[1.0; WIDTH]; 2], order, steps_left: 0, random }
    }

    /// Visits every solution once, in no useful order, unless that takes more than so many steps.
    pub fn walk(
        &mut self,
        start: &Position<WIDTH>,
        steps: u64,
        visit: VisitRows,
    ) -> ControlFlow<Halt> {
        self.steps_left = steps;
        match start.solution() {
            Some(queens) => visit(queens).map_break(|()| Halt::Stopped),
            None => {
                let mut deeper = vec![start.clone(); start.queens().len()];
                dispatch!(Level::new(), simd => branch(simd, self, start, &mut deeper, visit))
            }
        }
    }

    /// Any one solution. Unless the search was stopped, `None` is a proof that there is none.
    pub fn first(&mut self, start: &Position<WIDTH>) -> Option<Vec<u8>> {
        // Starting afresh, with what it has learnt, frees a search from an unlucky early choice.
        // The allowance grows, so that some walk reaches the end.
        let mut steps = 300u64;
        loop {
            match self.find(start, steps) {
                Ok(found) => return found,
                Err(Halt::Stopped) => return None,
                Err(Halt::OutOfSteps) => steps = steps.saturating_mul(32),
            }
        }
    }

    /// One walk of so many steps, to its first solution. `None` is a proof that there is none.
    pub fn find(&mut self, start: &Position<WIDTH>, steps: u64) -> Result<Option<Vec<u8>>, Halt> {
        let mut found = None;
        let walk = self.walk(start, steps, &mut |queens| {
            found = Some(queens.to_vec());
            Break(())
        });
        match walk {
            Break(halt) if found.is_none() => Err(halt),
            _ => Ok(found),
        }
    }

    /// Guesses how many steps a whole walk takes, as Knuth did: go down at random, and suppose that
    /// all other branches look like this one.
    pub fn estimate_steps(&mut self, start: &Position<WIDTH>) -> f64 {
        match start.solution() {
            Some(_) => 0.0,
            None => dispatch!(Level::new(), simd => descend(simd, self, start)),
        }
    }

    /// Which of a line's untried squares to try next, as its bit.
    #[inline(always)]
    fn next_bit(
        &mut self,
        packing: &Packing<WIDTH>,
        choices: &PerLine<u8, WIDTH>,
        line: ColumnOrRow,
        untried: u64,
    ) -> usize {
        if untried.is_power_of_two() {
            return untried.trailing_zeros() as usize;
        }
        let lines_at = |bit| packing.square(line, bit).lines.map(usize::from);
        let chosen = match &self.order {
            Order::Likeliest => None,
            Order::Following(guide) => each_row(untried).find(|&bit| {
                let [column, row] = lines_at(bit);
                usize::from(guide[column]) == row
            }),
            Order::Random => any_of(untried, &mut self.random),
        };
        if let Some(bit) = chosen {
            return bit;
        }
        // The crossing line that has the fewest other chances needs this one most.
        let mut best = (f32::MAX, 0);
        for bit in each_row(untried) {
            let axis = 1 - line.axis;
            let index = lines_at(bit)[axis];
            // A little luck, so that each fresh start takes another path.
            let luck = 4.0 + self.random.f32();
            let chances = f32::from(choices[axis][index]) * self.ease[axis][index] * luck;
            if chances < best.0 {
                best = (chances, bit);
            }
        }
        best.1
    }
}

fn any_of(bits: u64, random: &mut Rng) -> Option<usize> {
    each_row(bits).nth(random.u32(..bits.count_ones().max(1)) as usize)
}

/// Tries a queen on each free square of the hardest line. Each try is one step.
#[simd]
fn branch<'a, S: Simd, const WIDTH: usize>(
    simd: S,
    search: &mut ExactSearch<'_, WIDTH>,
    position: &Position<'a, WIDTH>,
    deeper: &mut [Position<'a, WIDTH>],
    visit: VisitRows<'_>,
) -> ControlFlow<Halt> {
    let (next, deeper) = deeper.split_first_mut().expect("each level fills a column");
    let choices = position.choices(simd);
    let line = position.hardest_line(simd, &choices, &search.ease);
    let mut untried = position.free(line);
    let mut match_at = search.steps_left.saturating_sub(WORTH_MATCHING);
    while untried != 0 {
        if search.control.check().is_err() {
            return Break(Halt::Stopped);
        }
        if search.steps_left == 0 {
            return Break(Halt::OutOfSteps);
        }
        if search.steps_left < match_at {
            match_at = 0;
            if position.matched(search.control).is_none() {
                break;
            }
        }
        search.steps_left -= 1;
        let bit = search.next_bit(position.packing, &choices, line, untried);
        untried ^= 1 << bit;
        next.reset_to(position);
        match next.add(simd, position.packing.square(line, bit)) {
            Consequence::Solved => visit(next.queens()).map_break(|()| Halt::Stopped)?,
            Consequence::RanEmpty(ColumnOrRow { axis, index }) => {
                search.ease[axis][index] /= 1.0 + search.ease[axis][index];
            }
            Consequence::Undecided => branch(simd, search, next, deeper, visit)?,
        }
    }
    Continue(())
}

/// The steps of a whole walk, by the mean of some random descents.
#[simd]
fn descend<S: Simd, const WIDTH: usize>(
    simd: S,
    search: &mut ExactSearch<'_, WIDTH>,
    start: &Position<'_, WIDTH>,
) -> f64 {
    const DESCENTS: u32 = 200;
    let mut steps = 0.0;
    for _ in 0..DESCENTS {
        let mut position = start.clone();
        let mut branches = 1.0;
        loop {
            let line = position.hardest_line(simd, &position.choices(simd), &search.ease);
            let free = position.free(line);
            branches *= f64::from(free.count_ones());
            steps += branches;
            let Some(bit) = any_of(free, &mut search.random) else { break };
            let Consequence::Undecided = position.add(simd, start.packing.square(line, bit)) else {
                break;
            };
        }
    }
    steps / f64::from(DESCENTS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Square};
    use crate::solve::Search;
    use crate::solve::constrained::packed::WIDEST;
    use crate::solve::constrained::remainder::Remainder;

    /// One board fixes most queens. Its twin only blocks the other squares of their columns.
    #[test]
    fn a_wide_walk_finds_as_many_solutions_as_a_narrow_one() {
        for n in [65, 100, 128] {
            let mut narrow = Board::new(n).unwrap();
            let mut wide = narrow.clone();
            let queens = Search::new(&narrow).place_at_random(1).unwrap().unwrap();
            for queen in queens.squares().filter(|queen| queen.column as usize * 20 % n >= 20) {
                narrow.fix(queen).unwrap();
                let others = (1..=n as u32).filter(|&row| row != queen.row);
                others.for_each(|row| wide.block(Square::new(queen.column, row)).unwrap());
            }
            let control = Control::new();
            let remainder = Remainder::of(&wide).unwrap();
            let squares = remainder.usable_squares(&control).unwrap().unwrap();
            let packing = Packing::<WIDEST>::new(&squares, n).unwrap();
            let mut found = 0;
            let mut search = ExactSearch::new(Order::Likeliest, 0, &control);
            let walk = search.walk(&Position::new(&packing), u64::MAX, &mut |rows| {
                let solution = remainder.placement(rows);
                assert!(solution.is_solution() && narrow.allows(&solution));
                found += 1;
                Continue(())
            });
            assert!(walk.is_continue() && found > 1, "n = {n}: {found}");
            assert_eq!(Search::new(&narrow).count(), Ok(found));
        }
    }
}
