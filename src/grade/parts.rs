//! One report on a submission that has a main program for each part of the assignment.

use super::build::Built;
use super::dialogue::ANSWERS_ONCE;
use super::report::{Outcome, Report, Rule};

/// The first part is judged in the program that shows more of it, and the unique solutions in the
/// other. Where their output does not tell which is which, nothing is judged.
pub fn of_both(mut both: [(&Built, Report); 2]) -> Report {
    both.sort_by_key(|(_, report)| (report.shows.unique, !report.shows.all));
    let [(first, mut report), (second, mut other)] = both;
    let (first, second) = (first.main.display(), second.main.display());
    let unclear = |why: String| {
        let why = format!("{first} and {second} are both main programs, and {why}");
        Report::unreadable(why + "; grade the one that is meant", "")
    };
    let answers_once =
        |report: &Report| report.breaches().any(|breach| breach.cause() == Some(ANSWERS_ONCE));
    if !report.shows.all && !report.shows.unique {
        unclear(format!("the output of {first} shows neither part"))
    } else if !other.shows.all && !other.shows.unique {
        unclear(format!("the output of {second} shows neither part"))
    } else if (report.shows.all, report.shows.unique) == (other.shows.all, other.shows.unique) {
        match results(&report) == results(&other) {
            true => report.with_note(format!("{first} and {second} both do just the same.")),
            false => unclear("they show the same parts with different results".into()),
        }
    } else if other.shows.all && answers_once(&report) && !answers_once(&other) {
        // A helper's own `main` tends to answer once. So does a first part that lacks its loop.
        unclear(format!("{first} is either a helper or a first part that fails"))
    } else {
        report.outcomes.remove(&Rule::Unique);
        if let Some(unique) = other.outcomes.remove(&Rule::Unique) {
            if unique.is_failure() {
                report.patterns.append(&mut other.patterns);
            }
            report.outcomes.insert(Rule::Unique, unique);
        }
        report.shows.unique = true;
        report.with_note(format!("{first} was judged for part 1, and {second} for part 2."))
    }
}

fn results(report: &Report) -> Vec<(Rule, std::mem::Discriminant<Outcome>)> {
    report.outcomes().map(|(rule, outcome)| (rule, std::mem::discriminant(outcome))).collect()
}
