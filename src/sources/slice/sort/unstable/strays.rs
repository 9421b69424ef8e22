//! Sorting a nearly sorted slice in place: set the stray items aside, sort them, merge them back.

use super::super::{Order, survey};
use super::quick;
use super::weight::Light;

/// Takes two passes if `v` has few strays, and falls back on the quicksort if it has many.
pub(super) fn sort<T: Send>(v: &mut [T], order: &impl Order<T>) {
    let kept = set_aside(v, order);
    quick::sort::<Light, T>(&mut v[kept..], order);
    if kept > 0 {
        merge_back(v, kept, order);
        quick::sort::<Light, T>(&mut v[kept..], order);
    }
}

/// Gathers a sorted subsequence at the front, and returns its length: zero if strays are many.
#[inline(never)]
fn set_aside<T>(v: &mut [T], order: &impl Order<T>) -> usize {
    let mut kept = 0;
    for next in 0..v.len() {
        if kept == 0 || !order.is_less(&v[next], &v[kept - 1]) {
            v.swap(kept, next);
            kept += 1;
        } else {
            // Either of the two may be the stray, so both go.
            kept -= 1;
            if next - kept > next / 3 + v.len() / 16 + 2 {
                return 0;
            }
        }
    }
    kept
}

/// Given sorted runs before and after `mid`, leaves the `mid` least items sorted at the front.
///
/// The others serve as the free space of the merge, and end up behind them, in no order.
#[inline(never)]
fn merge_back<T>(v: &mut [T], mid: usize, order: &impl Order<T>) {
    let (front, strays) = v.split_at_mut(mid);
    let mut unmerged = survey::share_of_left(front, strays, mid, order);
    for (before, stray) in strays[..mid - unmerged].iter_mut().enumerate().rev() {
        while unmerged > 0 && order.is_less(stray, &front[unmerged - 1]) {
            front.swap(unmerged - 1, unmerged + before);
            unmerged -= 1;
        }
        std::mem::swap(stray, &mut front[unmerged + before]);
    }
}
