//! The numbers that trade one cost for another. None of them changes an answer.

/// The largest board. Every narrow integer has its bound asserted against this.
pub const LARGEST: usize = 30;

/// Tags in a piece: the bytes of the widest vector. Stored parts depend on it.
pub const WINDOW: usize = 64;

/// The most sets of rows in a group. Larger ones share more leaves, but a piece holds white's ways
/// for the square of this many: with AVX-512, 88 MB at n = 26 and 27, 63 MB at 28 and 29, and 82 MB
/// at 30. Stored parts depend on it.
pub const fn largest_group(n: usize) -> usize {
    match n {
        ..=27 => 20,
        28 | 29 => 12,
        _ => 10,
    }
}

/// Fillings of a lane that are tested together. Six orders of each add up to 240, which fits a byte.
pub const ROUND: usize = 40;

/// Fillings of a lane that a round shares. With fewer, little can be lent; with more, few tags run
/// out.
pub const TIER: usize = 8;

/// The most lanes that a tag has in the shared layers. Each costs every target a shuffle.
pub const MOST_LANES: usize = 4;

/// Fillings that a leaf takes for one tag before it must be emptied. Few tags have half as many.
pub const LEAF_DEPTH: usize = 20 * ROUND;

/// Bases that are collected before any goes on: 4 MB. A window seldom has more, and cutting one
/// short leaves lanes empty.
pub const MOST_BASES: usize = 1 << 19;

/// Bases that go through the head together. A row's lists are about ten times as long, and should
/// fit the second-level cache.
pub const BATCH: usize = 1 << 13;

/// Fillings that one turn of the sifting loop takes. Lists are padded to a whole number of these.
pub const STEP: usize = 16;

/// Neighbouring bases that go into the same batch. It is a whole number of steps.
pub const STRETCH: usize = 64;

/// Fillings with a whole head that wait for their leaves: 12 MB.
pub const PILE: usize = 3 << 19;

/// More than a plan takes, even with constraints.
pub const fn plan_bytes(n: usize) -> usize {
    (1 << n) / 3
}

/// Boards up to this size take less time than starting a thread.
pub const TOO_SMALL_FOR_THREADS: usize = 12;
