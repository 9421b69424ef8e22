//! Checking the range of a drain.

use std::ops::{Bound, Range, RangeBounds};

/// The positions that `range` means in a collection of `len` items. Panics if it does not fit.
#[track_caller]
#[inline]
pub(super) fn within(range: impl RangeBounds<usize>, len: usize) -> Range<usize> {
    resolve(
        range.start_bound().cloned(),
        range.end_bound().cloned(),
        len,
    )
}

#[track_caller]
fn resolve(start: Bound<usize>, end: Bound<usize>, len: usize) -> Range<usize> {
    // Wide enough for one past `usize::MAX`.
    let start = match start {
        Bound::Included(first) => first as u128,
        Bound::Excluded(before) => before as u128 + 1,
        Bound::Unbounded => 0,
    };
    let end = match end {
        Bound::Included(last) => last as u128 + 1,
        Bound::Excluded(after) => after as u128,
        Bound::Unbounded => start.max(len as u128),
    };
    assert!(start <= end, "the range {start}..{end} runs backwards");
    assert!(
        end <= len as u128,
        "the range {start}..{end} goes past the length, which is {len}"
    );
    start as usize..end as usize
}
