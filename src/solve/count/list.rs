//! Lists of fillings, and the *sifting* that adds a queen to a whole list at once.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lattice::{Filling, IS_PADDING, PADDING};
use super::tuning::STEP;
use super::vector::{Words, pack};
use crate::error::Error;
use crate::memory::grow;

/// Lists that lie end to end, each padded to a whole number of steps.
#[derive(Default)]
pub struct Lists {
    /// Never shortened, so that writing past `end` needs no initialising.
    room: Vec<Filling>,
    /// Where the list that is being written lies.
    start: usize,
    end: usize,
}

impl Lists {
    pub fn clear(&mut self) {
        // A vector that straddles two cache lines takes twice as long to load.
        self.start = self.room.as_ptr().addr().wrapping_neg() % 64 / size_of::<Filling>();
        self.end = self.start;
    }

    /// Of the list that is being written.
    pub fn len(&self) -> usize {
        self.end - self.start
    }

    #[inline(always)]
    pub fn get(&self, list: &Range<u32>) -> &[Filling] {
        &self.room[list.start as usize..list.end as usize]
    }

    #[inline(always)]
    pub fn padded(&self, list: &Range<u32>) -> &[Filling] {
        &self.room[list.start as usize..][..list.len().next_multiple_of(STEP)]
    }

    /// Appends each filling of a padded list that `queen` fits, with her added.
    #[inline(always)]
    pub fn sift<S: Simd>(
        &mut self,
        simd: S,
        list: &[Filling],
        queen: Filling,
    ) -> Result<(), Error> {
        debug_assert!(list.len().is_multiple_of(STEP));
        grow(&mut self.room, self.end + list.len(), 0)?;
        // Narrower than an index, so that one comparison is the whole bounds check.
        let (room, mut len) = (&mut self.room[self.end..], 0u32);
        for fillings in list.as_chunks::<STEP>().0 {
            let out = &mut room[len as usize..len as usize + STEP];
            let mut kept = 0;
            for fillings in fillings.chunks_exact(Words::<S>::LEN) {
                let fillings = Words::<S>::from_slice(simd, fillings);
                let out = &mut out[kept..][..Words::<S>::LEN];
                kept += pack::<S>(fillings | queen, fillings & queen, out) as usize;
            }
            len += kept as u32;
        }
        self.end += len as usize;
        Ok(())
    }

    /// Appends a padded list, less its padding.
    #[inline(always)]
    pub fn copy<S: Simd>(&mut self, simd: S, list: &[Filling]) -> Result<(), Error> {
        for fillings in list.chunks_exact(Words::<S>::LEN) {
            let fillings = Words::<S>::from_slice(simd, fillings);
            self.append::<S, 1>([(fillings, fillings >> IS_PADDING as u32)])?;
        }
        Ok(())
    }

    /// Takes fillings beside their clashes, and appends those that have none.
    #[inline(always)]
    pub fn append<S: Simd, const N: usize>(
        &mut self,
        candidates: [(Words<S>, Words<S>); N],
    ) -> Result<(), Error> {
        grow(&mut self.room, self.end + N * Words::<S>::LEN, 0)?;
        let (room, mut len) = (&mut self.room[self.end..], 0u32);
        for (fillings, clashes) in candidates {
            let out = &mut room[len as usize..len as usize + Words::<S>::LEN];
            len += pack::<S>(fillings, clashes, out);
        }
        self.end += len as usize;
        Ok(())
    }

    /// Ends the list that is being written, and says where it lies.
    #[inline(always)]
    pub fn finish(&mut self) -> Result<Range<u32>, Error> {
        grow(&mut self.room, self.end + STEP, 0)?;
        self.room[self.end..][..STEP].fill(PADDING);
        // The limits in `tuning` keep all lists far below 2^32 fillings.
        let list = self.start as u32..self.end as u32;
        self.start += list.len().next_multiple_of(STEP);
        self.end = self.start;
        Ok(list)
    }
}
