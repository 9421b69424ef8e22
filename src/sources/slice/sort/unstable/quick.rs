//! The quicksort's recursion.

use super::super::fork::{MIN_SORT, fork_if};
use super::super::{Order, pivot, survey};
use super::heap;
use super::weight::Weight;

/// From this length on, a failed look for a run, such as one of equal items, costs next to nothing.
const MIN_SCAN: usize = 100;

#[inline(never)]
pub(super) fn sort<W: Weight, T: Send>(v: &mut [T], order: &impl Order<T>) {
    descend::<W, T>(v, None, pivot::depth_limit(v.len()), order);
}

/// `floor` is an earlier pivot that no item of `v` is less than.
fn descend<W: Weight, T: Send>(
    v: &mut [T],
    mut floor: Option<&mut T>,
    depth_left: u32,
    order: &impl Order<T>,
) {
    if v.len() <= W::SMALL {
        return W::sort_small(v, order);
    }
    if v.len() >= MIN_SCAN && (survey::sort_if_run(v, order) || order.sort_by_radix(v, false)) {
        return;
    }
    let Some(depth_left) = depth_left.checked_sub(1) else {
        return heap::sort(v, order);
    };
    v.swap(0, pivot::choose(v, order));
    let (pivot, rest) = v.split_at_mut(1);
    let pivot = &pivot[0];
    if floor
        .as_ref()
        .is_some_and(|floor| !order.is_less(floor, pivot))
    {
        // The pivot is a least item. Its equals are split off, and need no more sorting.
        let equals = partition::<true, W, T>(rest, pivot, order);
        return descend::<W, T>(&mut rest[equals..], None, depth_left, order);
    }
    let mid = partition::<false, W, T>(rest, pivot, order);
    v.swap(0, mid);
    let (left, rest) = v.split_at_mut(mid);
    let (pivot, right) = rest.split_at_mut(1);
    fork_if(
        left.len().min(right.len()) >= MIN_SORT,
        &mut || descend::<W, T>(left, floor.take(), depth_left, order),
        &mut || descend::<W, T>(right, pivot.first_mut(), depth_left, order),
    );
}

/// The fastest partition that there is for these items. It may shuffle them.
#[inline(always)]
pub(super) fn partition<const TIES_LEFT: bool, W: Weight, T>(
    v: &mut [T],
    pivot: &T,
    order: &impl Order<T>,
) -> usize {
    let lefts = order.partition_by_vectors(v, pivot, TIES_LEFT);
    lefts.unwrap_or_else(|| W::partition::<TIES_LEFT, T>(v, pivot, order))
}
