//! Where lines come from: an editor at a terminal, or a pipe.

pub mod editor;
mod history;
pub mod pipe;
