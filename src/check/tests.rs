//! Whatever is written in a known notation reads back, and no spoiled answer is called right.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Conclusion, Demand, Judge, Judgement};
use crate::board::Placement;
use crate::read::{Content, Flaw, Listing, text, transcript};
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

/// A few orders of the rows, for one size. Most have attacks, which the reader must not mind.
fn listing() -> impl Strategy<Value = Vec<Placement>> {
    let order =
        |n| Just((1..=n).collect::<Vec<u32>>()).prop_shuffle().prop_map(Placement::from_valid_rows);
    (4..=9u32).prop_flat_map(move |n| prop::collection::vec(order(n), 1..6))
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
const COUNTS: [[&str; 2]; 8] = [
    ["n = N: C solutions", ""],
    ["There are C solutions for N queens:", ""],
    ["Enter n: N", "Total: C"],
    ["", "Found C solutions in 12 ms."],
    ["Solutions on a NxN board:", "C"],
    ["n? C", ""],
    ["Para N reinas hay C", ""],
    ["Answer for N is C", ""],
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
    let judgement = Judgement::of(&transcript, &mut Judge::new(flag, &control)).unwrap();
    Some((
        judgement.conclusion,
        !transcript.leftovers[0].doubts.is_empty() || judgement.unjudged().next().is_some(),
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
        prop_assert_eq!(judged(&whole, Some(Demand::All)), Some((Conclusion::Right, false)), "{}", whole);
        // In unknown words, it takes a right count to show that a number is one.
        prop_assume!(fault > 0 || sizes.len() > 2 || !counts[0].starts_with("Para"));
        prop_assert_ne!(judged(&spoiled, None), Some((Conclusion::Right, false)), "{}", spoiled);
        prop_assert_ne!(judged(&spoiled, Some(Demand::All)).map(|(conclusion, _)| conclusion), Some(Conclusion::Right), "{}", spoiled);
    }

    #[test]
    fn transcripts_read_back(
        listings in prop::collection::vec(listing(), 1..4),
        notation in (0..19usize).prop_union(27..NOTATIONS),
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
        // A frame or a numbering cannot start in the middle of a line.
        // Many boards in no order that end at a solution are the steps of a search.
        prop_assume!(listings.last().and_then(|listing| listing.last()).is_some_and(|last| !last.is_solution()));
        // Without a prompt, only a new size shows where an answer begins.
        prop_assume!(frame < 2 || listings.windows(2).all(|two| two[0][0].n() != two[1][0].n()));
        // A bare count that equals the size may be its echo.
        prop_assume!(frame != 2 || listings.iter().all(|listing| listing.len() != listing[0].n()));
        prop_assume!(frame != 1 || ![2, 5, 9, 15].contains(&notation));
        let read = transcript(&text::clean(&text.replace('\n', ending)), None, &Control::new()).unwrap().listings;
        let written: Vec<Vec<_>> = listings.iter().map(|all| all.iter().cloned().map(Content::Placement).collect()).collect();
        prop_assert!(read.iter().map(placements).eq(written), "{}", text);
        let counts: Vec<_> = read.iter().flat_map(|listing| &listing.claims).map(|claim| claim.count.whole().unwrap() as usize).collect();
        prop_assert_eq!(counts, listings.iter().map(Vec::len).collect::<Vec<_>>(), "{}", text);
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
