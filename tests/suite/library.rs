//! The public functions against the oracle and the published figures.

use std::ops::ControlFlow::Continue;

use proptest::prelude::*;
use queens::{Board, Error, Limit, Placement, Search, Square};

use crate::{oracle, published};

fn rows(list: impl IntoIterator<Item = Placement>) -> Vec<oracle::Rows> {
    list.into_iter().map(|placement| placement.rows().to_vec()).collect()
}

pub fn visit(search: Search) -> Vec<oracle::Rows> {
    let mut found = Vec::new();
    search
        .for_each(|solution| {
            found.push(solution.rows().to_vec());
            Continue(())
        })
        .unwrap();
    found
}

#[test]
fn lists_and_classes_match_the_oracle() {
    for n in 1..=10 {
        let (all, board) = (oracle::solutions(n as u32), Board::new(n).unwrap());
        assert_eq!(rows(queens::solutions(n).unwrap()), all);
        assert_eq!(visit(Search::new(&board)), all);
        assert_eq!(rows(queens::place(n).unwrap()), all[..all.len().min(1)]);
        let unique = oracle::unique(&all);
        assert_eq!(rows(queens::unique(queens::enumerate(n).unwrap())), unique);
        assert_eq!(visit(Search::new(&board).unique(true)), unique);
    }
}

fn assert_published(n: usize) {
    assert_eq!(queens::count(n), Ok(published::ALL[n - 1]), "n = {n}");
    let unique = Search::new(&Board::new(n).unwrap()).unique(true).count();
    assert_eq!(unique, Ok(published::UNIQUE[n - 1]), "n = {n}");
}

#[test]
fn counts_match_the_published_ones() {
    (1..=17).for_each(assert_published);
}

#[test]
#[ignore = "takes about five minutes on two cores"]
fn counts_from_18_to_22_match_the_published_ones() {
    (18..=22).for_each(assert_published);
}

#[test]
fn asking_for_more_threads_than_cores_does_no_harm() {
    let board = Board::new(14).unwrap();
    for threads in [0, 1, usize::MAX] {
        assert_eq!(Search::new(&board).threads(threads).count(), Ok(published::ALL[13]));
    }
}

#[test]
fn every_size_from_four_is_placed() {
    for n in (4..300).chain(999_996..1_000_002) {
        let placement = queens::place(n).unwrap().unwrap();
        assert!(placement.rows().len() == n && placement.is_solution(), "n = {n}");
        assert!(n > 300 || oracle::is_solution(placement.rows()), "n = {n}");
    }
}

#[test]
fn limits_are_errors() {
    let is_past =
        |error, past| matches!(error, Some(Error::TooLarge { limit, .. }) if limit == past);
    assert!(is_past(queens::count(29).err(), Limit::Count));
    assert!(is_past(queens::solutions(33).err(), Limit::List));
    assert!(is_past(queens::place(10_000_001).err(), Limit::Place));
    assert_eq!(queens::count(0), Err(Error::NoBoard));
    assert_eq!(queens::enumerate(0).err(), Some(Error::NoBoard));
    assert_eq!(Placement::new(Vec::new()), Err(Error::NoBoard));
    assert!(matches!(Placement::new(vec![1, 3]), Err(Error::OffBoard { n: 2, .. })));
}

#[test]
fn unique_takes_queens_that_share_a_row() {
    let list = [vec![1, 1, 2], vec![2, 1, 1], vec![3, 3, 2], vec![1, 2, 1]];
    let kept = queens::unique(list.map(|rows| Placement::new(rows).unwrap()));
    assert_eq!(rows(kept), [[1, 1, 2], [1, 2, 1]]);
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn unique_keeps_the_first_of_each_class(
        orders in prop::collection::vec((1..7u32).prop_flat_map(|n| Just((1..=n).collect::<Vec<_>>()).prop_shuffle()), 0..8),
        picks in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index)>(), 0..20),
    ) {
        let image = |(order, way): &(prop::sample::Index, prop::sample::Index)| way.get::<Vec<u32>>(&oracle::images(order.get::<Vec<u32>>(&orders))).clone();
        let list: Vec<_> = picks.iter().filter(|_| !orders.is_empty()).map(image).collect();
        let is_first = |&at: &usize| !oracle::images(&list[at]).iter().any(|image| list[..at].contains(image));
        let expected: Vec<_> = (0..list.len()).filter(is_first).map(|at| list[at].clone()).collect();
        prop_assert_eq!(rows(queens::unique(list.iter().map(|rows| Placement::new(rows.clone()).unwrap()))), expected);
    }

    #[test]
    fn attacks_are_found(rows in (1..7u32).prop_flat_map(|n| prop::collection::vec(1..=n, n as usize))) {
        prop_assert_eq!(Placement::new(rows.clone()).unwrap().is_solution(), oracle::is_solution(&rows));
    }
}

#[test]
fn squares_and_placements_read_back_as_they_print() {
    for square in [Square::new(1, 1), Square::new(26, 30), Square::new(27, 4)] {
        assert_eq!(square.to_string().parse(), Ok(square));
    }
    for text in [" B4 ", "2,4", "(2, 4)"] {
        assert_eq!(text.parse(), Ok(Square::new(2, 4)));
    }
    for solution in queens::enumerate(10).unwrap() {
        assert_eq!(solution.to_string().parse(), Ok(solution));
    }
    assert_eq!("[2, 4, 1, 3]\r\n".parse(), Placement::new(vec![2, 4, 1, 3]));
    for text in ["", "b", "4", "é4", "b-4", "2,4,1", "b99999999999"] {
        assert!(matches!(text.parse::<Square>(), Err(Error::Unreadable { .. })), "{text}");
    }
    for text in ["{2,4,1,3", "2,,1", "2,4 1,3", "{1]", "a1"] {
        assert!(matches!(text.parse::<Placement>(), Err(Error::Unreadable { .. })), "{text}");
    }
    assert!(matches!("1 3 0 2".parse::<Placement>(), Err(Error::OffBoard { .. })));
    assert_eq!("{}".parse::<Placement>(), Err(Error::NoBoard));
}

#[test]
fn the_eight_symmetries_match_the_oracle() {
    for solution in queens::enumerate(7).unwrap() {
        let mut images = rows(solution.symmetries().unwrap());
        let mut expected = oracle::images(solution.rows()).to_vec();
        images.sort();
        expected.sort();
        assert_eq!(images, expected);
    }
    assert_eq!(Placement::new(vec![1, 1]).unwrap().symmetries(), None);
}
