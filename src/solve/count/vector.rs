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

/// One truth value for each word of a register.
pub type Flags<S> = <S as Simd>::mask64s;

/// The most words that any register holds. Lists are padded to a multiple of this.
pub const WIDEST: usize = 8;

/// The first register's worth of a slice.
#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u64]) -> Words<S> {
    Words::<S>::from_slice(simd, &words[..Words::<S>::LEN])
}

/// Which words have no bit set.
#[inline(always)]
pub fn is_zero<S: Simd>(simd: S, words: Words<S>) -> Flags<S> {
    words.simd_eq(Words::<S>::splat(simd, 0))
}

/// Writes the flagged words to the front of `out` and says how many there were.
///
/// It may scribble on a whole register's worth of `out`: that is what spares it a branch.
#[inline(always)]
pub fn pack<S: Simd>(simd: S, words: Words<S>, keep: Flags<S>, out: &mut [u64]) -> usize {
    let out = &mut out[..Words::<S>::LEN];
    let flags = keep.to_bitmask() as usize;
    match Words::<S>::LEN {
        2 => {
            words.store_slice(out);
            out[0] = out[!flags & 1];
            return (flags & 1) + (flags >> 1 & 1);
        }
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        4 => {
            let avx2 = simd.level().as_avx2().expect("four words mean AVX2");
            avx2::pack(avx2, words.as_slice(), flags, out);
        }
        _ => words.compress(keep).store_slice(out),
    }
    flags.count_ones() as usize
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
        pub fn pack(avx2: Avx2, words: &[u64], flags: usize, out: &mut [u64]) {
            let words = u64x4::from_slice(avx2, words);
            let sources = u32x8::from_slice(avx2, &SOURCES[flags & 15]);
            let packed: u64x4<_> =
                _mm256_permutevar8x32_epi32(words.into(), sources.into()).simd_into(avx2);
            packed.store_slice(out);
        }
    );
}
