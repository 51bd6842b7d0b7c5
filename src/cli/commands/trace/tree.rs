//! `trace --format svg`: the search tree, with a small board for each node.

use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};

use super::steps::{self, Event, Totals};
use crate::board::{Board, Position, Square, column_label};
use crate::cli::failure::Failure;
use crate::cli::output::console::Console;
use crate::cli::output::drawing::{self, Drawing};
use crate::cli::output::palette::Cell;
use crate::cli::output::svg::{GREEN, GREY, INK, MARGIN, Picture, RED};
use crate::cli::wording::counted;

/// Past these, a slide could not be read.
const LARGEST: usize = 12;
const MOST_LEAVES: usize = 24;

/// The room between two levels, for the branches and their names.
const BRANCH: f32 = 84.0;

/// The room for the levels' names at the left, and for the heading.
const LEFT: f32 = 170.0;
const TOP: f32 = 110.0;

struct Node {
    /// The queen that was placed last, unless this is the root.
    queen: Option<Square>,
    cells: HashMap<Square, Cell>,
    children: Vec<Node>,
    is_solution: bool,
}

pub fn print(out: &mut Console, board: &Board, whole_tree: bool) -> Result<(), Failure> {
    let n = board.n();
    let (root, totals) = grow(board, whole_tree).ok_or_else(|| {
        Failure::new(format!(
            "this tree is too large for a picture: the limits are n = {LARGEST} and {MOST_LEAVES} \
             branches; start from a partial board, as in `trace \"{{1,5,8,_,_,_,_,_}}\"`"
        ))
    })?;
    let side = (26.0 * n as f32).clamp(104.0, 176.0);
    let (leaves, depth) = (root.leaves() as f32, root.levels() as f32 * (side + BRANCH));
    // A slide is wide, so a tree that is deeper than it is broad grows from the left.
    let is_sideways = depth > leaves * (side + BRANCH);
    let (origin, pitch) = match is_sideways {
        true => ([BRANCH, TOP + 30.0], side + BRANCH),
        false => ([LEFT, TOP], (1000.0 / leaves).round().clamp(side + 44.0, 600.0)),
    };
    let mut layout = Layout {
        picture: Picture::default(),
        n,
        side,
        is_sideways,
        origin,
        pitch,
        leaves: 0.0,
        levels: 0,
    };
    let middle = layout.draw(&root, 0);
    layout.picture.labels(layout.point(middle - side / 2.0, 0.0), side, n);
    let [width, height] = layout.point(leaves * pitch, depth);
    let (mut picture, size) = (layout.picture, [width + MARGIN, height + 14.0]);

    let extent = if whole_tree || totals.solutions == 0 {
        "the whole tree"
    } else {
        "up to the first solution"
    };
    let (tried, solutions) =
        (counted(totals.tried, "square"), counted(totals.solutions, "solution"));
    let start = match Position::of(board).filter(|_| !board.fixed().is_empty()) {
        Some(start) => format!("From {start}"),
        None => format!("n = {n}"),
    };
    let title = format!("{start}, {extent}: {tried} tried, {solutions}");
    let font = (size[0].max(1.8 * size[1]) / 50.0)
        .clamp(28.0, 56.0)
        .min(1.7 * size[0] / title.len() as f32);
    picture.text([size[0] / 2.0, 44.0], font, INK, &title);
    let key = [
        (Cell::Current, "just placed"),
        (Cell::Fixed, "given"),
        (Cell::Tried, "tried next, and pruned"),
        (Cell::Blocked, "blocked"),
    ];
    Ok(picture.print(out, &title, size, &key)?)
}

/// The tree, unless it is too large.
fn grow(board: &Board, whole_tree: bool) -> Option<(Node, Totals)> {
    if board.n() > LARGEST {
        return None;
    }
    let node = |queen, queens: &mut dyn Iterator<Item = Square>| {
        let mut cells: HashMap<_, _> = queens.map(|square| (square, Cell::Queen)).collect();
        cells.extend(drawing::constraints(board));
        cells.extend(Option::map(queen, |square| (square, Cell::Current)));
        Node { queen, cells, children: Vec::new(), is_solution: false }
    };
    let mut root = node(None, &mut std::iter::empty());
    let (totals, _) = steps::walk(board, |step| {
        let current = (0..step.depth()).fold(&mut root, |node, _| {
            node.children.last_mut().expect("the search is at the latest node of its level")
        });
        match step.event {
            Event::Placed(square) => current.children.push(node(Some(square), &mut step.queens())),
            Event::Pruned(square) => _ = current.cells.entry(square).or_insert(Cell::Tried),
            Event::SteppedBack(_) => {}
            Event::Solved => current.is_solution = true,
        }
        let is_over = step.event == Event::Solved && !whole_tree || root.leaves() > MOST_LEAVES;
        if is_over { Break(()) } else { Continue(()) }
    });
    (root.leaves() <= MOST_LEAVES).then_some((root, totals))
}

impl Node {
    fn leaves(&self) -> usize {
        self.children.iter().map(Self::leaves).sum::<usize>().max(1)
    }

    fn levels(&self) -> usize {
        1 + self.children.iter().map(Self::levels).max().unwrap_or(0)
    }

    fn has_solution(&self) -> bool {
        self.is_solution || self.children.iter().any(Self::has_solution)
    }
}

/// Leaves stand side by side in the order of the search, and a node in the middle of its own.
struct Layout {
    picture: Picture,
    n: usize,
    /// Of a board.
    side: f32,
    is_sideways: bool,
    origin: [f32; 2],
    /// From one leaf to the next.
    pitch: f32,
    /// How many have been drawn.
    leaves: f32,
    /// How many have been named.
    levels: usize,
}

impl Layout {
    /// The point that is so far across the leaves, and so far from the root.
    fn point(&self, across: f32, deep: f32) -> [f32; 2] {
        let [x, y] = if self.is_sideways { [deep, across] } else { [across, deep] };
        [self.origin[0] + x, self.origin[1] + y]
    }

    /// Draws a node with all that follows from it, and says how far across its middle is.
    fn draw(&mut self, node: &Node, level: usize) -> f32 {
        let (side, deep) = (self.side, level as f32 * (self.side + BRANCH));
        if level == self.levels {
            let letter = node.queen.and_then(|queen| column_label(queen.column));
            let name = letter.map_or("start".into(), |letter| format!("column {letter}"));
            let margin = if self.is_sideways { -10.0 } else { -LEFT / 2.0 };
            self.picture.text(self.point(margin, deep + side / 2.0), 27.0, GREY, &name);
            self.levels += 1;
        }
        self.picture.add(r#"<g class="node">"#.into());
        let next: Vec<_> = node.children.iter().map(|child| self.draw(child, level + 1)).collect();
        let middle = match next[..] {
            [] => self.leaf(node, deep),
            _ => (next[0] + next[next.len() - 1]) / 2.0,
        };
        // The letters of the root's columns are in the way of a branch that goes down.
        let start = deep + side + if level == 0 && !self.is_sideways { 24.0 } else { 2.0 };
        let (end, fork) =
            (deep + side + BRANCH, deep + side + if self.is_sideways { 22.0 } else { 40.0 });
        let mut branches: Vec<_> = node.children.iter().zip(next).collect();
        // The heavy ones go on top.
        branches.sort_by_key(|(child, _)| child.has_solution());
        for (child, across) in branches {
            let (colour, width) = if child.has_solution() { (GREEN, 5) } else { (GREY, 2) };
            let corners = [(middle, start), (middle, fork), (across, fork), (across, end)];
            let points = corners
                .map(|(across, deep)| self.point(across, deep))
                .map(|[x, y]| format!("{x},{y}"));
            self.picture.add(format!(
                r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"/>"#,
                points.join(" ")
            ));
            let name = child.queen.map(|queen| queen.to_string()).unwrap_or_default();
            let (beside, before) = if self.is_sideways { (-20.0, 34.0) } else { (28.0, 25.0) };
            self.picture.text(self.point(across + beside, end - before), 25.0, INK, &name);
        }
        let drawing = Drawing::new(self.n, node.cells.clone());
        self.picture.board(self.point(middle - side / 2.0, deep), side, &drawing);
        self.picture.add("</g>".into());
        middle
    }

    /// Frames and names the end of a branch, and says how far across its middle is.
    fn leaf(&mut self, node: &Node, deep: f32) -> f32 {
        let middle = (self.leaves + 0.5) * self.pitch;
        self.leaves += 1.0;
        let (name, colour, stroke) = match node.is_solution {
            true => ("solution", GREEN, r#"stroke-width="5""#),
            false => ("dead end", RED, r#"stroke-width="2.5" stroke-dasharray="7 5""#),
        };
        // The root's frame goes round its labels too.
        let gap = if node.queen.is_none() { 27.0 } else { 7.0 };
        let ([x, y], side) =
            (self.point(middle - self.side / 2.0 - gap, deep - gap), self.side + 2.0 * gap);
        self.picture.add(format!(
            r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="4" fill="none" stroke="{colour}" {stroke}/>"#
        ));
        self.picture.text([x + side / 2.0, y + side + 21.0], 26.0, colour, name);
        middle
    }
}
