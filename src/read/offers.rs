//! A text, and the candidates that the notations have offered for it: rule 1.

use super::candidate::{Candidate, SMALLEST_TELLING};
use super::limits::{Unreadable, admit};
use crate::solve::Control;

pub struct Offers<'a> {
    pub text: &'a str,
    pub size: Size,
    pub control: &'a Control,
    pub candidates: Vec<Candidate>,
}

impl<'a> Offers<'a> {
    pub fn new(text: &'a str, size: Size, control: &'a Control) -> Self {
        Self { text, size, control, candidates: Vec::new() }
    }

    /// Without brackets, nothing smaller is looked for.
    pub fn smallest(&self) -> usize {
        self.size.n().filter(|&n| n > 1).map_or(SMALLEST_TELLING, |n| n.min(SMALLEST_TELLING))
    }

    pub fn admit(&self, more: usize) -> Result<(), Unreadable> {
        admit(self.text, self.candidates.len() + more)
    }

    pub fn add(&mut self, candidate: Candidate) -> Result<(), Unreadable> {
        if self.size.allows(&candidate) {
            self.candidates.push(candidate);
        }
        self.admit(0)
    }
}

/// What is known of the board size of a text.
#[derive(Clone, Copy, Default)]
pub enum Size {
    #[default]
    Unknown,
    /// That of an answer which shows none.
    Likely(usize),
    /// The program was asked this one, and no other.
    Asked(usize),
}

impl Size {
    pub(super) fn n(self) -> Option<usize> {
        match self {
            Self::Unknown => None,
            Self::Likely(n) | Self::Asked(n) => Some(n),
        }
    }

    /// Where the size is known, it takes more to make a candidate of another.
    fn allows(self, candidate: &Candidate) -> bool {
        let size = candidate.size();
        match self {
            Self::Asked(n) | Self::Likely(n) if candidate.shape.notation.may_be_chance() => {
                size == n
            }
            Self::Asked(n) if size == 1 => n == 1,
            _ if candidate.shape.is_bracketed || size <= 1 => true,
            _ if size < SMALLEST_TELLING => self.n() == Some(size) && candidate.body.is_whole(),
            Self::Asked(n) => size >= n,
            Self::Likely(_) | Self::Unknown => true,
        }
    }
}
