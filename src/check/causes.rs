//! The mistakes that people make. One is a suspect only if making it gives all that was seen.
//!
//! Some output has many causes, such as a count of 0. The table then has several of them, so that
//! none is named as the cause.

use std::collections::HashMap;

use super::evidence::{Evidence, Seen};
use super::mistakes::{self, Case, Compared, Images, Pair, Search};
use crate::board::Placement;
use crate::board::Symmetry::{self, HalfTurn, QuarterTurn, ThreeQuarterTurn};
use crate::published;
use crate::read::{Content, Entry, Flaw};

#[derive(Clone, Copy, Debug)]
pub struct Cause {
    /// Its name for programs.
    pub code: &'static str,
    pub mistake: &'static str,
    pub remedy: &'static str,
    /// Whether making it gives what was seen.
    gives: fn(&Case) -> bool,
}

impl PartialEq for Cause {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

impl Cause {
    /// One that shows only to whoever asks the questions, so that `grade` names it itself.
    pub const fn of_dialogue(
        code: &'static str,
        mistake: &'static str,
        remedy: &'static str,
    ) -> Self {
        Self { code, mistake, remedy, gives: |_| false }
    }
}

pub fn suspects(evidence: &Evidence) -> Vec<Cause> {
    let (case, table) = match evidence.is_search_wrong() {
        true => (Case::new(&evidence.all, false), IN_THE_SEARCH),
        false => (Case::new(&evidence.unique, true), IN_THE_SYMMETRIES),
    };
    table.iter().copied().filter(|cause| (cause.gives)(&case)).collect()
}

pub const NOT_RESET: Cause = Cause {
    code: "not-reset",
    mistake: "a counter or list is not reset between sizes",
    remedy: "set the counter to 0 and clear the list before each search",
    gives: |case| {
        is_running_total(case)
            || case.is_given(|seen| Some(!seen.is_wrong || holds_other_sizes(seen)))
    },
};

pub(super) const IN_THE_SEARCH: &[Cause] = &[
    NOT_RESET,
    Cause {
        code: "printed-as-address",
        mistake: "arrays were printed as addresses",
        remedy: "print each array with Arrays.toString",
        gives: |case| is_spoilt_on_its_way_out(case, |_, content| is_address(content)),
    },
    Cause {
        code: "saved-without-copy",
        mistake: "every entry is the same array: it was saved without a copy, or one is printed each time",
        remedy: "add a copy to the list, as in board.clone() or board[:], and print each element",
        gives: |case| {
            let is_first =
                |seen: &Seen, it: &Content| *it == seen.entries[0].content && !is_address(it);
            case.seen.iter().any(|seen| seen.entries.len() > 1)
                && is_spoilt_on_its_way_out(case, is_first)
        },
    },
    Cause {
        code: "entry-zero-printed",
        mistake: "the array has n + 1 entries, and the unused entry 0 is printed",
        remedy: "print the entries from 1 to n",
        gives: |case| {
            is_spoilt_on_its_way_out(case, |seen, content| match content {
                Content::Malformed(_, rows) if rows.len() == seen.n + 1 && rows[0] == 0 => {
                    Placement::new(rows[1..].into()).is_ok_and(|rest| rest.is_solution())
                }
                _ => false,
            })
        },
    },
    Cause {
        code: "loop-one-short",
        mistake: "the loop over the rows is one short",
        remedy: "try all n rows",
        gives: |case| case.is_found_by(Search { rows: |_, n| 1..=n - 1, ..Search::RIGHT }),
    },
    Cause {
        code: "edge-row-skipped",
        mistake: "the loop over the first column's rows skips one at the edge",
        remedy: "try all n rows in the first column too",
        gives: |case| {
            let rows = |column, n| if column == 1 { 2..=n } else { 1..=n };
            case.is_found_by(Search { rows, ..Search::RIGHT })
        },
    },
    Cause {
        code: "base-case-one-too-far",
        mistake: "the base case waits for one column too many",
        remedy: "record a solution as soon as n columns are filled",
        gives: |case| case.is_found_by(Search { extra_columns: 1, ..Search::RIGHT }),
    },
    Cause {
        code: "stops-one-column-early",
        mistake: "the recursion stops one column early",
        remedy: "record a solution only when all n columns are filled",
        gives: |case| {
            let endings: [&[u32]; 4] = [&[0], &[1], &[u32::MAX], &[]];
            let search = |unfilled| Search { extra_columns: -1, unfilled, ..Search::RIGHT };
            endings.into_iter().any(|ending| case.is_found_by(search(ending)))
        },
    },
    Cause {
        code: "compared-with-own-column",
        mistake: "the test for attacks also looks at the column that is being filled",
        remedy: "compare the new queen only with the columns before it: i < column, not i <= column",
        gives: |case| {
            // In the second, the queen is placed before she is tested.
            let tests: [fn(Pair) -> bool; 2] =
                [Search::RIGHT.attacks, |pair| pair.across() == 0 || (Search::RIGHT.attacks)(pair)];
            let search =
                |attacks| Search { compared: Compared::OwnColumnToo, ..Search::testing(attacks) };
            tests.into_iter().any(|test| case.is_found_by(search(test)))
        },
    },
    Cause {
        code: "unfilled-columns-tested",
        mistake: "the test for attacks also looks at columns that are not filled yet",
        remedy: "compare the new queen only with the columns before it",
        gives: |case| {
            let tests: [fn(Pair) -> bool; 3] = [
                Search::RIGHT.attacks,
                |pair| pair.shares_row() || pair.up().abs() == pair.across(),
                |pair| pair.a[1] != 0 && (Search::RIGHT.attacks)(pair),
            ];
            let search = |attacks, is_stale| Search {
                compared: Compared::AllColumns { is_stale },
                ..Search::testing(attacks)
            };
            let searches =
                tests.into_iter().flat_map(|test| [search(test, true), search(test, false)]);
            searches.into_iter().any(|search| case.is_found_by(search))
        },
    },
    Cause {
        code: "first-solution-only",
        mistake: "only one solution is kept: the search stops at its first, or each replaces the last",
        remedy: "after adding a solution to the count and the list, go on to the next row",
        gives: |case| case.is_counted(|seen| Some(seen.truth()?.min(1))),
    },
    Cause {
        code: "size-ignored",
        mistake: "n is ignored: every size gets the answer for one board",
        remedy: "look for a fixed size, such as 8, where n should be",
        gives: is_one_size,
    },
    Cause {
        code: "overflow",
        mistake: "the count overflows a 16-bit or 32-bit integer",
        remedy: "count in 64 bits: long in Java, long long in C",
        gives: |case| {
            let casts: [fn(i128) -> i128; 4] = [
                |all| (all as i16).into(),
                |all| (all as u16).into(),
                |all| (all as i32).into(),
                |all| (all as u32).into(),
            ];
            casts.into_iter().any(|cast| case.is_miscounted(false, cast))
        },
    },
    Cause {
        code: "no-diagonal-check",
        mistake: "diagonals are not checked",
        remedy: "also refuse two queens whose rows differ by as much as their columns",
        gives: |case| {
            let search = Search::testing(Pair::shares_row);
            case.is_found_by(Search { formula: Some(|n| (1..=n as i128).product()), ..search })
        },
    },
    Cause {
        code: "no-row-check",
        mistake: "two queens may share a row",
        remedy: "also refuse two equal entries in the array",
        gives: |case| case.is_found_by(Search::testing(Pair::shares_diagonal)),
    },
    Cause {
        code: "previous-column-only",
        mistake: "diagonals were checked against the previous column only",
        remedy: "compare the new queen with every earlier one",
        gives: |case| {
            let search = Search::testing(|pair| {
                pair.shares_row() || pair.shares_diagonal() && pair.across() == 1
            });
            case.is_found_by(Search { formula: Some(mistakes::without_close_diagonals), ..search })
        },
    },
    // The two give mirror images, which a drawn board does not tell apart.
    Cause {
        code: "first-queen-not-compared",
        mistake: "the test for attacks skips the first queen, or the last",
        remedy: "compare each queen, the last too, with every earlier one from the first",
        gives: |case| {
            let tests: [fn(Pair) -> bool; 2] = [
                |pair| pair.a[0] > 1 && (Search::RIGHT.attacks)(pair),
                |pair| pair.shares_row() || pair.a[0] > 1 && pair.shares_diagonal(),
            ];
            tests.into_iter().any(|test| case.is_found_by(Search::testing(test)))
        },
    },
    Cause {
        code: "one-diagonal-direction",
        mistake: "only one diagonal direction was checked",
        remedy: "compare the absolute difference of the rows with that of the columns",
        gives: |case| {
            case.is_found_by(Search::testing(|pair| {
                pair.shares_row() || pair.up() == pair.across()
            }))
        },
    },
    Cause {
        code: "short-diagonals-skipped",
        mistake: "a loop skips the shortest diagonals, in one corner",
        remedy: "check where the loop over the diagonals starts and ends",
        gives: |case| {
            case.is_found_by(Search::testing(|pair| {
                let is_skipped = pair.up() < 0 && pair.a[0] + pair.a[1] <= 4;
                pair.shares_row() || pair.shares_diagonal() && !is_skipped
            }))
        },
    },
];

const EIGHT_IMAGES: &str = "compare with all eight images: four rotations, each with its mirror";

pub(super) const IN_THE_SYMMETRIES: &[Cause] = &[
    Cause {
        code: "nothing-removed",
        mistake: "no symmetric solutions were removed",
        remedy: "compare arrays by their contents, with all eight images of each",
        gives: |case| {
            let are_counts = case.seen.iter().all(|seen| seen.entries.is_empty());
            case.is_left_by(Images::all) || are_counts && case.is_counted(|seen| seen.truth())
        },
    },
    Cause {
        code: "only-mirrors-removed",
        mistake: "only mirror images were removed, not rotations",
        remedy: EIGHT_IMAGES,
        gives: |case| case.is_left_by_testing(|tested| turns(tested) == 0),
    },
    Cause {
        code: "only-rotations-removed",
        mistake: "only rotations were removed, not mirror images",
        remedy: EIGHT_IMAGES,
        gives: |case| case.is_left_by_testing(|tested| turns(tested) == tested.len()),
    },
    Cause {
        code: "symmetry-not-tested",
        mistake: "one or more of the seven symmetries is not tested",
        remedy: EIGHT_IMAGES,
        gives: |case| case.is_left_by_testing(|tested| (1..tested.len()).contains(&turns(tested))),
    },
    Cause {
        code: "skipped-after-removing",
        mistake: "after an element is removed from the list, the next one is skipped",
        remedy: "do not advance the index after a removal, or build a new list",
        gives: |case| case.is_left_by(Images::skipping),
    },
    Cause {
        code: "compared-with-itself",
        mistake: "a solution is compared with itself, and removed as its own image",
        remedy: "compare each solution only with the others",
        gives: |case| {
            let is_left =
                |is_own_image| case.is_left_by(|images| images.removing_itself(is_own_image));
            is_left(true) || is_left(false) || case.is_left_by(Images::without_symmetric_classes)
        },
    },
    Cause {
        code: "divided-by-eight",
        mistake: "the total was divided by 8, but some classes are smaller",
        remedy: "count the classes themselves; `classes 8` shows their sizes",
        gives: |case| case.is_miscounted(true, |all| all / 8),
    },
];

fn turns(tested: &[Symmetry]) -> usize {
    tested.iter().filter(|way| matches!(way, QuarterTurn | HalfTurn | ThreeQuarterTurn)).count()
}

fn is_address(content: &Content) -> bool {
    matches!(content, Content::Malformed(Flaw::Address, _))
}

/// Whether the search is right, and each entry is spoilt in some way.
fn is_spoilt_on_its_way_out(case: &Case, is_spoilt: impl Fn(&Seen, &Content) -> bool) -> bool {
    case.is_given(|seen| {
        let is_spoilt = |entry: &Entry| is_spoilt(seen, &entry.content);
        Some(seen.number() == seen.truth() && seen.entries.iter().all(is_spoilt))
    })
}

/// Whether each count is the right one added to the one before.
fn is_running_total(case: &Case) -> bool {
    let mut total = 0;
    let is_total = |seen: &Seen| {
        total += seen.truth().unwrap_or(0);
        let listed = seen.entries.len() as i128;
        seen.count.is_some_and(|count| count == total)
            && [0, total, seen.truth().unwrap_or(0)].contains(&listed)
    };
    case.seen.len() > 1 && case.seen.iter().all(is_total)
}

/// Whether a list is as long as the full lists of several sizes, one after another.
fn holds_other_sizes(seen: &Seen) -> bool {
    let mut lengths = HashMap::new();
    for entry in seen.entries {
        let size = match entry.content {
            Content::Malformed(
                Flaw::Length { len: size, .. } | Flaw::BoardSize { size, .. },
                _,
            ) => size as usize,
            _ => seen.n,
        };
        *lengths.entry(size).or_insert(0) += 1;
    }
    lengths.len() > 1
        && lengths.into_iter().all(|(size, len)| published::count(size, false) == Some(len))
}

/// Whether several sizes all get the answer for one board.
fn is_one_size(case: &Case) -> bool {
    let is_for = |size: usize| {
        let is_its_length = |content: &Content| content.queens().len() == size;
        case.is_given(|seen| {
            let is_its_count =
                seen.number() == published::count(size, false).map(|count| count as i128);
            Some(is_its_count && seen.entries.iter().all(|entry| is_its_length(&entry.content)))
        })
    };
    case.seen.iter().any(|seen| seen.n > 3 && seen.n != case.seen[0].n) && (4..=12).any(is_for)
}
