//! Counts the bits in a long stream of vectors.

use fearless_simd::prelude::*;

use super::transpose::Bits;

/// Most CPUs take many steps to count a vector's bits. So each place keeps its own small sum, in
/// binary, and only what carries out of those is counted: once for every four vectors.
pub struct BitCounter<S: Simd> {
    ones: Bits<S>,
    twos: Bits<S>,
    /// A plain number in each word.
    fours: Bits<S>,
}

impl<S: Simd> BitCounter<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = Bits::splat(simd, 0);
        Self { ones: zero, twos: zero, fours: zero }
    }

    #[inline(always)]
    pub fn add(&mut self, [a, b, c, d]: [Bits<S>; 4]) {
        let (first, second) = (carry(&mut self.ones, a, b), carry(&mut self.ones, c, d));
        self.fours += carry(&mut self.twos, first, second).count_ones();
    }

    #[inline(always)]
    pub fn total(self) -> u64 {
        ((self.fours << 2) + (self.twos.count_ones() << 1) + self.ones.count_ones()).reduce_sum()
    }
}

/// Adds two bits to each digit, and gives the carries.
#[inline(always)]
fn carry<S: Simd>(digits: &mut Bits<S>, a: Bits<S>, b: Bits<S>) -> Bits<S> {
    let either = a ^ b;
    let carries = a & b | *digits & either;
    *digits ^= either;
    carries
}
