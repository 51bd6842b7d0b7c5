//! Fixed queens, blocked squares and random placements.

mod impossible;
mod input;
mod large;
mod notations;
mod puzzle;
mod random;
mod small;
