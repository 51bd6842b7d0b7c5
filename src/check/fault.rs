//! What can be wrong with an entry.

use crate::board::{Line, Placement, Square, Symmetry};
use crate::read::Content;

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

    pub fn left_out(&self) -> u64 {
        self.total - self.first.len() as u64
    }
}

pub enum Fault<'a> {
    Malformed {
        line: u32,
        why: &'a str,
    },
    Attacks {
        line: u32,
        content: &'a Content,
        attacks: Few<Attack>,
    },
    Duplicate {
        line: u32,
        placement: &'a Placement,
        first: u32,
    },
    /// `by` turns the `original`, on line `first`, into this one.
    Symmetric {
        line: u32,
        placement: &'a Placement,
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

impl<'a> Fault<'a> {
    pub fn attacks(line: u32, content: &'a Content) -> Self {
        let mut attacks = Few::default();
        for_each_attack(content, |attack| attacks.add(|| attack));
        Self::Attacks { line, content, attacks }
    }
}

/// Of a crowded board it gives only the shared columns, which are its first problem.
pub fn for_each_attack(content: &Content, mut visit: impl FnMut(Attack)) {
    let visit = |queens: [Square; 2]| {
        visit(Attack {
            queens,
            line: queens[0].line_to(queens[1]).expect("they attack each other"),
        });
    };
    match content {
        Content::Placement(placement) => placement.attacks().for_each(visit),
        Content::Crowded(queens) => {
            let neighbours = queens.windows(2).map(|two| [two[0], two[1]]);
            neighbours.filter(|[lower, upper]| lower.column == upper.column).for_each(visit);
        }
        Content::Malformed(_) => {}
    }
}
