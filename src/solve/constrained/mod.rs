//! The searches for boards with fixed queens or blocked squares, and for random placements.
//!
//! They work on the [`remainder`] of a board: its open columns and rows. [`matching`] may refute
//! that at once. Otherwise its width decides:
//!
//! - [`narrow`], up to 64: the [`exact`] search counts, lists and places, on [`packed`] bits.
//! - [`wide`]: [`local`] search places, by turns with the [`guided`] and the exact search.
//!
//! Columns and rows are treated alike. An *axis* says which is meant: 0 for columns, 1 for rows.

mod exact;
mod guided;
mod local;
pub mod matching;
pub mod narrow;
mod packed;
pub mod remainder;
pub mod wide;
