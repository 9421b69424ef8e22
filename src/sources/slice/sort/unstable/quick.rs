//! The quicksort's recursion.

use super::super::fork::{MIN_SORT, fork_if};
use super::super::{IsLess, pivot, survey};
use super::heap;
use super::weight::Weight;

/// From this length on, a failed look for a run, such as one of equal items, costs next to nothing.
const MIN_SCAN: usize = 100;

#[inline(never)]
pub(super) fn sort<W: Weight, T: Send>(v: &mut [T], is_less: &impl IsLess<T>) {
    descend::<W, T>(v, None, pivot::depth_limit(v.len()), is_less);
}

/// `floor` is an earlier pivot that no item of `v` is less than.
fn descend<W: Weight, T: Send>(
    v: &mut [T],
    mut floor: Option<&mut T>,
    depth_left: u32,
    is_less: &impl IsLess<T>,
) {
    if v.len() <= W::SMALL {
        return W::sort_small(v, is_less);
    }
    if v.len() >= MIN_SCAN && survey::sort_if_run(v, is_less) {
        return;
    }
    let Some(depth_left) = depth_left.checked_sub(1) else {
        return heap::sort(v, is_less);
    };
    v.swap(0, pivot::choose(v, is_less));
    let (pivot, rest) = v.split_at_mut(1);
    let pivot = &pivot[0];
    if floor.as_ref().is_some_and(|floor| !is_less(floor, pivot)) {
        // The pivot is a least item. Its equals are split off, and need no more sorting.
        let equals = W::partition(rest, pivot, &|item, pivot| !is_less(pivot, item));
        return descend::<W, T>(&mut rest[equals..], None, depth_left, is_less);
    }
    let mid = W::partition(rest, pivot, is_less);
    v.swap(0, mid);
    let (left, rest) = v.split_at_mut(mid);
    let (pivot, right) = rest.split_at_mut(1);
    fork_if(
        left.len().min(right.len()) >= MIN_SORT,
        &mut || descend::<W, T>(left, floor.take(), depth_left, is_less),
        &mut || descend::<W, T>(right, pivot.first_mut(), depth_left, is_less),
    );
}
