//! Reads puzzles: a grid of free, blocked and fixed squares, or a list of fixed queens.

pub mod grid;
pub mod partial;
