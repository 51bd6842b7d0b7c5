//! Guesses which well-known mistake made a listing wrong.

use std::collections::HashSet;
use std::fmt;

use super::Report;
use super::fault::for_each_attack;
use crate::board::{Line, Rows, Symmetry, all_rows, each_row};
use crate::read::{Content, Counted};
use crate::solve::Tally;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    PreviousColumnOnly,
    OneDiagonalDirection,
    OnlyMirrorsRemoved,
    OnlyRotationsRemoved,
    /// The two give the same count on most boards.
    OnlyMirrorsOrRotationsRemoved,
    NothingRemoved,
    DividedByEight,
    SavedWithoutCopy,
}

/// What the faults of a listing have in common.
#[derive(Default)]
pub struct Evidence {
    lines_of_attack: HashSet<Line>,
    neighbours_attack: bool,
    /// The symmetries that turn some entry into another.
    pub links: HashSet<Symmetry>,
}

impl Evidence {
    pub fn note_attacks(&mut self, content: &Content) {
        let mut last = None;
        for_each_attack(content, |attack| {
            if last.replace(attack.line) != Some(attack.line) {
                self.lines_of_attack.insert(attack.line);
            }
            self.neighbours_attack |= attack.queens[0].column + 1 == attack.queens[1].column;
        });
    }

    pub fn cause(&self, report: &Report, truth: Option<(usize, Tally)>) -> Option<Cause> {
        let entries = &report.listing.entries;
        if entries.len() > 1 && entries.iter().all(|entry| entry.content == entries[0].content) {
            // A board that was cleared before it was printed has the same cause.
            let is_cleared = |why: &str| why.starts_with("out of range") || why.contains("is 0,");
            if !matches!(&entries[0].content, Content::Malformed(why) if !is_cleared(why)) {
                return Some(Cause::SavedWithoutCopy);
            }
        }
        let from_count = || {
            let (n, tally) = truth?;
            let wrong = report.counts.iter().find(|count| count.is_wrong())?.claim;
            match wrong.of {
                Counted::Unique => unique_count_cause(n, tally, wrong.count),
                _ => total_count_cause(n, wrong.count),
            }
        };
        self.attack_cause(report.attacks.total)
            .or_else(|| self.symmetry_cause())
            .or_else(from_count)
    }

    fn attack_cause(&self, faulty_entries: u64) -> Option<Cause> {
        let along = |line| self.lines_of_attack.contains(&line);
        match (along(Line::Rising), along(Line::Falling)) {
            // The attacks of a single entry may come from any slip at all.
            _ if faulty_entries < 2 || along(Line::Row) || along(Line::Column) => None,
            (true, false) | (false, true) if self.neighbours_attack => {
                Some(Cause::OneDiagonalDirection)
            }
            _ if !self.neighbours_attack => Some(Cause::PreviousColumnOnly),
            _ => None,
        }
    }

    fn symmetry_cause(&self) -> Option<Cause> {
        let linked = |symmetry| self.links.contains(&symmetry);
        match self.links.iter().any(|link| link.is_turn()) {
            _ if self.links.is_empty() => None,
            false => Some(Cause::OnlyRotationsRemoved),
            true if !linked(Symmetry::LeftRight) || !linked(Symmetry::TopBottom) => {
                Some(Cause::OnlyMirrorsRemoved)
            }
            true => (self.links.len() == Symmetry::ALL.len() - 1).then_some(Cause::NothingRemoved),
        }
    }
}

/// Burnside's lemma gives the count for each smaller group of symmetries too.
fn unique_count_cause(n: usize, tally: Tally, count: u64) -> Option<Cause> {
    let Tally { all, half_turn, quarter_turn } = tally;
    let by_mirrors = count == all / 2 || count == (all + half_turn) / 4;
    let by_rotations = count == (all + half_turn + 2 * quarter_turn) / 4;
    match (by_mirrors, by_rotations) {
        _ if n < 4 => None,
        (true, true) => Some(Cause::OnlyMirrorsOrRotationsRemoved),
        (true, false) => Some(Cause::OnlyMirrorsRemoved),
        (false, true) => Some(Cause::OnlyRotationsRemoved),
        _ if count == all => Some(Cause::NothingRemoved),
        _ => (count == all / 8).then_some(Cause::DividedByEight),
    }
}

fn total_count_cause(n: usize, count: u64) -> Option<Cause> {
    if count == count_without_close_diagonals(n) {
        Some(Cause::PreviousColumnOnly)
    } else {
        // Past this size the faulty search takes too long to repeat.
        (n <= 12 && count == count_with_one_direction(all_rows(n), 0))
            .then_some(Cause::OneDiagonalDirection)
    }
}

/// Orders of the rows in which no two neighbours differ by 1 (Hertzsprung's problem).
fn count_without_close_diagonals(n: usize) -> u64 {
    let mut last_four = [1, 1, 0, 0];
    for n in 4..=n as i64 {
        let [d, c, b, a] = last_four;
        last_four = [c, b, a, (n + 1) * a - (n - 2) * b - (n - 5) * c + (n - 3) * d];
    }
    last_four[n.min(3)] as u64
}

fn count_with_one_direction(unused: Rows, rising: Rows) -> u64 {
    let after = |row: usize| count_with_one_direction(unused ^ 1 << row, (rising | 1 << row) << 1);
    if unused == 0 { 1 } else { each_row(unused & !rising).map(after).sum() }
}

impl Cause {
    /// Its name for programs.
    pub fn code(self) -> &'static str {
        match self {
            Self::PreviousColumnOnly => "previous-column-only",
            Self::OneDiagonalDirection => "one-diagonal-direction",
            Self::OnlyMirrorsRemoved => "only-mirrors-removed",
            Self::OnlyRotationsRemoved => "only-rotations-removed",
            Self::OnlyMirrorsOrRotationsRemoved => "only-mirrors-or-rotations-removed",
            Self::NothingRemoved => "nothing-removed",
            Self::DividedByEight => "divided-by-eight",
            Self::SavedWithoutCopy => "saved-without-copy",
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::PreviousColumnOnly => "diagonals were checked against the previous column only, not against every earlier one",
            Self::OneDiagonalDirection => "only one diagonal direction was checked",
            Self::OnlyMirrorsRemoved => "only mirror images were removed, not rotations",
            Self::OnlyRotationsRemoved => "only rotations were removed, not mirror images",
            Self::OnlyMirrorsOrRotationsRemoved => "only rotations or only mirror images were removed; a class takes both",
            Self::NothingRemoved => "no symmetric solutions were removed",
            Self::DividedByEight => "the total was divided by 8, but some classes are smaller (see `classes`)",
            Self::SavedWithoutCopy => "the array was saved without a copy, so every entry shows its last state",
        })
    }
}
