//! Turns a list of fillings on its side, so that one AND tests hundreds of them. That is a *leaf*.
//!
//! Each tag has one byte of a vector, its *lane*, and each of its fillings one bit of that byte. A
//! tag with more than eight goes on in the next *layer*. For each square, a vector says who spares it:
//!
//! ```text
//!                  tag 0      tag 1      tag 2
//!   spares b1   11010010   01101000   10000000   ...
//!   spares f7   10010110   11001000   00000000
//!   spares d9   10110010   01001000   11000000
//!   all three   10010010   01001000   00000000   3 ways for tag 0, and 2 for tag 1
//! ```

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::lattice::{Filling, GUARD, IS_PADDING, Lattice, PADDING, SLOT};
use super::lines::{Lines, PLACES, each};
use super::tail::{ABSENT, COLUMN_STEP, ORDERS, Offset, Tail};
use super::tuning::{LAYERS, LEAF_DEPTH, WINDOW};
use super::vector::{Lanes, Words, count_bits, transpose};
use super::ways::Ways;
use crate::error::Error;
use crate::memory::grow;

/// A set of even columns that a tail can complete, once the head has its own.
#[derive(Clone, Copy, Default)]
pub struct Target {
    /// Which of a tail's endings has the missing columns.
    pub ending: u16,
    /// Where its ways are added up.
    pub place: u16,
}

/// The filling of no queens that belongs to the tag in this lane.
pub fn empty_filling<S: Simd>(lane: usize) -> Filling {
    debug_assert!(lane < Lanes::<S>::LEN);
    // Transposing gathers one word from each of eight vectors into the bytes of one word.
    let vector = if cfg!(target_endian = "little") { lane % 8 } else { 7 - lane % 8 };
    GUARD | ((vector * Words::<S>::LEN + lane / 8) as Filling) << SLOT
}

/// Who spares each square: a vector for each layer, row and column.
#[repr(align(64))]
struct Spares([u64; Spares::ROW_STEP * PLACES + Spares::REACH]);

/// All that any layer and offset can reach from the start of a row, so that neither needs a check.
type Row = [u64; Spares::REACH];

impl Spares {
    const ROW_STEP: usize = PLACES * COLUMN_STEP;
    /// Not a round number, or the layers would compete for the same places in the cache.
    const LAYER_STEP: usize = (ABSENT + 1) * Self::ROW_STEP + 4 * COLUMN_STEP;
    const REACH: usize = (LAYERS - 1) * Self::LAYER_STEP + Offset::MAX as usize + COLUMN_STEP;

    #[inline(always)]
    fn set<S: Simd>(&mut self, layer: usize, row: usize, column: usize, spares: Words<S>) {
        let at = layer * Self::LAYER_STEP + row * Self::ROW_STEP + column * COLUMN_STEP;
        spares.store_slice(&mut self.0[at..at + Words::<S>::LEN]);
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &Row {
        self.0[row * Self::ROW_STEP..].first_chunk().expect("there is room after every row")
    }

    #[inline(always)]
    fn get<S: Simd>(simd: S, layer: usize, row: &Row, column: Offset) -> Words<S> {
        let at = layer * Self::LAYER_STEP + usize::from(column);
        Words::<S>::from_slice(simd, &row[at..at + Words::<S>::LEN])
    }
}

pub struct Leaf<S: Simd> {
    /// The first filling of each tag, then the second of each, and so on. The rest is padding.
    dealt: Vec<Filling>,
    /// Who takes each diagonal, in one layer.
    takes: [Words<S>; 64],
    spares: Box<Spares>,
    layers: usize,
}

impl<S: Simd> Leaf<S> {
    const TAGS: usize = Lanes::<S>::LEN;

    pub fn new(simd: S) -> Result<Self, Error> {
        let (mut dealt, takes) = (Vec::new(), [Words::<S>::splat(simd, 0); 64]);
        grow(&mut dealt, LEAF_DEPTH * Self::TAGS, PADDING)?;
        Ok(Self { dealt, takes, spares: Box::new(Spares([0; _])), layers: 0 })
    }

    /// Deals out `list`, and then the `others`, until a tag has no room. Leaves the rest of that list
    /// in `list`, and returns the number of layers that were filled.
    #[inline(always)]
    pub fn deal<'a>(
        &mut self,
        list: &mut &'a [Filling],
        others: &mut impl Iterator<Item = &'a [Filling]>,
    ) -> usize {
        let mut next: [u32; WINDOW] = std::array::from_fn(|slot| slot as u32);
        let (dealt, mut fillings) = (&mut self.dealt[..], *list);
        'full: while !fillings.is_empty() {
            while let [filling, rest @ ..] = fillings {
                let next = &mut next[(filling >> SLOT) as usize % WINDOW];
                let Some(place) = dealt.get_mut(*next as usize) else { break 'full };
                (*place, *next, fillings) = (*filling, *next + Self::TAGS as u32, rest);
            }
            fillings = others.next().unwrap_or_default();
        }
        *list = fillings;
        let furthest = next[..Self::TAGS].iter().fold(0, |furthest, &next| next.max(furthest));
        (furthest as usize / Self::TAGS).div_ceil(8)
    }

    /// Takes up some of the layers that were dealt, and finds who spares each of these squares.
    #[simd]
    pub fn turn(
        &mut self,
        simd: S,
        layers: Range<usize>,
        lattice: &Lattice,
        rows: Lines,
        columns: Lines,
    ) {
        debug_assert!((1..=LAYERS).contains(&layers.len()));
        self.layers = layers.len();
        let dealt = self.dealt.chunks_exact_mut(8 * Self::TAGS).skip(layers.start);
        for (layer, fillings) in dealt.take(layers.len()).enumerate() {
            transpose(simd, fillings, &mut self.takes);
            fillings.fill(PADDING);
            for row in each(rows) {
                for column in each(columns) {
                    let queen = lattice.queens[row][column % PLACES];
                    let [falling, rising] = [queen.trailing_zeros(), (queen | 1).ilog2()];
                    let attacks = self.takes[falling as usize % 64] | self.takes[rising as usize];
                    self.spares.set::<S>(layer, row, column, !attacks);
                }
            }
            self.spares.set::<S>(layer, ABSENT, ABSENT, !self.takes[IS_PADDING]);
        }
    }

    /// Adds the ways to complete each target with this tail.
    #[simd]
    pub fn add_ways(&self, simd: S, tail: &Tail, targets: &[Target], ways: Ways<'_, S>) {
        // A known number of layers unrolls the innermost loop.
        match self.layers {
            1 => self.add_layers::<1>(simd, tail, targets, ways),
            2 => self.add_layers::<2>(simd, tail, targets, ways),
            3 => self.add_layers::<3>(simd, tail, targets, ways),
            4 => self.add_layers::<4>(simd, tail, targets, ways),
            _ => self.add_layers::<LAYERS>(simd, tail, targets, ways),
        }
    }

    #[inline(always)]
    fn add_layers<const N: usize>(
        &self,
        simd: S,
        tail: &Tail,
        targets: &[Target],
        mut ways: Ways<'_, S>,
    ) {
        const { assert!(N * ORDERS.len() * 8 <= u8::MAX as usize) };
        debug_assert_eq!(N, self.layers);
        let [first, second, third] = tail.rows;
        let rows = [self.spares.row(first), self.spares.row(second), self.spares.row(third)];
        let endings = &tail.endings[..];
        for target in targets {
            let ending = &endings[usize::from(target.ending)];
            let found = count_bits(
                simd,
                N,
                #[inline(always)]
                |layer| {
                    let mut fits = [Lanes::<S>::splat(simd, 0); ORDERS.len()];
                    for (index, [_, second, third]) in ORDERS.into_iter().enumerate() {
                        let spare_all = Spares::get(simd, layer, rows[0], ending.firsts[index])
                            & Spares::get(simd, layer, rows[1], ending.columns[second])
                            & Spares::get(simd, layer, rows[2], ending.columns[third]);
                        fits[index] = spare_all.bitcast();
                    }
                    fits
                },
            );
            ways.add(simd, target.place.into(), found);
        }
    }
}
