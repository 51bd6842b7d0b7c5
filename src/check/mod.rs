//! Judges other programs' answers, and says what is wrong with them.
//!
//! A [`Judge`] makes a [`Finding`] on each listing, and a [`Judgement`] weighs those of a
//! transcript. An [`Explanation`] states the patterns of the faults, which are facts, and names as
//! suspects only those mistakes that give the same output when they are run.

mod causes;
mod evidence;
mod fault;
mod finding;
mod judge;
mod judgement;
mod mistakes;
mod patterns;
#[cfg(test)]
mod tests;

pub use self::causes::{Cause, NOT_RESET};
pub use self::evidence::Evidence;
pub use self::fault::{Fault, Problem, array};
pub use self::finding::{Demand, Finding, JudgedCount};
pub use self::judge::{Judge, LARGEST_JUDGED};
pub use self::judgement::{Conclusion, Judgement};

/// What is known of why a program is wrong.
#[derive(Default)]
pub struct Explanation {
    pub patterns: Vec<String>,
    pub suspects: Vec<Cause>,
}

impl Explanation {
    pub fn of(evidence: &Evidence) -> Self {
        Self { patterns: patterns::patterns(evidence), suspects: causes::suspects(evidence) }
    }

    /// Of several suspects, none is picked.
    pub fn cause(&self) -> Option<Cause> {
        if let [only] = self.suspects[..] { Some(only) } else { None }
    }
}
