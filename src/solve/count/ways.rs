//! The table of one colour's ways, by base rows, entry and tag.
//!
//! Leaves add to it all over, so its size decides how often they miss the cache. Each number is
//! therefore kept as two bytes that lie apart, and the high one is touched only by a carry.

use fearless_simd::prelude::*;

use super::vector::Lanes;
use crate::error::Error;
use crate::memory::reserve;

/// The high byte stops at 255 and never wraps. So ways below this are exact, and others may not be.
pub const TOO_MANY: u16 = 0xFF00;

pub struct Table<S: Simd> {
    low: Vec<Lanes<S>>,
    high: Vec<Lanes<S>>,
    /// For each set of base rows. Until there is a carry, its high bytes are all zero.
    has_carried: Vec<bool>,
    entries: usize,
}

/// The ways with one set of base rows, by entry and tag.
pub struct Ways<'a, S: Simd> {
    low: &'a mut [Lanes<S>],
    high: &'a mut [Lanes<S>],
    has_carried: &'a mut bool,
}

impl<S: Simd> Table<S> {
    /// With room for so many sets of base rows, and entries. It takes up only what it uses.
    pub fn new(base_rows: usize, entries: usize) -> Result<Self, Error> {
        let [mut low, mut high] = [Vec::new(), Vec::new()];
        for bytes in [&mut low, &mut high] {
            reserve(bytes, base_rows * entries)?;
        }
        Ok(Self { low, high, has_carried: vec![false; base_rows], entries })
    }

    /// Afterwards, each set of base rows must be cleared before it is added to.
    pub fn reshape(&mut self, simd: S, base_rows: usize, entries: usize) {
        debug_assert!(base_rows * entries <= self.low.capacity());
        for old in 0..self.has_carried.len() {
            if self.has_carried[old] {
                self.ways(old, 0).clear(simd);
            }
        }
        for bytes in [&mut self.low, &mut self.high] {
            bytes.resize(bytes.len().max(base_rows * entries), Lanes::<S>::splat(simd, 0));
        }
        self.entries = entries;
    }

    /// The first `len` entries of one set of base rows.
    #[inline(always)]
    pub fn ways(&mut self, base_rows: usize, len: usize) -> Ways<'_, S> {
        debug_assert!(len <= self.entries);
        let start = base_rows * self.entries;
        Ways {
            low: &mut self.low[start..][..len],
            high: &mut self.high[start..][..self.entries],
            has_carried: &mut self.has_carried[base_rows],
        }
    }
}

impl<S: Simd> Ways<'_, S> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.low.len()
    }

    /// A copy that a loop can keep in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Ways<'_, S> {
        Ways { low: self.low, high: self.high, has_carried: self.has_carried }
    }

    #[inline(always)]
    pub fn clear(&mut self, simd: S) {
        self.low.fill(Lanes::<S>::splat(simd, 0));
        if std::mem::take(self.has_carried) {
            self.high.fill(Lanes::<S>::splat(simd, 0));
        }
    }

    /// Adds to an entry. A lane of `found` that is full may have been cut off, and makes too many.
    #[inline(always)]
    pub fn add(&mut self, entry: usize, found: Lanes<S>) {
        let low = &mut self.low[entry];
        let sum = low.saturating_add(found);
        if sum.simd_ne(u8::MAX).all_true() {
            *low = sum;
            return;
        }
        *low += found;
        let high = &mut self.high[entry];
        *high = low.simd_lt(found).select(high.saturating_add(1), *high);
        *high = found.simd_eq(u8::MAX).select(found, *high);
        *self.has_carried = true;
    }

    /// For all tags, if each fits a byte.
    #[inline(always)]
    pub fn as_bytes(&self, entry: usize) -> Option<Lanes<S>> {
        if *self.has_carried && self.high[entry].simd_ne(0).any_true() {
            return None;
        }
        Some(self.low[entry])
    }

    #[inline(always)]
    pub fn get(&self, entry: usize, lane: usize) -> u16 {
        u16::from_be_bytes([self.high[entry][lane], self.low[entry][lane]])
    }
}
