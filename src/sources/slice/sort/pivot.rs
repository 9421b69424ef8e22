//! Choosing pivots, for both quicksorts.

use super::IsLess;
use std::hint::select_unpredictable;

/// How deep a quicksort may go before its pivots count as hopeless.
pub(super) fn depth_limit(len: usize) -> u32 {
    2 * (len | 1).ilog2()
}

/// A number below `bound` that follows no pattern in `seed`, so no period in the input fools it.
#[inline]
pub(super) fn scatter(seed: usize, bound: usize) -> usize {
    let hash = (seed as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((u128::from(hash) * bound as u128) >> 64) as usize
}

/// The index of an item near the median of `v`, which has at least three.
#[inline(never)]
pub(super) fn choose<T>(v: &[T], is_less: &impl IsLess<T>) -> usize {
    let third = v.len() / 3;
    let mut picks = [third / 2, v.len() / 2, v.len() - 1 - third / 2];
    if third >= 24 {
        // Three windows, each an eighth of `v`: the sample grows about as the root of the length.
        let width = v.len() / 8;
        let shift = scatter(v.len(), width);
        for pick in &mut picks {
            let start = *pick - width + shift;
            *pick = start + choose(&v[start..][..width], is_less);
        }
    }
    let [a, b, c] = picks;
    let a_under_b = is_less(&v[a], &v[b]);
    let outer = select_unpredictable(a_under_b == is_less(&v[a], &v[c]), c, a);
    select_unpredictable(a_under_b == is_less(&v[b], &v[c]), b, outer)
}
