//! Offers drawn boards and matrices: n ranks of n cells.
//!
//! Ranks of one width make a block. Labels are cut from its sides, and of the few ways to lay
//! boards over the rest, the one that finds the most solutions is offered.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::{Body, Candidate, Notation, SMALLEST_TELLING, Shape};
use super::lex;
use super::limits::Unreadable;
use super::offers::Offers;
use super::ranks::{self, BLANK, Cell, QUEEN};

const ZERO: Cell = b'0' as Cell;
const ONE: Cell = b'1' as Cell;

#[derive(Default)]
struct Block {
    width: usize,
    /// Rank after rank.
    cells: Vec<Cell>,
    spans: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
struct Rank<'a> {
    cells: &'a [Cell],
    span: &'a Range<usize>,
}

/// Where the boards are within each rank.
#[derive(Clone, Copy)]
struct Layout {
    left: usize,
    side: usize,
    abreast: usize,
    /// From one board's first cell to the next one's.
    stride: usize,
}

/// Offers those in one stretch of the text.
pub fn offer(offers: &mut Offers, stretch: &str) -> Result<(), Unreadable> {
    let mut block = Block::default();
    let may_be_smallest =
        offers.size.n() == Some(1) || offers.text.split_whitespace().nth(3).is_none();
    for line in ranks::lines(stretch).filter(|line| !line.trim_ascii().is_empty()) {
        offers.control.check()?;
        for rank in ranks::on_line(line) {
            let cells = ranks::cells(rank);
            let width = width_of(rank, &cells);
            if width != block.width {
                if !block.spans.is_empty() && ranks::is_frame(rank) {
                    continue;
                }
                std::mem::replace(&mut block, Block { width, ..Block::default() }).offer(offers)?;
            }
            let span = lex::span(offers.text, rank.trim());
            if width >= offers.smallest() {
                block.spans.extend(vec![span; cells.len() / width]);
                block.cells.extend(cells);
                offers.admit(block.spans.len())?;
            } else if matches!(cells[..], [QUEEN] | [ONE, QUEEN]) && may_be_smallest {
                let body = Body::Board { size: 1, queens: [[1, 1]].into() };
                offers.add(Candidate::new(span, Shape::new(Notation::Boards, 0), body, false))?;
            }
        }
    }
    block.offer(offers)
}

/// A whole board may be on one line. Boards side by side have wider gaps between them.
fn width_of(rank: &str, cells: &[Cell]) -> usize {
    let side = cells.len().isqrt();
    let is_whole_board = side >= SMALLEST_TELLING
        && side * side == cells.len()
        && queens_in(cells) == side
        && !rank.trim().contains("   ");
    if is_whole_board { side } else { cells.len() }
}

fn tally<'a>(cells: impl Iterator<Item = &'a Cell>) -> FxHashMap<Cell, usize> {
    let mut tally = FxHashMap::default();
    cells.for_each(|&cell| *tally.entry(cell).or_default() += 1);
    tally
}

fn queens_in(cells: &[Cell]) -> usize {
    match cells.iter().filter(|&&cell| cell == QUEEN).count() {
        0 => cells.len() - tally(cells.iter()).into_values().max().unwrap_or(0),
        known => known,
    }
}

impl Block {
    fn offer(self, offers: &mut Offers) -> Result<(), Unreadable> {
        if self.spans.len() < offers.smallest() {
            return Ok(());
        }
        let ranks = self.cells.chunks(self.width).zip(&self.spans);
        let all: Vec<_> = ranks.map(|(cells, span)| Rank { cells, span }).collect();
        // A rank with no queen is empty, or else it is a rule or padding between the ranks.
        let are_known = self.cells.contains(&QUEEN);
        let is_filled = |Rank { cells, .. }: &Rank| {
            if are_known {
                cells.contains(&QUEEN)
            } else {
                cells.iter().any(|&cell| cell != cells[0])
            }
        };
        let filled: Vec<_> = all.iter().copied().filter(is_filled).collect();

        let (mut best, mut best_score) = (Vec::new(), None);
        'search: for ranks in [&all, &filled].into_iter().filter(|ranks| !ranks.is_empty()) {
            for layout in layouts(ranks).filter(|layout| layout.side >= offers.smallest()) {
                // Either end may have been cut off.
                for skipped in [0, ranks.len() % layout.side] {
                    let rows = ranks[skipped..].chunks_exact(layout.side);
                    let boards: Vec<_> = rows.flat_map(|ranks| layout.boards(ranks)).collect();
                    let solved = boards.iter().filter(|board| board.is_solution).count();
                    let score = Some((solved, boards.iter().filter(|it| it.is_plain).count()));
                    if score > best_score {
                        (best, best_score) = (boards, score);
                    }
                    if solved * layout.side == ranks.len() * layout.abreast {
                        break 'search;
                    }
                }
            }
        }
        best.into_iter().try_for_each(|board| offers.add(board))
    }
}

/// One board, or as many side by side as the first rank has queens.
fn layouts(ranks: &[Rank]) -> impl Iterator<Item = Layout> + use<> {
    let width = ranks[0].cells.len();
    let inner = || ranks.iter().flat_map(|rank| rank.cells.get(1..width - 1)).flatten();
    // Labels count the ranks, or are like no cell within the board.
    let is_labels = |&column: &usize| {
        let first: FxHashSet<_> = ranks.iter().take(4).map(|rank| rank.cells[column]).collect();
        width > SMALLEST_TELLING
            && !first.contains(&QUEEN)
            && (first.len() == 4 || !inner().any(|cell| first.contains(cell)))
    };
    let left = (0..width).take(1).filter(is_labels).count();
    let right = (left..width).rev().take(3).take_while(is_labels).count();
    let alone = Layout { left, side: width - left - right, abreast: 1, stride: width };

    let abreast = queens_in(&ranks[0].cells[left..]).max(1);
    let stride = width.div_ceil(abreast);
    // A gutter may stand between them.
    let sides = [0, 1].map(|gutter| stride.saturating_sub(left + gutter));
    let several = sides.map(|side| Layout { left, side, abreast, stride }).into_iter();
    let fits = move |it: &Layout| abreast > 1 && left + (abreast - 1) * stride + it.side <= width;
    [alone].into_iter().chain(several.filter(fits))
}

impl Layout {
    fn boards(self, ranks: &[Rank]) -> impl Iterator<Item = Candidate> {
        let (start, end) = (ranks[0].span.start, ranks[self.side - 1].span.end);
        (0..self.abreast).map(move |nth| {
            let first = self.left + nth * self.stride;
            let cells: Vec<_> =
                ranks.iter().map(|rank| &rank.cells[first..][..self.side]).collect();
            // Candidates must not overlap, so the last of those side by side has all their lines.
            board(&cells, start..if nth + 1 == self.abreast { end } else { start })
        })
    }
}

/// A queen is a cell that is known as one, or else a cell that is rare.
fn board(ranks: &[&[Cell]], span: Range<usize>) -> Candidate {
    let n = ranks.len();
    let cells = || ranks.iter().copied().flatten();
    let is_known = cells().any(|&cell| cell == QUEEN);
    let tally = if is_known { FxHashMap::default() } else { tally(cells()) };
    let commonest = tally.iter().max_by_key(|&(&cell, &times)| (times, cell != ONE));
    let is_rare = |cell| {
        commonest.is_some_and(|(&it, _)| it != cell) && (tally.len() == 2 || tally[&cell] <= n)
    };
    let is_queen = |cell| cell == QUEEN || cell != BLANK && is_rare(cell);

    let (mut queens, mut empty) = (Vec::new(), Cell::MAX);
    for (row, rank) in (1..).zip(ranks.iter().rev()) {
        for (column, &cell) in (1..).zip(*rank) {
            if is_queen(cell) { queens.push([column, row]) } else { empty = empty.min(cell) }
        }
    }
    let is_matrix = !is_known && tally.keys().all(|cell| [ZERO, ONE].contains(cell));
    let notation = if is_matrix { Notation::Matrices } else { Notation::Boards };
    let is_plain = if is_known { queens.len() >= n } else { queens.len() == n && tally.len() == 2 };
    let body = Body::Board { size: n as u32, queens: queens.into() };
    Candidate::new(span, Shape::new(notation, empty), body, is_plain)
}
