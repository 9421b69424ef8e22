//! The first partitions, each shared among several threads.
//!
//! Threads cannot share a pivot, so each gets its own: neighbours from the middle of a sorted
//! sample. The two sides then overlap a little in value. Once both are sorted, the overlap lies
//! around the boundary, and is sorted again.

use super::super::fork::fork;
use super::super::scatter::scatter;
use super::super::{Order, bulk};
use super::quick;
use super::weight::Weight;

/// The overlap is about one part in this many.
const SAMPLES_PER_PIVOT: usize = 128;
/// With fewer items for each pivot, sorting the sample on one thread would take too long.
const MIN_SHARE: usize = 64 * SAMPLES_PER_PIVOT;
/// Each doubling adds a round of swaps. With more threads than this, the next levels use them.
const MAX_PIVOTS: usize = 8;

/// How many threads can share the first partition. It decides where equal items end up, so it must
/// not depend on the pool. Each pivot costs some work, most of all where it disturbs an order.
pub(super) fn width(len: usize, ordered: bool) -> usize {
    let unit = if ordered { 1 << 20 } else { 1 << 16 };
    (len / unit).isqrt().clamp(2, MAX_PIVOTS)
}

/// Sorts `v` so that up to `threads` threads have work from the start.
///
/// `ordered` says that `v` looks nearly sorted. Both partitions leave it so.
pub(super) fn sort<W: Weight, T: Send>(
    v: &mut [T],
    threads: usize,
    ordered: bool,
    order: &impl Order<T>,
) {
    let pivots = threads.min(v.len() / MIN_SHARE);
    if pivots < 2 {
        return if ordered {
            W::sort_ordered(v, order)
        } else {
            quick::sort::<W, T>(v, order)
        };
    }
    gather_pivots::<W, T>(v, pivots, order);
    let (front, rest) = v.split_at_mut(pivots);
    let mid = pivots + partition_shared::<W, T>(rest, front, ordered, order);

    let (left, right) = v.split_at_mut(mid);
    let threads = threads.div_ceil(2);
    fork(
        &mut || sort::<W, T>(left, threads, ordered, order),
        &mut || sort::<W, T>(right, threads, ordered, order),
    );
    if let (Some(greatest), Some(least)) = (left.last(), right.first()) {
        let start = left.partition_point(|item| !order.is_less(least, item));
        let end = mid + right.partition_point(|item| order.is_less(item, greatest));
        quick::sort::<W, T>(&mut v[start..end], order);
    }
}

/// Brings `count` items that are all near the median to the front.
fn gather_pivots<W: Weight, T: Send>(v: &mut [T], count: usize, order: &impl Order<T>) {
    let samples = count * SAMPLES_PER_PIVOT;
    draw_sample(v, samples);
    quick::sort::<W, T>(&mut v[..samples], order);
    let (front, middle) = v.split_at_mut((samples - count) / 2);
    bulk::swap(&mut front[..count], &mut middle[..count]);
}

/// Brings one item from each of `count` equal stretches to the front.
#[inline(never)]
fn draw_sample<T>(v: &mut [T], count: usize) {
    let stride = v.len() / count;
    for i in 0..count {
        v.swap(i, i * stride + scatter(i, stride));
    }
}

/// Partitions a stretch of `v` by each pivot, brings the lesser parts together, and counts them.
fn partition_shared<W: Weight, T: Send>(
    v: &mut [T],
    pivots: &mut [T],
    ordered: bool,
    order: &impl Order<T>,
) -> usize {
    if let [pivot] = pivots {
        return if ordered {
            W::partition::<false, T>(v, pivot, order)
        } else {
            quick::partition::<false, W, T>(v, pivot, order)
        };
    }
    let half = pivots.len() / 2;
    let (front, back) = v.split_at_mut(v.len() / pivots.len() * half);
    let pivots = pivots.split_at_mut(half);
    let (mut in_front, mut in_back) = (0, 0);
    fork(
        &mut || in_front = partition_shared::<W, T>(front, pivots.0, ordered, order),
        &mut || in_back = partition_shared::<W, T>(back, pivots.1, ordered, order),
    );
    let strays = in_back.min(front.len() - in_front);
    bulk::swap(
        &mut front[in_front..][..strays],
        &mut back[in_back - strays..in_back],
    );
    in_front + in_back
}
