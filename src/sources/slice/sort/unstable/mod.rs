//! The unstable sort: a quicksort in place, whose two sides run in parallel.

mod heap;
mod network;
mod partition;
mod quick;
mod strays;
mod weight;
mod wide;

use super::fork::threads_for;
use super::survey::{self, Trend};
use super::{Order, bulk};
use weight::{Heavy, Light};

/// Sorts `v` in place. Only the shortcuts for integers allocate, a fixed amount for each thread.
pub(in super::super) fn unstable<T: Send>(v: &mut [T], order: &impl Order<T>) {
    if size_of::<T>() == 0 || survey::sort_if_run(v, order) {
        return;
    }
    let trend = survey::trend(v, order);
    if trend == Trend::Falling {
        bulk::reverse(v);
        // With ties, a slice that never rises was no run until now.
        if survey::sort_if_run(v, order) {
            return;
        }
    }
    if order.sort_by_counting(v) {
        return;
    }
    let ordered = matches!(trend, Trend::Rising | Trend::Falling);
    let mut threads = wide::width(v.len(), ordered);
    if order.has_identical_ties() {
        threads = threads.min(threads_for(v.len()));
    }
    if const { size_of::<T>() <= Light::MAX_BYTES } {
        wide::sort::<Light, T>(v, threads, ordered, order);
    } else {
        wide::sort::<Heavy, T>(v, threads, ordered, order);
    }
}
