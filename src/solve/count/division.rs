//! Divides a count into numbered tickets, which threads and machines can take in any order.
//!
//! A ticket's number is scrambled and then read as a set of rows and a [`Key`]. Most tickets are
//! blanks, which cost a few nanoseconds. In return there is no list of jobs to build or share, and
//! any run of tickets is a fair sample of the work: time estimates hold, and parts are equal.

use std::fmt;
use std::ops::Range;

use super::job::Key;
use crate::board::{Rows, all_rows};

/// Names this way of dividing the work. Any change to what a part counts needs a new name, so
/// that stored parts are never mixed with new ones. `tests/fixtures` holds parts that pin it.
pub const DIVISION: &str = "halves-1";

/// One of several shares of a count, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    number: u32,
    of: u32,
}

impl Part {
    pub const MOST: u32 = 1_000_000;
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    pub fn new(number: u32, of: u32) -> Option<Self> {
        (1 <= number && number <= of && of <= Self::MOST).then_some(Self { number, of })
    }

    pub fn number(self) -> u32 {
        self.number
    }

    pub fn of(self) -> u32 {
        self.of
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// All the tickets of one board size.
#[derive(Clone, Copy)]
pub struct Tickets {
    n: usize,
    bits: u32,
}

impl Tickets {
    pub fn new(n: usize) -> Self {
        Self { n, bits: n as u32 + Key::bits(n) }
    }

    pub fn of_part(self, part: Part) -> Range<u64> {
        let boundary = |number: u32| (u64::from(number) << self.bits) / u64::from(part.of);
        boundary(part.number - 1)..boundary(part.number)
    }

    /// Shuffles the tickets. Each step can be undone, so no two end up the same.
    #[inline]
    pub fn scramble(self, mut ticket: u64) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        for _ in 0..3 {
            ticket = ticket.wrapping_mul(ODD) & all_rows(self.bits as usize);
            ticket ^= ticket >> (self.bits / 2 + 1);
        }
        ticket
    }

    /// The right half's rows and the key that a scrambled ticket names, unless it is a blank.
    #[inline]
    pub fn piece(self, scrambled: u64) -> Option<(Rows, Key)> {
        let rows = scrambled & all_rows(self.n);
        let is_half = rows.count_ones() as usize == self.n / 2;
        is_half.then(|| (rows, Key::new(self.n, scrambled >> self.n)))
    }
}
