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

#[test]
fn a_table_shows_what_pruning_saves() {
    assert_eq!(
        answer("trace 4 8 --summary", ""),
        "\
n       n^n     n!  squares tried  nodes  solutions
4       256     24             60     17          2
8  16777216  40320          15720   2057         92
"
    );
    for line in answer("trace 1..7 --summary", "").lines().skip(1) {
        let [n, _, _, tried, _, solutions] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let steps = answer(&format!("trace {n} --all"), "");
        let count = |word| steps.matches(word).count();
        assert_eq!(tried.parse(), Ok(count("place ") + count("prune ")));
        assert_eq!(solutions.parse(), Ok(oracle::solutions(n.parse().unwrap()).len()));
    }
    assert_refused("trace 4..17 --summary", "", "the limit is 16");
}

#[test]
fn trace_starts_from_a_partial_board() {
    assert_eq!(
        answer("trace {_,4,_,3} --block a1", ""),
        "\
prune a1: blocked
place a2
  place c1
    solution {2,4,1,3}
The first solution came after 3 squares tried.
"
    );
    let steps = answer("trace 8 --queen d5 --block a1 --all", "");
    let found = steps.lines().filter_map(|line| line.trim().strip_prefix("solution "));
    let mut solutions = oracle::solutions(8);
    solutions.retain(|rows| rows[3] == 5 && rows[0] != 1);
    assert!(found.eq(oracle::arrays(&solutions).lines()));
    let nodes = format!("\n{} nodes", 1 + steps.matches("place").count());
    assert!(answer("trace 8 --queen d5 --block a1 --summary", "").contains(&nodes));
    assert_refused("trace {1,2,_,_}", "", "a1 and b2 attack each other");
}

#[test]
fn two_boards_are_related_only_within_a_class() {
    let solutions = oracle::solutions(5);
    for (k, other) in (1..).zip(&solutions) {
        let said = answer(&format!("symmetries 1 {k} --n 5"), "");
        assert_eq!(said.starts_with("No symmetry"), !oracle::images(&solutions[0]).contains(other));
    }
    assert_eq!(
        answer("symmetries {1,3,_,_} {_,_,3,1}", ""),
        "The left-right mirror takes {1,3,_,_} to {_,_,3,1}.\n"
    );
}

#[test]
fn classes_lists_the_members_of_each() {
    let report = answer("classes 7 --members", "");
    let classes: Vec<_> = report.split("Class ").skip(1).collect();
    let smallest = oracle::unique(&oracle::solutions(7));
    assert_eq!(classes.len(), smallest.len());
    for (class, smallest) in classes.iter().zip(smallest) {
        let mut images = oracle::images(&smallest);
        images.sort();
        images.dedup();
        assert_eq!(class.matches('{').count(), images.len());
        assert!(oracle::arrays(&images).lines().all(|image| class.contains(image)), "{class}");
    }
}
