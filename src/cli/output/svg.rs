//! Pictures for slides. They use only plain shapes and attributes, which any program that takes
//! SVG can draw, and every mark has a shape of its own, so that they print in black and white.

use std::collections::HashSet;
use std::io::{self, Write};

use super::drawing::Drawing;
use super::palette::Cell;
use crate::board::{LINES, Square, column_label};
use crate::cli::failure::Failure;

/// Past these, a slide could not be read.
const LARGEST: usize = 26;
const MOST_BOARDS: usize = 100;
const MOST_SQUARES: usize = 10_000;

pub const INK: &str = "#222";
pub const GREY: &str = "#666";
pub const GREEN: &str = "#1a7a3c";
pub const RED: &str = "#b3261e";

pub const MARGIN: f32 = 30.0;

/// Each mark fills a square of 10 x 10.
const MARKS: &str = r##"<defs>
<g id="crown" stroke-width=".3" stroke-linejoin="round"><path d="M2.9 7.1 1.6 3.4 3.4 5.3 3.3 2.3 4.5 5 5 1.9 5.5 5 6.7 2.3 6.6 5.3 8.4 3.4 7.1 7.1ZM2.7 7.7h4.6v.9H2.7Z"/><circle cx="1.6" cy="3.2" r=".4"/><circle cx="3.3" cy="2.1" r=".4"/><circle cx="5" cy="1.7" r=".4"/><circle cx="6.7" cy="2.1" r=".4"/><circle cx="8.4" cy="3.2" r=".4"/></g>
<g id="queen"><use xlink:href="#crown" fill="#222" stroke="#222"/></g>
<g id="given-queen"><circle cx="5" cy="5" r="4.7" fill="#fff" stroke="#222" stroke-width=".5"/><use xlink:href="#crown" fill="#222" stroke="#222" transform="translate(1.1 .8) scale(.78)"/></g>
<g id="marked-queen"><rect width="10" height="10" fill="#1f4e8c"/><use xlink:href="#crown" fill="#fff" stroke="#fff"/></g>
<g id="blocked"><rect width="10" height="10" fill="#555"/><path d="M0 5 5 0M0 10 10 0M5 10 10 5" stroke="#ddd" stroke-width=".4"/></g>
<g id="attacked"><path d="M3.6 3.6 6.4 6.4M6.4 3.6 3.6 6.4" stroke="#5a4630" stroke-width=".55" stroke-linecap="round"/></g>
<g id="pruned"><path d="M2.6 2.6 7.4 7.4M7.4 2.6 2.6 7.4" stroke="#b3261e" stroke-width="1.2" stroke-linecap="round"/></g>
<g id="clash"><path d="M1 9 9 1" stroke="#b3261e" stroke-width="1" stroke-linecap="round"/></g>
</defs>"##;

fn mark(cell: Cell) -> Option<&'static str> {
    Some(match cell {
        Cell::Empty | Cell::Vacated => return None,
        Cell::Path => "clash",
        Cell::Queen | Cell::Attacker | Cell::Bystander | Cell::Standing => "queen",
        Cell::Fixed => "given-queen",
        Cell::Current => "marked-queen",
        Cell::Blocked => "blocked",
        Cell::Attacked => "attacked",
        Cell::Tried => "pruned",
    })
}

/// Refuses so many boards of n, if they would be too small to read.
pub fn admit(n: usize, boards: usize) -> Result<(), Failure> {
    if n > LARGEST {
        return Err(Failure::new(format!("n is too large for a picture: the limit is {LARGEST}")));
    }
    match MOST_BOARDS.min(MOST_SQUARES / n.pow(2)) {
        most if boards <= most => Ok(()),
        most => Err(Failure::new(format!(
            "a picture holds at most {most} boards of {n}; `list` draws fewer with --limit or --unique"
        ))),
    }
}

/// Lengths are in pixels, from the top left.
#[derive(Default)]
pub struct Picture {
    elements: Vec<String>,
    /// The kinds of marks that have been drawn.
    cells: HashSet<Cell>,
}

impl Picture {
    pub fn add(&mut self, element: String) {
        self.elements.push(element);
    }

    /// Centres some of our own text, which never needs escaping, on a point.
    pub fn text(&mut self, [x, y]: [f32; 2], size: f32, colour: &str, text: &str) {
        let y = y + 0.35 * size;
        self.add(format!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{colour}">{text}</text>"#
        ));
    }

    pub fn board(&mut self, [left, top]: [f32; 2], side: f32, drawing: &Drawing) {
        let (n, width) = (drawing.n(), 10 * drawing.n());
        let scale = side / width as f32;
        let (mut dark, mut marks) = (String::new(), String::new());
        for (column, row) in (0..n * n).map(|at| (at / n, at % n)) {
            let (x, y) = (10 * column, 10 * (n - 1 - row));
            if (column + row).is_multiple_of(2) {
                dark += &format!("M{x} {y}h10v10h-10z");
            }
            let cell = drawing.cell(Square::from_indices(column, row));
            if let Some(mark) = mark(cell) {
                marks += &format!(r##"<use xlink:href="#{mark}" x="{x}" y="{y}"/>"##);
                self.cells.insert(cell);
            }
        }
        let frame = format!(r#"stroke="{INK}" stroke-width="{:.2}""#, 3.0 / scale);
        self.add(format!(
            r##"<g class="board" transform="translate({left} {top}) scale({scale:.4})"><rect width="{width}" height="{width}" {frame}/><path d="M0 0h{width}v{width}H0z" fill="#f8efdc"/><path d="{dark}" fill="#d9bc90"/>{marks}</g>"##
        ));
    }

    /// Joins each queen of a board to the next one on each of her lines.
    fn clashes(&mut self, [left, top]: [f32; 2], side: f32, drawing: &Drawing) {
        let n = drawing.n();
        let squares = (0..n * n).map(|at| Square::from_indices(at / n, at % n));
        let is_queen = |&square: &Square| {
            mark(drawing.cell(square)).is_some_and(|mark| mark.ends_with("queen"))
        };
        let queens: Vec<_> = squares.filter(is_queen).collect();
        let along = |line: u32| (line as f32 - 0.5) * side / n as f32;
        let point = |queen: Square| {
            format!("{:.1} {:.1}", left + along(queen.column), top + side - along(queen.row))
        };
        for (index, &queen) in queens.iter().enumerate() {
            let next = |line| {
                queens[index + 1..].iter().find(|&&other| queen.line_to(other) == Some(line))
            };
            for &other in LINES.into_iter().filter_map(next) {
                let (from, to) = (point(queen), point(other));
                self.add(format!(r#"<path class="clash" d="M{from}L{to}" stroke="{RED}" stroke-width="5" stroke-linecap="round"/>"#));
                self.cells.insert(Cell::Path);
            }
        }
    }

    /// The rows' numbers and the columns' letters of a board.
    pub fn labels(&mut self, [left, top]: [f32; 2], side: f32, n: usize) {
        let square = side / n as f32;
        let size = (0.6 * square).min(19.0);
        for (line, letter) in (1..=n as u32).filter_map(|line| Some((line, column_label(line)?))) {
            let along = (line as f32 - 0.5) * square;
            self.text([left - 0.9 * size, top + side - along], size, GREY, &line.to_string());
            self.text([left + along, top + side + 0.8 * size], size, GREY, &letter.to_string());
        }
    }

    /// Prints the document, with a key below it to those of the marks that it has.
    pub fn print(
        mut self,
        out: &mut impl Write,
        title: &str,
        [width, height]: [f32; 2],
        key: &[(Cell, &str)],
    ) -> io::Result<()> {
        let key: Vec<_> = key.iter().filter(|(cell, _)| self.cells.contains(cell)).collect();
        let room = |meaning: &str| 64.0 + 10.0 * meaning.len() as f32;
        let key_width = key.iter().map(|(_, meaning)| room(meaning)).sum::<f32>() - 26.0;
        // The key keeps its proportion to a wide picture, and fits a narrow one.
        let scale =
            (width.max(1.8 * height) / 1400.0).max(1.0).min((width - MARGIN) / key_width.max(1.0));
        let mut x = (width / scale - key_width) / 2.0;
        self.add(format!(
            r#"<g transform="translate(0 {height}) scale({scale:.3})" text-anchor="start">"#
        ));
        for &&(cell, meaning) in &key {
            let mark = mark(cell).unwrap_or_default();
            self.add(format!(
                r##"<g transform="translate({x:.1} 0) scale(2.8)"><rect width="10" height="10" fill="#f8efdc" stroke="{GREY}" stroke-width=".3"/><use xlink:href="#{mark}"/></g>"##
            ));
            self.text([x + 38.0, 14.0], 19.0, INK, meaning);
            x += room(meaning);
        }
        self.add("</g>".into());
        let height = (height + if key.is_empty() { 0.0 } else { 50.0 * scale }).ceil();
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#
        )?;
        writeln!(out, "<title>{title}</title>\n{MARKS}")?;
        writeln!(out, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        writeln!(out, "{}\n</svg>", self.elements.join("\n"))
    }
}

/// A board in a gallery, with lines of text above and below it. The first of each is the larger.
pub struct Panel {
    pub above: Vec<String>,
    pub drawing: Drawing,
    pub below: Vec<String>,
}

/// Boards in rows.
#[derive(Default)]
pub struct Gallery<'a> {
    pub rows: Vec<&'a [Panel]>,
    /// What a marked queen means.
    pub marked: &'a str,
    /// Whether it hides which queens attack each other.
    pub is_bare: bool,
}

/// Parts some boards into rows, in about the shape of a slide.
pub fn rows(panels: &[Panel]) -> Vec<&[Panel]> {
    let down = (panels.len() as f32 / 2.0).sqrt().round().max(1.0) as usize;
    panels.chunks(panels.len().div_ceil(down).max(1)).collect()
}

pub fn print(out: &mut impl Write, Gallery { rows, marked, is_bare }: Gallery) -> io::Result<()> {
    const LINE: f32 = 30.0;
    const GUTTER: f32 = 80.0;
    let most = |measure: fn(&Panel) -> usize| {
        rows.iter().copied().flatten().map(measure).max().unwrap_or(0) as f32
    };
    let side = 32.0 * most(|panel| panel.drawing.n()).max(10.0);
    let above = LINE * most(|panel| panel.above.len());
    let pitch = [side + GUTTER, above + side + LINE * (most(|panel| panel.below.len()) + 2.2)];
    let down = rows.len().max(1) as f32;
    let across = rows.iter().map(|row| row.len()).max().unwrap_or(1) as f32;

    let mut picture = Picture::default();
    let places = rows
        .iter()
        .enumerate()
        .flat_map(|(y, row)| row.iter().enumerate().map(move |(x, panel)| (x, y, panel)));
    for (x, y, panel) in places {
        let left = GUTTER / 2.0 + 5.0 + x as f32 * pitch[0];
        let top = MARGIN + above + y as f32 * pitch[1];
        picture.board([left, top], side, &panel.drawing);
        if !is_bare {
            picture.clashes([left, top], side, &panel.drawing);
        }
        picture.labels([left, top], side, panel.drawing.n());
        for (lines, first) in [(&panel.above, top - above + 5.0), (&panel.below, top + side + 50.0)]
        {
            for (index, line) in lines.iter().enumerate() {
                let (size, colour) = if index == 0 { (24.0, INK) } else { (19.0, GREY) };
                let size = (1.9 * side / line.len() as f32).min(size);
                picture.text([left + side / 2.0, first + LINE * index as f32], size, colour, line);
            }
        }
    }
    if rows.is_empty() {
        picture.text([pitch[0] / 2.0, pitch[1] / 2.0], 24.0, INK, "There is no solution.");
    }
    let key = [
        (Cell::Current, marked),
        (Cell::Fixed, "given"),
        (Cell::Attacked, "attacked"),
        (Cell::Blocked, "blocked"),
        (Cell::Path, "a clash"),
    ];
    picture.print(out, "Queens", [across * pitch[0], (down * pitch[1] + 20.0).round()], &key)
}
