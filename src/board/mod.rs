//! The nouns: boards, squares, placements and their symmetries.

mod constraints;
mod lines;
mod parse;
mod placement;
#[cfg(feature = "cli")]
mod position;
mod square;
mod symmetry;

pub use self::constraints::Board;
pub use self::lines::{Attacks, LINES, Rows, all_rows, each_row, line_count, lines_through};
pub use self::placement::Placement;
pub use self::square::{Line, Square};
pub use self::symmetry::Symmetry;
#[cfg(feature = "cli")]
pub use self::{position::Position, square::column_label};
