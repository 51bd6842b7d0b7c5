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
    /// For each set of base rows. Until there is a carry, its high bytes are left over from others.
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
            high: &mut self.high[start..][..len],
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
        *self.has_carried = false;
    }

    /// Adds several vectors to an entry. One test for all of them finds the rare carry.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, simd: S, entry: usize, found: [Lanes<S>; N]) {
        let mut low = self.low[entry];
        let mut sum = low;
        for found in found {
            sum = sum.saturating_add(found);
        }
        if sum.simd_ne(u8::MAX).all_true() {
            self.low[entry] = sum;
            return;
        }
        let mut carries = Lanes::<S>::splat(simd, 0);
        for found in found {
            low += found;
            carries = low.simd_lt(found).select(carries + 1, carries);
        }
        self.low[entry] = low;
        if !std::mem::replace(self.has_carried, true) {
            self.high.fill(Lanes::<S>::splat(simd, 0));
        }
        self.high[entry] = self.high[entry].saturating_add(carries);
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
        let high = if *self.has_carried { self.high[entry][lane] } else { 0 };
        u16::from_be_bytes([high, self.low[entry][lane]])
    }
}
