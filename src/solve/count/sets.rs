//! Sets of rows of one size: listing them, numbering them, and picking them from a larger set.

use crate::board::{Rows, each_row};

/// The sets of `size` rows out of `n`, in increasing order.
pub fn sets_of(size: usize, n: usize) -> impl Iterator<Item = Rows> {
    let next = |&set: &Rows| {
        // Gosper's step: carry the lowest run of ones up, and drop what is left to the bottom.
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(move |&set| set < 1 << n)
}

/// Finds a set's position in [`sets_of`] with two look-ups, one for each half of its bits.
pub struct SetIndex {
    low_bits: usize,
    /// The position of the first set with the same high bits.
    high: Vec<u32>,
    /// The position among the sets that share their high bits.
    low: Vec<u32>,
}

impl SetIndex {
    pub fn new(size: usize, n: usize) -> Self {
        let low_bits = n / 2;
        let (mut high, mut low) = (vec![u32::MAX; 1 << (n - low_bits)], vec![0; 1 << low_bits]);
        for (position, set) in (0..).zip(sets_of(size, n)) {
            let first = &mut high[set as usize >> low_bits];
            *first = position.min(*first);
            low[set as usize % (1 << low_bits)] = position - *first;
        }
        Self { low_bits, high, low }
    }

    #[inline(always)]
    pub fn of(&self, set: Rows) -> usize {
        let low = set as usize & ((1 << self.low_bits) - 1);
        (self.high[set as usize >> self.low_bits] + self.low[low]) as usize
    }
}

/// Picks from a set of up to 14 rows, as `PDEP` would, but at one speed on every CPU.
pub struct Picker([[Rows; 1 << Self::BITS]; 2]);

impl Picker {
    /// Bits of a pick that one look-up settles.
    const BITS: usize = 7;

    #[inline(always)]
    pub fn among(rows: Rows) -> Self {
        let mut tables = [[0; 1 << Self::BITS]; 2];
        for (index, row) in each_row(rows).enumerate() {
            let (old, new) = tables[index / Self::BITS].split_at_mut(1 << (index % Self::BITS));
            old.iter().zip(new).for_each(|(old, new)| *new = old | 1 << row);
        }
        Self(tables)
    }

    /// Bit k of `pick` says whether to take the set's k-th row.
    #[inline(always)]
    pub fn pick(&self, pick: u64) -> Rows {
        let [low, high] = [pick, pick >> Self::BITS].map(|bits| bits as usize % (1 << Self::BITS));
        self.0[0][low] | self.0[1][high]
    }
}
