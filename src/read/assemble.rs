//! The second stage: neighbouring runs become arrays, boards or lists of squares.

use std::collections::HashMap;

use super::Unreadable;
use super::drawing::END_OF_RANK;
use super::entry::{Body, Draft, Notation, QUEEN_OR_EMPTY, QUEENS};
use super::numbers::{is_matrix_row, is_permutation};
use super::scan::{Gap, Item, Kind, Note, Run};

pub enum Piece {
    Draft(Draft),
    Note(Note),
}

/// What a run would be part of, going by its own looks.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Array,
    /// 0s and 1s, perhaps after a label.
    Binary,
    Pair,
    Square,
    Marks,
    Fen,
    Empty,
}

/// The pieces of a text, and how many lines turned out to be decoration.
pub fn assemble(items: Vec<Item>, n: Option<usize>) -> Result<(Vec<Piece>, usize), Unreadable> {
    let mut assembler = Assembler { pieces: Vec::new(), dropped: 0, size: n };
    let mut runs = Vec::new();
    for item in items {
        match item {
            Item::Run(run) => runs.push(run),
            Item::Note(note) => {
                assembler.add(std::mem::take(&mut runs))?;
                if let Note::Heading(heading) = &note {
                    assembler.size = heading.size.or(n);
                }
                assembler.pieces.push(Piece::Note(note));
            }
        }
    }
    assembler.add(runs)?;
    Ok((assembler.pieces, assembler.dropped))
}

struct Assembler {
    pieces: Vec<Piece>,
    dropped: usize,
    /// The size that was last stated.
    size: Option<usize>,
}

impl Assembler {
    fn add(&mut self, mut runs: Vec<Run>) -> Result<(), Unreadable> {
        let is_decoration: Vec<_> = (0..runs.len())
            .map(|at| self.is_column_labels(&runs, at) || is_divider(&runs, at))
            .collect();
        let mut is_decoration = is_decoration.into_iter();
        runs.retain(|_| is_decoration.next() == Some(false));
        let mut shapes: Vec<_> = runs.iter().map(|run| self.shape(run)).collect();
        return_strays_to_arrays(&runs, &mut shapes);
        let mut rest = &mut runs[..];
        for stretch in shapes.chunk_by(|a, b| a == b) {
            let runs = rest.split_off_mut(..stretch.len()).expect("a shape for each run");
            match stretch[0] {
                Shape::Array => self.arrays(runs)?,
                Shape::Binary => self.matrices(runs),
                Shape::Marks => self.drawings(runs),
                Shape::Pair => self.squares(runs, Notation::Pairs),
                Shape::Square => self.squares(runs, Notation::Squares),
                Shape::Fen => runs.iter().for_each(|run| self.push(fen(run))),
                Shape::Empty => runs.iter().for_each(|run| self.push(Draft::empty(run.line))),
            }
        }
        Ok(())
    }

    fn push(&mut self, draft: Draft) {
        self.pieces.push(Piece::Draft(draft));
    }

    fn shape(&self, run: &Run) -> Shape {
        match (run.kind, &run.values[..]) {
            (Kind::Marks { .. }, _) => Shape::Marks,
            (Kind::Square, _) => Shape::Square,
            (Kind::Fen, _) => Shape::Fen,
            (Kind::Empty, _) => Shape::Empty,
            (_, [_, _]) if self.size != Some(2) => Shape::Pair,
            (_, [_, rest @ ..]) if rest.len() >= 2 && rest.iter().all(|&cell| cell <= 1) => {
                Shape::Binary
            }
            _ => Shape::Array,
        }
    }

    /// Whether a run is the `1 2 3 4` above or below a board, or above numbered arrays.
    fn is_column_labels(&self, runs: &[Run], at: usize) -> bool {
        let Run { kind, values, gap, is_labelled, .. } = &runs[at];
        let is_row = |run: &Run| matches!(self.shape(run), Shape::Marks | Shape::Binary);
        let is_first_numbered =
            |run: &Run| at == 0 && run.values.len() == values.len() + 1 && run.values[0] <= 1;
        let is_above = |next: &Run| is_row(next) || is_first_numbered(next);
        matches!(kind, Kind::Bare | Kind::Digits)
            && values[0] <= 1
            && values.windows(2).all(|two| two[0].checked_add(1) == Some(two[1]))
            && !is_labelled
            && (runs.get(at + 1).is_some_and(is_above)
                || at > 0 && *gap != Gap::Apart && is_row(&runs[at - 1]))
    }

    fn arrays(&mut self, runs: &mut [Run]) -> Result<(), Unreadable> {
        let numbered = self.is_numbered(runs)?;
        for run in runs {
            let mut rows = std::mem::take(&mut run.values);
            let notation = match run.kind {
                Kind::Digits => Notation::DigitStrings,
                Kind::Bare if numbered && rows.len() > 1 => {
                    rows.remove(0);
                    Notation::NumberedArrays
                }
                _ => Notation::Arrays,
            };
            self.push(Draft::array(run.line, notation, rows));
        }
        Ok(())
    }

    /// Whether the first number of every line is that line's number.
    fn is_numbered(&self, runs: &[Run]) -> Result<bool, Unreadable> {
        let first = &runs[0].values;
        let follows = |two: &&[Run]| {
            two[1].values[0] <= 1 || two[0].values[0].checked_add(1) == Some(two[1].values[0])
        };
        let steps = runs
            .windows(2)
            .filter(follows)
            .filter(|two| two[0].values[0] != two[1].values[0])
            .count();
        if runs[0].kind != Kind::Bare || first.len() < 2 || 4 * steps < 3 * (runs.len() - 1) {
            return Ok(false);
        }
        let numbers_from_start = first[0] <= 1;
        if let Some(n) = self.size {
            return Ok(first.len() - 1 == n && (numbers_from_start || runs.len() > 1));
        }
        let fits =
            |skip: usize| runs.iter().filter(|run| is_permutation(&run.values[skip..])).count();
        let (whole, rest) = (fits(0), fits(1));
        if let [only] = runs {
            let shorter = || Draft::array(only.line, Notation::Arrays, first[1..].to_vec());
            if whole == 0 && first[0] == 1 && first.len() > 4 && shorter().is_solution() {
                let either = format!("a placement of {} queens", first.len());
                let or = format!("a row number and a placement of {}", first.len() - 1);
                return Err(Unreadable::Ambiguous { line: only.line, either, or });
            }
            return Ok(false);
        }
        Ok(rest > whole || rest == whole && numbers_from_start && runs.len() > 2)
    }

    fn matrices(&mut self, rows: &mut [Run]) {
        let labels = rows.iter().filter(|row| row.values[0] > 1).count();
        if 3 * labels >= rows.len() {
            rows.iter_mut().for_each(|row| _ = row.values.remove(0));
        }
        self.boards(rows, Notation::Matrices, |cell| cell != 0);
    }

    fn drawings(&mut self, rows: &mut [Run]) {
        let mut uses = HashMap::new();
        rows.iter()
            .flat_map(|row| &row.values)
            .for_each(|&mark| *uses.entry(mark).or_insert(0usize) += 1);
        let used = |marks: &'static str| {
            marks.chars().map(u32::from).filter(|mark| uses.contains_key(mark))
        };
        let mut queens: Vec<_> = used(QUEENS).collect();
        if queens.is_empty() && uses.len() > 1 {
            // The queen is the mark that comes about once in a row.
            queens.extend(used(QUEEN_OR_EMPTY).min_by_key(|mark| uses[mark].abs_diff(rows.len())));
        }
        if queens.is_empty() && rows.len() < rows[0].values.len() {
            self.dropped += rows.len();
            return;
        }
        for side_by_side in rows.chunk_by_mut(|_, next| next.gap != Gap::Apart) {
            let gap = std::mem::take(&mut side_by_side[0].gap);
            side_by_side
                .sort_by_key(|row| if let Kind::Marks { lane } = row.kind { lane } else { 0 });
            side_by_side[0].gap = gap;
        }
        self.boards(rows, Notation::Boards, |mark| queens.contains(&mark));
    }

    /// Cuts rows into square boards, top row first.
    fn boards(&mut self, mut rows: &[Run], notation: Notation, is_queen: impl Fn(u32) -> bool) {
        let width = |row: &Run| row.values.len();
        // Blank lines inside a board do no harm if the rows come out even.
        let is_even = rows.iter().all(|row| width(row) == width(&rows[0]))
            && rows.len().is_multiple_of(width(&rows[0]));
        while let Some(first) = rows.first() {
            let size = match rows {
                [_, second, third, ..] if width(second) == width(third) && width(first) > 1 => {
                    width(second)
                }
                _ => width(first),
            };
            let together =
                rows[1..].iter().take(size - 1).take_while(|row| is_even || row.gap != Gap::Apart);
            let board = rows.split_off(..1 + together.count()).expect("no more than there are");
            let body = if let Some(ragged) = board.iter().find(|row| width(row) != size) {
                Body::Broken(format!(
                    "the row on line {} has {} cells, not {size}",
                    ragged.line,
                    width(ragged)
                ))
            } else if board.len() < size {
                Body::Broken(format!("too short: {} of {size} rows", board.len()))
            } else {
                let queens = board.iter().rev().zip(1..).flat_map(|(cells, row)| {
                    let columns = cells.values.iter().zip(1..).filter(|&(&cell, _)| is_queen(cell));
                    columns.map(move |(_, column)| [column, row])
                });
                Body::Squares(queens.collect())
            };
            self.push(Draft { line: first.line, notation, size, body });
        }
    }

    /// Groups squares by the narrowest gap that leaves more than one in a group.
    fn squares(&mut self, runs: &[Run], notation: Notation) {
        let share_lines = runs[1..].iter().any(|run| run.gap == Gap::SameList);
        let end = if share_lines { Gap::NewLine } else { Gap::Apart };
        for group in runs.chunk_by(|_, next| next.gap < end) {
            let squares: Vec<_> = group.iter().map(|run| [run.values[0], run.values[1]]).collect();
            let on_board = squares
                .iter()
                .filter(|square| square.iter().all(|&line| line as usize <= squares.len()));
            // A table of sizes and counts, or two numbers that are something else altogether.
            if (group[0].kind == Kind::Bare || group.len() == 1)
                && 2 * on_board.count() <= squares.len()
            {
                self.dropped += group.chunk_by(|a, b| a.line == b.line).count();
                continue;
            }
            // Solutions with one square on each line may follow each other without a gap.
            let (lines, has_zero) = (squares.as_flattened(), squares.as_flattened().contains(&0));
            let span = lines.iter().max().map_or(1, |&last| last as usize + usize::from(has_zero));
            let size =
                if span >= 4 && squares.len().is_multiple_of(span) { span } else { squares.len() };
            for (squares, runs) in squares.chunks(size).zip(group.chunks(size)) {
                self.push(Draft {
                    line: runs[0].line,
                    notation,
                    size,
                    body: Body::Squares(squares.to_vec()),
                });
            }
        }
    }
}

/// Whether a run is a line of stars or hashes that parts two boards, and is no row of either.
fn is_divider(runs: &[Run], at: usize) -> bool {
    let Run { kind: Kind::Marks { .. }, values, .. } = &runs[at] else { return false };
    let is_alike = |other: &Run| {
        other.values.len() == values.len()
            && other.values.contains(&values[0])
            && other.values != *values
    };
    ['*', '#'].iter().any(|&mark| values.iter().all(|&cell| cell == u32::from(mark)))
        && !runs[at.saturating_sub(1)..].iter().take(3).any(is_alike)
}

/// A few runs that look like pairs or matrix rows are faulty arrays, if they stand among arrays.
fn return_strays_to_arrays(runs: &[Run], shapes: &mut [Shape]) {
    let mut start = 0;
    while start < runs.len() {
        let len = shapes[start..].iter().take_while(|&&shape| shape == shapes[start]).count();
        let (stretch, end) = (&runs[start..start + len], start + len);
        let touches = |array: Option<usize>, later: usize| {
            array.is_some_and(|at| {
                shapes.get(at) == Some(&Shape::Array)
                    && runs[at].kind == stretch[0].kind
                    && runs[at].values.len() > 2
                    && runs[later].gap != Gap::Apart
            })
        };
        let among_arrays = touches(start.checked_sub(1), start) || touches(Some(end), end);
        let is_stray = match shapes[start] {
            Shape::Pair => len == 1 && among_arrays,
            Shape::Binary => {
                let has_matrix_row = stretch.iter().any(|run| is_matrix_row(&run.values));
                len + 1 < stretch[0].values.len() && (among_arrays || !has_matrix_row)
            }
            _ => false,
        };
        if is_stray {
            shapes[start..end].fill(Shape::Array);
        }
        start = end;
    }
}

fn fen(run: &Run) -> Draft {
    let ranks = || run.values.split_inclusive(|&value| value == END_OF_RANK);
    let size = ranks().count();
    let (mut squares, mut broken) = (Vec::new(), None);
    for (rank, row) in ranks().zip((1..=size as u32).rev()) {
        let mut column = 0u32;
        for &empty in &rank[..rank.len() - 1] {
            column = column.saturating_add(empty.max(1));
            squares.extend((empty == 0).then_some([column, row]));
        }
        if column as usize != size {
            broken = Some(Body::Broken(format!("rank {row} has {column} squares, not {size}")));
        }
    }
    Draft {
        line: run.line,
        notation: Notation::Fen,
        size,
        body: broken.unwrap_or(Body::Squares(squares)),
    }
}
