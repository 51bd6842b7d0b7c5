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

use std::array::from_fn;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::colour::{Filling, IS_PADDING, LANE, Lattice, PADDING};
use super::lines::{Lines, PLACES, each};
use super::loans::{Loans, shared_of};
use super::tail::{ALWAYS, Ending, Offset, SQUARE, TAIL, Target, UNIT, offset, other_two};
use super::tuning::{LEAF_DEPTH, ROUND};
use super::vector::{Lanes, Words, can_shuffle, count_bits, layer_height, seat, transpose};
use super::ways::Ways;
use crate::error::Error;
use crate::memory::grow;

const _: () = {
    assert!(ROUND * 6 <= u8::MAX as usize, "a round's ways must fit a byte");
    assert!(ROUND * 8 <= SQUARE, "a square must hold a round of the widest vectors");
};

/// Who spares each square, layer after layer. It has all that an offset can reach, so that none
/// needs a check.
#[repr(align(64))]
struct Spares([u8; Offset::MAX as usize * UNIT + SQUARE]);

impl Spares {
    #[inline(always)]
    fn place<S: Simd>(layer: usize, square: Offset) -> Range<usize> {
        let start = usize::from(square) * UNIT + layer * Lanes::<S>::LEN;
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
    loans: Loans<S>,
    /// Who takes each diagonal, in each layer.
    takes: Box<[[Words<S>; 64]; ROUND / 4]>,
    spares: Box<Spares>,
}

impl<S: Simd> Leaf<S> {
    const TAGS: usize = Lanes::<S>::LEN;

    pub fn new(simd: S) -> Result<Self, Error> {
        let mut dealt = Vec::new();
        grow(&mut dealt, LEAF_DEPTH * Self::TAGS, PADDING)?;
        Ok(Self {
            dealt,
            loans: Loans::new(simd),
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
            let stack = self.loans.lend(simd, needs, &mut self.dealt);
            for round in 0..stack.rounds {
                let (tier, own) = (stack.tier(round), stack.own(round));
                let layers = tier.len() + own.len();
                debug_assert_eq!(tier.len(), shared_of(simd, layers));
                self.turn(simd, tier.chain(own));
                // A known number of layers unrolls the innermost loops.
                match layers {
                    1 => self.test::<1>(simd, round, tests, ways),
                    2 => self.test::<2>(simd, round, tests, ways),
                    3 => self.test::<3>(simd, round, tests, ways),
                    4 => self.test::<4>(simd, round, tests, ways),
                    5 => self.test::<5>(simd, round, tests, ways),
                    6 => self.test::<6>(simd, round, tests, ways),
                    7 => self.test::<7>(simd, round, tests, ways),
                    8 => self.test::<8>(simd, round, tests, ways),
                    9 => self.test::<9>(simd, round, tests, ways),
                    10 => self.test::<10>(simd, round, tests, ways),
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
        // It has all that a shifted filling can reach, so that none needs a check.
        let mut next: [u32; 1 << (Filling::BITS as usize - LANE)] = from_fn(|seat| seat as u32);
        let mut places = [0; 256];
        let dealt = &mut self.dealt[..];
        'full: while !list.is_empty() {
            let (fillings, rest) = list.split_at(list.len().min(places.len()));
            // In one loop, each load from `next` would wait for the place of the last filling.
            for (filling, place) in fillings.iter().zip(&mut places) {
                let next = &mut next[(filling >> LANE) as usize];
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
        Lanes::<S>::from_fn(simd, |lane| {
            let len = (next[seat::<S>(lane)] / Self::TAGS as u32).min(LEAF_DEPTH as u32);
            len.div_ceil(layer_height(simd) as u32) as u8
        })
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
    fn test<const N: usize>(
        &mut self,
        simd: S,
        round: usize,
        tests: &Tests<'_>,
        ways: &mut Ways<'_, S>,
    ) {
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
        self.test_targets::<N, 1>(simd, round, tests, ways);
        self.test_targets::<N, 2>(simd, round, tests, ways);
        self.test_targets::<N, 3>(simd, round, tests, ways);
    }

    /// Tests the targets with so many firsts. Over half of all the time is spent here.
    #[simd]
    #[inline(never)]
    fn test_targets<const N: usize, const FIRSTS: usize>(
        &self,
        simd: S,
        round: usize,
        tests: &Tests<'_>,
        ways: &mut Ways<'_, S>,
    ) {
        let spares = &*self.spares;
        let loans = self.loans.lanes[round];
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
            let mut found = own;
            if can_shuffle(simd) {
                for lanes in loans {
                    found = found.saturating_add(shared.swizzle_dyn_within_blocks(lanes));
                }
            } else {
                found += shared;
            }
            ways.add(entry, found);
        }
    }
}
