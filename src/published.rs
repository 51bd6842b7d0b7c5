//! The published numbers of solutions, to compare with. No answer of ours comes from here.
//!
//! Up to n = 27 they are A000170 and A002562 of the OEIS (oeis.org). docs/counting.md credits the
//! programs that found all solutions of n = 28 and 29.

/// For n = 1, 2, 3 and so on.
#[rustfmt::skip]
const ALL: [u128; 29] = [
    1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2_680, 14_200, 73_712, 365_596, 2_279_184, 14_772_512,
    95_815_104, 666_090_624, 4_968_057_848, 39_029_188_884, 314_666_222_712, 2_691_008_701_644,
    24_233_937_684_440, 227_514_171_973_736, 2_207_893_435_808_352, 22_317_699_616_364_044,
    234_907_967_154_122_528, 2_564_269_152_506_723_832, 28_898_919_943_828_158_328,
];

#[rustfmt::skip]
const UNIQUE: [u128; 27] = [
    1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1_787, 9_233, 45_752, 285_053, 1_846_955, 11_977_939,
    83_263_591, 621_012_754, 4_878_666_808, 39_333_324_973, 336_376_244_042, 3_029_242_658_210,
    28_439_272_956_934, 275_986_683_743_434, 2_789_712_466_510_289, 29_363_495_934_315_694,
];

/// The number of all solutions of n, or of the unique ones, if it has been published.
pub(crate) fn wide_count(n: usize, unique: bool) -> Option<u128> {
    let counts: &[u128] = if unique { &UNIQUE } else { &ALL };
    counts.get(n.checked_sub(1)?).copied()
}

/// The same, if it fits 64 bits.
pub(crate) fn count(n: usize, unique: bool) -> Option<u64> {
    wide_count(n, unique)?.try_into().ok()
}
