//! Counts on boards that are too large to count whole, against a separate program in C.

use queens::{Board, Search, Square};

/// The solutions in which bit r of `colours` is the parity of row + column for the queen in row r,
/// both from 0.
fn with_colours(n: usize, colours: u32) -> u64 {
    let mut board = Board::new(n).unwrap();
    for row in 0..n as u32 {
        for column in (0..n as u32).filter(|column| (row + column) % 2 != colours >> row & 1) {
            board.block(Square::new(column + 1, row + 1)).unwrap();
        }
    }
    Search::new(&board).count().unwrap()
}

#[test]
fn one_colouring_of_24_rows() {
    assert_eq!(with_colours(24, 0xc3c3c3), 407_749_443);
}

#[test]
fn one_colouring_of_27_rows() {
    assert_eq!(with_colours(27, 0x3c3c3c6), 39_989_283_188);
}

#[test]
fn one_colouring_of_28_rows() {
    assert_eq!(with_colours(28, 0xf0c3c3c), 233_003_442_715);
}

#[test]
#[ignore = "takes about a minute"]
fn one_colouring_of_29_rows() {
    assert_eq!(with_colours(29, 0x0f0f0f0c), 1_076_710_899_828);
}

#[test]
#[ignore = "takes about a minute"]
fn one_colouring_of_30_rows() {
    assert_eq!(with_colours(30, 0x3c3c3c3c), 7_280_416_273_808);
}
