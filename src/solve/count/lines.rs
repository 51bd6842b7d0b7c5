//! Sets of even lines and sets of odd lines, where a *line* is a row or a column.
//!
//! Bits go by distance from the centre, with the outermost line lowest. On a board of 8:
//!
//! ```text
//!   line        1  2  3  4  5  6  7  8
//!   odd bit     0     2     3     1
//!   even bit       1     3     2     0
//! ```
//!
//! So the outermost members of a set are its lowest bits. On an even board, the mirror image of a
//! set of even lines is the set of odd lines with the same bits.

use std::cmp::Reverse;

use super::tuning::LARGEST;

/// Some of the even lines, or some of the odd ones.
pub type Lines = u16;

/// Indexes the pairs that hold something for the even lines and something for the odd ones.
pub const EVEN: usize = 0;
pub const ODD: usize = 1;

/// Room for something for each line of one parity. The last place is always spare.
pub const PLACES: usize = Lines::BITS as usize;

/// The most lines of one parity.
pub const MOST_LINES: usize = LARGEST.div_ceil(2);

/// The most sets of lines that have one parity and one size.
pub const MOST_SETS: usize = choose(MOST_LINES, MOST_LINES / 2);

const _: () = assert!(MOST_LINES < PLACES, "a set needs a bit for each line, and one to spare");

/// How many sets of a size there are among so many lines.
pub const fn choose(lines: usize, size: usize) -> usize {
    match size {
        0 => 1,
        _ => choose(lines - 1, size - 1) * lines / size,
    }
}

/// The indices of the lines of one parity, in the order of their bits. Line 1 has index 0.
pub fn outermost_first(n: usize, parity: usize) -> Vec<usize> {
    let mut lines: Vec<_> = (1 - parity..n).step_by(2).collect();
    lines.sort_by_key(|&line| Reverse((2 * line).abs_diff(n - 1)));
    lines
}

/// All the even lines and all the odd ones.
pub fn all_lines(n: usize) -> [Lines; 2] {
    [n / 2, n.div_ceil(2)].map(|width| (1 << width) - 1)
}

/// The members of a set, from the outermost in.
#[inline]
pub fn each(lines: Lines) -> impl Iterator<Item = usize> {
    crate::board::each_row(lines.into())
}

#[inline]
pub fn size(lines: Lines) -> usize {
    lines.count_ones() as usize
}

/// The most central member of a set that is not empty, and the others.
#[inline]
pub fn split_innermost(lines: Lines) -> (usize, Lines) {
    let innermost = lines.ilog2();
    (innermost as usize, lines ^ 1 << innermost)
}

/// The mirror image on an odd board, where the two lines at each distance are neighbouring bits.
pub fn mirrored(lines: Lines, all: Lines) -> Lines {
    let middle = lines & !(all >> (size(all) % 2));
    let paired = lines ^ middle;
    middle | (paired & 0x5555) << 1 | paired >> 1 & 0x5555
}

/// Every subset of `all`, by size and then in increasing order.
pub fn subsets(all: Lines) -> Vec<Vec<Lines>> {
    let mut by_size = vec![Vec::new(); PLACES];
    (0..=all).for_each(|lines| by_size[size(lines)].push(lines));
    by_size
}
