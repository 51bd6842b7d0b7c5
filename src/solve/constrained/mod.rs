//! The searches for boards with fixed queens or blocked squares.

pub mod count;
mod exact;
pub mod list;
mod local;
pub mod matching;
pub mod place;
mod position;
pub mod remainder;
mod table;
