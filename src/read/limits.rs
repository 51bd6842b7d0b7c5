//! The limits that bound the reader's memory, and why a text may not be read.

use std::fmt;

use crate::error::{Error, Grouped};
use crate::solve::Stopped;

pub const MOST_LISTINGS: usize = 10_000;

/// A text may have so many lines and lists, and more as it grows. That bounds the memory.
const FREE_ITEMS: usize = 300_000;
const BYTES_PER_ITEM: usize = 16;

/// Refuses a text with so many lines or lists that they would outgrow the bound on memory.
pub fn admit(text: &str, items: usize) -> Result<(), Unreadable> {
    let is_too_many = items > FREE_ITEMS + text.len() / BYTES_PER_ITEM;
    if is_too_many { Err(Unreadable::TooManyItems) } else { Ok(()) }
}

/// Why a text cannot be judged at all.
#[derive(Debug, PartialEq)]
pub enum Unreadable {
    TooManyItems,
    TooManyListings,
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
            Self::NoMemory => Error::NoMemory.fmt(f),
            Self::Stopped => write!(f, "reading was stopped"),
        }
    }
}
