//! What can be wrong with an entry, and how to say it.

use std::fmt;

use crate::board::{Line, Placement, Square, Symmetry};
use crate::read::{Content, Entry, Flaw};

/// Longer arrays are cut in messages.
const WIDEST: usize = 20;

/// The attacks of one entry that a message names.
const NAMED: usize = 2;

/// The first few of something, and how many there are in all.
pub struct Few<T> {
    pub first: Vec<T>,
    pub total: u64,
}

impl<T> Default for Few<T> {
    fn default() -> Self {
        Self { first: Vec::new(), total: 0 }
    }
}

impl<T> Few<T> {
    pub fn add(&mut self, make: impl FnOnce() -> T) {
        self.total += 1;
        if !self.is_full() {
            self.first.push(make());
        }
    }

    pub fn is_full(&self) -> bool {
        self.first.len() == 10
    }
}

pub struct Fault<'a> {
    pub entry: &'a Entry,
    /// What the listing counts from.
    pub base: u32,
    pub problem: Problem<'a>,
}

pub enum Problem<'a> {
    Malformed(Flaw),
    Attacks(Few<Attack>),
    /// A fixed queen is not there, or a blocked square has one.
    Constraint {
        square: Square,
        is_blocked: bool,
    },
    Duplicate {
        first: u32,
    },
    /// `by` turns the `original`, on line `first`, into this one.
    Symmetric {
        first: u32,
        original: &'a Placement,
        by: Symmetry,
    },
}

/// Two queens with no other between them on their line.
#[derive(Clone, Copy)]
pub struct Attack {
    pub queens: [Square; 2],
    pub line: Line,
}

impl Problem<'_> {
    /// Of a crowded board it gives only the shared columns, which are its first problem.
    pub fn attacks(content: &Content) -> Self {
        let mut attacks = Few::default();
        let add = |queens: [Square; 2]| {
            attacks.add(|| Attack {
                queens,
                line: queens[0].line_to(queens[1]).expect("they attack"),
            });
        };
        match content {
            Content::Placement(placement) => placement.attacks().for_each(add),
            Content::Crowded(queens) => {
                let neighbours = queens.windows(2).map(|two| [two[0], two[1]]);
                neighbours.filter(|[lower, upper]| lower.column == upper.column).for_each(add);
            }
            Content::Malformed(..) => {}
        }
        Self::Attacks(attacks)
    }
}

impl fmt::Display for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let content = &self.entry.content;
        let name = match content {
            Content::Placement(placement) => array(placement, self.base),
            Content::Malformed(_, rows) if !rows.is_empty() => written(rows, self.base),
            _ => String::new(),
        };
        write!(f, "line {}: {name}", self.entry.line)?;
        let colon = if name.is_empty() { "" } else { ": " };
        match &self.problem {
            Problem::Malformed(flaw) => write!(f, "{colon}{flaw}"),
            Problem::Constraint { square, is_blocked: true } => {
                write!(f, " has a queen on the blocked square {square}")
            }
            Problem::Constraint { square, .. } => write!(f, " lacks the given queen on {square}"),
            Problem::Duplicate { first } => write!(f, " is a duplicate of line {first}"),
            Problem::Symmetric { first, original, by } => {
                write!(f, " is the {by} of {} on line {first}", array(original, self.base))
            }
            Problem::Attacks(attacks) => {
                write!(f, "{colon}{}", describe(attacks, &content.queens()))
            }
        }
    }
}

fn describe(attacks: &Few<Attack>, queens: &[Square]) -> String {
    let line = attacks.first[0].line;
    if let [first, others @ .., last] = queens
        && !others.is_empty()
        && queens[1..].iter().all(|&queen| first.line_to(queen) == Some(line))
    {
        return format!("every pair attacks: all queens from {first} to {last} share one {line}");
    }
    let pair = |Attack { queens: [first, second], line }: &Attack| {
        format!("{first} and {second} share a {line}")
    };
    let mut pairs: Vec<_> = attacks.first.iter().take(NAMED).map(pair).collect();
    let left_out = attacks.total - pairs.len() as u64;
    pairs.extend((left_out > 0).then(|| format!("and {left_out} more")));
    pairs.join("; ")
}

/// A placement, counted as its listing counts, so that its author can search for it.
pub fn array(placement: &Placement, base: u32) -> String {
    written(placement.rows(), base)
}

/// Takes rows from 1. One that was negative or far too large is a `?`.
fn written(rows: &[u32], base: u32) -> String {
    let row = |&row: &u32| if row == u32::MAX { "?".into() } else { (row + base - 1).to_string() };
    let first: Vec<_> = rows.iter().take(WIDEST).map(row).collect();
    format!("{{{}{}}}", first.join(","), if rows.len() > WIDEST { ",..." } else { "" })
}
