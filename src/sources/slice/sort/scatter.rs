//! Choosing where to sample.

/// A number below `bound` that follows no pattern in `seed`, so no period in the input fools it.
#[inline]
pub(super) fn scatter(seed: usize, bound: usize) -> usize {
    let hash = (seed as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((u128::from(hash) * bound as u128) >> 64) as usize
}
