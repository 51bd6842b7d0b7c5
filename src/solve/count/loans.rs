//! Evens out the lanes of a leaf, so that it needs fewer layers.
//!
//! The longest list is twice the mean, and would leave half of every leaf empty. So each round has
//! a *tier* of layers that are shared: there, the tags that have run out *lend* their lanes to those
//! that have most left.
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
//! The ways found in a tier are added up apart, and byte shuffles take them home.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::colour::Filling;
use super::tuning::{LEAF_DEPTH, MOST_LANES, ROUND, TIER};
use super::vector::{BLOCK, Lanes, can_shuffle, layer_height, seat};

const _: () = {
    assert!((LEAF_DEPTH + TIER) / 4 <= u8::MAX as usize, "a tag's layers must fit a byte");
    assert!(TIER.is_power_of_two() && TIER >= 8, "a shift must divide by a tier's layers");
    assert!(LEAF_DEPTH.is_multiple_of(ROUND), "every round needs a place for its loans");
};

/// A lane that a shuffle reads as zero.
const NO_LANE: u8 = u8::MAX;

/// How many layers of a round are shared. Rounds that are at least half full all have as many.
#[inline(always)]
pub fn shared_of<S: Simd>(simd: S, round: usize) -> usize {
    let height = layer_height(simd);
    if round * height >= ROUND / 2 { TIER / height } else { 1 }
}

/// The layers of a leaf: first the own ones of all rounds, and then a tier for each round.
#[derive(Clone, Copy)]
pub struct Stack {
    layers: usize,
    pub rounds: usize,
    own: usize,
    shared: usize,
}

impl Stack {
    #[inline(always)]
    fn new<S: Simd>(simd: S, layers: usize) -> Self {
        // Rounds are of like size, so if there are several, each is at least half full.
        let rounds = (layers * layer_height(simd)).div_ceil(ROUND);
        let shared = shared_of(simd, if rounds == 1 { layers } else { ROUND });
        Self { layers, rounds, own: layers - rounds * shared, shared }
    }

    #[inline(always)]
    pub fn own(self, round: usize) -> Range<usize> {
        self.own * round / self.rounds..self.own * (round + 1) / self.rounds
    }

    #[inline(always)]
    pub fn tier(self, round: usize) -> Range<usize> {
        self.own + round * self.shared..self.own + (round + 1) * self.shared
    }
}

/// Where a tier's worth of one tag's fillings begins.
struct Place {
    layer: usize,
    lane: usize,
}

pub struct Loans<S: Simd> {
    /// For each round, the lanes that each tag has in its tier: its own, and then those it borrows.
    pub lanes: [[Lanes<S>; MOST_LANES]; LEAF_DEPTH / ROUND],
    /// From where and to where.
    moves: Vec<[Place; 2]>,
}

impl<S: Simd> Loans<S> {
    pub fn new(simd: S) -> Self {
        Self { lanes: [[Lanes::<S>::splat(simd, NO_LANE); _]; _], moves: Vec::new() }
    }

    /// Takes the layers that each tag needs, and moves fillings into the lanes that are lent.
    #[simd]
    #[inline(never)]
    pub fn lend(&mut self, simd: S, needs: Lanes<S>, dealt: &mut [Filling]) -> Stack {
        let most = usize::from(needs.reduce_max());
        if !can_shuffle(simd) {
            return Stack::new(simd, most);
        }
        let mut stack = Stack::new(simd, fullest_block::<S>(needs).div_ceil(BLOCK));
        while !self.find_lenders(simd, needs, stack) {
            stack = Stack::new(simd, stack.layers + 1);
        }
        let height = layer_height(simd);
        for [from, to] in &self.moves {
            let end = usize::from(needs[from.lane]).min(from.layer + stack.shared);
            for (from_row, to_row) in (from.layer * height..end * height).zip(to.layer * height..) {
                dealt.swap(
                    from_row * Lanes::<S>::LEN + seat::<S>(from.lane),
                    to_row * Lanes::<S>::LEN + seat::<S>(to.lane),
                );
            }
        }
        stack
    }

    /// Plans a move for all that sticks out of the stack, within each block, or returns false.
    #[inline(always)]
    fn find_lenders(&mut self, simd: S, needs: Lanes<S>, stack: Stack) -> bool {
        let splat = |layers: usize| Lanes::<S>::splat(simd, layers as u8);
        // Most stacks that are too low show it in a mere count.
        let above_own = (needs + splat(stack.shared - 1)).saturating_sub(splat(stack.own));
        if fullest_block::<S>(above_own >> stack.shared.ilog2()) > BLOCK * stack.rounds {
            return false;
        }
        let own_lanes = Lanes::<S>::from_fn(simd, |lane| (lane % BLOCK) as u8);
        let no_lanes = Lanes::<S>::splat(simd, NO_LANE);
        // For each tag, how many of its layers have a place.
        let mut placed = splat(stack.layers);
        self.moves.clear();
        for (round, lanes) in self.lanes[..stack.rounds].iter_mut().enumerate() {
            let tier = stack.tier(round).start;
            let is_in_use = needs.simd_gt(splat(tier));
            let mut spare = (!is_in_use).to_bitmask();
            *lanes = [no_lanes; MOST_LANES];
            lanes[0] = is_in_use.select(own_lanes, no_lanes);
            for lanes in &mut lanes[1..] {
                let mut borrowers = needs.simd_gt(placed).to_bitmask();
                while borrowers != 0 {
                    let borrower = borrowers.trailing_zeros() as usize;
                    borrowers &= borrowers - 1;
                    let lenders = spare & ((1 << BLOCK) - 1) << (borrower / BLOCK * BLOCK);
                    if lenders == 0 {
                        continue;
                    }
                    let lender = lenders.trailing_zeros() as usize;
                    spare ^= 1 << lender;
                    lanes[borrower] = (lender % BLOCK) as u8;
                    let from = Place { layer: placed[borrower].into(), lane: borrower };
                    self.moves.push([from, Place { layer: tier, lane: lender }]);
                    placed[borrower] += stack.shared as u8;
                }
            }
        }
        needs.simd_le(placed).all_true()
    }
}

/// The largest sum of a block's lanes.
#[inline(always)]
fn fullest_block<S: Simd>(lanes: Lanes<S>) -> usize {
    let sum = |block: &[u8; BLOCK]| block.iter().map(|&lane| u32::from(lane)).sum::<u32>();
    lanes.as_slice().as_chunks().0.iter().map(sum).max().unwrap_or(0) as usize
}
