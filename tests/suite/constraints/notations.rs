//! Random puzzles in every notation are read exactly, and spoilt ones exactly or not at all.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::puzzle::Puzzle;
use crate::oracle;
use crate::program::{answer, run};

/// The row of each column that has a queen.
type Queens = BTreeMap<u32, u32>;

fn puzzles() -> impl Strategy<Value = (u32, Queens)> {
    (4..=9u32)
        .prop_flat_map(|n| (Just(n), prop::collection::btree_map(1..=n, 1..=n, 0..=n as usize)))
}

/// The texts for `--partial`.
fn lists(n: u32, queens: &Queens) -> Vec<String> {
    let each = |wording: &str, between: &str| {
        let queen = |(&column, row): (&u32, &u32)| {
            let letter = char::from(b'a' + column as u8 - 1).to_string();
            wording
                .replace('L', &letter)
                .replace('C', &column.to_string())
                .replace('R', &row.to_string())
        };
        queens.iter().map(queen).collect::<Vec<_>>().join(between)
    };
    let array = |open: &str, between: &str| {
        let cell = |column| queens.get(&column).map_or(open.into(), u32::to_string);
        (1..=n).map(cell).collect::<Vec<_>>().join(between)
    };
    let from_0: Vec<_> = queens.iter().map(|(column, row)| [column - 1, row - 1]).collect();
    let mut texts = vec![
        format!("letting n = {n}\nletting init = {from_0:?}"),
        format!("[{}]", each("C/R", ",")),
        format!("{n} {}", array("0", " ")),
        format!("{{{}}}", array("_", ",")),
    ];
    for between in [",", ", ", ";", "\t", " ", "\n"] {
        texts.extend(["0", "_", "."].map(|open| array(open, between)));
        if queens.is_empty() {
            continue;
        }
        let wordings = ["LR", "QLR", "(C,R)", "row R, column C", "Q_C = R", "Point { x: C, y: R }"];
        texts.extend(wordings.map(|wording| each(wording, between)));
    }
    for wall in [",", ";", "\t"] {
        texts.push(format!("column{wall}row\n{}", each(&format!("C{wall}R"), "\n")));
        texts.push(format!("y{wall}x\n{}", each(&format!("R{wall}C"), "\n")));
        if !queens.is_empty() {
            texts.extend([array("", wall), format!("{n}\n{}", each(&format!("C{wall}R"), "\n"))]);
        }
    }
    texts
}

/// The texts for `--board`.
fn grids(n: u32, queens: &Queens) -> Vec<String> {
    let line = |row, free: &str, wall: &str| {
        let cell = |column| if queens.get(&column) == Some(&row) { "Q" } else { free };
        (1..=n).map(cell).collect::<Vec<_>>().join(wall)
    };
    let styles = [(".", ""), ("-", " "), ("_", "|"), (".", ";"), ("", ","), ("", ";"), ("", "\t")];
    let texts = styles.into_iter().flat_map(|(free, wall)| {
        let labelled = |row| format!("{row}{wall}{}\n", line(row, free, wall));
        let bare = (1..=n).rev().map(|row| line(row, free, wall) + "\n").collect();
        [bare, (1..=n).rev().map(labelled).collect(), (1..=n).map(labelled).collect()]
    });
    texts.collect()
}

fn text(n: u32, queens: &Queens, notation: prop::sample::Index) -> (String, String) {
    let lists = lists(n, queens).into_iter().map(|text| (format!("{n} --partial -"), text));
    let grids = grids(n, queens).into_iter().map(|text| ("--board -".into(), text));
    notation.get(&lists.chain(grids).collect::<Vec<_>>()).clone()
}

/// The size and the queens of the board that `show` draws, unless it refuses.
fn read_back(arguments: &str, text: &str) -> Option<(u32, BTreeSet<(u32, u32)>)> {
    let run = run(&format!("show {arguments}"), text);
    assert!(run.status == 0 || run.status == 2 && run.stdout.is_empty(), "{run:?}");
    let rows = run.stdout.lines().rev().skip(1).zip(1..);
    let squares = rows.flat_map(|(line, row)| {
        line.split(' ')
            .zip(0..)
            .filter(|(mark, _)| *mark == "Q")
            .map(move |(_, column)| (column, row))
    });
    (run.status == 0).then(|| (run.stdout.lines().count() as u32 - 1, squares.collect()))
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn queens_read_back((n, queens) in puzzles(), notation: prop::sample::Index, saved in 0..4) {
        let (arguments, text) = text(n, &queens, notation);
        let text = match saved {
            0 => text.to_uppercase(),
            1 => format!("\u{feff}{}", text.replace('\n', "\r\n\r\n")),
            2 => format!("Our puzzle\n# from 1850\n{text}"),
            _ => text,
        };
        prop_assert_eq!(read_back(&arguments, &text), Some((n, queens.clone().into_iter().collect())), "{}", text);

        let solutions = Puzzle::fixing(n, queens).solutions();
        prop_assert_eq!(answer(&format!("count {arguments}"), &text), format!("{}\n", solutions.len()));
        prop_assert_eq!(answer(&format!("list {arguments}"), &text), oracle::arrays(&solutions));
        let placed = answer(&format!("place {arguments} --format array"), &text);
        prop_assert!(oracle::arrays(&solutions).contains(&placed) || solutions.is_empty() && placed == "Not possible\n");
    }

    #[test]
    fn an_insertion_changes_nothing_or_is_refused(
        (n, queens) in puzzles(),
        notation: prop::sample::Index,
        place: prop::sample::Index,
        stray in prop::sample::select(&[" not ", " 3 ", " 12 ", "\nWeek 3, problem 2\n", "\n#a1\n", "\nthe end\n", "\n1. b4\n"][..]),
    ) {
        let (arguments, mut text) = text(n, &queens, notation);
        // A number in an empty cell or beside the size, or a broken line, would name other queens.
        let is_gap = |&at: &usize| {
            let (before, after) = text.split_at(at);
            let is_edge = before.is_empty() || before.ends_with('\n') || after.is_empty();
            if stray.contains('\n') { is_edge } else { before.ends_with(|last: char| last.is_alphanumeric() || last == ')') }
        };
        let gaps: Vec<_> = (0..=text.len()).filter(|&at| at != 1).filter(is_gap).collect();
        prop_assume!(!gaps.is_empty());
        text.insert_str(*place.get(&gaps), stray);
        let read = read_back(&arguments, &text);
        prop_assert!(read.is_none() || read == Some((n, queens.into_iter().collect())), "{}: {:?}", text, read);
    }
}
