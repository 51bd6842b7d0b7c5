//! The nouns: boards, squares, placements and their symmetries.

mod constraints;
mod lines;
mod notation;
mod placement;
mod rows;
mod square;
mod symmetry;

pub use self::constraints::Board;
pub use self::lines::{Attacks, LINES, line_count, lines_through};
pub use self::placement::Placement;
pub use self::rows::{Rows, all_rows, each_row};
pub use self::square::{Line, Square, column_label};
pub use self::symmetry::Symmetry;
