//! What a program can be asked to do, the rules of each task, and how one program did under them.

use std::collections::BTreeMap;

use super::dialogue::NO_ANSWER_IN_TIME;
use super::program::{Ending, OUTPUT_CAP, Run};
use super::trace;
use crate::check::Cause;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// The assignment's loop. `unique` demands its second part, and `all` the full list.
    Driver { unique: bool, all: bool },
    /// The judge's problem: one size, and one matrix.
    Place,
    /// Any answer to one size, in any notation.
    Solver,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Series,
    Counts,
    Lists,
    CountOnly,
    Quits,
    Unique,
    Matrix,
    NotPossible,
    Ends,
    Answers,
}

impl Task {
    pub fn rules(self) -> &'static [Rule] {
        use Rule::*;
        match self {
            Self::Driver { .. } => &[Series, Counts, Lists, CountOnly, Quits, Unique],
            Self::Place => &[Matrix, NotPossible, Ends],
            Self::Solver => &[Answers],
        }
    }
}

impl Rule {
    /// Its name for programs, and what it demands.
    pub fn code_and_text(self) -> (&'static str, &'static str) {
        match self {
            Self::Series => ("series", "answers one size after another, each as if it came first"),
            Self::Counts => ("counts", "prints the right count for n = 1 to 10"),
            Self::Lists => ("lists", "prints every solution once for n <= 8, as arrays from 1"),
            Self::CountOnly => ("count_only", "prints no solutions for n > 8"),
            Self::Quits => ("quits", "quits on 0 and on a negative number, and does not crash"),
            Self::Unique => ("unique", "prints one solution of each class for n <= 8"),
            Self::Matrix => ("matrix", "prints one valid 0/1 matrix for n = 1, and 4 to 10"),
            Self::NotPossible => ("not_possible", "prints `Not possible` for 2 and 3 only"),
            Self::Ends => ("ends", "ends in time, and does not crash"),
            Self::Answers => ("answers", "gives only right solutions and counts"),
        }
    }
}

/// How a program did under one rule.
#[derive(Debug)]
pub enum Outcome {
    Passed,
    Failed(Breach),
    /// And why not.
    NotJudged(String),
}

/// The smallest input that breaks a rule. Its texts may quote the program.
#[derive(Debug)]
pub struct Breach {
    pub n: usize,
    /// The lines that were typed.
    pub input: Vec<String>,
    pub came: String,
    pub expected: String,
    pub suspects: Vec<Cause>,
    /// The gist of what that run printed there.
    pub stderr: Vec<String>,
}

impl Breach {
    /// Of several suspects, none is picked.
    pub fn cause(&self) -> Option<Cause> {
        if let [only] = self.suspects[..] { Some(only) } else { None }
    }
}

impl Outcome {
    /// The outcome of a rule from those of its sizes, the smallest first.
    pub fn of_all(outcomes: impl IntoIterator<Item = Self>) -> Self {
        let worst = outcomes.into_iter().min_by_key(|outcome| match outcome {
            Self::Failed(_) => 0,
            Self::NotJudged(_) => 1,
            Self::Passed => 2,
        });
        worst.unwrap_or(Self::Passed)
    }

    pub fn unreached(n: usize) -> Self {
        Self::NotJudged(format!("there is no answer for n = {n}"))
    }

    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Failed(_))
    }

    /// Sets the suspects, if this is a failure and there are any.
    pub fn because(mut self, suspects: impl IntoIterator<Item = Cause>) -> Self {
        let suspects: Vec<_> = suspects.into_iter().collect();
        if let (Self::Failed(breach), [_, ..]) = (&mut self, &suspects[..]) {
            breach.suspects = suspects;
        }
        self
    }
}

impl Run {
    pub fn fails(&self, came: impl Into<String>, expected: impl Into<String>) -> Outcome {
        Outcome::Failed(Breach {
            n: self.n(),
            input: self.question.lines.clone(),
            came: came.into(),
            expected: expected.into(),
            suspects: Vec::new(),
            stderr: few_lines(&self.stderr),
        })
    }

    pub fn fails_to_end(&self, expected: impl Into<String>) -> Outcome {
        let came = match self.ending {
            Ending::Exited(status) => format!("an early end ({status})"),
            Ending::Crashed(status) => format!("a crash ({status})"),
            Ending::TimedOut => {
                format!("no end within {:.3} s", self.question.time_limit.as_secs_f64())
                    .replace(".000", "")
            }
            Ending::Flooded => format!("more than {} MB of output in all", OUTPUT_CAP / 1_000_000),
        };
        self.fails(came, expected)
            .because(matches!(self.ending, Ending::TimedOut).then_some(NO_ANSWER_IN_TIME))
    }

    /// The same, of a run that did not get to the end of its answer.
    pub fn fails_to_answer(&self, expected: impl Into<String>) -> Outcome {
        let mut outcome = self.fails_to_end(expected);
        if let Outcome::Failed(breach) = &mut outcome {
            breach.came += &format!(" while answering n = {}", self.n());
        }
        outcome
    }
}

/// The worse of two is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Right,
    Wrong,
    Unreadable,
}

#[derive(Debug, Default)]
pub struct Report {
    /// [`Rule::Unique`] is here only if it was demanded, or if the program lists those
    /// solutions or miscounts them.
    pub(super) outcomes: BTreeMap<Rule, Outcome>,
    /// If no rule was tried, why not, and a few lines of stderr.
    pub error: Option<(String, Vec<String>)>,
    /// What its faults have in common.
    pub patterns: Vec<String>,
    /// Sentences on what kind of program it is, and on the option that fits it.
    pub notes: Vec<String>,
    /// What a driver's output showed, right or wrong.
    pub shows: Shows,
    /// It is a driver that lists the unique solutions in place of all of them.
    pub lists_only_unique: bool,
}

/// The parts of the assignment: all solutions or their counts, and the unique ones.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shows {
    pub all: bool,
    pub unique: bool,
}

impl Report {
    pub fn of(outcomes: impl IntoIterator<Item = (Rule, Outcome)>) -> Self {
        Self { outcomes: outcomes.into_iter().collect(), ..Self::default() }
    }

    pub fn unreadable(why: String, stderr: &str) -> Self {
        Self { error: Some((why, few_lines(stderr))), ..Self::default() }
    }

    pub fn not_built(why: String, errors: Vec<String>) -> Self {
        Self { error: Some((why, errors)), ..Self::default() }
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// The report on a program that ran, but printed nothing: most likely it is not the right one.
    pub fn of_silence(runs: &[Run]) -> Option<Self> {
        let is_silent = |run: &Run| run.has_ended() && run.stdout.trim().is_empty();
        let first = runs.first().filter(|_| runs.iter().all(is_silent))?;
        let mut why = String::from("it printed nothing on stdout, for any size");
        // A signal leaves no words on stderr, and loses those that were still in a buffer.
        if let (Ending::Crashed(status), "") = (first.ending, first.stderr.trim()) {
            why += &format!(", and crashed ({status})");
        }
        Some(Self::unreadable(why, &first.stderr))
    }

    pub fn outcomes(&self) -> impl Iterator<Item = (Rule, &Outcome)> {
        self.outcomes.iter().map(|(&rule, outcome)| (rule, outcome))
    }

    /// What a rule demanded of this program.
    pub fn text_of(&self, rule: Rule) -> &'static str {
        match rule {
            Rule::Lists if self.lists_only_unique => {
                "prints arrays from 1 for n <= 8, of unique solutions only"
            }
            _ => rule.code_and_text().1,
        }
    }

    /// Whether it is a driver that gives no unique solutions, where none were demanded.
    pub fn lacks_part_two(&self) -> bool {
        self.shows == Shows { all: true, unique: false }
            && !self.outcomes.contains_key(&Rule::Unique)
    }

    pub fn breaches(&self) -> impl Iterator<Item = &Breach> {
        self.outcomes.values().filter_map(|outcome| match outcome {
            Outcome::Failed(breach) => Some(breach),
            _ => None,
        })
    }

    /// The suspects of each breach that has any, once, though they may break several rules.
    pub fn suspects(&self) -> Vec<&[Cause]> {
        let mut all = Vec::new();
        for suspects in self.breaches().map(|breach| &breach.suspects[..]) {
            if !suspects.is_empty() && !all.contains(&suspects) {
                all.push(suspects);
            }
        }
        all
    }

    /// Why some or all of it was not judged.
    pub fn gap(&self) -> Option<&str> {
        let unjudged = self.outcomes.values().find_map(|outcome| match outcome {
            Outcome::NotJudged(why) => Some(why),
            _ => None,
        });
        self.error.as_ref().map(|(why, _)| why).or(unjudged).map(String::as_str)
    }

    /// One breach is enough for `Wrong`, but `Right` needs every rule to have been judged.
    pub fn verdict(&self) -> Verdict {
        match (self.breaches().next(), self.gap()) {
            (Some(_), _) => Verdict::Wrong,
            (None, Some(_)) => Verdict::Unreadable,
            (None, None) => Verdict::Right,
        }
    }
}

/// Some of a program's output, on one short line.
pub fn quote(output: &str) -> String {
    let lines: Vec<_> = lines_of(output).take(20).collect();
    if lines.is_empty() { "nothing".into() } else { format!("`{}`", cut(&lines.join(" / "), 56)) }
}

fn few_lines(stderr: &str) -> Vec<String> {
    trace::gist(stderr).into_iter().map(|line| cut(line, 120)).collect()
}

fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

fn cut(line: &str, most: usize) -> String {
    match line.char_indices().nth(most) {
        Some((at, _)) => format!("{}...", &line[..at]),
        None => line.into(),
    }
}
