//! The unstable sort: a quicksort in place, whose two sides run in parallel.

mod heap;
mod network;
mod partition;
mod quick;
mod strays;
mod weight;
mod wide;

use super::bulk;
use super::survey::{self, Trend};
use weight::{Heavy, Light};

/// Sorts `v` without allocating.
pub(in super::super) fn unstable<T: Send>(v: &mut [T], is_less: impl Fn(&T, &T) -> bool + Sync) {
    if size_of::<T>() == 0 || survey::sort_if_run(v, &is_less) {
        return;
    }
    let trend = survey::trend(v, &is_less);
    if trend == Trend::Falling {
        bulk::reverse(v);
    }
    let ordered = matches!(trend, Trend::Rising | Trend::Falling);
    let threads = wide::width(v.len(), ordered);
    if const { size_of::<T>() <= Light::MAX_BYTES } {
        wide::sort::<Light, T>(v, threads, ordered, &is_less);
    } else {
        wide::sort::<Heavy, T>(v, threads, ordered, &is_less);
    }
}
