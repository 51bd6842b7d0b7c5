//! `trace --step`: one board, drawn in place and moved on by keys.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use console::Key;

use super::steps::{self, Event, Step, Totals};
use crate::board::{Board, Placement, Position};
use crate::cli::failure::Failure;
use crate::cli::interrupt::{self, CONTROL, GLANCE};
use crate::cli::output::console::Console;
use crate::cli::output::drawing::{self, Drawing};
use crate::cli::output::palette::{Cell, Meaning, Palette};
use crate::cli::terminal::{self, Mode};
use crate::cli::wording::counted;

/// How long a step stays on the screen in play.
const STEP_TIME: Duration = Duration::from_millis(200);

/// The line that names the keys, and its form for a narrow window.
const KEYS: [&str; 2] = [
    "Right steps, Left goes back, n next solution, p plays or pauses, q quits",
    "Right, Left, n solution, p play, q quit",
];

const MARKS: [(Cell, &str); 4] = [
    (Cell::Attacked, "attacked"),
    (Cell::Tried, "pruned"),
    (Cell::Path, "line of attack"),
    (Cell::Vacated, "taken back"),
];

pub fn play(out: &mut Console, board: &Board) -> Result<(), Failure> {
    if !terminal::has_keyboard() || !out.has_screen() {
        return Err(Failure::new(
            "--step needs a terminal to draw on; leave it out for a line per step",
        ));
    }
    let at = |number| Frame::first(board, |step| step.totals.steps >= number);
    let mut frame = at(1);
    picture(out, &frame).map_err(Failure::new)?;
    let _screen = terminal::enter(Mode::Screen);
    // When play takes its next step.
    let mut due: Option<Instant> = None;
    let mut drawn = None;
    loop {
        let now = frame.totals.steps;
        // The screen is blank again after Ctrl-Z, and may be garbled after a change of size.
        let view = Some((now, out.width(), out.height(), terminal::times_entered()));
        if std::mem::replace(&mut drawn, view) != view {
            draw(out, &frame)?;
        }
        let Some(key) = terminal::key_within(GLANCE).unwrap_or(Some(Key::Escape)) else {
            interrupt::check()?;
            if due.is_some_and(|due| due <= Instant::now()) {
                frame = at(now + 1);
                due = (!frame.is_landmark()).then(|| Instant::now() + STEP_TIME);
            }
            continue;
        };
        let was_playing = due.take().is_some();
        match key {
            Key::ArrowRight | Key::ArrowDown | Key::Enter | Key::Char(' ') => frame = at(now + 1),
            Key::ArrowLeft | Key::ArrowUp | Key::Backspace => frame = at(now - 1),
            Key::Char('n' | 'N') => {
                frame = Frame::first(board, |step| {
                    step.event == Event::Solved && step.totals.steps > now
                });
            }
            Key::Char('p' | 'P') if !was_playing => due = Some(Instant::now()),
            Key::Char('q' | 'Q' | '\x04') | Key::Escape | Key::CtrlC => return Ok(()),
            _ => {}
        }
    }
}

/// Each line overwrites the old one, since clearing the screen first would flicker.
fn draw(out: &mut Console, frame: &Frame) -> io::Result<()> {
    let lines = picture(out, frame).unwrap_or_else(|why| vec![why]);
    write!(out, "\x1b[H{}\x1b[J", lines.join("\x1b[K\n"))?;
    out.flush()
}

/// The lines of the screen, or why they do not fit.
fn picture(out: &Console, frame: &Frame) -> Result<Vec<String>, String> {
    let palette = out.palette();
    let (width, height) = (out.width(), out.height());
    let mut lines = frame.essentials(palette);
    let needed = lines.len() + 1;
    let board_width = console::measure_text_width(&lines[0]);
    if needed > height || board_width >= width {
        return Err(format!(
            "this board needs a window of {needed} lines and {} columns; enlarge it, or try a smaller n",
            board_width + 1
        ));
    }
    let key = (needed < height).then(|| {
        MARKS.map(|(cell, meaning)| format!("{} {meaning}", palette.mark(cell))).join(", ")
    });
    let room = height - 1 - key.iter().count();
    lines.extend(frame.latest(room - lines.len(), palette));
    lines.resize(room, String::new());
    lines.extend(key);
    lines.push(KEYS[usize::from(KEYS[0].len() >= width)].into());
    Ok(lines.iter().map(|line| console::truncate_str(line, width - 1, "").into()).collect())
}

/// One step of the search, as a picture.
struct Frame<'a> {
    board: &'a Board,
    /// `None` once the whole tree has been searched.
    event: Option<Event>,
    rows: Vec<u8>,
    totals: Totals,
    solutions: Vec<Placement>,
}

impl<'a> Frame<'a> {
    /// The first step that is wanted, or else the end.
    ///
    /// Each frame searches again from the start. That takes milliseconds as far as keys can reach,
    /// and makes a step back as simple as a step forward.
    fn first(board: &'a Board, is_wanted: impl Fn(&Step) -> bool) -> Self {
        let mut solutions = Vec::new();
        let (mut totals, found) = steps::walk(board, |step| {
            if step.event == Event::Solved {
                solutions.push(Placement::from_indices(step.rows));
            }
            if is_wanted(step) || CONTROL.check().is_err() {
                return Break((step.event, step.rows.to_vec()));
            }
            Continue(())
        });
        let (event, rows) = found.unzip();
        totals.steps += u64::from(event.is_none());
        Self { board, event, rows: rows.unwrap_or_default(), totals, solutions }
    }

    /// Whether there is something to stop and look at: a solution, or the end.
    fn is_landmark(&self) -> bool {
        matches!(self.event, None | Some(Event::Solved))
    }

    /// The board, the array and what happened, which cannot be left out.
    fn essentials(&self, palette: Palette) -> Vec<String> {
        let &Self { board, totals, .. } = self;
        let step = self.event.map(|event| Step { event, board, rows: &self.rows, totals });
        let drawing = step.as_ref().map_or_else(|| Drawing::of_puzzle(board), drawing);
        let mut lines: Vec<_> = drawing.lines(palette).collect();
        let position = match &step {
            Some(step) => Position::new(board.n(), step.queens()),
            None => Position::of(board),
        };
        lines.extend(position.map(|position| position.to_string()));
        lines.push(
            step.map_or("the whole tree has been searched".into(), |step| step.describe(palette)),
        );
        let Totals { tried, solutions, .. } = self.totals;
        lines.push(format!(
            "{} tried, {}",
            counted(tried, "square"),
            counted(solutions, "solution")
        ));
        lines
    }

    /// The latest solutions, as many as there are lines for.
    fn latest(&self, room: usize, palette: Palette) -> impl Iterator<Item = String> {
        let numbered = (1..).zip(&self.solutions).skip(self.solutions.len().saturating_sub(room));
        numbered.map(move |(k, solution)| {
            format!("{} {solution}", palette.paint(Meaning::Quiet, format!("no. {k}")))
        })
    }
}

fn drawing(step: &Step) -> Drawing {
    let n = step.board.n();
    if step.event == Event::Solved {
        return Drawing::new(n, step.queens().map(|queen| (queen, Cell::Current)).collect());
    }
    let mut cells: HashMap<_, _> = step.queens().map(|queen| (queen, Cell::Standing)).collect();
    cells.extend(drawing::constraints(step.board));
    match step.event {
        Event::Placed(square) => cells.extend([(square, Cell::Current)]),
        Event::SteppedBack(square) => cells.extend([(square, Cell::Vacated)]),
        Event::Pruned(square) => {
            if let Some((queen, _)) = step.attacker(square) {
                cells.extend(drawing::between(queen, square).map(|square| (square, Cell::Path)));
                cells.insert(queen, Cell::Attacker);
            }
            cells.insert(square, Cell::Tried);
        }
        Event::Solved => {}
    }
    Drawing::new(n, cells).attacked_by(step.queens())
}
