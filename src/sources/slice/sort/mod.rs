//! The parallel sorts.
//!
//! Items are `Send` but not `Sync`, and a comparator may change them through a `Cell`, panic, or
//! contradict itself. So every step keeps these rules:
//!
//! - A thread compares only items that it has borrowed mutably. No pivot is shared.
//! - The comparator never gets the same item twice in one call: it may lock both.
//! - An item is never compared after it has been copied, until the copy has taken its place.
//! - No index or length depends on the comparator being consistent.
//!
//! std's sorts cannot do the sequential parts. They may panic on an inconsistent comparator (floats
//! with NaN), and catching that is too late: the panic hook has run, or the process has aborted.

mod bulk;
mod cached_key;
mod fork;
mod integer;
mod order;
mod permute;
mod pivot;
mod ranks;
mod run;
mod scatter;
mod stable;
mod survey;
mod unstable;

use survey::Trend;

pub(super) use cached_key::by_cached_key;
pub(super) use order::{ByKey, Natural, Order, by_comparator};
pub(super) use stable::stable;
pub(super) use unstable::unstable;

/// Sorts `v` stably. Equal integers cannot be told apart, so those may take the faster way.
pub(super) fn stable_by_value<T: Ord + Send>(v: &mut [T]) {
    if const { integer::could_be::<T>() }
        && integer::is::<T>()
        && matches!(survey::trend(v, &Natural), Trend::Mixed | Trend::Falling)
    {
        unstable(v, &Natural);
    } else {
        stable(v, &Natural);
    }
}

/// Sorts `v` stably. Integer keys of large items are cached, so that each item moves only once.
pub(super) fn stable_by_key<T: Send, K: Ord>(v: &mut [T], key: impl Fn(&T) -> K + Sync) {
    /// Up to these sizes, of an item and of the slice, moving the items in every pass is as fast.
    const ITEM_BYTES: usize = 32;
    const SLICE_BYTES: usize = 4 << 20;
    let order = ByKey(key);
    let is_sorted = const { integer::could_be::<K>() && size_of::<T>() > ITEM_BYTES }
        && integer::is::<K>()
        && size_of_val(v) > SLICE_BYTES
        && (survey::sort_if_run(v, &order)
            || !survey::has_overlapping_runs(v, &order)
                && cached_key::by_cached_integer(v, &order.0));
    if !is_sorted {
        stable(v, &order);
    }
}
