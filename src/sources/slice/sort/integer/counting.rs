//! Sorting integers from a narrow range: count each value, then write it that often.

use super::super::fork::{fork, threads_for};
use super::spread::{range, sample};
use super::word::Word;

const MAX_VALUES: usize = 1 << 16;
/// With fewer items for each value, a radix sort is faster.
const MIN_REPEATS: usize = 4;
const MIN_LEN: usize = 256;
/// Counting or writing this many items takes a few microseconds.
const MIN_SHARE: usize = 16 << 10;

/// Guesses the range from a sample. A wrong guess wastes one reading of `v` at most.
#[inline(never)]
pub(super) fn sort_if_suited<W: Word>(v: &mut [W], base: W) -> bool {
    if v.len() < MIN_LEN {
        return false;
    }
    let (least, span) = range(&sample(v.len(), &|i| v[i].distance_from(base)), W::MIN);
    let greatest = least.wrapping_add(span);
    if span.bit_len() > MAX_VALUES.ilog2() {
        return false;
    }
    // The sample misses the ends of the range, so it gets a margin on each side, within the type.
    let margin = W::truncate_from((span.truncate() / 2).max(u8::MAX.into()));
    let (below, above) = (
        margin.min(least),
        margin.min(W::MAX.distance_from(greatest)),
    );
    let values = below.truncate() + span.truncate() + above.truncate() + 1;
    if values > MAX_VALUES.min(v.len() / MIN_REPEATS) {
        return false;
    }
    let first = base.wrapping_add(least.distance_from(below));
    let threads = threads_for(v.len() / 2).min(v.len() / MIN_REPEATS / values);
    let Some(counts) = count(v, first, values, threads) else {
        return false;
    };
    write(v, first, &counts, 0);
    true
}

/// For each of `values` from `first` on, how many items are at most that. `None` if any is outside.
fn count<W: Word>(v: &[W], first: W, values: usize, threads: usize) -> Option<Vec<usize>> {
    if threads > 1 {
        let (front, back) = v.split_at(v.len() / 2);
        let (mut ends, mut others) = (None, None);
        fork(
            &mut || ends = count(front, first, values, threads / 2),
            &mut || others = count(back, first, values, threads / 2),
        );
        for (end, other) in ends.as_mut()?.iter_mut().zip(others?) {
            *end += other;
        }
        return ends;
    }
    let mut ends = vec![0; values];
    let last = W::truncate_from(values - 1);
    for item in v {
        let distance = item.distance_from(first);
        if distance > last {
            return None;
        }
        ends[distance.truncate()] += 1;
    }
    let mut total = 0;
    for end in &mut ends {
        total += *end;
        *end = total;
    }
    Some(ends)
}

/// Fills `v`, which starts at `offset` in the whole.
fn write<W: Word>(v: &mut [W], first: W, ends: &[usize], offset: usize) {
    if v.len() >= 2 * MIN_SHARE {
        let mid = v.len() / 2;
        let (front, back) = v.split_at_mut(mid);
        return fork(&mut || write(front, first, ends, offset), &mut || {
            write(back, first, ends, offset + mid)
        });
    }
    let (mut value, mut start) = (ends.partition_point(|&end| end <= offset), 0);
    while start < v.len() {
        let end = v.len().min(ends[value] - offset);
        v[start..end].fill(first.wrapping_add(W::truncate_from(value)));
        (value, start) = (value + 1, end);
    }
}
