//! Choosing pivots, for both quicksorts.

use super::Order;
use super::scatter::scatter;
use std::hint::select_unpredictable;

/// How deep a quicksort may go before its pivots count as hopeless.
pub(super) fn depth_limit(len: usize) -> u32 {
    2 * (len | 1).ilog2()
}

/// The index of an item near the median of `v`, which has at least three.
#[inline(never)]
pub(super) fn choose<T>(v: &[T], order: &impl Order<T>) -> usize {
    let third = v.len() / 3;
    let mut picks = [third / 2, v.len() / 2, v.len() - 1 - third / 2];
    if third >= 24 {
        // Three windows, each an eighth of `v`: the sample grows about as the root of the length.
        let width = v.len() / 8;
        let shift = scatter(v.len(), width);
        for pick in &mut picks {
            let start = *pick - width + shift;
            *pick = start + choose(&v[start..][..width], order);
        }
    }
    let [a, b, c] = picks;
    let a_under_b = order.is_less(&v[a], &v[b]);
    let outer = select_unpredictable(a_under_b == order.is_less(&v[a], &v[c]), c, a);
    select_unpredictable(a_under_b == order.is_less(&v[b], &v[c]), b, outer)
}
