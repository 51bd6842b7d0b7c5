//! Judges other programs' answers, and says what is wrong with them.
//!
//! A [`Judge`] makes a [`Finding`] on each listing, and a [`Judgement`] weighs those of a
//! transcript. It states the [`patterns()`] of the faults, which are facts, and names as
//! [`suspects`] only those mistakes that give the same output when they are run.

pub mod causes;
mod fault;
mod finding;
mod judge;
mod judgement;
mod mistakes;
mod patterns;
#[cfg(test)]
mod tests;

pub use self::causes::{Cause, suspects};
pub use self::fault::{Fault, Problem, array};
pub use self::finding::{Demand, Finding, JudgedCount};
pub use self::judge::{Judge, LARGEST_JUDGED};
pub use self::judgement::{Conclusion, Judgement};
pub use self::patterns::patterns;
