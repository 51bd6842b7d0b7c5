//! The stored results of a count that was split into parts. `docs/cluster.md` has the format.

mod merge;
mod record;

pub use self::merge::{Merge, Origin, Refusal, ranges};
pub use self::record::{Question, Record};
