//! What a count finds.

/// Numbers of solutions, from which the classes under symmetry follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub all: u64,
    /// Those that a half turn leaves unchanged.
    pub half_turn: u64,
    /// Those that a quarter turn leaves unchanged.
    pub quarter_turn: u64,
}

impl Tally {
    /// The solutions that each of the eight symmetries leaves unchanged, added up. By Burnside's
    /// lemma, that is eight times the number of classes.
    pub fn unchanged(self, n: usize) -> u64 {
        // A reflection that left a solution unchanged would put two queens on one line.
        let by_reflections = if n == 1 { 4 * self.all } else { 0 };
        self.all + self.half_turn + 2 * self.quarter_turn + by_reflections
    }

    pub fn unique(self, n: usize) -> u64 {
        self.unchanged(n) / 8
    }

    /// The sum, unless it or its [`Self::unchanged`] could overflow. The published Q(28) is under a
    /// third of this limit.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        // The turned solutions are among the 2^14 * 14! < 2^51 that have rows in opposite pairs.
        Some(Self {
            all: self.all.checked_add(other.all).filter(|&all| all < 1 << 63)?,
            half_turn: self.half_turn + other.half_turn,
            quarter_turn: self.quarter_turn + other.quarter_turn,
        })
    }
}
