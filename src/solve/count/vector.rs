//! The only code that knows one instruction set from another.
//!
//! Everything else is written once over [`Simd`], whose value proves that the CPU has the
//! instructions.

use fearless_simd::{Level, prelude::*};

/// The instructions to count with. Every choice gives the same answers.
#[derive(Clone, Copy, Debug)]
pub struct Backend(pub Level);

impl Backend {
    /// The fastest that this CPU has.
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// All that this CPU has, by name. `portable` is what every CPU of its kind has.
    pub fn available() -> Vec<(&'static str, Self)> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let extensions = [
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("avx512", best.as_avx512().map(Level::Avx512)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let extensions = [("best", Some(best))];
        let levels = [("portable", Some(Level::baseline()))].into_iter().chain(extensions);
        levels.filter_map(|(name, level)| Some((name, Self(level?)))).collect()
    }
}

/// As many 64-bit words as one register holds: two, four or eight.
pub type Words<S> = <S as Simd>::u64s;

/// One bit for each word of a register, from the lowest up.
pub type Flags = usize;

/// The most words that any register holds. Lists are padded to a multiple of this.
pub const WIDEST: usize = 8;

/// The first register's worth of a slice.
#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u64]) -> Words<S> {
    Words::<S>::from_slice(simd, &words[..Words::<S>::LEN])
}

/// Which words have no bit set.
#[inline(always)]
pub fn is_zero<S: Simd>(words: Words<S>) -> Flags {
    words.simd_eq(0).to_bitmask() as Flags
}

/// Which words have this bit set.
#[inline(always)]
pub fn has_bit<S: Simd>(words: Words<S>, bit: u32) -> Flags {
    (words << (63 - bit)).bitcast::<S::i64s>().simd_lt(0).to_bitmask() as Flags
}

/// The words that are not flagged.
#[inline(always)]
pub fn others<S: Simd>(flags: Flags) -> Flags {
    flags ^ ((1 << Words::<S>::LEN) - 1)
}

/// Appends words to a slice, a register at a time.
pub struct Packer<'a> {
    room: &'a mut [u64],
    /// Narrower than an index, so that one comparison is the whole bounds check.
    len: u32,
}

impl<'a> Packer<'a> {
    #[inline(always)]
    pub fn new(room: &'a mut [u64]) -> Self {
        Self { room, len: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Appends the flagged words, each with the `common` bits set.
    ///
    /// It may scribble on a whole register's worth of room: that is what spares it a branch.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, words: Words<S>, keep: Flags, common: u64) {
        let out = &mut self.room[self.len as usize..self.len as usize + Words::<S>::LEN];
        match Words::<S>::LEN {
            2 => {
                (words | common).store_slice(out);
                out[0] = out[!keep & 1];
                // The oldest CPUs have no instruction to count bits.
                return self.len += (keep - (keep >> 1)) as u32;
            }
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            4 => {
                let avx2 = simd.level().as_avx2().expect("four words mean AVX2");
                (avx2::pack(avx2, words.as_slice(), keep) | common).store_slice(out);
            }
            _ => {
                let keep = S::mask64s::from_bitmask(simd, keep as u64);
                (words.compress(keep) | common).store_slice(out);
            }
        }
        self.len += keep.count_ones();
    }
}

/// AVX2 has no instruction for packing, so a table says how to permute the words.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2 {
    #[cfg(target_arch = "x86")]
    use std::arch::x86::_mm256_permutevar8x32_epi32;
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::_mm256_permutevar8x32_epi32;

    use fearless_simd::{prelude::*, u32x8, u64x4};

    /// For each set of flags, where each half of each packed word comes from.
    static SOURCES: [[u32; 8]; 16] = {
        let mut sources = [[0; 8]; 16];
        let mut flags = 0;
        while flags < 16 {
            let (mut rest, mut slot) = (flags as u32, 0);
            while rest != 0 {
                sources[flags][slot] = 2 * rest.trailing_zeros();
                sources[flags][slot + 1] = 2 * rest.trailing_zeros() + 1;
                rest &= rest - 1;
                slot += 2;
            }
            flags += 1;
        }
        sources
    };

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn pack(avx2: Avx2, words: &[u64], flags: usize) -> u64x4<fearless_simd::Avx2> {
            let words = u64x4::from_slice(avx2, words);
            let sources = u32x8::from_slice(avx2, &SOURCES[flags & 15]);
            _mm256_permutevar8x32_epi32(words.into(), sources.into()).simd_into(avx2)
        }
    );
}
