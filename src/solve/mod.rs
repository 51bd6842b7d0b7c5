//! The one solver core. [`Search`] is its front.

pub mod backtrack;
mod closed_form;
mod constrained;
mod control;
mod count;
mod lazy;
mod method;
mod search;
mod team;

pub use self::constrained::matching::Shortage;
pub use self::control::{Control, Stopped};
pub use self::count::{Backend, DIVISION, Part, Scope, Tally};
pub use self::lazy::Solutions;
pub use self::search::Search;
