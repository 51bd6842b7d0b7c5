//! `--format svg`: each picture is parsed, and what it shows is held to the oracle.

use std::collections::BTreeSet;

use roxmltree::{Document, Node};

use crate::oracle::{self, Rows};
use crate::program::{answer, assert_refused};

/// Each is a column and a row.
type Squares = BTreeSet<(u32, u32)>;

fn is(class: &str) -> impl Fn(&Node) -> bool {
    move |node| node.attribute("class") == Some(class)
}

/// The squares of a drawn board whose mark has a name with this ending.
fn marked(board: Node, name: &str) -> Squares {
    let tenths = |node: Node, length| node.attribute(length).unwrap().parse::<u32>().unwrap() / 10;
    let n = tenths(board.first_element_child().unwrap(), "width");
    let is_wanted = |mark: &Node| {
        mark.attribute(("http://www.w3.org/1999/xlink", "href"))
            .is_some_and(|id| id.ends_with(name))
    };
    board
        .children()
        .filter(is_wanted)
        .map(|mark| (tenths(mark, "x") + 1, n - tenths(mark, "y")))
        .collect()
}

/// The marked squares of each board in the picture of a command.
fn boards(command: &str, name: &str) -> Vec<Squares> {
    let svg = answer(&format!("{command} --format svg"), "");
    let document = Document::parse(&svg).unwrap();
    // It needs no chess font, and nothing outside itself.
    assert!(svg.is_ascii());
    for link in svg.split("href=\"").skip(1) {
        let id = link.split('"').next().unwrap().strip_prefix('#').unwrap();
        assert!(svg.contains(&format!("id=\"{id}\"")), "{id}");
    }
    document.descendants().filter(is("board")).map(|board| marked(board, name)).collect()
}

fn squares(list: &[Rows]) -> Vec<Squares> {
    list.iter().map(|rows| (1..).zip(rows.iter().copied()).collect()).collect()
}

#[test]
fn boards_show_their_queens() {
    for n in 1..=8 {
        assert_eq!(boards(&format!("list {n}"), "queen"), squares(&oracle::solutions(n)));
    }
    assert_eq!(boards("show --n 6", "queen"), squares(&oracle::solutions(6)));
    assert_eq!(boards("place 5", "queen"), squares(&oracle::solutions(5)[..1]));
    assert!(boards("place 3", "queen").is_empty());
    assert_eq!(boards("list 8 --queen b4,d5", "given-queen"), vec![[(2, 4), (4, 5)].into(); 2]);
    assert_eq!(boards("show 4 --block c2", "blocked"), [[(3, 2)].into()]);
}

#[test]
fn partial_boards_show_the_attacked_squares() {
    let queens = [Squares::from([(1, 2), (4, 5)]), Squares::from([(3, 3)])];
    let attacked = queens.clone().map(|queens| {
        let all = (1..=5).flat_map(|column| (1..=5).map(move |row| (column, row)));
        let is_attacked = |square: &_| queens.iter().any(|&queen| oracle::attack(queen, *square));
        &all.filter(is_attacked).collect::<Squares>() - &queens
    });
    let show = "show {2,_,_,5,_} {_,_,3,_,_}";
    assert_eq!(boards(show, "queen"), queens);
    assert_eq!(boards(show, "attacked"), attacked);
    assert_eq!(boards(&format!("{show} --bare"), "attacked"), [[].into(), [].into()]);
}

#[test]
fn the_symmetries_are_the_eight_images() {
    let mut drawn = boards("symmetries {1,5,8,6,3,7,2,4}", "queen");
    let mut images = squares(&oracle::images(&[1, 5, 8, 6, 3, 7, 2, 4]));
    drawn.sort();
    images.sort();
    assert_eq!(drawn, images);
}

#[test]
fn classes_and_pairs_are_drawn() {
    let mut members = boards("classes 7", "queen");
    members.sort();
    assert_eq!(members, squares(&oracle::solutions(7)));
    assert_eq!(boards("symmetries 1 2 --n 4", "queen"), squares(&oracle::solutions(4)));
}

#[test]
fn a_clash_is_marked_unless_the_board_is_bare() {
    for (board, clashes) in
        [("{2,4,1,3}", 0), ("{1,3,4,2}", 1), ("{1,1,3,_}", 2), ("{1,2,_,_} --bare", 0)]
    {
        let svg = answer(&format!("show {board} --format svg"), "");
        assert_eq!(
            Document::parse(&svg).unwrap().descendants().filter(is("clash")).count(),
            clashes
        );
    }
}

/// Holds a drawn node and all below it to the definition of the search.
fn assert_node(node: Node, n: u32, queens: &Squares) {
    let board = node.children().find(is("board")).unwrap();
    assert_eq!(&marked(board, "queen"), queens);
    let next = (1..=n).find(|&column| queens.iter().all(|queen| queen.0 != column));
    let tried = next.into_iter().flat_map(|column| (1..=n).map(move |row| (column, row)));
    let (pruned, safe): (Squares, Squares) =
        tried.partition(|&square| queens.iter().any(|&queen| oracle::attack(queen, square)));
    assert_eq!(marked(board, "pruned"), pruned);

    let says = |text| node.children().any(|child| child.text() == Some(text));
    assert_eq!(says("solution"), next.is_none());
    assert_eq!(says("dead end"), next.is_some() && safe.is_empty());
    let children: Vec<_> = node.children().filter(is("node")).collect();
    assert_eq!(children.len(), safe.len());
    for (child, square) in children.into_iter().zip(safe) {
        assert_node(child, n, &(queens | &[square].into()));
    }
}

#[test]
fn the_tree_has_every_node_of_the_search() {
    for (start, n, queens) in [
        ("1", 1, &[][..]),
        ("3", 3, &[]),
        ("4", 4, &[]),
        ("5", 5, &[]),
        ("{1,5,8,_,_,_,_,_}", 8, &[(1, 1), (2, 5), (3, 8)]),
        ("8 --queen b4,d5", 8, &[(2, 4), (4, 5)]),
    ] {
        let svg = answer(&format!("trace {start} --all --format svg"), "");
        let document = Document::parse(&svg).unwrap();
        assert_node(
            document.descendants().find(is("node")).unwrap(),
            n,
            &queens.iter().copied().collect(),
        );
    }
    let to_the_first = boards("trace 6", "queen");
    assert_eq!(to_the_first.len(), 1 + answer("trace 6", "").matches("place").count());
    assert!(to_the_first.contains(&squares(&oracle::solutions(6))[0]));
}

#[test]
fn the_readme_shows_what_the_program_draws() {
    assert_eq!(answer("trace 4 --all --format svg", ""), include_str!("../../docs/tree-4.svg"));
}

#[test]
fn a_picture_that_could_not_be_read_is_refused() {
    for (command, words) in [
        ("list 9", "at most 100 boards"),
        ("list 20", "at most 25 boards"),
        ("place 27", "the limit is 26"),
        ("show 1000000 --queen a1", "the limit is 26"),
        ("trace 6 --all", "too large for a picture"),
        ("trace 64", "too large for a picture"),
        ("trace 4 --summary", "just one of"),
    ] {
        assert_refused(&format!("{command} --format svg"), "", words);
    }
}
