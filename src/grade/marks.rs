//! Turns a report into points.

use std::collections::BTreeMap;
use std::fmt;

use super::report::{Outcome, Report, Rule, Task};

/// What each rule is worth. It is the same for a whole class.
pub struct Scheme {
    task: Task,
    worth: BTreeMap<Rule, f64>,
}

impl Scheme {
    /// A point for each rule that the task demands.
    pub fn new(task: Task) -> Self {
        let is_optional =
            |rule| rule == Rule::Unique && matches!(task, Task::Driver { unique: false, .. });
        let demanded = task.rules().iter().filter(|&&rule| !is_optional(rule));
        Self { task, worth: demanded.map(|&rule| (rule, 1.0)).collect() }
    }

    pub fn task(&self) -> Task {
        self.task
    }

    pub fn set(&mut self, rule: Rule, points: f64) {
        self.worth.insert(rule, points);
    }

    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.worth.keys().copied()
    }

    pub fn worth(&self, rule: Rule) -> f64 {
        self.worth.get(&rule).copied().unwrap_or_default()
    }

    pub fn full_mark(&self) -> f64 {
        sum(self.worth.values().copied())
    }

    /// What a rule earned, if it was judged.
    pub fn earned(&self, rule: Rule, outcome: &Outcome) -> Option<f64> {
        match outcome {
            Outcome::Passed => Some(self.worth(rule)),
            Outcome::Failed(_) => Some(0.0),
            Outcome::NotJudged(_) => None,
        }
    }

    /// There is none unless every rule that counts was judged: a 0 for the others would be a guess.
    pub fn mark(&self, report: &Report) -> Option<f64> {
        let earned = self.rules().filter(|&rule| self.worth(rule) > 0.0).map(|rule| {
            let (_, outcome) = report.outcomes().find(|&(tried, _)| tried == rule)?;
            self.earned(rule, outcome)
        });
        earned.collect::<Option<Vec<_>>>().map(sum)
    }
}

/// The options that give it. A gradebook stores this, so its form must stay.
impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let task = match self.task {
            Task::Driver { unique: true, .. } => "--unique ",
            Task::Driver { all: true, .. } => "--all ",
            Task::Driver { .. } => "",
            Task::Place => "--place ",
            Task::Solver => "--solver ",
        };
        let worth = |rule: Rule| format!("{}={}", rule.code_and_text().0, self.worth(rule));
        write!(f, "{task}--points {}", self.rules().map(worth).collect::<Vec<_>>().join(","))
    }
}

/// To two decimals, as Canvas shows marks, so that 0.1 and 0.2 make 0.3.
fn sum(points: impl IntoIterator<Item = f64>) -> f64 {
    (points.into_iter().fold(0.0, |sum, points| sum + points) * 100.0).round() / 100.0
}
