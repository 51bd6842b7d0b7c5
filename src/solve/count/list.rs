//! A growing list of words that whole registers can be written to and read from.

use super::vector::WIDEST;

/// What follows the last entry. With every bit set, it clashes with everything.
pub const PADDING: u64 = u64::MAX;

/// Room whose length is known when compiling, so that a 16-bit index needs no bounds check.
pub type Window = [u64; (1 << 16) + WIDEST];

/// Unlike a `Vec`, it keeps initialised room past its end, so filling it needs no unsafe code.
/// It starts on a cache line, so that no register is loaded from two.
#[derive(Default)]
pub struct List {
    words: Vec<u64>,
    start: usize,
    end: usize,
}

impl List {
    #[inline]
    pub fn len(&self) -> usize {
        self.end - self.start
    }

    #[inline]
    pub fn clear(&mut self) {
        self.end = self.start;
    }

    #[inline]
    pub fn entries(&self) -> &[u64] {
        &self.words[self.start..self.end]
    }

    /// Room for `count` more entries and a register's overshoot. [`Self::keep`] claims it.
    #[inline]
    pub fn room(&mut self, count: usize) -> &mut [u64] {
        if self.words.len() < self.end + count + WIDEST {
            self.grow(count);
        }
        &mut self.words[self.end..]
    }

    /// Like [`Self::room`], for 65,536 entries.
    #[inline]
    pub fn window(&mut self) -> &mut Window {
        self.room(1 << 16).first_chunk_mut().expect("the room is as large as asked")
    }

    /// Makes entries of the first `count` words written to [`Self::room`].
    #[inline]
    pub fn keep(&mut self, count: usize) {
        self.end += count;
    }

    pub fn extend(&mut self, entries: &[u64]) {
        self.room(entries.len())[..entries.len()].copy_from_slice(entries);
        self.keep(entries.len());
    }

    /// The entries, padded to a whole number of registers.
    #[inline]
    pub fn padded(&mut self) -> &mut [u64] {
        self.room(0)[..WIDEST].fill(PADDING);
        let len = self.len().next_multiple_of(WIDEST);
        &mut self.words[self.start..][..len]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        // Gentler than doubling: the longest lists decide how much memory a thread takes.
        let mut words = vec![0u64; (self.len() + count) / 4 * 5 + 3 * WIDEST];
        let start = words.as_ptr().align_offset(WIDEST * size_of::<u64>()).min(WIDEST);
        let end = start + self.len();
        words[start..end].copy_from_slice(self.entries());
        *self = Self { words, start, end };
    }
}
