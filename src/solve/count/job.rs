//! Runs one job: builds both halves, a batch at a time, and joins them.

use fearless_simd::Simd;

use super::band::Wanted;
use super::claim::{CROSSINGS, Trim, from_other_side};
use super::cut::Cut;
use super::half::{Builder, Order};
use super::join::Join;
use super::rank::Ceiling;
use crate::board::Rows;
use crate::solve::{Control, Stopped};

/// One set of rows for each half.
pub struct Job {
    pub left_rows: Rows,
    pub right_rows: Rows,
    pub ceiling: Ceiling,
    /// How many solutions a pair of halves stands for, when both rank below the ceiling.
    pub weight: u64,
}

/// Splits the jobs of large boards, by which of the most central diagonals the right half takes.
///
/// This is the join's own peeling, done before the halves are built. It keeps a piece's right half
/// to about one batch, and its time to seconds.
#[derive(Clone, Copy, Default)]
pub struct Key {
    taken: u64,
    free: u64,
}

impl Key {
    /// A half's list grows about eightfold with each column, and fills a batch at eleven.
    pub fn bits(n: usize) -> u32 {
        (3 * (n as u32 / 2)).saturating_sub(34)
    }

    pub fn new(n: usize, number: u64) -> Self {
        let mut key = Self::default();
        let bits = Self::bits(n) as usize;
        for bit in 0..bits {
            let height = (n - 1 - bits / 2) / 2 + bit / 2;
            let diagonal = 1 << (bit % 2 * CROSSINGS + height);
            *(if number >> bit & 1 == 1 { &mut key.taken } else { &mut key.free }) |= diagonal;
        }
        key
    }
}

/// One thread's jobs, and the memory that they reuse.
pub struct Worker<'a, S: Simd> {
    simd: S,
    control: &'a Control,
    left: Builder,
    right: Builder,
    join: Join<'a, S>,
    /// Signatures held for each half at a time. This is what bounds the memory.
    pub batch_size: usize,
}

impl<'a, S: Simd> Worker<'a, S> {
    pub fn new(simd: S, control: &'a Control) -> Self {
        let (left, right) = Default::default();
        Self { simd, control, left, right, join: Join::new(simd, control), batch_size: 700_000 }
    }

    /// How many solutions one piece of a job stands for.
    #[inline(always)]
    pub fn count(&mut self, cut: &Cut, job: &Job, key: Key) -> Result<u64, Stopped> {
        let [left, right] = cut.halves();
        let shared = left.reach(job.left_rows) & from_other_side(right.reach(job.right_rows));
        let [left_trim, right_trim] = Trim::pair(shared);
        let left = Order {
            half: left,
            rows: job.left_rows,
            taken: 0,
            wanted: Wanted { free: from_other_side(key.taken), ceiling: job.ceiling },
            trim: left_trim,
        };
        let right = Order {
            half: right,
            rows: job.right_rows,
            taken: key.taken,
            wanted: Wanted { free: key.free, ceiling: job.ceiling },
            trim: right_trim,
        };
        let mut score = 0;
        self.right.start(right);
        while self.right.next_batch(self.simd, right, self.batch_size, self.control)? {
            self.left.start(left);
            while self.left.next_batch(self.simd, left, self.batch_size, self.control)? {
                let halves = [&mut self.left.batch, &mut self.right.batch];
                score += self.join.score(halves, left_trim.width())?;
            }
        }
        Ok(job.weight * score / 2)
    }
}
