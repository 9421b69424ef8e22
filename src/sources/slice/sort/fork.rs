//! The sorts' one door to the scheduler. It is not generic, so no sort compiles a `join` of its own.

use std::ops::Range;

/// Fewer items than this are sorted sooner than another thread could fetch them.
pub(super) const MIN_SORT: usize = 512;
/// The same for a single pass over the items, such as a merge or a scan.
pub(super) const MIN_PASS: usize = 8192;

type Arm<'a> = &'a mut (dyn FnMut() + Send);

/// Runs both arms, at once if a thread is free.
#[inline(never)]
pub(super) fn fork(left: Arm<'_>, right: Arm<'_>) {
    crate::pool::join(left, right);
}

/// Runs both arms, and offers one to other threads only if that is `worthwhile`.
#[inline(always)]
pub(super) fn fork_if(worthwhile: bool, left: Arm<'_>, right: Arm<'_>) {
    if worthwhile {
        fork(left, right);
    } else {
        left();
        right();
    }
}

/// How many threads can usefully share a pass over `len` items.
pub(super) fn threads_for(len: usize) -> usize {
    match len / MIN_PASS {
        0 | 1 => 1,
        shares => shares.min(crate::pool::current_num_threads()),
    }
}

/// Calls `work` on parts of `range`, none longer than `longest`, in parallel.
#[inline(never)]
pub(super) fn for_ranges(
    range: Range<usize>,
    longest: usize,
    work: &(dyn Fn(Range<usize>) + Sync),
) {
    if range.len() <= longest {
        return work(range);
    }
    let mid = range.start.midpoint(range.end);
    fork(
        &mut || for_ranges(range.start..mid, longest, work),
        &mut || for_ranges(mid..range.end, longest, work),
    );
}

/// The start of some items that threads divide among themselves by index.
pub(super) struct Divided<T>(*mut T);

// SAFETY: whoever reaches an item through the pointer must be the only one to, as with `&mut T`.
unsafe impl<T: Send> Sync for Divided<T> {}

impl<T> Divided<T> {
    pub(super) fn new(start: *mut T) -> Self {
        Divided(start)
    }

    pub(super) fn at(&self, index: usize) -> *mut T {
        self.0.wrapping_add(index)
    }
}
