//! Rules out squares, and whole boards, without a search.
//!
//! Every row needs a column of its own, a rising diagonal of its own and a falling one, and so
//! does every column. Each of these needs, taken alone, is a *matching*, which is quick to find:
//!
//! ```text
//!   4  . . . .    Rows 1 and 2 have only columns a and b, so they will take both,
//!   3  . . . x    and no solution uses a3, b3, a4 or b4.
//!   2  . . x x    Were c3 blocked too, three rows would have two columns between them:
//!   1  . . x x    a *shortage*.
//!      a b c d
//! ```
//!
//! A square that one need rules out is lost to the others too, so we go round until none goes.

use crate::board::{LINES, Line};
use crate::solve::control::Control;

/// A free square, as its four [`LINES`]. Those of each kind have small numbers, counted from 0.
pub type FreeSquare = [u32; 4];

/// Which kind of line needs which, as indices of a [`FreeSquare`].
const NEEDS: [[usize; 2]; 6] = [[1, 0], [1, 2], [1, 3], [0, 1], [0, 2], [0, 3]];

/// Some rows or columns that have, between them, one line too few of another kind.
#[derive(Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program words a shortage"))]
pub struct Shortage {
    pub kind: Line,
    /// In increasing order.
    pub lines: Vec<u32>,
    pub lacking: Line,
    /// Whether it shows only once some squares have been ruled out.
    pub is_indirect: bool,
}

/// Drops squares that no solution can use, on a board of so many rows and columns. If it is
/// stopped, it only drops fewer.
pub fn rule_out(
    squares: &mut Vec<FreeSquare>,
    width: usize,
    control: &Control,
) -> Result<(), Shortage> {
    let at_first = squares.len();
    while control.check().is_ok() {
        let before = squares.len();
        let mut matchings = Vec::new();
        let mut shortages = Vec::new();
        for need @ [needy, wanted] in NEEDS {
            let mut matching = Matching::new(squares, width, need);
            match matching.serve_all() {
                Ok(()) => matchings.push((need, matching)),
                Err(lines) => shortages.push(Shortage {
                    kind: LINES[needy],
                    lines,
                    lacking: LINES[wanted],
                    is_indirect: before < at_first,
                }),
            }
        }
        // A student fills the columns, and so would look at those first.
        let obscurity = |shortage: &Shortage| (shortage.lines.len(), shortage.kind == Line::Row);
        if let Some(plainest) = shortages.into_iter().min_by_key(obscurity) {
            return Err(plainest);
        }
        for ([needy, wanted], matching) in matchings {
            let components = Components::of(&matching);
            squares.retain(|square| {
                components[square[needy] as usize]
                    == components[matching.holder[square[wanted] as usize]]
            });
        }
        if squares.len() == before {
            break;
        }
    }
    Ok(())
}

/// Gives each needy line one of the lines that it wants, after Kuhn.
struct Matching {
    wants: Vec<Vec<u32>>,
    /// Who has each wanted line.
    holder: Vec<usize>,
    /// The holder of the spare lines: one past the needy ones.
    nobody: usize,
}

impl Matching {
    fn new(squares: &[FreeSquare], width: usize, [needy, wanted]: [usize; 2]) -> Self {
        let mut wants = vec![Vec::new(); width];
        squares.iter().for_each(|square| wants[square[needy] as usize].push(square[wanted]));
        let lines = squares.iter().map(|square| square[wanted] as usize + 1).max().unwrap_or(0);
        Self { wants, holder: vec![width; lines], nobody: width }
    }

    /// If a line cannot be served, then it and those that were asked to move are one line short.
    fn serve_all(&mut self) -> Result<(), Vec<u32>> {
        // With the choosiest first, few have to move, and a shortage names few lines.
        let mut lines: Vec<_> = (0..self.nobody).collect();
        lines.sort_by_key(|&line| self.wants[line].len());
        let mut asked = vec![false; self.nobody];
        for line in lines {
            asked.fill(false);
            if !self.serve(line, &mut asked) {
                return Err((0..self.nobody as u32).filter(|&line| asked[line as usize]).collect());
            }
        }
        Ok(())
    }

    /// Gives a line a spare one, or else one whose holder can be served with another.
    fn serve(&mut self, line: usize, asked: &mut [bool]) -> bool {
        asked[line] = true;
        let holder = |this: &Self, choice: usize| this.holder[this.wants[line][choice] as usize];
        let mut choices = 0..self.wants[line].len();
        let spare = choices.clone().find(|&choice| holder(self, choice) == self.nobody);
        let Some(choice) = spare.or_else(|| {
            choices.find(|&choice| {
                let holder = holder(self, choice);
                !asked[holder] && self.serve(holder, asked)
            })
        }) else {
            return false;
        };
        self.holder[self.wants[line][choice] as usize] = line;
        true
    }
}

/// A line can take what another holds only if that one takes from a third, and so on, until one
/// takes what the first gave up. Nobody is glad to take anything. So trade stays within
/// the strongly connected components of "wants from", which are found here after Tarjan.
struct Components<'a> {
    matching: &'a Matching,
    /// The lines that have been seen, and whose component is not yet closed.
    stack: Vec<usize>,
    /// For each line that has been seen, the lowest height on the stack that it leads back to.
    lowest: Vec<Option<usize>>,
    component: Vec<Option<usize>>,
}

impl<'a> Components<'a> {
    /// The component of each needy line, and then nobody's.
    fn of(matching: &'a Matching) -> Vec<Option<usize>> {
        let unknown = vec![None; matching.nobody + 1];
        let mut components =
            Self { matching, stack: Vec::new(), lowest: unknown.clone(), component: unknown };
        components.visit(matching.nobody);
        components.component
    }

    fn visit(&mut self, line: usize) {
        let Matching { wants, holder, nobody } = self.matching;
        let height = self.stack.len();
        self.stack.push(line);
        self.lowest[line] = Some(height);
        match wants.get(line) {
            Some(wants) => {
                wants.iter().for_each(|&wanted| self.follow(line, holder[wanted as usize]))
            }
            None => (0..*nobody).for_each(|other| self.follow(line, other)),
        }
        if self.lowest[line] == Some(height) {
            self.stack.drain(height..).for_each(|member| self.component[member] = Some(line));
        }
    }

    fn follow(&mut self, line: usize, other: usize) {
        if self.lowest[other].is_none() {
            self.visit(other);
        }
        if self.component[other].is_none() {
            self.lowest[line] = self.lowest[line].min(self.lowest[other]);
        }
    }
}
