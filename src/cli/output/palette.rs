//! Maps what a piece of text means to how it looks.

use std::fmt::Display;

use clap::ValueEnum;
use owo_colors::{Style, XtermColors};

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum ColorChoice {
    #[default]
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy)]
pub enum Meaning {
    Prompt,
    Count,
    Good,
    Bad,
    /// Notices, labels and hints.
    Quiet,
    Square {
        is_dark: bool,
        content: Cell,
    },
}

/// What a square of a drawn board shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cell {
    Empty,
    Queen,
    Fixed,
    Blocked,
    /// One of the two queens whose attack is shown.
    Attacker,
    /// Any other queen on such a board.
    Bystander,
    /// A square between the attackers.
    Path,
    /// In a trace: a square that some queen attacks.
    Attacked,
    /// In a trace: the square that is tried, and pruned.
    Tried,
    /// The queen to watch. In a trace, the one that was just placed, or one of a solution.
    Current,
    /// In a trace: any other queen.
    Standing,
    /// In a trace: where a queen was just taken back.
    Vacated,
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub is_coloured: bool,
}

impl Palette {
    pub fn paint(self, meaning: Meaning, text: impl Display) -> impl Display {
        if self.is_coloured { style(meaning) } else { Style::new() }.style(text)
    }

    /// Even an empty square has a mark, so that a board copied off the screen reads back.
    pub fn mark(self, cell: Cell) -> char {
        let (plain, glyph) = match cell {
            Cell::Empty => ('.', '·'),
            Cell::Queen | Cell::Attacker | Cell::Current => ('Q', '♛'),
            Cell::Bystander | Cell::Standing => ('q', '♛'),
            Cell::Fixed => ('@', '♕'),
            Cell::Tried => ('?', '?'),
            Cell::Vacated => ('o', '○'),
            Cell::Blocked | Cell::Attacked => ('x', '×'),
            Cell::Path => ('*', '•'),
        };
        if self.is_coloured { glyph } else { plain }
    }
}

fn style(meaning: Meaning) -> Style {
    let style = Style::new();
    match meaning {
        Meaning::Prompt => style.cyan().bold(),
        Meaning::Count | Meaning::Good => style.green().bold(),
        Meaning::Bad => style.red().bold(),
        Meaning::Quiet => style.dimmed(),
        Meaning::Square { is_dark, content } => {
            // Both colours are fixed, so that a board looks the same on any background.
            let wood = if is_dark { 137 } else { 223 };
            let (ink, ground) = match content {
                Cell::Empty => (wood, wood),
                Cell::Queen | Cell::Bystander => (16, wood),
                Cell::Fixed | Cell::Standing => (231, 25),
                Cell::Blocked => (252, 240),
                Cell::Attacker | Cell::Tried => (231, 160),
                Cell::Attacked => (if is_dark { 94 } else { 137 }, wood),
                Cell::Current => (231, 28),
                Cell::Vacated => (231, 240),
                Cell::Path => (124, wood),
            };
            style.color(XtermColors::from(ink)).on_color(XtermColors::from(ground))
        }
    }
}
