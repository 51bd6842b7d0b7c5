//! Backtracking for wide remainders, guided by an estimate of each square's chance of a queen.
//!
//! Like the [exact search](super::exact), it fills forced lines at once, branches on one line,
//! prefers those that often run empty, and starts afresh now and then. But in a tree this deep,
//! plain backtracking never gets back to a wrong early choice. So each walk has an allowance of
//! *work*, which the squares of a line share by their chances. A square whose share would not pay
//! for one step is skipped. The allowance grows, and a walk that skips nothing is a proof.
//!
//! The chances come from *belief propagation*. A square's *odds* are the product of four *offers*,
//! one from each of its lines. A line offers a square the more, the less its other squares claim:
//!
//! ```text
//!   a square's claim on a line   =  the product of the offers from its other three lines
//!   a column's or row's offer    =  1 / the other squares' claims
//!   a diagonal's offer           =  1 / (1 + the other squares' claims), as it may stay empty
//! ```

use std::ops::ControlFlow::{self, Break, Continue};

use fastrand::Rng;

use super::matching::{self, FreeSquare};
use crate::solve::control::Control;

/// How often the offers are renewed after a queen is added, if they are those of the step before.
/// It takes twice as many from [`NO_OPINION`].
const ROUNDS: usize = 3;

const NO_OPINION: [f32; 4] = [0.5; 4];

/// The first walk's allowance, in steps of the whole remainder.
const FIRST_STEPS: u64 = 100;

/// Each walk is allowed one part in so many more than the last. Many short walks learn more about
/// the lines than a few long ones.
const GROWTH: u64 = 5;

/// The chances are only estimates, so no square's share is worked out from less than this.
const LEAST_CHANCE: f32 = 0.01;

/// After so many steps' worth of work below a position, matching it adds little to the time.
const WORTH_MATCHING: u64 = 300;

/// Offers stay within this factor of 1, so that four of them multiply without overflow.
const EXTREME: f32 = 1e8;

/// How a search ends, if it does.
pub enum Finding {
    /// The squares of the queens.
    Solution(Vec<FreeSquare>),
    Impossible,
}

/// Why a walk ended at once.
enum Halt {
    Solved,
    /// Its turn is over, or the control stopped it.
    Interrupted,
}

/// What is known of a position below which no solution was found.
#[derive(PartialEq)]
enum Searched {
    Wholly,
    InPart,
}

/// A square that was free at the start.
#[derive(Clone, Copy)]
struct Candidate {
    /// Its column, row and diagonals. No two lines of the remainder have the same number.
    lines: [u32; 4],
    offers: [f32; 4],
}

impl Candidate {
    fn lines(&self) -> [usize; 4] {
        self.lines.map(|line| line as usize)
    }

    fn claim(&self, direction: usize) -> f32 {
        let offer = |turn: usize| self.offers[(direction + turn) % 4];
        offer(1) * offer(2) * offer(3)
    }

    fn odds(&self) -> f32 {
        self.offers.iter().product()
    }

    fn chance(&self) -> f32 {
        (self.odds() / (1.0 + self.odds())).max(LEAST_CHANCE)
    }
}

pub struct GuidedSearch<'a> {
    control: &'a Control,
    random: Rng,
    width: usize,
    /// Those that are still free come first, so stepping back only has to recall how many were.
    candidates: Vec<Candidate>,
    /// The rounds of belief propagation to do before the next choice.
    rounds_due: usize,
    queens: Vec<Candidate>,
    has_queen: Vec<bool>,
    /// For each column and row: one over the number of times that it has run empty, plus one.
    ease: Vec<f32>,
    /// The work of all walks so far. A step costs as much as it has free squares and columns.
    work: u64,
    /// The work that the next walk may share out.
    allowance: u64,
}

impl<'a> GuidedSearch<'a> {
    pub fn new(squares: &[FreeSquare], width: usize, random: Rng, control: &'a Control) -> Self {
        let firsts = first_lines(width);
        let candidate = |square: &FreeSquare| Candidate {
            lines: std::array::from_fn(|direction| firsts[direction] + square[direction]),
            offers: NO_OPINION,
        };
        let candidates: Vec<_> = squares.iter().map(candidate).collect();
        let last_line = candidates.iter().flat_map(Candidate::lines).fold(2 * width, usize::max);
        Self {
            control,
            random,
            width,
            rounds_due: 2 * ROUNDS,
            queens: Vec::new(),
            has_queen: vec![false; last_line + 1],
            ease: vec![1.0; 2 * width],
            work: 0,
            allowance: FIRST_STEPS * (candidates.len() + width) as u64,
            candidates,
        }
    }

    /// Takes a turn of about so much work, unless a walk has a finding before that.
    pub fn run(&mut self, work: u64) -> Option<Finding> {
        let start = self.work;
        while self.work - start < work {
            let all = self.candidates.len();
            self.take_back_to(0);
            self.forget_offers(all);
            match self.fill(all, self.allowance, self.work.saturating_add(work)) {
                Continue(Searched::Wholly) => return Some(Finding::Impossible),
                Continue(Searched::InPart) => self.allowance += self.allowance / GROWTH,
                Break(Halt::Solved) => return Some(Finding::Solution(self.squares(0))),
                Break(Halt::Interrupted) => break,
            }
        }
        None
    }

    /// Tries the ways to go on from the queens that stand, as far as the allowance goes. `free`
    /// candidates were free before the last queen came.
    fn fill(
        &mut self,
        free: usize,
        allowance: u64,
        end_of_turn: u64,
    ) -> ControlFlow<Halt, Searched> {
        if self.work > end_of_turn || self.control.check().is_err() {
            return Break(Halt::Interrupted);
        }
        let start = self.work;
        let step = (free + self.width) as u64;
        self.work += step;
        let Some(free) = self.add_forced_queens(free) else { return Continue(Searched::Wholly) };
        let Some(choices) = self.choices(free) else { return Break(Halt::Solved) };

        let standing = self.queens.len();
        let mut searched = Searched::Wholly;
        let mut match_at = self.work + WORTH_MATCHING * step;
        for (tried, &queen) in choices.iter().enumerate() {
            if self.work > match_at {
                match_at = u64::MAX;
                if matching::rule_out(&mut self.squares(free), self.width, self.control).is_err() {
                    return Continue(Searched::Wholly);
                }
            }
            // What earlier choices did not need goes to the later ones.
            let left = allowance.saturating_sub(self.work - start);
            let untried: f32 = choices[tried..].iter().map(Candidate::chance).sum();
            let share = (left as f32 * queen.chance() / untried) as u64;
            // The first choice is always followed, since going straight down is cheap.
            if tried > 0 {
                if share < step {
                    return Continue(Searched::InPart);
                }
                self.forget_offers(free);
            }
            self.add(queen);
            if self.fill(free, share, end_of_turn)? == Searched::InPart {
                searched = Searched::InPart;
            }
            self.take_back_to(standing);
        }
        Continue(searched)
    }

    /// Fills the columns and rows that have one free square, until none has. Returns how many
    /// candidates are still free, or `None` if a line runs empty.
    fn add_forced_queens(&mut self, mut free: usize) -> Option<usize> {
        loop {
            free = self.strike_attacked(free);
            let mut choices = vec![0u32; 2 * self.width];
            for candidate in &self.candidates[..free] {
                let [column, row, ..] = candidate.lines();
                choices[column] += 1;
                choices[row] += 1;
            }
            let is_empty = |&line: &usize| choices[line] == 0 && !self.has_queen[line];
            if let Some(empty) = (0..choices.len()).find(is_empty) {
                self.ease[empty] /= 1.0 + self.ease[empty];
                return None;
            }
            let standing = self.queens.len();
            for index in 0..free {
                let candidate = self.candidates[index];
                let [column, row, ..] = candidate.lines();
                if (choices[column] == 1 || choices[row] == 1) && !self.is_attacked(&candidate) {
                    self.add(candidate);
                }
            }
            if self.queens.len() == standing {
                return Some(free);
            }
        }
    }

    /// Moves the attacked candidates behind the free ones, and counts those.
    fn strike_attacked(&mut self, mut free: usize) -> usize {
        for index in (0..free).rev() {
            if self.is_attacked(&self.candidates[index]) {
                free -= 1;
                self.candidates.swap(index, free);
            }
        }
        free
    }

    /// Offers that were made for other queens would mislead.
    fn forget_offers(&mut self, free: usize) {
        self.candidates[..free].iter_mut().for_each(|candidate| candidate.offers = NO_OPINION);
        self.rounds_due = 2 * ROUNDS;
    }

    /// One round of belief propagation.
    fn renew_offers(&mut self, free: usize) {
        let candidates = &mut self.candidates[..free];
        let mut claims = vec![0.0f32; self.has_queen.len()];
        claims[2 * self.width..].fill(1.0);
        for direction in 0..4 {
            for candidate in candidates.iter() {
                claims[candidate.lines()[direction]] += candidate.claim(direction);
            }
            for candidate in candidates.iter_mut() {
                let all = claims[candidate.lines()[direction]];
                // Beside a great claim, the others are lost in rounding.
                let others = (all - candidate.claim(direction)).max(all * 1e-5);
                candidate.offers[direction] = others.recip().clamp(EXTREME.recip(), EXTREME);
            }
        }
    }

    /// The free squares of the line to branch on, the likeliest first, unless all are filled. That
    /// is the column or row whose doubt about its best square, times its ease, is least.
    fn choices(&mut self, free: usize) -> Option<Vec<Candidate>> {
        for _ in 0..std::mem::replace(&mut self.rounds_due, ROUNDS) {
            self.renew_offers(free);
        }
        let candidates = &self.candidates[..free];
        let mut best_odds = vec![0.0f32; 2 * self.width];
        for candidate in candidates {
            for &line in &candidate.lines()[..2] {
                best_odds[line] = best_odds[line].max(candidate.odds());
            }
        }
        let unfilled = (0..best_odds.len()).filter(|&line| !self.has_queen[line]);
        let line = unfilled.min_by_key(|&line| {
            // No line is so sure that its ease counts for nothing.
            let doubt = 0.05 + 1.0 / (1.0 + best_odds[line]);
            // A little luck, so that each walk and each seed takes another path.
            let luck = 4.0 + self.random.f32();
            // Positive floats sort as their bits do.
            (doubt * self.ease[line] * luck).to_bits()
        })?;
        let on_line = candidates.iter().filter(|candidate| candidate.lines().contains(&line));
        let mut choices: Vec<_> = on_line.copied().collect();
        choices.sort_by(|one, other| other.odds().total_cmp(&one.odds()));
        Some(choices)
    }

    fn is_attacked(&self, candidate: &Candidate) -> bool {
        candidate.lines().map(|line| self.has_queen[line]) != [false; 4]
    }

    fn add(&mut self, queen: Candidate) {
        queen.lines().into_iter().for_each(|line| self.has_queen[line] = true);
        self.queens.push(queen);
    }

    fn take_back_to(&mut self, standing: usize) {
        for queen in self.queens.drain(standing..) {
            queen.lines().into_iter().for_each(|line| self.has_queen[line] = false);
        }
    }

    /// The squares of the queens and of so many candidates, numbered as they were given.
    fn squares(&self, free: usize) -> Vec<FreeSquare> {
        let firsts = first_lines(self.width);
        let square = |candidate: &Candidate| {
            std::array::from_fn(|direction| candidate.lines[direction] - firsts[direction])
        };
        self.queens.iter().chain(&self.candidates[..free]).map(square).collect()
    }
}

/// Where the numbers of each direction's lines start. The diagonals come numbered together.
fn first_lines(width: usize) -> [u32; 4] {
    [0, width, 2 * width, 2 * width].map(|first| first as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Square};
    use crate::solve::constrained::narrow::Narrow;
    use crate::solve::constrained::remainder::Remainder;

    /// About seven free squares in a column make a board as likely to have a solution as not.
    #[test]
    fn it_agrees_with_the_exact_search() {
        let control = Control::new();
        let mut random = Rng::with_seed(1);
        let mut verdicts = Vec::new();
        for n in (1..=38).flat_map(|n| [n; 4]) {
            let mut board = Board::new(n).unwrap();
            for square in (0..n * n).map(|index| Square::from_indices(index / n, index % n)) {
                if random.usize(..n) >= 7 {
                    board.block(square).unwrap();
                }
            }
            let narrow = Narrow::of(&board, &control).unwrap();
            let is_possible = narrow.is_some_and(|narrow| narrow.place().unwrap().is_some());
            let remainder = Remainder::of(&board).unwrap();
            let mut search =
                GuidedSearch::new(&remainder.free_squares(), n, random.fork(), &control);
            match search.run(u64::MAX).unwrap() {
                Finding::Impossible => assert!(!is_possible, "{board:?}"),
                Finding::Solution(queens) => {
                    let found = remainder.with(queens.iter().map(|queen| remainder.locate(queen)));
                    assert!(found.is_solution() && board.allows(&found), "{board:?}");
                }
            }
            verdicts.push(is_possible);
        }
        let largest = &verdicts[verdicts.len() - 40..];
        assert!(largest.contains(&true) && largest.contains(&false));
    }
}
