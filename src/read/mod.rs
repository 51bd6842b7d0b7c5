//! Reads what people and their programs write: answers in any usual notation, and puzzles.
//!
//! ```text
//! text -> tokens -> candidates -> entries -> phrases, each number with a role -> listings
//! text    lex       lists, boards  proof     phrase, template, words, counts    answer, listing
//! ```
//!
//! Programs print in loops, so what one line proves holds for all that are written like it. A
//! solution proves its notation, and a number's role is the same wherever its wording recurs. What
//! looks like an answer and is not explained becomes a doubt, and is never dropped.

mod answer;
mod boards;
mod counts;
mod entry;
mod lex;
mod listing;
mod lists;
mod phrase;
mod proof;
pub mod puzzle;
mod template;
pub mod text;
mod words;

use std::fmt;

use self::entry::Candidate;
pub use self::entry::{Content, Entry, Flaw, Notation};
pub use self::listing::{Claim, Listing};
use self::phrase::Phrase;
use self::template::Templates;
pub use self::template::{Counted, Figure};
use crate::error::{Error, Grouped};
use crate::memory;
use crate::solve::{Control, Stopped};

const MOST_LISTINGS: usize = 10_000;

/// A text may have so many lines and lists, and more as it grows. That bounds the memory.
const FREE_ITEMS: usize = 300_000;
const BYTES_PER_ITEM: usize = 16;

/// What a program printed.
pub struct Transcript {
    pub listings: Vec<Listing>,
    /// One for each text that was read.
    pub leftovers: Vec<Leftovers>,
}

impl Transcript {
    /// The lines that look like placements, but are not written as the entries are.
    #[allow(dead_code)]
    pub fn set_aside(&self) -> &[u32] {
        &self.leftovers[0].set_aside
    }
}

/// The lines of a text that went into no listing.
#[derive(Default)]
pub struct Leftovers {
    /// They hold no placement, size or count.
    pub passed_over: Vec<u32>,
    /// They look like answers, or like an error, but could not be read.
    pub doubts: Vec<u32>,
    /// Where a stack trace starts.
    pub crash: Option<u32>,
    /// They hold placements that were taken for debugging, or were in doubt.
    pub set_aside: Vec<u32>,
    /// One of them asks for a size.
    pub asks_size: bool,
}

/// One text, and what has been found in it so far.
#[derive(Default)]
struct Section<'a> {
    text: &'a str,
    /// The size that the program was asked.
    asked: Option<usize>,
    candidates: Vec<Candidate>,
    /// The lines of candidates that were neither taken nor explained away.
    unread: Vec<u32>,
    set_aside: Vec<u32>,
    phrases: Vec<Phrase>,
}

/// Reads a text that may answer for several sizes. `n` is the size of an answer that gives none.
pub fn transcript(
    text: &str,
    n: Option<usize>,
    control: &Control,
) -> Result<Transcript, Unreadable> {
    // A lone 1 can only be the whole answer for the smallest board.
    let asked = (text.trim() == "1" && n.is_none_or(|n| n == 1)).then_some(1);
    read(&[(asked, text)], n, control)
}

/// Reads one program's answers, each to a known size, and each in the light of the others.
pub fn answers(answers: &[(usize, &str)], control: &Control) -> Result<Transcript, Unreadable> {
    let texts: Vec<_> = answers.iter().map(|&(n, text)| (Some(n), text)).collect();
    read(&texts, None, control)
}

fn read(
    texts: &[(Option<usize>, &str)],
    n: Option<usize>,
    control: &Control,
) -> Result<Transcript, Unreadable> {
    let len: usize = texts.iter().map(|(_, text)| text.len()).sum();
    memory::ensure(9 * len + (200 * len).min(100 << 20)).map_err(|_| Unreadable::NoMemory)?;
    let mut templates = Templates::new();
    let mut sections = Vec::new();
    for &(asked, text) in texts {
        let mut section = Section { text, asked, ..Section::default() };
        proof::find_candidates(&mut section, asked.or(n), &mut templates, control)?;
        sections.push(section);
    }
    proof::keep_entries(&mut sections, n, &mut templates)?;
    for section in &mut sections {
        phrase::find_phrases(section, &mut templates, control)?;
    }
    counts::explain_numbers(&mut sections, n, &templates);
    control.check()?;
    listing::gather(sections, n, &templates, control)
}

/// Whether a text holds a stack trace.
pub fn has_crash(text: &str) -> bool {
    text.lines().any(words::is_crash)
}

/// Whether two lines differ only in their numbers.
pub fn is_same_wording(a: &str, b: &str) -> bool {
    lex::wording(lex::tokens(a)) == lex::wording(lex::tokens(b))
}

/// Whether a line starts with a question for a size.
pub fn asks_size(line: &str) -> bool {
    Templates::new().take_prompts(&mut &lex::tokens(line).take(100).collect::<Vec<_>>()[..])
        == Some(true)
}

/// Every number of a text, however it is meant.
pub fn figures(text: &str) -> Vec<Figure> {
    Templates::new().read(&lex::tokens(text).collect::<Vec<_>>()).1
}

impl Section<'_> {
    /// Refuses a text with so many lines or lists that they would outgrow the bound on memory.
    fn admit(&self, items: usize) -> Result<(), Unreadable> {
        let is_too_many = items > FREE_ITEMS + self.text.len() / BYTES_PER_ITEM;
        if is_too_many { Err(Unreadable::TooManyItems) } else { Ok(()) }
    }
}

/// Why a text cannot be judged at all.
#[derive(Debug, PartialEq)]
pub enum Unreadable {
    TooManyItems,
    TooManyListings,
    /// A lone line may be an array of so many rows, or a numbered one of one less.
    Ambiguous {
        line: u32,
        len: usize,
    },
    NoMemory,
    Stopped,
}

impl From<Stopped> for Unreadable {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooManyItems => write!(
                f,
                "there are too many short lines, rows or entries: the limit is {}, \
                 and one more for each {BYTES_PER_ITEM} bytes",
                Grouped(FREE_ITEMS)
            ),
            Self::TooManyListings => {
                write!(f, "there are too many listings: the limit is {}", Grouped(MOST_LISTINGS))
            }
            Self::Ambiguous { line, len } => write!(
                f,
                "line {line} could be a placement of {len} queens, or a row number and one of {}; \
                 give the board size with --n",
                len - 1
            ),
            Self::NoMemory => Error::NoMemory.fmt(f),
            Self::Stopped => write!(f, "reading was stopped"),
        }
    }
}
