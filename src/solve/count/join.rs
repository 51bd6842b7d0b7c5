//! Finds the pairs of signatures, one from each half, that share no bit.
//!
//! One list, the *members*, is cut into leaves, and the other *probes* them. Members that all take
//! some diagonal need not meet the probes that take it too. So the join keeps peeling off the
//! members that take a popular diagonal, and sends them down with about half as many probes.
//!
//! A pair *scores* 2 if both rank below the job's ceiling, and 1 if either is level with it.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::leaf::{Leaf, Members};
use super::list::List;
use super::transpose::{LEAF, Transposed};
use super::vector::{Packer, WIDEST, Words, has_bit, load, others};
use crate::solve::{Control, Stopped};

/// With fewer probes than this, peeling costs more than it saves.
const WORTH_PEELING: usize = LEAF;

/// Signatures of one half, by how they rank against the job's ceiling.
#[derive(Default)]
pub struct Batch {
    pub below: List,
    pub level: List,
}

impl Batch {
    pub fn len(&self) -> usize {
        self.below.len() + self.level.len()
    }

    pub fn clear(&mut self) {
        self.below.clear();
        self.level.clear();
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Rank {
    Below,
    Level,
}

/// One thread's joins, and the memory that they reuse.
pub struct Join<'a, S: Simd> {
    simd: S,
    control: &'a Control,
    leaf: Leaf<S>,
    sample: Transposed<S>,
    members: Batch,
    scratch: List,
    /// Lists for the probes and the members that are sent down, a pair for each depth.
    spare: Vec<(Batch, List)>,
}

impl<'a, S: Simd> Join<'a, S> {
    pub fn new(simd: S, control: &'a Control) -> Self {
        let (leaf, sample) = (Leaf::new(simd), Transposed::new(simd));
        let (members, scratch, spare) = Default::default();
        Self { simd, control, leaf, sample, members, scratch, spare }
    }

    /// Adds up the scores of all disjoint pairs among signatures of `width` bits.
    #[inline(always)]
    pub fn score(&mut self, mut halves: [&mut Batch; 2], width: usize) -> Result<u64, Stopped> {
        // The longer list can be peeled more often.
        halves.sort_by_key(|batch| batch.len());
        let [probes, longer] = halves;
        let Batch { mut below, mut level } = std::mem::take(&mut self.members);
        let mut score = 0;
        for (members, all, rank) in
            [(&mut below, &longer.below, Rank::Below), (&mut level, &longer.level, Rank::Level)]
        {
            members.clear();
            members.extend(all.entries());
            score += peel(self.simd, self, probes, members, rank, width)?;
        }
        // What is left of both shares the last leaves.
        let first_level = below.len();
        below.extend(level.entries());
        score += self.sweep(probes, &mut below, first_level, width)?;
        self.members = Batch { below, level };
        Ok(score)
    }

    /// Scores every probe against every member. The members after the first `below` rank level.
    #[inline(always)]
    fn sweep(
        &mut self,
        probes: &mut Batch,
        members: &mut List,
        below: usize,
        width: usize,
    ) -> Result<u64, Stopped> {
        let (len, mut score) = (members.len(), 0);
        for (start, padded) in (0..).step_by(LEAF).zip(members.padded().chunks(LEAF)) {
            self.control.check()?;
            let [len, below] = [len, below].map(|end| end.saturating_sub(start).min(LEAF));
            score += self.leaf.score(self.simd, probes, Members { padded, len, below }, width);
        }
        Ok(score)
    }

    /// For each diagonal, how many of a sample of [`LEAF`] entries take it. The list has as many.
    #[inline(always)]
    fn census(&mut self, list: &List, width: usize) -> [usize; 64] {
        self.sample.load(self.simd, list.entries(), width);
        let mut census = [0; 64];
        for (diagonal, takers) in census[..width].iter_mut().enumerate() {
            *takers = self.sample.takers(diagonal).count_ones().reduce_sum() as usize;
        }
        census
    }
}

/// Scores the members that can be peeled off. The others stay in the list.
#[simd]
fn peel<S: Simd>(
    simd: S,
    join: &mut Join<'_, S>,
    probes: &mut Batch,
    members: &mut List,
    rank: Rank,
    width: usize,
) -> Result<u64, Stopped> {
    if members.len() <= LEAF || probes.below.len() < WORTH_PEELING {
        return Ok(0);
    }
    let (mut sparers, mut takers) = join.spare.pop().unwrap_or_default();
    let mut spared = join.census(&probes.below, width);
    let mut score = 0;
    while members.len() > LEAF {
        let taking = join.census(members, width);
        let leaves = |diagonal: usize| taking[diagonal] * members.len() / (LEAF * LEAF);
        // The probes saved count twice over, since the next peeling builds on this one.
        let saving = |&diagonal: &usize| leaves(diagonal) * spared[diagonal].pow(2);
        let Some(diagonal) = (0..width).max_by_key(saving).filter(|best| saving(best) > 0) else {
            break;
        };
        spared[diagonal] = 0;
        let removal = Removal { diagonal: diagonal as u32, top: width as u32 - 1 };
        take_out(simd, members, removal, &mut takers, &mut join.scratch);
        if takers.len() > 0 {
            spare(simd, &mut probes.below, removal, &mut sparers.below);
            spare(simd, &mut probes.level, removal, &mut sparers.level);
            score += peel(simd, join, &mut sparers, &mut takers, rank, width - 1)?;
            let below = if rank == Rank::Below { takers.len() } else { 0 };
            score += join.sweep(&mut sparers, &mut takers, below, width - 1)?;
        }
    }
    join.spare.push((sparers, takers));
    Ok(score)
}

/// Takes a settled diagonal out of signatures by moving their top bit into its place. Narrower
/// signatures need fewer look-ups, and this is cheap on every CPU, which `PEXT` is not.
#[derive(Clone, Copy)]
struct Removal {
    diagonal: u32,
    top: u32,
}

impl Removal {
    /// The top bit in its new place. It stays behind too, but nothing looks above the width.
    #[inline(always)]
    fn moved<S: Simd>(self, words: Words<S>) -> Words<S> {
        words >> (self.top - self.diagonal) & (1 << self.diagonal)
    }
}

/// Copies the probes that leave the diagonal free.
#[simd]
fn spare<S: Simd>(simd: S, probes: &mut List, removal: Removal, sparers: &mut List) {
    sparers.clear();
    let mut packer = Packer::new(sparers.room(probes.len()));
    for words in probes.padded().as_chunks::<WIDEST>().0 {
        for words in words.chunks_exact(Words::<S>::LEN) {
            let words = load(simd, words);
            let free = others::<S>(has_bit::<S>(words, removal.diagonal));
            // The diagonal is free in all that are kept, so it need not be cleared.
            packer.add(simd, words | removal.moved::<S>(words), free, 0);
        }
    }
    let len = packer.len();
    sparers.keep(len);
}

/// Moves out the members that take the diagonal, but only whole leaves of them: a leaf costs the
/// same whether it is full or not. `rest` is scratch space.
#[simd]
fn take_out<S: Simd>(
    simd: S,
    members: &mut List,
    removal: Removal,
    takers: &mut List,
    rest: &mut List,
) {
    takers.clear();
    rest.clear();
    let len = members.len();
    let room = takers.room(len + WIDEST);
    let (mut taken, mut left) = (Packer::new(room), Packer::new(rest.room(len)));
    for words in members.padded().as_chunks::<WIDEST>().0 {
        for words in words.chunks_exact(Words::<S>::LEN) {
            let words = load(simd, words);
            let takes = has_bit::<S>(words, removal.diagonal);
            taken.add(simd, words, takes, 0);
            left.add(simd, words, others::<S>(takes), 0);
        }
    }
    // The padding takes every diagonal, so it follows the last true taker.
    let left = left.len();
    let taken = len - left;
    let whole = taken - taken % LEAF;
    rest.keep(left);
    rest.extend(&room[whole..taken]);
    std::mem::swap(members, rest);
    for words in room[..whole].chunks_exact_mut(Words::<S>::LEN) {
        let taker = load(simd, words);
        (taker & !(1 << removal.diagonal) | removal.moved::<S>(taker)).store_slice(words);
    }
    takers.keep(whole);
}
