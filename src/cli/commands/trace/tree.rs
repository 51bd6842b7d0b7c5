//! `trace --format svg`: the search tree, with a small board for each node.

use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};

use super::steps::{self, Event, Totals};
use crate::board::{Board, Square, column_label};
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
const BRANCH: f32 = 72.0;

/// The room for the levels' names, and for the heading.
const LEFT: f32 = 150.0;
const TOP: f32 = 90.0;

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
    let leaves = root.leaves() as f32;
    let pitch = (1000.0 / leaves).round().clamp(side + 36.0, 600.0);
    let mut layout =
        Layout { picture: Picture::default(), n, side, pitch, leaves: 0.0, levels: Vec::new() };
    let middle = layout.draw(&root, 0);

    let Layout { mut picture, levels, .. } = layout;
    picture.labels([middle - side / 2.0, TOP], side, n);
    for (level, name) in levels.iter().enumerate() {
        let y = TOP + level as f32 * (side + BRANCH) + side / 2.0;
        picture.text([LEFT / 2.0, y], 21.0, GREY, name);
    }
    let size = [LEFT + leaves * pitch + MARGIN, TOP + levels.len() as f32 * (side + BRANCH)];
    let extent = if whole_tree || totals.solutions == 0 {
        "the whole tree"
    } else {
        "up to the first solution"
    };
    let (tried, solutions) =
        (counted(totals.tried, "square"), counted(totals.solutions, "solution"));
    let title = format!("n = {n}, {extent}: {tried} tried, {solutions}");
    picture.text([size[0] / 2.0, 40.0], 26.0 * (size[0] / 1400.0).clamp(1.0, 2.0), INK, &title);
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

    fn has_solution(&self) -> bool {
        self.is_solution || self.children.iter().any(Self::has_solution)
    }
}

/// Leaves stand side by side in the order of the search, and a node above the middle of its own.
struct Layout {
    picture: Picture,
    n: usize,
    /// Of a board.
    side: f32,
    /// From one leaf to the next.
    pitch: f32,
    /// How many have been drawn.
    leaves: f32,
    /// Their names.
    levels: Vec<String>,
}

impl Layout {
    /// Draws a node with all below it, and gives the x of its middle.
    fn draw(&mut self, node: &Node, level: usize) -> f32 {
        if level == self.levels.len() {
            let letter = node.queen.and_then(|queen| column_label(queen.column));
            self.levels.push(letter.map_or("start".into(), |letter| format!("column {letter}")));
        }
        let (side, top) = (self.side, TOP + level as f32 * (self.side + BRANCH));
        self.picture.add(r#"<g class="node">"#.into());
        let below: Vec<_> = node.children.iter().map(|child| self.draw(child, level + 1)).collect();
        let middle = match below[..] {
            [] => self.leaf(node, top),
            _ => (below[0] + below[below.len() - 1]) / 2.0,
        };
        // The root's branches start below the letters of its columns.
        let start = top + side + if level == 0 { 24.0 } else { 2.0 };
        let end = top + side + BRANCH;
        let mut branches: Vec<_> = node.children.iter().zip(below).collect();
        // The heavy ones go on top.
        branches.sort_by_key(|(child, _)| child.has_solution());
        for (child, x) in branches {
            let (colour, width) = if child.has_solution() { (GREEN, 4.5) } else { (GREY, 1.5) };
            self.picture.add(format!(
                r#"<path d="M{middle} {start}V{}H{x}V{end}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"/>"#,
                end - 38.0
            ));
            let name = child.queen.map(|queen| queen.to_string()).unwrap_or_default();
            self.picture.text([x + 22.0, end - 22.0], 19.0, INK, &name);
        }
        let drawing = Drawing::new(self.n, node.cells.clone());
        self.picture.board([middle - side / 2.0, top], side, &drawing);
        self.picture.add("</g>".into());
        middle
    }

    /// Frames and names the end of a branch, and gives the x of its middle.
    fn leaf(&mut self, node: &Node, top: f32) -> f32 {
        let middle = LEFT + (self.leaves + 0.5) * self.pitch;
        self.leaves += 1.0;
        let (name, colour, stroke) = match node.is_solution {
            true => ("solution", GREEN, r#"stroke-width="5""#),
            false => ("dead end", RED, r#"stroke-width="2" stroke-dasharray="6 5""#),
        };
        // The root's frame goes round its labels too.
        let gap = if top == TOP { 27.0 } else { 7.0 };
        let (x, y, side) = (middle - self.side / 2.0 - gap, top - gap, self.side + 2.0 * gap);
        self.picture.add(format!(
            r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="4" fill="none" stroke="{colour}" {stroke}/>"#
        ));
        self.picture.text([middle, y + side + 20.0], 21.0, colour, name);
        middle
    }
}
