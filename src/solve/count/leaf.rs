//! Turns a list of fillings on its side, so that one AND tests many of them. That is a *leaf*.
//!
//! Each tag has one byte of a vector, its *lane*, and each of its fillings one bit of that byte. A
//! tag with more than fit goes on in the next *layer*. For each square, a vector says who spares it:
//!
//! ```text
//!                  tag 0      tag 1      tag 2
//!   spares b1   11010010   01101000   10000000   ...
//!   spares f7   10010110   11001000   00000000
//!   spares d9   10110010   01001000   11000000
//!   all three   10010010   01001000   00000000   3 ways for tag 0, and 2 for tag 1
//! ```
//!
//! The longest list is twice the mean, and would leave half of every leaf empty. So the top layers
//! are *shared*: there, the tags that have run out *lend* their lanes to those that have most left.
//!
//! ```text
//!            B
//!            B
//!            B
//!      A     B                 shared   A  B  B  B
//!      A  C  B        ---->       own   A  C  B
//!      A  C  B  D                 own   A  C  B  D
//! ```
//!
//! The ways found in shared layers are added up apart, and byte shuffles take them home.

use std::array::from_fn;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::colour::{Filling, IS_PADDING, LANE, Lattice, PADDING};
use super::lines::{Lines, PLACES, each};
use super::tail::{ALWAYS, Ending, Offset, SQUARE, TAIL, Target, offset, other_two};
use super::tuning::{LEAF_DEPTH, MOST_LANES, ROUND, SHARE_EVERY, WINDOW};
use super::vector::{BLOCK, Lanes, Words, can_shuffle, count_bits, layer_height, seat, transpose};
use super::ways::Ways;
use crate::error::Error;
use crate::memory::grow;

const _: () = {
    assert!(ROUND * 6 <= u8::MAX as usize, "a round's ways must fit a byte");
    assert!(ROUND * 8 <= SQUARE, "a square must hold a round of the widest vectors");
    assert!(LEAF_DEPTH / 4 <= u8::MAX as usize, "a tag's layers must fit a byte");
};

/// A lane that a shuffle reads as zero.
const NO_LANE: u8 = u8::MAX;

/// Who spares each square, layer after layer. It has all that an offset can reach, so that none
/// needs a check.
#[repr(align(64))]
struct Spares([u8; Offset::MAX as usize + SQUARE]);

impl Spares {
    #[inline(always)]
    fn place<S: Simd>(layer: usize, square: Offset) -> Range<usize> {
        let start = usize::from(square) + layer * Lanes::<S>::LEN;
        start..start + Lanes::<S>::LEN
    }

    #[inline(always)]
    fn get<S: Simd>(&self, simd: S, layer: usize, square: Offset) -> Lanes<S> {
        Lanes::<S>::from_slice(simd, &self.0[Self::place::<S>(layer, square)])
    }

    /// The ways to add an ending's queens to the fillings in these layers.
    #[inline(always)]
    fn count<S: Simd, const FIRSTS: usize>(
        &self,
        simd: S,
        layers: Range<usize>,
        ending: &Ending,
    ) -> Lanes<S> {
        let [first_row, second_row, third_row] = ending.squares;
        let mut ways = Lanes::<S>::splat(simd, 0);
        for layer in layers {
            for (column, &square) in first_row[..FIRSTS].iter().enumerate() {
                let [x, y] = other_two(column);
                let first = self.get(simd, layer, square);
                let straight =
                    self.get(simd, layer, second_row[x]) & self.get(simd, layer, third_row[y]);
                let crossed =
                    self.get(simd, layer, second_row[y]) & self.get(simd, layer, third_row[x]);
                ways += count_bits(simd, first & straight) + count_bits(simd, first & crossed);
            }
        }
        ways
    }

    #[inline(always)]
    fn set<S: Simd>(&mut self, simd: S, layer: usize, square: Offset, attacks: Words<S>) {
        let spares = !attacks.bitcast::<Lanes<S>>() & u8::MAX >> (8 - layer_height(simd));
        spares.store_slice(&mut self.0[Self::place::<S>(layer, square)]);
    }
}

/// The squares that a leaf is asked about, and what to do with the answers.
pub struct Tests<'a> {
    pub lattice: &'a Lattice,
    pub rows: Lines,
    pub columns: Lines,
    pub endings: &'a [Ending],
    /// Those with one first, with two and with three.
    pub targets: [&'a [Target]; TAIL],
}

pub struct Leaf<S: Simd> {
    /// The first filling of each tag, then the second of each, and so on. The rest is padding.
    dealt: Vec<Filling>,
    /// For each tag, the lanes that it has in the shared layers.
    loans: [Lanes<S>; MOST_LANES],
    /// Who takes each diagonal, in each layer.
    takes: Box<[[Words<S>; 64]; ROUND / 4]>,
    spares: Box<Spares>,
}

/// Layers that are tested together.
#[inline(always)]
fn round<S: Simd>(simd: S) -> usize {
    ROUND / layer_height(simd)
}

/// How many of so many layers are shared.
#[inline(always)]
fn shared_of<S: Simd>(simd: S, layers: usize) -> usize {
    let in_round = |layers: usize| layers.div_ceil(SHARE_EVERY);
    layers / round(simd) * in_round(round(simd)) + in_round(layers % round(simd))
}

impl<S: Simd> Leaf<S> {
    const TAGS: usize = Lanes::<S>::LEN;

    pub fn new(simd: S) -> Result<Self, Error> {
        let mut dealt = Vec::new();
        grow(&mut dealt, LEAF_DEPTH * Self::TAGS, PADDING)?;
        Ok(Self {
            dealt,
            loans: [Lanes::<S>::splat(simd, NO_LANE); MOST_LANES],
            takes: Box::new([[Words::<S>::splat(simd, 0); 64]; ROUND / 4]),
            spares: Box::new(Spares([0; _])),
        })
    }

    /// Adds the ways to complete the fillings of these lists.
    #[simd]
    pub fn add_ways<'a>(
        &mut self,
        simd: S,
        lists: impl Iterator<Item = &'a [Filling]>,
        tests: &Tests<'_>,
        ways: &mut Ways<'_, S>,
    ) {
        let mut lists = lists.filter(|list| !list.is_empty());
        let mut list = lists.next().unwrap_or_default();
        while !list.is_empty() {
            let needs = self.deal(simd, &mut list, &mut lists);
            let layers = self.lend(simd, needs);
            // The layers that were dealt and are not yet tested.
            let mut own = 0..layers - shared_of(simd, layers);
            let mut shared = own.end..layers;
            for first in (0..layers).step_by(round(simd)) {
                let round = round(simd).min(layers - first);
                let sharing = shared_of(simd, round);
                self.turn(
                    simd,
                    shared.by_ref().take(sharing).chain(own.by_ref().take(round - sharing)),
                );
                // A known number of layers unrolls the innermost loops.
                match round {
                    1 => self.test::<1>(simd, tests, ways),
                    2 => self.test::<2>(simd, tests, ways),
                    3 => self.test::<3>(simd, tests, ways),
                    4 => self.test::<4>(simd, tests, ways),
                    5 => self.test::<5>(simd, tests, ways),
                    6 => self.test::<6>(simd, tests, ways),
                    7 => self.test::<7>(simd, tests, ways),
                    8 => self.test::<8>(simd, tests, ways),
                    9 => self.test::<9>(simd, tests, ways),
                    10 => self.test::<10>(simd, tests, ways),
                    _ => unreachable!("a round has ten layers at most"),
                }
            }
        }
    }

    /// Deals out `list`, and then the `others`, until a tag has no room. Leaves the rest of that list
    /// in `list`, and returns the layers that each tag needs.
    #[simd]
    #[inline(never)]
    fn deal<'a>(
        &mut self,
        simd: S,
        list: &mut &'a [Filling],
        others: &mut impl Iterator<Item = &'a [Filling]>,
    ) -> Lanes<S> {
        let mut next: [u32; WINDOW] = from_fn(|lane| seat::<S>(lane) as u32);
        let mut places = [0; 256];
        let dealt = &mut self.dealt[..];
        'full: while !list.is_empty() {
            let (fillings, rest) = list.split_at(list.len().min(places.len()));
            // In one loop, each load from `next` would wait for the place of the last filling.
            for (filling, place) in fillings.iter().zip(&mut places) {
                let next = &mut next[(filling >> LANE) as usize % WINDOW];
                *place = *next;
                *next += Self::TAGS as u32;
            }
            for (index, (&filling, &place)) in fillings.iter().zip(&places).enumerate() {
                let Some(place) = dealt.get_mut(place as usize) else {
                    *list = &list[index..];
                    break 'full;
                };
                *place = filling;
            }
            *list = if rest.is_empty() { others.next().unwrap_or_default() } else { rest };
        }
        let mut needs = Lanes::<S>::splat(simd, 0);
        for (need, next) in needs.as_mut_slice().iter_mut().zip(next) {
            let len = (next / Self::TAGS as u32).min(LEAF_DEPTH as u32);
            *need = len.div_ceil(layer_height(simd) as u32) as u8;
        }
        needs
    }

    /// Moves fillings into lanes that are lent, and returns the layers that are left.
    #[simd]
    #[inline(never)]
    fn lend(&mut self, simd: S, needs: Lanes<S>) -> usize {
        let mut layers = usize::from(needs.reduce_max());
        if !can_shuffle(simd) {
            return layers;
        }
        while layers > 1 && Self::fits(simd, needs, layers - 1) {
            layers -= 1;
        }
        let height = layer_height(simd);
        let shared = shared_of(simd, layers);
        let own = layers - shared;
        let lanes = Lanes::<S>::from_fn(simd, |lane| (lane % BLOCK) as u8);
        let no_lanes = Lanes::<S>::splat(simd, NO_LANE);
        self.loans = [no_lanes; MOST_LANES];
        self.loans[0] = needs.simd_gt(own as u8).select(lanes, no_lanes);
        let mut spare = !Self::needing_over(needs, own);
        for loan in 1..MOST_LANES {
            let start = own + loan * shared;
            let mut borrowers = Self::needing_over(needs, start);
            while borrowers != 0 {
                let borrower = borrowers.trailing_zeros() as usize;
                borrowers &= borrowers - 1;
                let lender =
                    (spare & u64::MAX << (borrower / BLOCK * BLOCK)).trailing_zeros() as usize;
                spare ^= 1 << lender;
                self.loans[loan][borrower] = (lender % BLOCK) as u8;
                let end = usize::from(needs[borrower]).min(start + shared);
                for (from, to) in (start * height..end * height).zip(own * height..) {
                    self.dealt.swap(
                        from * Self::TAGS + seat::<S>(borrower),
                        to * Self::TAGS + seat::<S>(lender),
                    );
                }
            }
        }
        layers
    }

    /// Whether so many layers are enough, if lanes are lent within each block.
    #[inline(always)]
    fn fits(simd: S, needs: Lanes<S>, layers: usize) -> bool {
        let shared = shared_of(simd, layers);
        let own = layers - shared;
        let mut fits = Self::needing_over(needs, own + MOST_LANES * shared) == 0;
        for block in (0..Self::TAGS).step_by(BLOCK) {
            let mut lanes = 0;
            for loan in 0..MOST_LANES {
                lanes +=
                    ((Self::needing_over(needs, own + loan * shared) >> block) as u16).count_ones();
            }
            fits &= lanes as usize <= BLOCK;
        }
        fits
    }

    /// A bit for each tag that needs more than so many layers.
    #[inline(always)]
    fn needing_over(needs: Lanes<S>, layers: usize) -> u64 {
        needs.simd_gt(layers.min(u8::MAX.into()) as u8).to_bitmask()
    }

    /// Takes up a round of the layers that were dealt, the shared ones first, and finds who takes
    /// each diagonal.
    #[simd]
    #[inline(never)]
    fn turn(&mut self, simd: S, layers: impl Iterator<Item = usize>) {
        let len = layer_height(simd) * Self::TAGS;
        for (layer, takes) in layers.zip(&mut *self.takes) {
            let fillings = &mut self.dealt[layer * len..][..len];
            transpose(simd, fillings, takes);
            fillings.fill(PADDING);
        }
    }

    /// Finds who spares each square in `N` layers, and tests the targets against that.
    #[simd]
    #[inline(never)]
    fn test<const N: usize>(&mut self, simd: S, tests: &Tests<'_>, ways: &mut Ways<'_, S>) {
        let spares = &mut *self.spares;
        let takes = &self.takes[..N];
        for row in each(tests.rows) {
            for column in each(tests.columns) {
                let queen = tests.lattice.queens[row][column % PLACES];
                let falling = queen.trailing_zeros() as usize % 64;
                let rising = (queen | 1).ilog2() as usize;
                for (layer, takes) in takes.iter().enumerate() {
                    spares.set(simd, layer, offset(row, column), takes[falling] | takes[rising]);
                }
            }
        }
        for (layer, takes) in takes.iter().enumerate() {
            spares.set(simd, layer, ALWAYS, takes[IS_PADDING]);
        }
        self.test_targets::<N, 1>(simd, tests, ways);
        self.test_targets::<N, 2>(simd, tests, ways);
        self.test_targets::<N, 3>(simd, tests, ways);
    }

    /// Tests the targets with so many firsts. Over half of all the time is spent here.
    #[simd]
    #[inline(never)]
    fn test_targets<const N: usize, const FIRSTS: usize>(
        &self,
        simd: S,
        tests: &Tests<'_>,
        ways: &mut Ways<'_, S>,
    ) {
        let spares = &*self.spares;
        let loans = self.loans;
        let endings = tests.endings;
        let mut ways = ways.reborrow();
        for target in tests.targets[FIRSTS - 1] {
            let entry = usize::from(target.entry);
            // The table may be cut short, and targets come in its order.
            if entry >= ways.len() {
                return;
            }
            let ending = &endings[usize::from(target.ending)];
            let first_own = shared_of(simd, N);
            let shared = spares.count::<S, FIRSTS>(simd, 0..first_own, ending);
            let own = spares.count::<S, FIRSTS>(simd, first_own..N, ending);
            if can_shuffle(simd) {
                let mut found = [own; MOST_LANES + 1];
                for (found, lanes) in found[1..].iter_mut().zip(loans) {
                    *found = shared.swizzle_dyn_within_blocks(lanes);
                }
                ways.add(simd, entry, found);
            } else {
                ways.add(simd, entry, [own, shared]);
            }
        }
    }
}
