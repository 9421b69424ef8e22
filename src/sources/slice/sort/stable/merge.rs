//! The parallel merge, from one side of a piece to the other.

use super::super::Order;
use super::super::fork::{MIN_PASS, fork};
use super::super::survey::share_of_left;
use std::hint::select_unpredictable;
use std::mem::MaybeUninit;
use std::ops::Range;

/// How many items are merged between two looks for a streak from one run.
const BLOCK: usize = 16;

/// Copies two sorted runs to `out`, merged. Of equal items, those of `left` come first.
///
/// Each item is copied once, after its last comparison, whatever the comparator says.
pub(super) fn copy_merged<T: Send>(
    left: &mut [T],
    right: &mut [T],
    out: &mut [MaybeUninit<T>],
    order: &impl Order<T>,
) {
    if out.len() < 2 * MIN_PASS {
        return merge_here(left, right, out, order);
    }
    let half = out.len() / 2;
    let from_left = share_of_left(left, right, half, order);
    let left = left.split_at_mut(from_left);
    let right = right.split_at_mut(half - from_left);
    let out = out.split_at_mut(half);
    fork(
        &mut || copy_merged(left.0, right.0, out.0, order),
        &mut || copy_merged(left.1, right.1, out.1, order),
    );
}

#[inline(never)]
fn merge_here<T>(left: &[T], right: &[T], out: &mut [MaybeUninit<T>], order: &impl Order<T>) {
    assert!(left.len() + right.len() == out.len());
    let out = out.as_mut_ptr_range();
    let mut merge = Merge {
        left: left.as_ptr_range(),
        right: right.as_ptr_range(),
        out: out.start.cast()..out.end.cast(),
    };
    // SAFETY: the ranges come from disjoint slices that outlive `merge`, and the lengths add up.
    unsafe { merge.finish(order) }
}

/// What remains of two runs, and exactly as many free slots. Any order of steps keeps that true.
struct Merge<T> {
    left: Range<*const T>,
    right: Range<*const T>,
    out: Range<*mut T>,
}

impl<T> Merge<T> {
    /// # Safety
    /// The runs must be readable, and the slots writable and apart from them.
    #[inline(always)]
    unsafe fn finish(&mut self, order: &impl Order<T>) {
        // SAFETY: each read and each step follows a test that the runs are long enough for it.
        unsafe {
            while !self.left.is_empty() && !self.right.is_empty() {
                let (lefts, rights) = (len(&self.left), len(&self.right));
                let (left, right) = (self.left.start, self.right.start);
                if lefts >= BLOCK && !order.is_less(&*right, &*left.add(BLOCK - 1)) {
                    copy_front(&mut self.left, &mut self.out, BLOCK);
                } else if rights >= BLOCK && order.is_less(&*right.add(BLOCK - 1), &*left) {
                    copy_front(&mut self.right, &mut self.out, BLOCK);
                } else if lefts.min(rights) >= 2 * BLOCK {
                    // Each step waits for the one before it, so two ends go twice as fast.
                    for _ in 0..BLOCK {
                        self.take_least(order);
                        self.take_greatest(order);
                    }
                } else {
                    for _ in 0..BLOCK {
                        self.take_least(order);
                        if self.left.is_empty() || self.right.is_empty() {
                            break;
                        }
                    }
                }
            }
            let rest = select_unpredictable(self.left.is_empty(), &self.right, &self.left);
            self.out
                .start
                .copy_from_nonoverlapping(rest.start, len(rest));
        }
    }

    /// # Safety
    /// As for `finish`, and neither run may be empty.
    #[inline(always)]
    unsafe fn take_least(&mut self, order: &impl Order<T>) {
        let (left, right) = (self.left.start, self.right.start);
        // SAFETY: each run has a first item, so there is a free slot.
        unsafe {
            let from_right = order.is_less(&*right, &*left);
            let least = select_unpredictable(from_right, right, left);
            self.out.start.copy_from_nonoverlapping(least, 1);
            self.out.start = self.out.start.add(1);
            self.left.start = left.add(usize::from(!from_right));
            self.right.start = right.add(usize::from(from_right));
        }
    }

    /// # Safety
    /// As for `take_least`.
    #[inline(always)]
    unsafe fn take_greatest(&mut self, order: &impl Order<T>) {
        // SAFETY: each run has a last item, so there is a free slot.
        unsafe {
            let (left, right) = (self.left.end.sub(1), self.right.end.sub(1));
            let from_left = order.is_less(&*right, &*left);
            let greatest = select_unpredictable(from_left, left, right);
            self.out.end = self.out.end.sub(1);
            self.out.end.copy_from_nonoverlapping(greatest, 1);
            self.left.end = left.add(usize::from(!from_left));
            self.right.end = right.add(usize::from(from_left));
        }
    }
}

/// Items are never zero-sized here.
fn len<T>(run: &Range<*const T>) -> usize {
    (run.end.addr() - run.start.addr()) / size_of::<T>()
}

/// # Safety
/// `run` must have `count` items, and `out` as many slots, apart from them.
#[inline(always)]
unsafe fn copy_front<T>(run: &mut Range<*const T>, out: &mut Range<*mut T>, count: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        out.start.copy_from_nonoverlapping(run.start, count);
        run.start = run.start.add(count);
        out.start = out.start.add(count);
    }
}
