//! One report on a submission that has a main program for each part of the assignment.

use super::build::Built;
use super::report::Report;

/// Where their output does not tell which is which, nothing is judged.
pub fn of_both([(first, _), (second, _)]: [(&Built, Report); 2]) -> Report {
    let tie = if first.is_tied { ", of which one uses the other" } else { "" };
    let (first, second) = (first.main.display(), second.main.display());
    let why = format!("{first} and {second} are both main programs{tie}");
    Report::unreadable(why + "; grade the one that is meant", "")
}
