//! One solution for a board of any size, written down without a search.
//!
//! Queens a knight's move apart never attack each other, so two staircases nearly do it: first the
//! even rows, then the odd ones. They share a diagonal only when n leaves 2 or 3 on division by 6,
//! and moving a few queens mends that.

use crate::board::Placement;
use crate::error::Error;
use crate::memory;

/// A solution for n = 1, or any n from 4 up.
pub fn staircases(n: u32) -> Result<Placement, Error> {
    let mut rows = Vec::new();
    memory::reserve(&mut rows, n as usize)?;
    let every_other = |from: u32| (from..=n).step_by(2);
    match n % 6 {
        2 => rows.extend(every_other(2).chain([3, 1]).chain(every_other(7)).chain([5])),
        3 => rows.extend(every_other(4).chain([2]).chain(every_other(5)).chain([1, 3])),
        _ => rows.extend(every_other(2).chain(every_other(1))),
    }
    Ok(Placement::from_valid_rows(rows))
}
