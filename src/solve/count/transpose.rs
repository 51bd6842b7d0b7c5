//! Turns 512 signatures on their side, so that a vector says which of them take a diagonal.

use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::list::PADDING;

/// Signatures in a leaf: one for each bit of a cache line.
pub const LEAF: usize = 512;

/// One bit for each signature of a leaf.
pub type Bits<S> = u64x8<S>;

/// Up to [`LEAF`] signatures, stored by diagonal.
pub struct Transposed<S: Simd>(Box<[Bits<S>; 64]>);

impl<S: Simd> Transposed<S> {
    pub fn new(simd: S) -> Self {
        Self(Box::new([Bits::splat(simd, 0); 64]))
    }

    /// Loads the whole list if it fits, or else an even sample of it.
    #[inline(always)]
    pub fn load(&mut self, simd: S, list: &[u64]) {
        load(simd, &mut self.0, list);
    }

    /// The places that hold a signature. Only padding has the top bit.
    #[inline(always)]
    pub fn all(&self) -> Bits<S> {
        !self.0[63]
    }

    #[inline(always)]
    pub fn takers(&self, diagonal: usize) -> Bits<S> {
        self.0[diagonal] & self.all()
    }

    #[inline(always)]
    pub fn count_takers(&self, diagonal: usize) -> usize {
        self.takers(diagonal).count_ones().reduce_sum() as usize
    }
}

#[simd]
fn load<S: Simd>(simd: S, matrix: &mut [Bits<S>; 64], list: &[u64]) {
    let (lines, rest) = list.as_chunks::<8>();
    for (index, line) in matrix.iter_mut().enumerate() {
        *line = match lines.get(index * lines.len().max(64) / 64) {
            Some(words) => Bits::from_slice(simd, words),
            None => Bits::splat(simd, PADDING),
        };
    }
    if let Some(last) = matrix.get_mut(lines.len()) {
        last.as_mut_slice()[..rest.len()].copy_from_slice(rest);
    }
    // Each lane holds a 64 x 64 matrix of bits. Swapping ever smaller blocks transposes it.
    swap_blocks::<S, 8>(simd, matrix);
    swap_blocks::<S, 1>(simd, matrix);
}

/// Swaps the off-diagonal blocks of side 4, 2 and 1 times `UNIT`, eight lines at a time, so that
/// three steps share one trip to memory.
#[inline(always)]
fn swap_blocks<S: Simd, const UNIT: usize>(simd: S, matrix: &mut [Bits<S>; 64]) {
    for set in 0..8 {
        let first = set * (8 / UNIT);
        let mut lines = [matrix[first]; 8];
        for (index, line) in lines.iter_mut().enumerate() {
            *line = matrix[first + index * UNIT];
        }
        swap_step(simd, &mut lines, 4, UNIT);
        swap_step(simd, &mut lines, 2, UNIT);
        swap_step(simd, &mut lines, 1, UNIT);
        for (index, line) in lines.into_iter().enumerate() {
            matrix[first + index * UNIT] = line;
        }
    }
}

#[inline(always)]
fn swap_step<S: Simd>(simd: S, lines: &mut [Bits<S>; 8], apart: usize, unit: usize) {
    let side = (apart * unit) as u32;
    let low_halves = Bits::splat(simd, u64::MAX / ((1 << side) + 1));
    for pair in 0..4 {
        let upper = pair / apart * 2 * apart + pair % apart;
        let difference = ((lines[upper] >> side) ^ lines[upper + apart]) & low_halves;
        lines[upper] ^= difference << side;
        lines[upper + apart] ^= difference;
    }
}
