//! Finds the pairs of signatures, one from each half, that share no bit.
//!
//! One list, the *members*, is cut into leaves, and the other *probes* them. Members that all take
//! some diagonal need not meet the probes that take it too. So the join keeps peeling off the
//! members that take a popular diagonal, and sends them down with about half as many probes.
//!
//! A pair *scores* 2 if both rank below the job's ceiling, and 1 if either is level with it.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::leaf::{LEVEL_BIT, Leaf};
use super::list::List;
use super::transpose::{LEAF, Transposed};
use super::vector::{WIDEST, Words, is_zero, load, pack};
use crate::solve::{Control, Stopped};

/// With fewer probes than this, peeling costs more than it saves.
const WORTH_PEELING: usize = 600;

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

/// One thread's joins, and the memory that they reuse.
pub struct Join<'a, S: Simd> {
    simd: S,
    control: &'a Control,
    leaf: Leaf<S>,
    sample: Transposed<S>,
    members: List,
    /// Lists for the probes and the members that are sent down, a pair for each depth.
    spare: Vec<(Batch, List)>,
}

impl<'a, S: Simd> Join<'a, S> {
    pub fn new(simd: S, control: &'a Control) -> Self {
        let (leaf, sample) = (Leaf::new(simd), Transposed::new(simd));
        Self { simd, control, leaf, sample, members: List::default(), spare: Vec::new() }
    }

    /// Adds up the scores of all disjoint pairs among signatures of `width` bits.
    #[inline(always)]
    pub fn score(&mut self, mut halves: [&mut Batch; 2], width: usize) -> Result<u64, Stopped> {
        // The longer list can be peeled more often.
        halves.sort_by_key(|batch| batch.len());
        let [probes, longer] = halves;
        let mut members = std::mem::take(&mut self.members);
        members.clear();
        members.extend(longer.below.entries());
        let peeled = peel(self.simd, self, probes, &mut members, width)?;
        for level in longer.level.entries() {
            members.extend(&[level | 1 << LEVEL_BIT]);
        }
        let rest = self.sweep(probes, &members, width)?;
        self.members = members;
        Ok(peeled + rest)
    }

    /// Scores every probe against every member.
    #[inline(always)]
    fn sweep(&mut self, probes: &mut Batch, members: &List, width: usize) -> Result<u64, Stopped> {
        let mut score = 0;
        for leaf in members.entries().chunks(LEAF) {
            self.control.check()?;
            score += self.leaf.score(self.simd, probes, leaf, width);
        }
        Ok(score)
    }

    /// For each diagonal, how many of a sample of up to [`LEAF`] entries take it.
    #[inline(always)]
    fn census(&mut self, list: &List, width: usize) -> [usize; 64] {
        self.sample.load(self.simd, list.entries());
        let mut census = [0; 64];
        for (diagonal, takers) in census[..width].iter_mut().enumerate() {
            *takers = self.sample.count_takers(diagonal);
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
    width: usize,
) -> Result<u64, Stopped> {
    if members.len() <= LEAF || probes.len() < WORTH_PEELING {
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
        take_out(simd, members, removal, &mut takers);
        if takers.len() > 0 {
            spare(simd, &mut probes.below, removal, &mut sparers.below);
            spare(simd, &mut probes.level, removal, &mut sparers.level);
            score += peel(simd, join, &mut sparers, &mut takers, width - 1)?;
            score += join.sweep(&mut sparers, &takers, width - 1)?;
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
    #[inline(always)]
    fn apply<S: Simd>(self, words: Words<S>) -> Words<S> {
        // The top bit stays behind too, but nothing looks above the width.
        let moved = words >> (self.top - self.diagonal) & (1 << self.diagonal);
        words & !(1 << self.diagonal) | moved
    }
}

/// Copies the probes that leave the diagonal free.
#[simd]
fn spare<S: Simd>(simd: S, probes: &mut List, removal: Removal, sparers: &mut List) {
    sparers.clear();
    let (room, mut count) = (sparers.room(probes.len()), 0);
    for words in probes.padded().chunks_exact(Words::<S>::LEN) {
        let words = load(simd, words);
        let free = is_zero(simd, words & (1 << removal.diagonal));
        count += pack(simd, removal.apply::<S>(words), free, &mut room[count..]);
    }
    sparers.keep(count);
}

/// Moves out the members that take the diagonal, but only whole leaves of them: a leaf costs the
/// same whether it is full or not.
#[simd]
fn take_out<S: Simd>(simd: S, members: &mut List, removal: Removal, takers: &mut List) {
    takers.clear();
    let len = members.len();
    let (room, list) = (takers.room(len + WIDEST), members.padded());
    let (mut taken, mut left) = (0, 0);
    for start in (0..list.len()).step_by(Words::<S>::LEN) {
        let words = load(simd, &list[start..]);
        let free = is_zero(simd, words & (1 << removal.diagonal));
        taken += pack(simd, words, !free, &mut room[taken..]);
        left += pack(simd, words, free, &mut list[left..]);
    }
    // The padding takes every diagonal, so it follows the last true taker.
    let taken = len - left;
    let whole = taken - taken % LEAF;
    members.truncate(left);
    members.extend(&room[whole..taken]);
    for words in room[..whole].chunks_exact_mut(Words::<S>::LEN) {
        removal.apply::<S>(load(simd, words)).store_slice(words);
    }
    takers.keep(whole);
}
