//! The bottom of the join: one signature against 512 at a time.
//!
//! The 512 members are transposed, so that each diagonal has a vector which says who takes it.
//! For every group of up to seven diagonals, a table then says who survives each way to take some
//! of them. A probe looks up one row for each group, and the bits left standing in their AND are
//! its partners.
//!
//! ```text
//! probe   0100100 1000010 0001100
//!            |       |       |
//!            |       |       +-> table 0, row 0001100   0110...1011
//!            |       +---------> table 1, row 1000010   1100...1001
//!            +-----------------> table 2, row 0100100   0101...0011
//!                                                 AND   0100...0001   two solutions
//! ```

use fearless_simd::{prelude::*, u32x16, u64x8};
use fearless_simd_macros::simd;

use super::join::Batch;
use super::list::{List, Window};
use super::transpose::{Bits, LEAF, Transposed};

/// Set in a member that ranks level with its job's ceiling.
pub const LEVEL_BIT: usize = 62;

/// Diagonals in a group. Wider groups save look-ups, but outgrow the level-1 cache.
const GROUP: usize = 7;

/// Words in a row of a table.
const ROW: usize = LEAF / 64;

/// Probes whose rows are worked out together, before any is looked up.
const BURST: usize = 64;

/// The memory that one thread's leaves reuse.
pub struct Leaf<S: Simd> {
    members: Transposed<S>,
    tables: List,
}

/// Which bits of a signature choose the row in one table, and the table's first row.
#[derive(Clone, Copy, Default)]
struct Group {
    shift: u32,
    mask: u64,
    first_row: u64,
}

impl<S: Simd> Leaf<S> {
    pub fn new(simd: S) -> Self {
        Self { members: Transposed::new(simd), tables: List::default() }
    }

    /// Scores the pairs of a probe and one of up to [`LEAF`] members, as [`super::join`] says.
    #[inline(always)]
    pub fn score(&mut self, simd: S, probes: &mut Batch, members: &[u64], width: usize) -> u64 {
        self.members.load(simd, members);
        match width.div_ceil(GROUP) {
            0..=4 => score::<S, 4>(simd, self, probes, width),
            5 => score::<S, 5>(simd, self, probes, width),
            6 => score::<S, 6>(simd, self, probes, width),
            7 => score::<S, 7>(simd, self, probes, width),
            _ => score::<S, 8>(simd, self, probes, width),
        }
    }
}

#[simd]
fn score<S: Simd, const GROUPS: usize>(
    simd: S,
    leaf: &mut Leaf<S>,
    probes: &mut Batch,
    width: usize,
) -> u64 {
    let Leaf { members, tables } = leaf;
    let tables = tables.window();
    let groups = tabulate::<S, GROUPS>(simd, members, width, tables);
    let level = probe::<S, GROUPS, false>(simd, tables, &groups, &mut probes.level, members.all());
    let below = members.all() & !members.takers(LEVEL_BIT);
    // Nearly every leaf has no level member, and so needs one bit count for a probe, not two.
    if members.count_takers(LEVEL_BIT) == 0 {
        level + 2 * probe::<S, GROUPS, false>(simd, tables, &groups, &mut probes.below, below)
    } else {
        level + probe::<S, GROUPS, true>(simd, tables, &groups, &mut probes.below, below)
    }
}

/// Shares out the diagonals evenly, and writes the tables one after another.
#[inline(always)]
fn tabulate<S: Simd, const GROUPS: usize>(
    simd: S,
    members: &Transposed<S>,
    width: usize,
    tables: &mut Window,
) -> [Group; GROUPS] {
    let rows = tables.as_chunks_mut::<ROW>().0;
    let (mut groups, mut first_row) = ([Group::default(); GROUPS], 0);
    for (index, group) in groups.iter_mut().enumerate() {
        let diagonals = width * index / GROUPS..width * (index + 1) / GROUPS;
        let table = &mut rows[first_row..][..1 << diagonals.len()];
        let (shift, mask) = (diagonals.start as u32, table.len() as u64 - 1);
        *group = Group { shift, mask, first_row: first_row as u64 };
        first_row += table.len();
        members.all().store_slice(&mut table[0]);
        // Each diagonal doubles the table: the new rows are the old ones without its takers.
        for (bit, diagonal) in diagonals.enumerate() {
            let spared = !members.takers(diagonal);
            let (old, new) = table.split_at_mut(1 << bit);
            for (old, new) in old.iter().zip(new) {
                (Bits::from_slice(simd, old) & spared).store_slice(new);
            }
        }
    }
    groups
}

/// Counts all probes' partners. With `AGAIN`, those among `again` count a second time.
#[simd]
fn probe<S: Simd, const GROUPS: usize, const AGAIN: bool>(
    simd: S,
    tables: &Window,
    groups: &[Group; GROUPS],
    probes: &mut List,
    again: Bits<S>,
) -> u64 {
    let (mut found, mut left) = (Bits::splat(simd, 0), probes.len());
    let mut offsets = [[0; 2 * BURST]; 2];
    for burst in probes.padded().chunks(BURST) {
        for (groups, offsets) in groups.chunks(4).zip(&mut offsets) {
            locate(simd, groups, burst, offsets);
        }
        for probe in 0..left.min(BURST) {
            let mut partners = Bits::splat(simd, u64::MAX);
            for group in 0..GROUPS {
                let two = offsets[group / 4][2 * probe + group % 4 / 2];
                let offset = usize::from((two >> (group % 2 * 16)) as u16);
                partners &= Bits::from_slice(simd, &tables[offset..][..ROW]);
            }
            found += partners.count_ones();
            if AGAIN {
                found += (partners & again).count_ones();
            }
        }
        left = left.saturating_sub(BURST);
    }
    found.reduce_sum()
}

/// Works out where each probe's rows start in up to four tables, as four 16-bit offsets.
#[inline(always)]
fn locate<S: Simd>(simd: S, groups: &[Group], probes: &[u64], offsets: &mut [u32; 2 * BURST]) {
    for (probes, offsets) in probes.chunks_exact(8).zip(offsets.chunks_exact_mut(16)) {
        let probes = u64x8::from_slice(simd, probes);
        let mut fields = u64x8::splat(simd, 0);
        for (field, group) in (0..).zip(groups) {
            let row = (probes >> group.shift & group.mask) + group.first_row;
            // The field's place in memory must be the same in either byte order.
            let place = if cfg!(target_endian = "big") { field ^ 2 } else { field };
            fields |= row << (16 * place + ROW.ilog2());
        }
        fields.bitcast::<u32x16<S>>().store_slice(offsets);
    }
}
