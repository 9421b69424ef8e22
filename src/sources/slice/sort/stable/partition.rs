//! The stable partition, from one side of a piece to the other.

use std::hint::select_unpredictable;
use std::mem::MaybeUninit;

/// Copies the items that go left of `items[pivot]` to the front of `out`, in order, and the others
/// to its back, in reverse order. Returns how many went left, and the pivot's new index.
///
/// Each item is copied once, after its last comparison.
pub(super) fn copy_partitioned<T>(
    items: &[T],
    out: &mut [MaybeUninit<T>],
    pivot: usize,
    pivot_goes_left: bool,
    goes_left: impl Fn(&T, &T) -> bool,
) -> (usize, usize) {
    assert!(items.len() == out.len());
    let (before, rest) = items.split_at(pivot);
    let (pivot, after) = (&rest[0], &rest[1..]);
    let lefts = deal(before, pivot, out, &goes_left);
    let free = &mut out[lefts..][..rest.len()];
    let (place, lefts, free) = if pivot_goes_left {
        (lefts, lefts + 1, &mut free[1..])
    } else {
        (lefts + after.len(), lefts, &mut free[..after.len()])
    };
    let lefts = lefts + deal(after, pivot, free, &goes_left);
    // SAFETY: the reference is valid, and the caller uses only one of the two copies.
    out[place].write(unsafe { std::ptr::read(pivot) });
    (lefts, place)
}

/// Copies each item to the first or the last free slot of `out`. Returns how many went first.
#[inline(never)]
fn deal<T>(
    items: &[T],
    pivot: &T,
    out: &mut [MaybeUninit<T>],
    goes_left: &impl Fn(&T, &T) -> bool,
) -> usize {
    assert!(items.len() <= out.len());
    let front = out.as_mut_ptr().cast::<T>();
    // Steps down for every item, so that `back + lefts` steps down for those that go right.
    let mut back = front.wrapping_add(out.len());
    let mut lefts = 0;
    for item in items {
        let left = goes_left(item, pivot);
        back = back.wrapping_sub(1);
        let slot = select_unpredictable(left, front, back).wrapping_add(lefts);
        // SAFETY: `out` has a slot for every item, and this is its first or last free one.
        unsafe { slot.copy_from_nonoverlapping(item, 1) }
        lefts += usize::from(left);
    }
    lefts
}
