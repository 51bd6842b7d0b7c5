//! `symmetries`: the eight images of a placement, drawn side by side or as arrays.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use console::{Alignment, pad_str};
use textwrap::WordSplitter;

use super::subject::Subject;
use crate::board::{Board, Position, Square, Symmetry};
use crate::cli::command::{Command, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::interrupt;
use crate::cli::output::console::Console;
use crate::cli::output::drawing::Drawing;
use crate::cli::output::format::Format;
use crate::cli::output::palette::{Cell, Meaning, Palette};
use crate::cli::output::svg::{self, Gallery, Panel};
use crate::cli::session::{Input, Session};
use crate::cli::wording::counted;

/// The least space between two panels, and the space that they get if there is room.
const GUTTER: usize = 2;
const WIDE_GUTTER: usize = 4;

/// The first line of a rule cannot be broken.
const NARROWEST_PANEL: usize = "(column, row) ->".len();

/// A wider panel would break no fewer lines.
const ROOMY_PANEL: usize = "(n + 1 - column, n + 1 - row)".len();

const LISTED: &str = "listed in unique mode";

pub fn command() -> Command {
    Command::new("symmetries", run)
        .listed("symmetries K", "the eight images of a board; with two, which relates them")
        .takes_mode()
}

/// Print the eight images of a placement, or of solution K of the last size.
/// Given two, say which symmetry takes the first to the second.
#[derive(Args)]
#[command(after_help = r#"Example: symmetries "{2,4,6,1,3,5}""#)]
struct SymmetriesArgs {
    #[command(flatten)]
    subject: Subject,
    /// board (the default at a terminal), array or svg
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    format: Option<ImageFormat>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ImageFormat {
    Board,
    Array,
    Svg,
}

struct Image {
    symmetry: Symmetry,
    placement: Position,
    /// The first symmetry that gives the same placement, unless that is this one.
    same_as: Option<Symmetry>,
    /// Whether it stands for the class.
    is_smallest: bool,
}

fn run(session: &mut Session, args: SymmetriesArgs, options: Options) -> Result<Status, Failure> {
    let subject = &args.subject;
    if subject.words.is_empty() && !matches!(session.input, Input::Shell) {
        return Err(Failure::new(
            "give a placement or a solution's number, as in `symmetries {2,4,1,3}`",
        ));
    }
    let (positions, board) = subject.find(session, 2, options)?;
    let placement = match &positions[..] {
        [placement] => placement,
        [from, to] => {
            compare(&mut session.console, [from, to], args.format == Some(ImageFormat::Svg))?;
            return Ok(Status::Success);
        }
        _ => {
            let count = positions.len();
            return Err(Failure::new(format!("`symmetries` takes one board or two, not {count}")));
        }
    };
    match args.format {
        Some(ImageFormat::Board) => Format::Board.admit(placement.n())?,
        Some(ImageFormat::Svg) => svg::admit(placement.n(), Symmetry::ALL.len())?,
        _ => {}
    }
    let images = images(placement, board.as_ref())?;
    let out = &mut session.console;
    if args.format == Some(ImageFormat::Svg) {
        picture(out, &images)?;
        return Ok(Status::Success);
    }
    let grid = Grid::new(placement.n(), out);
    // Eight boards one below another would compare nothing.
    let is_worth_drawing = out.has_screen() && grid.across > 1;
    if args.format.map_or(is_worth_drawing, |format| format == ImageFormat::Board) {
        draw(out, &images, grid)?;
    } else {
        list(out, &images)?;
    }
    let members = images.iter().filter(|image| image.same_as.is_none()).count();
    writeln!(out, "The class has {}.", counted(members as u64, "member"))?;
    Ok(Status::Success)
}

/// Says which symmetries take one board to another.
fn compare(out: &mut Console, [from, to]: [&Position; 2], as_picture: bool) -> Result<(), Failure> {
    let takes = |&symmetry: &Symmetry| from.image(symmetry).as_ref() == Some(to);
    let names: Vec<_> =
        Symmetry::ALL.into_iter().filter(takes).map(|found| found.to_string()).collect();
    if as_picture {
        svg::admit(from.n().max(to.n()), 2)?;
        let panel = |board: &Position, above| {
            let drawing =
                Drawing::new(board.n(), board.queens().map(|queen| (queen, Cell::Queen)).collect());
            Panel { above: vec![above], drawing, below: vec![board.to_string()] }
        };
        let relation = names.first().map_or("no image of it".into(), |name| format!("its {name}"));
        let panels = [panel(from, "a board".into()), panel(to, relation)];
        return Ok(svg::print(out, Gallery { rows: vec![&panels], ..Gallery::default() })?);
    }
    match &names[..] {
        [] => out
            .say(format_args!("No symmetry takes {from} to {to}: they are in different classes.")),
        [name] => out.say(format_args!("The {name} takes {from} to {to}.")),
        _ => out.say(format_args!("Each of these takes {from} to {to}: {}.", names.join(", "))),
    }?;
    Ok(())
}

/// On a board with constraints, the smallest is the smallest of those that keep them.
fn images(placement: &Position, board: Option<&Board>) -> Result<Vec<Image>, Failure> {
    let mut images: Vec<Image> = Vec::new();
    for symmetry in Symmetry::ALL {
        interrupt::check()?;
        let placement = placement.image(symmetry).ok_or(Failure::new(
            "two queens share a row, so the turned boards are not arrays; try `check`",
        ))?;
        let same = images.iter().find(|earlier| earlier.placement == placement);
        let same_as = same.map(|earlier| earlier.symmetry);
        images.push(Image { symmetry, placement, same_as, is_smallest: false });
    }
    let is_allowed = |image: &Position| {
        image.placement().is_some_and(|image| board.is_none_or(|board| board.allows(&image)))
    };
    let allowed = images.iter_mut().filter(|image| is_allowed(&image.placement));
    if let Some(smallest) = allowed.min_by(|left, right| left.placement.cmp(&right.placement)) {
        smallest.is_smallest = true;
    }
    Ok(images)
}

impl Image {
    fn remark(&self) -> Option<(Meaning, String)> {
        match self.same_as {
            Some(earlier) => Some((Meaning::Quiet, format!("same as {earlier}"))),
            None if !self.is_smallest => None,
            None if self.placement.placement().is_some_and(|full| full.is_solution()) => {
                Some((Meaning::Good, LISTED.into()))
            }
            None => Some((Meaning::Good, "the smallest, but not a solution".into())),
        }
    }
}

fn list(out: &mut Console, images: &[Image]) -> io::Result<()> {
    let palette = out.palette();
    for image in images {
        let remark =
            image.remark().map(|(meaning, text)| format!("  {}", palette.paint(meaning, text)));
        let line = format_args!(
            "{:26}  {}{}",
            image.symmetry,
            image.placement,
            remark.unwrap_or_default()
        );
        // Wrapping cannot help an array that fills the window, and would keep Ctrl-C waiting.
        if image.placement.n() < out.width() { out.say(line) } else { writeln!(out, "{line}") }?;
    }
    Ok(())
}

/// How the images share the window. Four across puts the turns above the mirrors.
struct Grid {
    across: usize,
    panel_width: usize,
    gutter: usize,
}

impl Grid {
    fn new(n: usize, out: &Console) -> Self {
        let board_width = Drawing::new(n, Default::default()).narrow().width(out.palette());
        let least = board_width.max(NARROWEST_PANEL);
        let room =
            |across: usize, gutter: usize| ((out.width() + gutter) / across).saturating_sub(gutter);
        let across = [4, 2].into_iter().find(|&across| room(across, GUTTER) >= least).unwrap_or(1);
        let gutter = if room(across, WIDE_GUTTER) >= least { WIDE_GUTTER } else { GUTTER };
        Self { across, panel_width: room(across, gutter).min(ROOMY_PANEL).max(least), gutter }
    }

    /// Prints some blocks of lines side by side, with their tops level.
    fn print(
        &self,
        out: &mut Console,
        blocks: impl Iterator<Item = Vec<String>>,
    ) -> io::Result<()> {
        let blocks: Vec<_> = blocks.collect();
        for index in 0..blocks.iter().map(Vec::len).max().unwrap_or(0) {
            let cells = blocks.iter().map(|block| block.get(index).map_or("", String::as_str));
            let pitch = self.panel_width + self.gutter;
            let line: String =
                cells.map(|cell| pad_str(cell, pitch, Alignment::Left, None)).collect();
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

fn draw(out: &mut Console, images: &[Image], grid: Grid) -> io::Result<()> {
    let palette = out.palette();
    let width = grid.panel_width;
    let followed = followed(images);
    for row in images.chunks(grid.across) {
        let names = row.iter().map(|image| image.symmetry.to_string());
        grid.print(out, names.map(|name| caption(&name, Meaning::Prompt, width, palette)))?;
        grid.print(out, row.iter().map(|image| rule(image.symmetry, width)))?;
        grid.print(
            out,
            row.iter().map(|image| drawing(image, followed).narrow().lines(palette).collect()),
        )?;
        grid.print(out, row.iter().map(|image| footer(image, width, palette)))?;
        writeln!(out)?;
    }
    let look = if palette.is_coloured { "The green queen" } else { "The capital Q" };
    out.say(format_args!(
        "{look} starts on {followed}. Columns and rows count from 1 at the bottom left."
    ))
}

fn caption(text: &str, meaning: Meaning, width: usize, palette: Palette) -> Vec<String> {
    let options = textwrap::Options::new(width).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
        .iter()
        .map(|line| palette.paint(meaning, line).to_string())
        .collect()
}

/// Where a square goes. It is read off the symmetry itself, by moving a square whose column, row
/// and their mirror images are four different numbers.
fn rule(symmetry: Symmetry, width: usize) -> Vec<String> {
    const TERMS: [&str; 4] = ["column", "row", "n + 1 - row", "n + 1 - column"];
    let moved = symmetry.move_square(Square::new(1, 2), 4);
    let [column, row] = [moved.column, moved.row].map(|line| TERMS[line as usize - 1]);
    let mut lines = vec!["(column, row) ->".to_owned()];
    match format!("({column}, {row})") {
        target if target.len() <= width => lines.push(target),
        _ => lines.extend([format!("({column},"), format!(" {row})")]),
    }
    lines
}

/// The queen that is marked in every image.
fn followed(images: &[Image]) -> Square {
    images[0].placement.queens().next().unwrap_or(Square::new(1, 1))
}

fn drawing(image: &Image, followed: Square) -> Drawing {
    let n = image.placement.n();
    let marked = image.symmetry.move_square(followed, n);
    let cell = |queen| (queen, if queen == marked { Cell::Current } else { Cell::Bystander });
    Drawing::new(n, image.placement.queens().map(cell).collect())
}

fn picture(out: &mut Console, images: &[Image]) -> io::Result<()> {
    let followed = followed(images);
    let panel = |image: &Image| {
        let target = rule(image.symmetry, usize::MAX).remove(1);
        // A slide knows of no modes.
        let remark =
            image.remark().map(|(_, remark)| remark.replace(LISTED, "the smallest of its class"));
        Panel {
            above: vec![image.symmetry.to_string(), target],
            drawing: drawing(image, followed),
            below: [image.placement.to_string()].into_iter().chain(remark).collect(),
        }
    };
    let marked = format!("the queen from {followed}. Above each board is where (column, row) goes");
    let panels: Vec<_> = images.iter().map(panel).collect();
    svg::print(out, Gallery { rows: svg::rows(&panels), marked: &marked, is_bare: false })
}

/// The array, which a large board breaks after a comma, and any remark.
fn footer(image: &Image, width: usize, palette: Palette) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for entry in image.placement.to_string().split_inclusive(',') {
        match lines.last_mut().filter(|line| line.len() + entry.len() <= width) {
            Some(line) => *line += entry,
            None => lines.push(entry.into()),
        }
    }
    if let Some((meaning, remark)) = image.remark() {
        lines.extend(caption(&remark, meaning, width, palette));
    }
    lines
}
