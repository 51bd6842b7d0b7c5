//! The mistakes that people make. One is a suspect only if making it gives all that was seen.
//!
//! Some output has many causes, such as a count of 0. The table then has several of them, so that
//! none is named as the cause.

use std::collections::HashMap;

use super::finding::Finding;
use super::mistakes::{self, Case, Compared, Images, Pair, Search, Seen};
use crate::board::Symmetry::{self, HalfTurn, QuarterTurn, ThreeQuarterTurn};
use crate::published;
use crate::read::{Content, Flaw};
use crate::solve::Control;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cause {
    /// Its name for programs.
    pub code: &'static str,
    pub mistake: &'static str,
    pub remedy: &'static str,
}

const fn cause(code: &'static str, mistake: &'static str, remedy: &'static str) -> Cause {
    Cause { code, mistake, remedy }
}

type Suspect = (Cause, fn(&Case) -> bool);

/// The mistakes behind a program's answers, which are given in order, the right ones too.
pub fn suspects(findings: &[&Finding], control: &Control) -> Vec<Cause> {
    let search = Case::new(findings, false, control);
    // If the search is wrong, what is made of its solutions shows nothing.
    let (case, table) = match search.seen.iter().any(|seen| seen.is_wrong) {
        true => (search, &IN_THE_SEARCH[..]),
        false => (Case::new(findings, true, control), &IN_THE_SYMMETRIES[..]),
    };
    table.iter().filter(|(_, gives)| gives(&case)).map(|&(cause, _)| cause).collect()
}

const IN_THE_SEARCH: [Suspect; 26] = [
    (
        cause(
            "printed-as-address",
            "arrays were printed as addresses",
            "print each array with Arrays.toString",
        ),
        |case| {
            has_right_length(case, |content| {
                matches!(content, Content::Malformed(Flaw::Address, _))
            })
        },
    ),
    (
        cause(
            "saved-without-copy",
            "the array was saved without a copy, so all show its last state",
            "add a copy to the list: board.clone(), board[:] or [...board]",
        ),
        |case| repeats_one_entry(case, |_| true),
    ),
    (
        cause(
            "same-entry-printed",
            "the loop that prints takes the same element each time",
            "look at the index in that loop",
        ),
        |case| repeats_one_entry(case, |content| content.solution().is_some()),
    ),
    (
        cause(
            "copy-never-filled",
            "a new array is saved, but the solution is not copied into it",
            "copy the rows at the moment that all columns are filled",
        ),
        |case| repeats_one_entry(case, |content| content.solution().is_none()),
    ),
    (
        cause(
            "not-reset",
            "a counter or list is not reset between sizes",
            "set the counter to 0 and clear the list before each search",
        ),
        |case| {
            is_running_total(case)
                || case.is_given(|seen| Some(!seen.is_wrong || holds_other_sizes(seen)))
        },
    ),
    (cause("loop-one-short", "the loop over the rows is one short", "try all n rows"), |case| {
        case.is_counted(|_| Some(0))
    }),
    (
        cause(
            "solution-not-recorded",
            "a solution is never recorded, or the count is lost on return",
            "record a solution once all n columns are filled, and return or share the count",
        ),
        |case| case.is_counted(|_| Some(0)),
    ),
    (
        cause(
            "not-taken-back",
            "a queen is not taken back",
            "undo each placement after the recursive call",
        ),
        |case| {
            let from_the_left = |pair: Pair| pair.across() > 0 && (Search::RIGHT.attacks)(pair);
            [Search::RIGHT, Search::testing(from_the_left)].into_iter().any(|search| {
                case.is_found_by(Search { compared: Compared::NeverTakenBack, ..search })
            })
        },
    ),
    (
        cause(
            "unfilled-columns-tested",
            "the test for attacks also looks at columns that are not filled yet",
            "compare the new queen only with the columns before it",
        ),
        |case| {
            let tests: [fn(Pair) -> bool; 4] = [
                Search::RIGHT.attacks,
                |pair| pair.shares_row() || pair.up().abs() == pair.across(),
                |pair| pair.across() != 0 && (Search::RIGHT.attacks)(pair),
                |pair| pair.a[1] != 0 && (Search::RIGHT.attacks)(pair),
            ];
            let search = |attacks, is_stale| Search {
                compared: Compared::AllColumns { is_stale },
                ..Search::testing(attacks)
            };
            tests.into_iter().any(|test| {
                [true, false].into_iter().any(|is_stale| case.is_found_by(search(test, is_stale)))
            })
        },
    ),
    (
        cause(
            "first-solution-only",
            "the search stops at its first solution",
            "after recording a solution, go on to the next row; do not return",
        ),
        |case| case.is_counted(|seen| Some(seen.truth()?.min(1))),
    ),
    (
        cause(
            "solutions-overwritten",
            "each solution replaces the one before",
            "add to the count and the list; do not assign them",
        ),
        |case| case.is_counted(|seen| Some(seen.truth()?.min(1))),
    ),
    (
        cause(
            "stops-one-column-early",
            "the recursion stops one column early",
            "record a solution only when all n columns are filled",
        ),
        |case| {
            let endings: [&[u32]; 4] = [&[0], &[1], &[u32::MAX], &[]];
            endings
                .into_iter()
                .any(|ending| case.is_found_by(Search { unfilled: Some(ending), ..Search::RIGHT }))
        },
    ),
    (
        cause(
            "edge-row-skipped",
            "the loop over the first column's rows skips one at the edge",
            "try all n rows in the first column too",
        ),
        |case| {
            case.is_found_by(Search {
                rows: |column, n| if column == 1 { 2..=n } else { 1..=n },
                ..Search::RIGHT
            })
        },
    ),
    (
        cause(
            "loop-one-too-far",
            "the loop over the rows runs one too far",
            "try n rows, and no more",
        ),
        |case| {
            case.is_found_by(Search { rows: |_, n| 1..=n + 1, ..Search::RIGHT })
                || case.is_found_by(Search { rows: |_, n| 0..=n, ..Search::RIGHT })
        },
    ),
    (
        cause(
            "size-ignored",
            "n is ignored: every size gets the answer for one board",
            "look for a fixed size, such as 8, where n should be",
        ),
        is_one_size,
    ),
    (
        cause(
            "overflow",
            "the count overflows a 16-bit or 32-bit integer",
            "count in 64 bits: long in Java, long long in C",
        ),
        |case| {
            let casts: [fn(u64) -> i128; 4] = [
                |all| (all as i16).into(),
                |all| (all as u16).into(),
                |all| (all as i32).into(),
                |all| (all as u32).into(),
            ];
            casts.into_iter().any(|cast| case.is_miscounted(false, cast))
        },
    ),
    (
        cause(
            "no-diagonal-check",
            "diagonals are not checked",
            "also refuse two queens whose rows differ by as much as their columns",
        ),
        |case| {
            case.is_found_by(Search {
                formula: Some(|n| (1..=n as i128).product()),
                ..Search::testing(Pair::shares_row)
            })
        },
    ),
    (
        cause(
            "no-row-check",
            "two queens may share a row",
            "also refuse two equal entries in the array",
        ),
        |case| case.is_found_by(Search::testing(Pair::shares_diagonal)),
    ),
    (
        cause(
            "previous-column-only",
            "diagonals were checked against the previous column only",
            "compare the new queen with every earlier one",
        ),
        |case| {
            let search = Search::testing(|pair| {
                pair.shares_row() || pair.shares_diagonal() && pair.across() == 1
            });
            case.is_found_by(Search { formula: Some(mistakes::without_close_diagonals), ..search })
        },
    ),
    (
        cause(
            "first-queen-not-compared",
            "the test for attacks skips the first queen",
            "start the loop over the earlier queens at the first",
        ),
        skips_outer_queen,
    ),
    (
        cause(
            "last-queen-not-tested",
            "the last queen is not tested for attacks",
            "test each queen before the board is recorded",
        ),
        skips_outer_queen,
    ),
    (
        cause(
            "one-diagonal-direction",
            "only one diagonal direction was checked",
            "compare the absolute difference of the rows with that of the columns",
        ),
        |case| {
            case.is_found_by(Search::testing(|pair| {
                pair.shares_row() || pair.up() == pair.across()
            }))
        },
    ),
    (
        cause(
            "short-diagonals-skipped",
            "a loop skips the shortest diagonals, in one corner",
            "check where the loop over the diagonals starts and ends",
        ),
        |case| {
            case.is_found_by(Search::testing(|pair| {
                let is_skipped = pair.up() < 0 && pair.a[0] + pair.a[1] <= 4;
                pair.shares_row() || pair.shares_diagonal() && !is_skipped
            }))
        },
    ),
    (
        cause(
            "absolute-diagonal",
            "abs(row - column) names a diagonal, but two diagonals share each name",
            "use row - column + n, without abs",
        ),
        |case| {
            case.is_found_by(Search::testing(|pair| {
                let name = |[column, row]: [i64; 2]| (row - column).abs();
                (Search::RIGHT.attacks)(pair) || name(pair.a) == name(pair.b)
            }))
        },
    ),
    (
        cause(
            "middle-row-twice",
            "half the search is mirrored, and the middle row of an odd board with it",
            MIDDLE_ONCE,
        ),
        |case| case.is_counted(|seen| Some(seen.truth()? + starting_in_the_middle(seen.n)?)),
    ),
    (
        cause(
            "middle-row-left-out",
            "half the search is mirrored, and the middle row of an odd board is lost",
            MIDDLE_ONCE,
        ),
        |case| case.is_counted(|seen| Some(seen.truth()? - starting_in_the_middle(seen.n)?)),
    ),
];

const IN_THE_SYMMETRIES: [Suspect; 7] = [
    (
        cause(
            "nothing-removed",
            "no symmetric solutions were removed",
            "compare arrays by their contents, with all eight images of each",
        ),
        |case| {
            case.is_left_by(Images::all)
                || case.is_counted(|seen| seen.truth())
                    && case.seen.iter().all(|seen| seen.entries.is_empty())
        },
    ),
    (
        cause(
            "only-mirrors-removed",
            "only mirror images were removed, not rotations",
            EIGHT_IMAGES,
        ),
        |case| case.is_left_by_testing(|tested| turns(tested) == 0),
    ),
    (
        cause(
            "only-rotations-removed",
            "only rotations were removed, not mirror images",
            EIGHT_IMAGES,
        ),
        |case| case.is_left_by_testing(|tested| turns(tested) == tested.len()),
    ),
    (
        cause(
            "symmetry-not-tested",
            "one or more of the seven symmetries is not tested",
            EIGHT_IMAGES,
        ),
        |case| case.is_left_by_testing(|tested| (1..tested.len()).contains(&turns(tested))),
    ),
    (
        cause(
            "skipped-after-removing",
            "after an element is removed from the list, the next one is skipped",
            "do not advance the index after a removal, or build a new list",
        ),
        |case| case.is_left_by(Images::skipping),
    ),
    (
        cause(
            "compared-with-itself",
            "a solution is compared with itself, and removed as its own image",
            "compare each solution only with the others",
        ),
        |case| {
            [true, false]
                .into_iter()
                .any(|is_own_image| case.is_left_by(|images| images.removing_itself(is_own_image)))
                || case.is_left_by(Images::without_symmetric_classes)
        },
    ),
    (
        cause(
            "divided-by-eight",
            "the total was divided by 8, but some classes are smaller",
            "count the classes themselves; `classes 8` shows their sizes",
        ),
        |case| case.is_miscounted(true, |all| (all / 8).into()),
    ),
];

// These show only to whoever asks the questions, so `grade` names them itself.
pub const ANSWERS_ONCE: Cause = cause(
    "answers-once",
    "it answers only once, or asks something else next",
    "read each size in a loop, and ask nothing else",
);
pub const ONLY_ZERO_QUITS: Cause = cause(
    "only-zero-quits",
    "a negative number is taken for a size",
    "test n <= 0, not n == 0, before anything uses n",
);
pub const DOES_NOT_QUIT: Cause = cause(
    "does-not-quit",
    "it goes on after 0, or waits for more input",
    "read one number at a time, and exit as soon as n <= 0",
);
pub const CRASHES_ON_ZERO: Cause = cause(
    "crashes-on-zero",
    "it crashes on the 0 that should end it",
    "test n <= 0 before anything uses n, and look at what runs after the loop",
);
pub const NO_ANSWER_IN_TIME: Cause = cause(
    "no-answer-in-time",
    "a loop never ends, or the search is too slow",
    "test each queen as it is placed, and see that every loop advances",
);
pub const ROWS_FROM_ZERO: Cause =
    cause("rows-from-zero", "rows are counted from 0", "add 1 to each row as it is printed");
pub const WRONG_THRESHOLD: Cause = cause(
    "wrong-threshold",
    "the lists stop at the wrong size, or never",
    "print the solutions if n <= 8, and only then",
);
pub const UNIQUE_ONLY: Cause = cause(
    "unique-only",
    "it prints only the unique solutions",
    "print them all, or grade it with --unique",
);

const MIDDLE_ONCE: &str = "double the rows below the middle, and add the middle row once";
const EIGHT_IMAGES: &str = "compare with all eight images: four rotations, each with its mirror";

fn turns(tested: &[Symmetry]) -> usize {
    tested.iter().filter(|way| matches!(way, QuarterTurn | HalfTurn | ThreeQuarterTurn)).count()
}

/// The first and the last queen give mirror images, which a drawn board does not tell apart.
fn skips_outer_queen(case: &Case) -> bool {
    let tests: [fn(Pair) -> bool; 2] = [
        |pair| pair.a[0] > 1 && (Search::RIGHT.attacks)(pair),
        |pair| pair.shares_row() || pair.a[0] > 1 && pair.shares_diagonal(),
    ];
    tests.into_iter().any(|test| case.is_found_by(Search::testing(test)))
}

/// Whether the search is right, and each entry is spoilt on its way out.
fn has_right_length(case: &Case, is_spoilt: impl Fn(&Content) -> bool) -> bool {
    case.is_given(|seen| {
        Some(
            seen.number() == seen.truth()
                && seen.entries.iter().all(|entry| is_spoilt(&entry.content)),
        )
    })
}

fn repeats_one_entry(case: &Case, is_such: impl Fn(&Content) -> bool) -> bool {
    let is_array = |content: &Content| !matches!(content, Content::Malformed(Flaw::Address, _));
    let are_equal =
        |seen: &Seen| seen.entries.iter().all(|entry| entry.content == seen.entries[0].content);
    case.seen.iter().all(are_equal)
        && case.seen.iter().any(|seen| seen.entries.len() > 1)
        && has_right_length(case, |content| is_array(content) && is_such(content))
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
            let is_its_count = seen.number() == published::count(size, false).map(i128::from);
            Some(is_its_count && seen.entries.iter().all(|entry| is_its_length(&entry.content)))
        })
    };
    case.seen.iter().any(|seen| seen.n > 3 && seen.n != case.seen[0].n) && (4..=12).any(is_for)
}

/// How many solutions have their first queen in the middle row.
fn starting_in_the_middle(n: usize) -> Option<i128> {
    let mut board = crate::Board::new(n).ok().filter(|_| n < 16)?;
    board.fix(crate::Square::new(1, n as u32 / 2 + 1)).ok()?;
    if n % 2 == 1 {
        crate::solve::Search::new(&board).count().ok().map(i128::from)
    } else {
        Some(0)
    }
}
