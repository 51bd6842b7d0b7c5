//! Turns 512 signatures on their side, so that a vector says which of them take a diagonal.

use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

/// Signatures in a leaf: one for each bit of a cache line.
pub const LEAF: usize = 512;

/// Diagonals that are transposed together. Narrow signatures need only one such plane.
const PLANE: usize = 32;

/// One bit for each signature of a leaf. The k-th has bit k / 8 of word k % 8.
pub type Bits<S> = u64x8<S>;

/// The bits of the first `count` signatures.
#[inline(always)]
pub fn first<S: Simd>(simd: S, count: usize) -> Bits<S> {
    let mut words = [0; 8];
    for (index, word) in words.iter_mut().enumerate() {
        *word = !u64::MAX.unbounded_shl((count + 7 - index) as u32 / 8);
    }
    Bits::from_slice(simd, &words)
}

/// Up to [`LEAF`] signatures, stored by diagonal. The bits past the last one mean nothing.
pub struct Transposed<S: Simd>(Box<[[Bits<S>; PLANE]; 2]>);

impl<S: Simd> Transposed<S> {
    pub fn new(simd: S) -> Self {
        Self(Box::new([[Bits::splat(simd, 0); PLANE]; 2]))
    }

    /// Loads all of a padded list if it fits, or else an even sample of it. It must not be empty.
    #[inline(always)]
    pub fn load(&mut self, simd: S, list: &[u64], width: usize) {
        load::<S, 0>(simd, &mut self.0[0], list.as_chunks().0);
        if width > PLANE {
            load::<S, 32>(simd, &mut self.0[1], list.as_chunks().0);
        }
    }

    #[inline(always)]
    pub fn takers(&self, diagonal: usize) -> Bits<S> {
        self.0.as_flattened()[diagonal]
    }
}

/// Fills the plane that starts at diagonal `FIRST`.
#[simd]
fn load<S: Simd, const FIRST: u32>(simd: S, plane: &mut [Bits<S>; PLANE], lines: &[[u64; 8]]) {
    let (last, spread) = (lines.len() - 1, lines.len().max(64));
    // Each half of a word belongs to a 32 x 32 matrix of bits. Swapping ever smaller blocks
    // transposes it, and several steps share one trip to memory.
    for set in 0..4 {
        let mut rows = [plane[0]; 8];
        for (index, row) in (set..).step_by(4).zip(&mut rows) {
            let low = Bits::from_slice(simd, &lines[last.min(index * spread / 64)]);
            let high = Bits::from_slice(simd, &lines[last.min((index + PLANE) * spread / 64)]);
            *row = low >> FIRST & u64::from(u32::MAX) | high >> FIRST << 32;
        }
        swap_blocks(simd, &mut rows, 4, 4);
        swap_blocks(simd, &mut rows, 2, 4);
        swap_blocks(simd, &mut rows, 1, 4);
        for (index, row) in (set..).step_by(4).zip(rows) {
            plane[index] = row;
        }
    }
    for rows in plane.as_chunks_mut::<4>().0 {
        swap_blocks(simd, rows, 2, 1);
        swap_blocks(simd, rows, 1, 1);
    }
}

/// Swaps the off-diagonal blocks of side `apart * unit`, in rows that are `unit` from each other.
#[inline(always)]
fn swap_blocks<S: Simd, const ROWS: usize>(
    simd: S,
    rows: &mut [Bits<S>; ROWS],
    apart: usize,
    unit: usize,
) {
    let side = (apart * unit) as u32;
    let low_halves = Bits::splat(simd, u64::MAX / ((1 << side) + 1));
    for pair in 0..ROWS / 2 {
        let upper = pair / apart * 2 * apart + pair % apart;
        let difference = ((rows[upper] >> side) ^ rows[upper + apart]) & low_halves;
        rows[upper] ^= difference << side;
        rows[upper + apart] ^= difference;
    }
}
