//! The stable partition, from one side of a piece to the other.

use super::super::Order;
use std::hint::select_unpredictable;
use std::mem::MaybeUninit;

/// Copies the items that go left of `items[pivot]` to the front of `out`, in order, and the others
/// to its back, in reverse order. Returns how many went left, and the pivot's new index.
///
/// Each item is copied once, after its last comparison.
pub(super) fn copy_partitioned<const TIES_LEFT: bool, T>(
    items: &[T],
    out: &mut [MaybeUninit<T>],
    pivot: usize,
    order: &impl Order<T>,
) -> (usize, usize) {
    assert!(items.len() == out.len());
    let (before, rest) = items.split_at(pivot);
    let (pivot, after) = (&rest[0], &rest[1..]);
    let lefts = deal::<TIES_LEFT, T>(before, pivot, out, order);
    let free = &mut out[lefts..][..rest.len()];
    let (place, lefts, free) = if TIES_LEFT {
        (lefts, lefts + 1, &mut free[1..])
    } else {
        (lefts + after.len(), lefts, &mut free[..after.len()])
    };
    let lefts = lefts + deal::<TIES_LEFT, T>(after, pivot, free, order);
    // SAFETY: the reference is valid, and the caller uses only one of the two copies.
    out[place].write(unsafe { std::ptr::read(pivot) });
    (lefts, place)
}

/// Copies each item to the first or the last free slot of `out`. Returns how many went first.
#[inline(never)]
fn deal<const TIES_LEFT: bool, T>(
    items: &[T],
    pivot: &T,
    out: &mut [MaybeUninit<T>],
    order: &impl Order<T>,
) -> usize {
    assert!(items.len() <= out.len());
    let goes_left = order.left_of::<TIES_LEFT>(pivot);
    let front = out.as_mut_ptr().cast::<T>();
    // Steps down for every item, so that `back + lefts` steps down for those that go right.
    let mut back = front.wrapping_add(out.len());
    let mut lefts = 0;
    for item in items {
        let left = goes_left(item);
        back = back.wrapping_sub(1);
        let slot = select_unpredictable(left, front, back).wrapping_add(lefts);
        // SAFETY: `out` has a slot for every item, and this is its first or last free one.
        unsafe { slot.copy_from_nonoverlapping(item, 1) }
        lefts += usize::from(left);
    }
    lefts
}
