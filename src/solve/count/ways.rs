//! The table of one colour's ways, by rows, even columns and tag.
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
    /// For each choice of rows. Until there is a carry, its high bytes are left over from others.
    has_carried: Vec<bool>,
    column_sets: usize,
}

/// The ways of one choice of rows, by the *place* of the even columns and by tag.
pub struct Ways<'a, S: Simd> {
    low: &'a mut [Lanes<S>],
    high: &'a mut [Lanes<S>],
    has_carried: &'a mut bool,
}

impl<S: Simd> Table<S> {
    /// With room for so many choices of rows, and of even columns. It takes up only what it uses.
    pub fn new(rows: usize, column_sets: usize) -> Result<Self, Error> {
        let (mut low, mut high) = (Vec::new(), Vec::new());
        for bytes in [&mut low, &mut high] {
            reserve(bytes, rows * column_sets)?;
        }
        Ok(Self { low, high, has_carried: vec![false; rows], column_sets })
    }

    /// Afterwards, each choice of rows must be cleared before it is added to.
    pub fn reshape(&mut self, simd: S, rows: usize, column_sets: usize) {
        debug_assert!(rows * column_sets <= self.low.capacity());
        for bytes in [&mut self.low, &mut self.high] {
            bytes.resize(bytes.len().max(rows * column_sets), Lanes::<S>::splat(simd, 0));
        }
        self.column_sets = column_sets;
    }

    #[inline(always)]
    pub fn ways(&mut self, rows: usize) -> Ways<'_, S> {
        let (start, len) = (rows * self.column_sets, self.column_sets);
        let (low, high) = (&mut self.low[start..][..len], &mut self.high[start..][..len]);
        Ways { low, high, has_carried: &mut self.has_carried[rows] }
    }
}

impl<S: Simd> Ways<'_, S> {
    #[inline(always)]
    pub fn clear(&mut self, simd: S) {
        self.low.fill(Lanes::<S>::splat(simd, 0));
        *self.has_carried = false;
    }

    #[inline(always)]
    pub fn add(&mut self, simd: S, place: usize, found: Lanes<S>) {
        let low = self.low[place] + found;
        self.low[place] = low;
        let carries = low.simd_lt(found);
        if carries.any_true() {
            if !std::mem::replace(self.has_carried, true) {
                self.high.fill(Lanes::<S>::splat(simd, 0));
            }
            let high = self.high[place];
            self.high[place] = carries.select(high.saturating_add(1), high);
        }
    }

    /// For all tags, if each fits a byte.
    #[inline(always)]
    pub fn as_bytes(&self, place: usize) -> Option<Lanes<S>> {
        if *self.has_carried && self.high[place].simd_ne(0).any_true() {
            return None;
        }
        Some(self.low[place])
    }

    #[inline(always)]
    pub fn get(&self, place: usize, lane: usize) -> u16 {
        let high = if *self.has_carried { self.high[place][lane] } else { 0 };
        u16::from_be_bytes([high, self.low[place][lane]])
    }
}
