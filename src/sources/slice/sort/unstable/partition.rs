//! Two partitions in place, in which no branch depends on a single comparison.
//!
//! Each moves the items that go left to the front, and counts them.

use super::super::Order;
use std::hint::black_box;
use std::mem::ManuallyDrop;

/// Moves every item, needed or not: the fastest way for light items.
#[inline(never)]
pub(super) fn by_sweep<const TIES_LEFT: bool, T>(
    v: &mut [T],
    pivot: &T,
    order: &impl Order<T>,
) -> usize {
    let goes_left = order.left_of::<TIES_LEFT>(pivot);
    let Some(last) = v.len().checked_sub(1) else {
        return 0;
    };
    let items = v.as_mut_ptr();
    // With one item lifted out, a step takes two moves, not the three of a swap.
    let mut hole = Hole {
        // SAFETY: `v` has a first item, and `Hole` puts it back.
        item: ManuallyDrop::new(unsafe { items.read() }),
        slot: items,
    };
    let mut lefts = 0;
    // SAFETY: the slots hold `lefts` items that go left, then those that go right, then the hole,
    // then `next`. The hole moves on only after the comparison, which may panic.
    let mut step = |next: usize| unsafe {
        let (next, first_right) = (items.add(next), items.add(lefts));
        let left = goes_left(&*next);
        lefts += usize::from(left);
        hole.slot.copy_from(first_right, 1);
        first_right.copy_from_nonoverlapping(next, 1);
        hole.slot = next;
        left
    };
    let (mut next, mut answers) = (1, (false, false));
    while next < last {
        answers = (step(next), step(next + 1));
        next += 2;
    }
    keep_branch_free(answers);
    if next == last {
        step(next);
    }
    drop(hole);
    let last_goes_left = goes_left(&v[last]);
    v.swap(lefts, last);
    lefts + usize::from(last_goes_left)
}

/// An item that was lifted out of a slice, and the one empty slot, where it lands when dropped.
struct Hole<T> {
    item: ManuallyDrop<T>,
    slot: *mut T,
}

impl<T> Drop for Hole<T> {
    fn drop(&mut self) {
        // SAFETY: the slot is empty, and the item is not used again.
        unsafe { self.slot.copy_from_nonoverlapping(&*self.item, 1) }
    }
}

const BLOCK: usize = u64::BITS as usize;

/// Notes the misplaced items of a block at each end in a bit mask, then swaps only those.
#[inline(never)]
pub(super) fn by_masks<const TIES_LEFT: bool, T>(
    v: &mut [T],
    pivot: &T,
    order: &impl Order<T>,
) -> usize {
    let goes_left = order.left_of::<TIES_LEFT>(pivot);
    // `v[low..high]` has not been looked at.
    let (mut low, mut high) = (0, v.len());
    // Bit `i` marks a misplaced item: at `low - 1 - i`, and at `high + i`.
    let (mut low_strays, mut high_strays) = (0u64, 0u64);
    while low < high {
        if low_strays == 0 {
            let block = &v[low..][..BLOCK.min(high - low)];
            low_strays = mask(block.iter(), |item| !goes_left(item));
            low += block.len();
        }
        if high_strays == 0 {
            let block = &v[high - BLOCK.min(high - low)..high];
            high_strays = mask(block.iter().rev(), |item| goes_left(item));
            high -= block.len();
        }
        while low_strays != 0 && high_strays != 0 {
            v.swap(low - 1 - pop(&mut low_strays), high + pop(&mut high_strays));
        }
    }
    // One end may have strays left. They cross the boundary, nearest first.
    let mut boundary = low;
    while low_strays != 0 {
        boundary -= 1;
        v.swap(low - 1 - pop(&mut low_strays), boundary);
    }
    while high_strays != 0 {
        v.swap(high + pop(&mut high_strays), boundary);
        boundary += 1;
    }
    boundary
}

/// One bit for each item, the last in the lowest place.
#[inline(always)]
fn mask<'a, T: 'a>(items: impl Iterator<Item = &'a T>, test: impl Fn(&T) -> bool) -> u64 {
    let (mut bits, mut answer) = (0, false);
    for item in items {
        answer = test(item);
        bits = 2 * bits + u64::from(answer);
    }
    keep_branch_free(answer);
    bits
}

/// Gives a loop's last answers a second use. LLVM moves an answer's only use into the arms of a
/// comparator such as `partial_cmp(..).unwrap()`, and then cannot merge those arms any more.
#[inline(always)]
fn keep_branch_free<A>(answers: A) {
    black_box(answers);
}

/// Clears the lowest set bit, and returns its place.
#[inline(always)]
fn pop(bits: &mut u64) -> usize {
    let place = bits.trailing_zeros();
    *bits &= *bits - 1;
    place as usize
}
