//! Pairs the fillings of an outer band with those of an inner one.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::band::Fillings;
use super::list::{List, PADDING};
use super::vector::{Packer, WIDEST, Words, is_zero, load};

/// Set by set, lists the claims of every outer and inner filling that fit together.
#[simd]
pub fn pair<S: Simd, const SPILLS: bool>(
    simd: S,
    outers: Fillings<'_>,
    inners: Fillings<'_>,
    out: &mut List,
) {
    let lanes = Words::<S>::LEN;
    out.clear();
    for (outer, inner) in outers.spans.iter().zip(inners.spans) {
        let mut pairs = Packer::new(out.room(outer.len() * inner.len()));
        let outer = [&outers.words[outer.clone()], &outers.spills[outer.clone()]];
        let mut rest = inner.clone();
        // Up to three registers share the cost of fetching each outer filling.
        while rest.len() > 2 * lanes {
            pair_registers::<S, SPILLS, 3>(simd, outer, inners, &rest, &mut pairs);
            rest.start += 3 * lanes;
        }
        if rest.len() > lanes {
            pair_registers::<S, SPILLS, 2>(simd, outer, inners, &rest, &mut pairs);
        } else if !rest.is_empty() {
            pair_registers::<S, SPILLS, 1>(simd, outer, inners, &rest, &mut pairs);
        }
        let len = pairs.len();
        out.keep(len);
    }
}

/// Pairs all outer fillings with the first few registers of a span of inner ones.
#[inline(always)]
fn pair_registers<S: Simd, const SPILLS: bool, const REGISTERS: usize>(
    simd: S,
    [outer_words, outer_spills]: [&[u64]; 2],
    inners: Fillings,
    span: &Range<usize>,
    pairs: &mut Packer,
) {
    /// Loaded at the right offset, this pads the words that are past the end of a span.
    static TAIL: [[u64; WIDEST]; 2] = [[0; WIDEST], [PADDING; WIDEST]];
    let mut registers = [[Words::<S>::splat(simd, 0); 2]; REGISTERS];
    for (index, [word, spill]) in registers.iter_mut().enumerate() {
        let start = span.start + index * Words::<S>::LEN;
        *word = load(simd, &inners.words[start..]);
        if index == REGISTERS - 1 {
            *word |= load(simd, &TAIL.as_flattened()[WIDEST.saturating_sub(span.end - start)..]);
        }
        if SPILLS {
            *spill = load(simd, &inners.spills[start..]);
        }
    }
    for (&outer_word, &outer_spill) in outer_words.iter().zip(outer_spills) {
        for [word, spill] in registers {
            let clashes = word & outer_word | spill & outer_spill;
            pairs.add(simd, word, is_zero::<S>(clashes), outer_word);
        }
    }
}
