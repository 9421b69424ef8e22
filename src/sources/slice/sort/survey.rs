//! Finding the order that the input has already.

use super::fork::{MIN_PASS, fork};
use super::run::run_len;
use super::scatter::scatter;
use super::{Order, bulk};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// How the items mostly run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trend {
    Rising,
    Falling,
    /// One way for a long stretch, and then the other.
    Turning,
    Mixed,
}

impl Trend {
    /// From one bit for each sampled pair, set if the pair falls.
    fn of(falls: u16) -> Trend {
        const EXCEPTIONS: u32 = 2;
        let turns = (falls ^ falls << 1) >> 1;
        if falls.count_ones() <= EXCEPTIONS {
            Trend::Rising
        } else if falls.count_zeros() <= EXCEPTIONS {
            Trend::Falling
        } else if turns.count_ones() <= EXCEPTIONS {
            Trend::Turning
        } else {
            Trend::Mixed
        }
    }
}

/// Guesses the trend from a few pairs of items.
#[inline(never)]
pub(super) fn trend<T>(v: &[T], order: &impl Order<T>) -> Trend {
    const PAIRS: usize = u16::BITS as usize;
    let stride = v.len() / PAIRS;
    if stride < 2 {
        return Trend::Mixed;
    }
    // Wide enough to look past items that are a few places off.
    let gap = (stride / 8).clamp(1, 31);
    let mut falls = 0u16;
    // A short slice has a few stretches too many. Their bits drop off the top.
    for stretch in v.chunks_exact(stride) {
        falls = falls << 1 | u16::from(order.is_less(&stretch[gap], &stretch[0]));
    }
    Trend::of(falls)
}

/// Guesses whether `v` is several long runs over the same range, which merging sorts best.
pub(super) fn has_overlapping_runs<T>(v: &[T], order: &impl Order<T>) -> bool {
    let stride = v.len() / 32;
    let falls_far = |&i: &usize| {
        let [early, late] = [i, i + 16].map(|i| i * stride + scatter(i, stride));
        order.is_less(&v[late], &v[early])
    };
    trend(v, order) != Trend::Mixed && (0..16).filter(falls_far).count() > 2
}

/// The start of a run that is nearest to the middle of `v`, or else the middle. Never an end.
pub(super) fn central_break<T>(v: &[T], order: &impl Order<T>) -> usize {
    let mid = v.len() / 2;
    let (after, before) = (v[mid..].windows(2), v[..=mid].windows(2).rev());
    for (distance, (after, before)) in after.zip(before).enumerate() {
        if order.is_less(&before[1], &before[0]) {
            return mid - distance;
        }
        if order.is_less(&after[1], &after[0]) {
            return mid + distance + 1;
        }
    }
    mid
}

/// Sorts `v`, stably, if it never falls or always falls. Tells whether it did.
#[inline(never)]
pub(super) fn sort_if_run<T: Send>(v: &mut [T], order: &impl Order<T>) -> bool {
    let [first, second, ..] = &*v else {
        return true;
    };
    let falling = order.is_less(second, first);
    let mut broken = AtomicBool::new(false);
    scan(&mut v[1..], falling, &broken, order);
    let is_run = !*broken.get_mut();
    if is_run && falling {
        bulk::reverse(v);
    }
    is_run
}

/// Sets `broken` unless all neighbours in `v` go the same way.
///
/// `broken` is relaxed and has no partner: here it only saves work, and `fork` orders the last read.
fn scan<T: Send>(v: &mut [T], falling: bool, broken: &AtomicBool, order: &impl Order<T>) {
    if broken.load(Relaxed) {
        return;
    }
    let mid = v.len() / 2;
    if v.len() <= 2 * MIN_PASS {
        let is_run = order
            .is_run_by_vectors(v, falling)
            .unwrap_or_else(|| match falling {
                true => run_len(v, |a, b| order.is_less(b, a)) == v.len(),
                false => run_len(v, |a, b| !order.is_less(b, a)) == v.len(),
            });
        if is_run {
            return;
        }
    } else if order.is_less(&v[mid], &v[mid - 1]) == falling {
        let (left, right) = v.split_at_mut(mid);
        return fork(&mut || scan(left, falling, broken, order), &mut || {
            scan(right, falling, broken, order)
        });
    }
    broken.store(true, Relaxed);
}

/// How many of the first `count` items of two sorted runs, once merged, come from `left`.
pub(super) fn share_of_left<T>(
    left: &[T],
    right: &[T],
    count: usize,
    order: &impl Order<T>,
) -> usize {
    let (mut low, mut high) = (count.saturating_sub(right.len()), count.min(left.len()));
    while low < high {
        let guess = low.midpoint(high);
        if order.is_less(&right[count - guess - 1], &left[guess]) {
            high = guess;
        } else {
            low = guess + 1;
        }
    }
    low
}
