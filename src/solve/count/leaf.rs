//! The bottom of the join: one signature against 512 at a time.
//!
//! The 512 members are transposed, so that each diagonal has a vector which says who takes it.
//! For every group of up to eight diagonals, a table then says who survives each way to take some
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

use fearless_simd::{prelude::*, u16x32, u64x8};
use fearless_simd_macros::simd;

use super::bits::BitCounter;
use super::join::Batch;
use super::list::{List, Window};
use super::transpose::{Bits, LEAF, Transposed, first};

/// With so many probes, groups of eight diagonals save more look-ups than their tables cost.
/// With fewer, groups have seven.
const MANY_PROBES: usize = 600;

/// Words in a row of a table.
const ROW: usize = LEAF / 64;

/// Probes whose rows are worked out together, before any is looked up.
const BURST: usize = 64;

/// Where each probe of a burst has its rows in four tables.
type Offsets = [u16; 4 * BURST];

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

    /// Scores the pairs of a probe and one of the members, as [`super::join`] says.
    #[inline(always)]
    pub fn score(&mut self, simd: S, probes: &mut Batch, members: Members, width: usize) -> u64 {
        self.members.load(simd, members.padded, width);
        match width.div_ceil(if probes.len() < MANY_PROBES { 7 } else { 8 }) {
            0..=4 => score::<S, 4>(simd, self, probes, members, width),
            5 => score::<S, 5>(simd, self, probes, members, width),
            6 => score::<S, 6>(simd, self, probes, members, width),
            7 => score::<S, 7>(simd, self, probes, members, width),
            _ => score::<S, 8>(simd, self, probes, members, width),
        }
    }
}

/// Up to [`LEAF`] signatures, of which the first few rank below the ceiling and the rest level.
#[derive(Clone, Copy)]
pub struct Members<'a> {
    pub padded: &'a [u64],
    pub len: usize,
    pub below: usize,
}

#[simd]
fn score<S: Simd, const GROUPS: usize>(
    simd: S,
    leaf: &mut Leaf<S>,
    probes: &mut Batch,
    members: Members<'_>,
    width: usize,
) -> u64 {
    let (all, below) = (first(simd, members.len), first(simd, members.below));
    let tables = leaf.tables.window();
    let groups = tabulate::<S, GROUPS>(&leaf.members, all, width, tables);
    let level = probe::<S, GROUPS, false>(simd, tables, &groups, &mut probes.level, all);
    // Nearly every leaf has no level member, and so needs one bit count for a probe, not two.
    if members.below == members.len {
        level + 2 * probe::<S, GROUPS, false>(simd, tables, &groups, &mut probes.below, below)
    } else {
        level + probe::<S, GROUPS, true>(simd, tables, &groups, &mut probes.below, below)
    }
}

/// Shares out the diagonals evenly, and writes the tables one after another.
#[inline(always)]
fn tabulate<S: Simd, const GROUPS: usize>(
    members: &Transposed<S>,
    all: Bits<S>,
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
        all.store_slice(&mut table[0]);
        // Each diagonal doubles the table: the new rows are the old ones without its takers.
        for (bit, diagonal) in diagonals.enumerate() {
            let spared = !members.takers(diagonal);
            let (old, new) = table.split_at_mut(1 << bit);
            for (old, new) in old.iter().zip(new) {
                (Bits::from_slice(all.simd, old) & spared).store_slice(new);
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
    let (mut found, mut rest, mut left) =
        (BitCounter::new(simd), Bits::splat(simd, 0), probes.len());
    let mut offsets = [[0; 4 * BURST]; 2];
    for burst in probes.padded().chunks(BURST) {
        for (groups, offsets) in groups.chunks(4).zip(&mut offsets) {
            locate(simd, groups, burst, offsets);
        }
        let len = left.min(BURST);
        left -= len;
        for four in 0..len / 4 {
            let mut partners = [again; 4];
            for (probe, partners) in (4 * four..).zip(&mut partners) {
                *partners = look_up::<S, GROUPS>(simd, tables, &offsets, probe);
            }
            found.add(partners);
            if AGAIN {
                partners.iter_mut().for_each(|partners| *partners &= again);
                found.add(partners);
            }
        }
        // The counter takes four at a time, so the last few are counted directly.
        for probe in len - len % 4..len {
            let partners = look_up::<S, GROUPS>(simd, tables, &offsets, probe);
            rest += partners.count_ones();
            if AGAIN {
                rest += (partners & again).count_ones();
            }
        }
    }
    found.total() + rest.reduce_sum()
}

/// The members that share no diagonal with one probe of a burst.
#[inline(always)]
fn look_up<S: Simd, const GROUPS: usize>(
    simd: S,
    tables: &Window,
    offsets: &[Offsets; 2],
    probe: usize,
) -> Bits<S> {
    let mut partners = Bits::splat(simd, u64::MAX);
    for group in 0..GROUPS {
        let field = if cfg!(target_endian = "big") { 3 - group % 4 } else { group % 4 };
        let offset = usize::from(offsets[group / 4][4 * probe + field]);
        partners &= Bits::from_slice(simd, &tables[offset..][..ROW]);
    }
    partners
}

/// Works out where each probe's rows start in up to four tables, as four 16-bit offsets.
#[inline(always)]
fn locate<S: Simd>(simd: S, groups: &[Group], probes: &[u64], offsets: &mut Offsets) {
    let place = |field: u32| 16 * field + ROW.ilog2();
    let fields = || (0..).map(place).zip(groups);
    let first_rows: u64 = fields().map(|(place, group)| group.first_row << place).sum();
    let lowest = groups[0].shift;
    for (probes, offsets) in probes.chunks_exact(8).zip(offsets.chunks_exact_mut(32)) {
        let probes = u64x8::from_slice(simd, probes) >> lowest;
        let mut rows = u64x8::splat(simd, first_rows);
        for (place, group) in fields() {
            rows += probes << (place + lowest - group.shift) & group.mask << place;
        }
        rows.bitcast::<u16x32<S>>().store_slice(offsets);
    }
}
