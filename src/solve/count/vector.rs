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
    #[cfg(any(feature = "cli", test))]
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

/// One register, as two, four or eight 64-bit words.
pub type Words<S> = <S as Simd>::u64s;

/// One register, as a byte for each tag.
pub type Lanes<S> = <S as Simd>::u8s;

/// Writes out the words that have no clash, and returns how many.
///
/// It may scribble on the rest of `out`: that is what spares it a branch.
#[inline(always)]
pub fn pack<S: Simd>(words: Words<S>, clashes: Words<S>, out: &mut [u64]) -> u32 {
    if Words::<S>::LEN == 2 {
        let fits = [clashes[0] == 0, clashes[1] == 0];
        out[0] = words[0];
        out[usize::from(fits[0])] = words[1];
        return u32::from(fits[0]) + u32::from(fits[1]);
    }
    let fits = clashes.simd_eq(0);
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let (4, Some(avx2)) = (Words::<S>::LEN, words.token().level().as_avx2()) {
        avx2::pack(avx2, words.as_slice(), fits.to_bitmask() as usize).store_slice(out);
        return fits.to_bitmask().count_ones();
    }
    words.compress(fits).store_slice(out);
    fits.to_bitmask().count_ones()
}

/// Lanes among which a byte shuffle moves things.
pub const BLOCK: usize = 16;

/// Whether one instruction shuffles the bytes of each block. Of those in use, only SSE2 lacks it.
#[inline(always)]
pub fn can_shuffle<S: Simd>(simd: S) -> bool {
    match simd.level() {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        level if level.as_sse4_2().is_some() => true,
        _ => cfg!(target_arch = "aarch64"),
    }
}

/// The bits of a lane that hold fillings. Before AVX-512, x86 cannot count the bits of a byte, but
/// a shuffle can look up the count of four.
#[inline(always)]
pub fn layer_height<S: Simd>(simd: S) -> usize {
    let can_count = Lanes::<S>::LEN == 64 || cfg!(target_arch = "aarch64");
    if can_shuffle(simd) && !can_count { 4 } else { 8 }
}

/// For each lane of a layer, the bits that are set.
#[inline(always)]
pub fn count_bits<S: Simd>(simd: S, layer: Lanes<S>) -> Lanes<S> {
    if layer_height(simd) == 8 {
        return layer.count_ones();
    }
    let counts = Lanes::<S>::from_fn(simd, |lane| (lane % BLOCK).count_ones() as u8);
    counts.swizzle_dyn_within_blocks(layer)
}

/// The word in each row that [`transpose`] takes to this lane. Tags sit in a row in their order, so
/// neighbours, which have lists of like length, get lanes in different blocks.
pub const fn seat<S: Simd>(lane: usize) -> usize {
    let register = if cfg!(target_endian = "little") { lane % 8 } else { 7 - lane % 8 };
    register * Words::<S>::LEN + lane / 8
}

/// Reads a layer's rows, each of eight registers. Writes a register for each bit of a word, in which
/// a lane has that bit from each row. Bits above the layer's height are left with rubbish.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, words: &[u64], bits: &mut [Words<S>; 64]) {
    /// Swaps the two off-diagonal blocks of a square of bits.
    #[inline(always)]
    fn swap<S: Simd>(registers: &mut [Words<S>], apart: usize, side: u32) {
        let low = u64::MAX / ((1 << side) + 1);
        for pair in 0..registers.len() / 2 {
            let first = pair / apart * 2 * apart + pair % apart;
            let [a, b] = [registers[first], registers[first + apart]];
            // The first form is shorter wherever an instruction can select these bits.
            if side >= 16 || cfg!(target_arch = "aarch64") {
                registers[first] = a & low | b << side & !low;
                registers[first + apart] = a >> side & low | b & !low;
            } else {
                let difference = (a >> side ^ b) & low;
                registers[first] = a ^ difference << side;
                registers[first + apart] = b ^ difference;
            }
        }
    }
    let len = Words::<S>::LEN;
    let height = layer_height(simd);
    let words = &words[..height * 8 * len];
    // Eight registers at a time, so that three rounds need no memory.
    for row in 0..height {
        let mut eight = [Words::<S>::splat(simd, 0); 8];
        for (index, register) in eight.iter_mut().enumerate() {
            *register = Words::<S>::from_slice(simd, &words[(8 * row + index) * len..][..len]);
        }
        swap::<S>(&mut eight, 4, 32);
        swap::<S>(&mut eight, 2, 16);
        swap::<S>(&mut eight, 1, 8);
        for (index, register) in eight.into_iter().enumerate() {
            bits[8 * index + row] = register;
        }
    }
    for eight in bits.as_chunks_mut::<8>().0 {
        swap::<S>(&mut eight[..height], 1, 1);
        swap::<S>(&mut eight[..height], 2, 2);
        if height == 8 {
            swap::<S>(eight, 4, 4);
        } else {
            for bit in 0..4 {
                eight[bit + 4] = eight[bit] >> 4;
            }
        }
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
            let mut rest = flags as u32;
            let mut slot = 0;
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
