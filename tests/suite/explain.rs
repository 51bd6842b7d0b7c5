//! `show`, `symmetries`, `classes` and `trace`.

use crate::program::{answer, assert_refused};
use crate::{oracle, published};

#[test]
fn show_draws_a_board_with_a1_at_the_bottom_left() {
    let board = "4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n  a b c d\n";
    for arguments in [
        "show {2,4,1,3}",
        "show 2 4 1 3",
        "show a2 b4 c1 d3",
        "show 1 --n 4",
        "place 4 --format board",
    ] {
        assert_eq!(answer(arguments, ""), board, "{arguments}");
    }
}

#[test]
fn show_refers_to_the_last_answer() {
    let side_by_side = answer("", "4\nshow");
    assert!(
        side_by_side
            .ends_with("2 Q . . .    2 . . . Q\n1 . . Q .    1 . Q . .\n  a b c d      a b c d\n"),
        "{side_by_side}"
    );
    assert!(answer("", "8\nshow").lines().all(|line| line.len() <= 80));
    let third = oracle::arrays(&oracle::unique(&oracle::solutions(9))[2..3]);
    assert_eq!(answer("", "count 9\nunique\nshow 3 --format array"), format!("352\n{third}"));
    assert_refused("show 2413", "", "solution K");
    assert_refused("show 5 --n 6", "", "only 4 solutions");
    assert_refused("show 99999999 --n 16", "", "only 14772512 solutions");
    assert_refused("show 1 --n 100", "", "numbered only up to n = 32");
    assert_refused("show {2,4,9,3}", "", "out of range");
}

#[test]
fn a_number_refers_to_the_listing_that_was_shown() {
    let all = oracle::solutions(8);
    let [of_all, of_unique] = [&all, &oracle::unique(&all)].map(|list| oracle::arrays(&list[4..5]));
    for (before, flag, fifth) in [
        ("unique 8", "", &of_unique),
        ("list 8 --unique", "", &of_unique),
        ("unique 8", "--all", &of_all),
        ("unique\nall 8", "", &of_all),
        ("unique 8\nall", "", &of_all),
        ("unique 8", "--n 8", &of_all),
    ] {
        let shown = answer("", format!("{before}\nshow 5 --format array {flag}"));
        assert_eq!(shown, answer("", before) + fifth, "{before}");
    }
    assert_eq!(
        answer("", "count 4\nshow --n 6 --format array"),
        format!("2\n{}", answer("list 6", ""))
    );
}

#[test]
fn show_converts_between_any_two_formats() {
    let formats = ["array", "plain", "matrix", "json", "board"];
    for (from, to) in formats.iter().flat_map(|from| formats.map(|to| (from, to))) {
        let converted =
            answer(&format!("show --format {to}"), answer(&format!("list 5 --format {from}"), ""));
        assert_eq!(converted, answer(&format!("list 5 --format {to}"), ""), "{from} to {to}");
    }
}

#[test]
fn symmetries_names_each_image() {
    assert_eq!(
        answer("symmetries 2 --n 5", ""),
        "\
identity                    {1,4,2,5,3}
quarter turn clockwise      {5,3,1,4,2}
half turn                   {3,1,4,2,5}
quarter turn anticlockwise  {4,2,5,3,1}
left-right mirror           {3,5,2,4,1}
top-bottom mirror           {5,2,4,1,3}
rising diagonal mirror      {1,3,5,2,4}  listed in unique mode
falling diagonal mirror     {2,4,1,3,5}
The class has 8 members.
"
    );
    let symmetric = answer("symmetries {2,4,6,1,3,5}", "");
    assert!(symmetric.contains("half turn                   {2,4,6,1,3,5}  same as identity"));
    assert_eq!(symmetric.matches("same as").count(), 4);
}

#[test]
fn symmetries_draws_each_image_under_its_rule() {
    let drawn = answer("symmetries {2,4,1,3} --format board", "");
    let turns = "\
identity             quarter turn         half turn            quarter turn
                     clockwise                                 anticlockwise
(column, row) ->     (column, row) ->     (column, row) ->     (column, row) ->
(column, row)        (row,                (n + 1 - column,     (n + 1 - row,
                      n + 1 - column)      n + 1 - row)         column)
4 . q . .            4 . Q . .            4 . q . .            4 . q . .
3 . . . q            3 . . . q            3 . . . Q            3 . . . q
2 Q . . .            2 q . . .            2 q . . .            2 q . . .
1 . . q .            1 . . q .            1 . . q .            1 . . Q .
  a b c d              a b c d              a b c d              a b c d
{2,4,1,3}            {2,4,1,3}            {2,4,1,3}            {2,4,1,3}
listed in unique     same as identity     same as identity     same as identity
mode
";
    assert!(drawn.starts_with(turns), "{drawn}");
    for (n, colour) in [1, 8, 9, 18].into_iter().flat_map(|n| [(n, "never"), (n, "always")]) {
        let drawn = answer(&format!("symmetries 1 --n {n} --format board --color {colour}"), "");
        assert!(drawn.lines().all(|line| console::measure_text_width(line) <= 80), "{drawn}");
        assert_eq!(drawn.matches("(column, row) ->").count(), 8);
    }
}

#[test]
fn classes_match_the_oracle() {
    assert!(answer("classes 8", "").ends_with("92 = 11 x 8 + 1 x 4\n"));
    for n in 1..=9 {
        let report = answer(&format!("classes {n}"), "");
        let size = |rows: &oracle::Rows| {
            oracle::images(rows).into_iter().collect::<std::collections::HashSet<_>>().len()
        };
        let sizes: Vec<_> = oracle::unique(&oracle::solutions(n)).iter().map(size).collect();
        for size in [1, 2, 4, 8] {
            let line = report.lines().find(|line| line.contains(&format!(" of {size}")));
            let stated = line.map_or(0, |line| line.split(' ').next().unwrap().parse().unwrap());
            assert_eq!(
                stated,
                sizes.iter().filter(|&&members| members == size).count(),
                "{report}"
            );
        }
    }
}

#[test]
fn trace_shows_every_step() {
    assert_eq!(
        answer("trace 2", ""),
        "\
place a1
  prune b1: on the row of a1
  prune b2: on the rising diagonal of a1
back from a1
place a2
  prune b1: on the falling diagonal of a2
  prune b2: on the row of a2
back from a2
The whole tree has 0 solutions, after 6 squares tried.
"
    );
    assert_eq!(answer("trace 6 --all", "").matches("solution {").count(), 4);
    assert_refused("trace 11 --all", "", "the limit is 10");
}

#[test]
fn trace_matches_the_published_figures() {
    assert!(answer("trace 8 --summary", "").contains(" 1 8 42 140 344 568 550 312 92\n"));
    for (n, nodes) in (1..).zip(published::NODES) {
        assert!(
            answer(&format!("trace {n} --summary"), "").contains(&format!("\n{nodes} nodes")),
            "n = {n}"
        );
    }
    for (n, tries) in (1..).zip(published::TRIES) {
        assert!(
            answer(&format!("trace {n}"), "").contains(&format!("after {tries} square")),
            "n = {n}"
        );
    }
}
