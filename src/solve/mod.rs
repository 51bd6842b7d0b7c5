//! The solver. [`Search`] is its front, and [`method`] says which method answers which question.
//! To learn how queens are placed, read [`backtrack`] first.

pub mod backtrack;
mod closed_form;
mod constrained;
mod control;
mod cost;
mod count;
#[cfg(feature = "cli")]
mod forecast;
mod listing;
mod method;
mod search;
mod team;

pub use self::control::Control;
pub use self::listing::Solutions;
pub use self::search::Search;
#[cfg(feature = "cli")]
pub use self::{
    constrained::matching::Shortage,
    control::Stopped,
    count::{Backend, DIVISION, LARGEST as LARGEST_IN_PARTS, Part, Plan, Scope, Tally},
};
