//! Whatever is written in a known notation reads back, and no spoiled answer is called right.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Conclusion, Demand, Evidence, Explanation, Judge, Judgement, causes};
use crate::board::{Placement, Symmetry};
use crate::read::{Content, Flaw, Listing, Size, answers, text, transcript};
use crate::solve::Control;

fn join(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// The rows of a drawing, top first, each with its number.
fn grid(placement: &Placement, marks: [&'static str; 2], between: &str) -> Vec<(u32, String)> {
    let row =
        |row| join(placement.rows().iter().map(|&queen| marks[usize::from(queen == row)]), between);
    (1..=placement.n() as u32).rev().map(|number| (number, row(number))).collect()
}

const NOTATIONS: usize = 28;

/// Writes the `number`th entry of a listing.
fn write(placement: &Placement, notation: usize, base: u32, number: usize) -> String {
    let rows = || placement.rows().iter().map(|row| row + base - 1);
    let pairs = || (base..).zip(rows());
    let lines = |marks, between, line: &dyn Fn(u32, String) -> String| {
        join(
            grid(placement, marks, between).into_iter().map(|(number, row)| line(number, row)),
            "\n",
        )
    };
    let rule = format!("{}+", "+---".repeat(placement.n()));
    match notation {
        0 => format!("{{{}}}", join(rows(), ",")),
        1 => format!("Solution {number}: [{}]", join(rows(), ", ")),
        2 => format!("{number}. ({})", join(rows(), "; ")),
        3 => join(rows(), " "),
        4 => format!("#{number}: {} (0.25 ms)", join(rows(), "\t")),
        5 => format!("{number}) {},", join(rows(), ",")),
        6 => format!("[\n  {}\n],", join(rows(), ",\n  ")),
        7 => join(rows(), ""),
        8 => format!("[{}]", join(pairs().map(|(column, row)| format!("({column}, {row})")), ", ")),
        9 => join(pairs().map(|(column, row)| format!("row {row}, column {column}")), "\n") + "\n",
        10 => join(placement.squares(), " "),
        11 => lines(["0", "1"], " ", &|_, row| row),
        12 => lines(["0", "1"], ", ", &|_, row| format!("[{row}]")) + "\n",
        13 => lines([".", "Q"], " ", &|number, row| format!("{number} | {row}")) + "\n    a b c d",
        14 => format!("Board {number}:\n{}", lines(["-", "*"], "", &|_, row| row)),
        15 => format!(
            "{rule}\n{}\n",
            lines([" ", "Q"], " | ", &|_, row| format!("| {row} |\n{rule}"))
        ),
        16 => format!(
            "[{}],",
            lines([".", "Q"], "", &|_, row| format!("\"{row}\",")).replace('\n', "")
        ),
        17 => lines(["*", "♛"], " ", &|_, row| row),
        18 => lines(["_", "X"], " ", &|_, row| row) + "\n=======",
        19 => join(rows(), " -> "),
        20 => join(pairs().map(|(column, row)| format!("Q_{column} = {row}")), "\n") + "\n",
        21 => join(pairs().map(|(x, y)| format!("Point {{ x: {x}, y: {y} }}")), ", "),
        22 => join(pairs().map(|(x, y)| format!("Dame {x} steht in Zeile {y}")), "\n"),
        23 => lines(["0", "1"], " ", &|_, row| row).replace('\n', " "),
        24 => lines(["#", "Q"], "|", &|number, row| format!("|{row}|  {number}")) + "\n",
        25 => lines(["false", "true"], ", ", &|_, row| format!("[{row}]")) + "\n",
        26 => format!(
            "{}\n{}\n",
            write(placement, 0, base, number),
            write(placement, 17, base, number)
        ),
        _ => {
            let rank = |(_, row): (u32, String)| {
                join(row.split('Q').map(|empty| empty.len().to_string().replace('0', "")), "Q")
            };
            join(grid(placement, [".", "Q"], "").into_iter().map(rank), "/") + " w - - 0 1"
        }
    }
}

fn placements(listing: &Listing) -> Vec<Content> {
    listing.entries.iter().map(|entry| entry.content.clone()).collect()
}

/// A solution, and a few more orders of its rows. Most have attacks, which the reader must not mind.
fn listing() -> impl Strategy<Value = Vec<Placement>> {
    (4..=9usize).prop_flat_map(|n| {
        let solution = crate::place(n).unwrap().unwrap();
        let order =
            Just(solution.rows().to_vec()).prop_shuffle().prop_map(Placement::from_valid_rows);
        prop::collection::vec(order, 0..5)
            .prop_map(move |rest| [vec![solution.clone()], rest].concat())
    })
}

/// What stands before and after an entry that has a line to itself.
const LABELS: [[&str; 2]; 8] = [
    ["", ""],
    ["", ""],
    ["Found: ", ""],
    ["Lösung ", " gefunden"],
    ["-> ", " ok"],
    ["result = ", " steps 17"],
    ["[INFO] ", " (3 ms)"],
    ["", " same as before"],
];

/// Ways to state the count C for the size N, before a listing and after it.
const COUNTS: [[&str; 2]; 5] = [
    ["n = N: C solutions", ""],
    ["There are C solutions for N queens:", ""],
    ["Enter n: N", "Total: C"],
    ["", "Found C solutions in 12 ms."],
    ["", "queens(N) = C"],
];

const PROSE: [&str; 10] = [
    "",
    "",
    "Homework 5 - 8 Queens",
    "Time: 12 ms",
    "Too many to print since n > 8.",
    "2024-01-05 12:00:01 start",
    "==========",
    "1) Solve  2) Quit",
    "Visited 2057 nodes, version 1.2.3",
    "Searching...",
];

/// The outcome, and whether anything was left out of it.
fn judged(text: &str, flag: Option<Demand>) -> Option<(Conclusion, bool)> {
    let control = Control::new();
    let transcript = transcript(text, None, &control).ok()?;
    let judgement = Judgement::of(&transcript, flag, &mut Judge::new(&control)).unwrap();
    Some((
        judgement.conclusion,
        !judgement.doubts.is_empty()
            || !judgement.unexplained.is_empty()
            || judgement.unjudged().next().is_some(),
    ))
}

#[test]
fn an_address_is_one_whatever_its_digits() {
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..20_000 {
        let text = join([(); 4].map(|()| format!("[I@{:x}\n", random.u32(..) / 2)), "") + "4\n";
        let listings = transcript(&text, Some(6), &Control::new()).unwrap().listings;
        let read = listings[0].entries.iter().map(|entry| entry.content.clone());
        assert!(read.eq(vec![Content::Malformed(Flaw::Address, Box::default()); 4]), "{text}");
    }
}

/// What a backtracker prints for n = 7, if it refuses a row where `refuses` says so. That gets the
/// whole array, which holds what was last tried, and the column and row from 0.
fn backtracked(columns: usize, refuses: fn(&[i64], usize, i64) -> bool) -> String {
    fn fill(rows: &mut [i64], at: usize, refuses: fn(&[i64], usize, i64) -> bool) -> Vec<String> {
        if at == rows.len() {
            return vec![format!("{:?}\n", rows.iter().map(|row| row + 1).collect::<Vec<_>>())];
        }
        let mut found = Vec::new();
        for row in 0..7 {
            if !refuses(rows, at, row) {
                rows[at] = row;
                found.extend(fill(rows, at + 1, refuses));
            }
        }
        found
    }
    let found = fill(&mut vec![-1; columns], 0, refuses);
    format!("n = 7: {} solutions\n{}", found.len(), found.concat())
}

/// Whether some queen, given by how far left and how far down she is, is found to attack.
fn finds(rows: &[i64], at: usize, row: i64, attacks: impl Fn(i64, i64) -> bool) -> bool {
    (0..).zip(rows).any(|(column, other)| attacks(at as i64 - column, row - other))
}

fn attacks(left: i64, down: i64) -> bool {
    down == 0 || left.abs() == down.abs()
}

/// The solutions of n = 8 that are left, if the images of each that is kept are removed.
fn reduced(tested: &[usize], is_kept: fn(&Placement) -> bool) -> String {
    let mut kept: Vec<Placement> = Vec::new();
    for solution in crate::solutions(8).unwrap() {
        let is_image =
            |it| tested.iter().any(|&way| Symmetry::ALL[way].apply(it).unwrap() == solution);
        kept.extend((!kept.iter().any(is_image) && is_kept(&solution)).then_some(solution.clone()));
    }
    format!("Unique solutions:\n{}\n", join(kept, "\n"))
}

/// Removes from the list of n = 7 by index, and moves on even after a removal.
fn removed_by_index() -> String {
    let mut list = crate::solutions(7).unwrap();
    for (kept, other) in (0..40).flat_map(|kept| (kept + 1..40).map(move |other| (kept, other))) {
        if other < list.len() && list[kept].symmetries().unwrap().contains(&list[other]) {
            list.remove(other);
        }
    }
    format!("Unique solutions:\n{}\n", join(list, "\n"))
}

#[test]
fn each_mistake_is_a_suspect_where_it_was_made_and_not_everywhere() {
    let counts = |counts: &[i64]| {
        join((4..).zip(counts).map(|(n, it)| format!("n = {n}: {it} solutions")), "\n")
    };

    let samples = [
        ("not-reset", counts(&[2, 12, 16, 56, 148])),
        ("printed-as-address", "n = 4: 2 solutions\n[[I@74a14482, [I@1540e19d]".into()),
        ("saved-without-copy", "[-1, -1, -1, -1]\n".repeat(2)),
        ("entry-zero-printed", "[0, 2, 4, 1, 3]\n[0, 3, 1, 4, 2]".into()),
        (
            "loop-one-short",
            backtracked(7, |rows, at, row| row == 6 || finds(&rows[..at], at, row, attacks)),
        ),
        (
            "edge-row-skipped",
            backtracked(7, |rows, at, row| {
                (at, row) == (0, 0) || finds(&rows[..at], at, row, attacks)
            }),
        ),
        (
            "base-case-one-too-far",
            backtracked(8, |rows, at, row| finds(&rows[..at], at, row, attacks)),
        ),
        (
            "stops-one-column-early",
            backtracked(6, |rows, at, row| finds(&rows[..at], at, row, attacks)),
        ),
        (
            "compared-with-own-column",
            backtracked(7, |rows, at, row| finds(&rows[..=at], at, row, attacks)),
        ),
        ("unfilled-columns-tested", backtracked(7, |rows, at, row| finds(rows, at, row, attacks))),
        ("first-solution-only", counts(&[1, 1, 1])),
        ("size-ignored", counts(&[92, 92])),
        ("overflow", "n = 22: -1935792948 solutions".into()),
        ("no-diagonal-check", backtracked(7, |rows, at, row| rows[..at].contains(&row))),
        (
            "no-row-check",
            backtracked(7, |rows, at, row| {
                finds(&rows[..at], at, row, |left, down| left == down.abs())
            }),
        ),
        ("previous-column-only", "n = 14: 11661506218 solutions".into()),
        (
            "first-queen-not-compared",
            backtracked(7, |rows, at, row| at > 0 && finds(&rows[1..at], at - 1, row, attacks)),
        ),
        ("one-diagonal-direction", "n = 8: 2113 solutions".into()),
        ("short-diagonals-skipped", counts(&[4, 10, 4, 40, 94])),
        ("nothing-removed", format!("n = 8: 92 solutions\n{}", reduced(&[], |_| true))),
        ("only-mirrors-removed", reduced(&[4, 5], |_| true)),
        ("only-rotations-removed", reduced(&[1, 2, 3], |_| true)),
        ("symmetry-not-tested", reduced(&[1, 2, 3, 4, 5, 6], |_| true)),
        ("skipped-after-removing", removed_by_index()),
        (
            "compared-with-itself",
            reduced(&[1, 2, 3, 4, 5, 6, 7], |it| Symmetry::HalfTurn.apply(it).as_ref() != Some(it)),
        ),
        ("divided-by-eight", "n = 9: 44 unique solutions".into()),
    ];
    let table = causes::IN_THE_SEARCH.iter().chain(causes::IN_THE_SYMMETRIES);
    assert!(table.map(|cause| cause.code).eq(samples.iter().map(|&(code, _)| code)));

    let control = Control::new();
    let suspects = |(code, text): &(&str, String)| {
        // These two print arrays of another length, so only the size that was asked tells.
        let asked = [("entry-zero-printed", 4), ("stops-one-column-early", 7)]
            .into_iter()
            .find(|it| it.0 == *code);
        let read = match asked {
            Some((_, n)) => answers("", &[(Size::Asked(n), text)], &control).unwrap().remove(0),
            None => transcript(text, None, &control).unwrap(),
        };
        let flag = text
            .contains("Unique")
            .then_some(Demand::Unique)
            .or(text.contains('[').then_some(Demand::All));
        let judgement = Judgement::of(&read, flag, &mut Judge::new(&control)).unwrap();
        let why = Explanation::of(&Evidence::of(&judgement.findings));
        why.suspects.iter().map(|cause| cause.code).collect::<Vec<_>>()
    };
    for sample in &samples {
        let suspects = suspects(sample);
        assert!(suspects.contains(&sample.0) && suspects.len() <= 4, "{}: {suspects:?}", sample.0);
    }
}

proptest! {
    #![proptest_config(crate::seeded(800))]

    #[test]
    fn a_whole_answer_is_right_and_a_spoiled_one_never(
        sizes in prop::sample::subsequence(&[4, 5, 6, 7][..], 1..4),
        (notation, base) in (0..NOTATIONS, 0..=1u32),
        labels in [select(&LABELS[..]), select(&LABELS[..])],
        counts in select(&COUNTS[..]),
        prose in [select(&PROSE[..]), select(&PROSE[..])],
        (listing, entry, column, other) in any::<(Index, Index, Index, Index)>(),
        fault in 0..4,
    ) {
        // Between two entries, a label cannot be told from a heading.
prop_assume!(fault < 3 || *listing.get(&sizes) > 4);
let write_all = |is_spoiled: bool| {
            let mut text = format!("{}\n", prose[0]);
            for &n in &sizes {
                let is_spoiled = is_spoiled && n == *listing.get(&sizes);
                let mut all = crate::solutions(n).unwrap();
                let (at, mut count) = (entry.index(all.len()), all.len());
                let mut rows = all[at].rows().to_vec();
                let (column, other) = (column.index(n), (column.index(n) + 1 + other.index(n - 1)) % n);
                match fault {
                    _ if !is_spoiled => {}
                    // A number that equals the size would be its echo.
                    0 => count += 1 + other + usize::from(count + 1 + other == n),
                    1 => rows[column] = rows[other],
                    2 => rows = (1..=n as u32).collect(),
                    _ => rows = all[(at + 1) % all.len()].rows().into(),
                }
                all[at] = Placement::from_valid_rows(rows);
                let entries = (1..).zip(&all).map(|(number, placement)| {
                    let entry = write(placement, notation, base, number);
                    // Under a label of its own, a duplicate only says the same again.
                    let [before, after] = labels[usize::from(number == at + 1 && fault != 3)];
                    let has_label = [0, 3, 8, 10, 19, 21].contains(&notation);
                    if has_label { format!("{before}{entry}{after}") } else { entry }
                });
                let [before, after] = counts.map(|line| line.replace('N', &n.to_string()).replace('C', &count.to_string()));
                text += &format!("{before}\n{}\n{after}\n{}\n", join(entries, "\n"), prose[1]);
            }
            text
        };
        let (whole, spoiled) = (write_all(false), write_all(true));
        prop_assert_eq!(judged(&whole, Some(Demand::All)).map(|it| it.0), Some(Conclusion::Right), "{}", whole);
        prop_assert_ne!(judged(&spoiled, None), Some((Conclusion::Right, false)), "{}", spoiled);
        prop_assert_ne!(judged(&spoiled, Some(Demand::All)).map(|(conclusion, _)| conclusion), Some(Conclusion::Right), "{}", spoiled);
    }

    #[test]
    fn transcripts_read_back(
        listings in prop::collection::vec(listing(), 1..4),
        notation in (0..7usize).prop_union(8..19).or(27..NOTATIONS),
        base in 0..=1u32,
        frame in 0..4,
        ending in prop::sample::select(&["\n", "\r\n", "\x1b[0m\n"][..]),
    ) {
        let mut text = String::from("N-Queens solver, version 1.2\n");
        for listing in &listings {
            let (n, count) = (listing[0].n(), listing.len());
            let body = join((1..).zip(listing).map(|(number, entry)| write(entry, notation, base, number)), "\n");
            text += &match frame {
                0 => format!("n> {n}\nn = {n}: {count} solutions\n{body}\n"),
                1 => format!("Enter the board size: {body}\nTotal: {count}\nTime: 12 ms\n"),
                2 => format!("All solutions on a {n}x{n} board:\n\n{body}\n\n{count}\n"),
                _ => format!("Found {count} solutions in 0.01 s.\n{body}\n"),
            };
        }
        // Only a new size shows where an answer begins, and a frame cannot start within a line.
        prop_assume!(listings.windows(2).all(|two| two[0][0].n() != two[1][0].n()));
        prop_assume!(frame != 1 || ![2, 5, 9, 15].contains(&notation));
        let read = transcript(&text::clean(&text.replace('\n', ending)), None, &Control::new()).unwrap().listings;
        let written: Vec<Vec<_>> = listings.iter().map(|all| all.iter().cloned().map(Content::Placement).collect()).collect();
        prop_assert!(read.iter().map(placements).filter(|it| !it.is_empty()).eq(written), "{}", text);
    }

    #[test]
    fn every_entry_of_any_text_fits_its_listing(
        text in r"([0-4Q.,;|/ \n\[\]{}()x:=#?>é-]|n = |solutions|unique|99999999999|a1|♛|0 1 0 0\n|\. Q \. \.\n|2 4 1 3){0,60}",
        n in prop::option::of(1..6usize),
    ) {
        judged(&text, None);
        for listing in transcript(&text, n, &Control::new()).map_or(Vec::new(), |read| read.listings) {
            for entry in listing.entries {
                if let Content::Placement(placement) = entry.content {
                    prop_assert_eq!(Some(placement.n()), listing.n);
                    prop_assert!(Placement::new(placement.rows().into()).is_ok());
                }
            }
        }
    }
}
