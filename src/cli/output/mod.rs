//! How answers, notices and progress reach the user.

pub mod console;
pub mod drawing;
pub mod format;
pub mod palette;
pub mod progress;
pub mod svg;
mod wrap;
