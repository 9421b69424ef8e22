//! Sorting by keys that are computed once.

use super::fork::{Divided, MIN_PASS, for_ranges};
use super::{bulk, stable};
use crate::prelude::*;
use std::mem::MaybeUninit;
use std::ptr;

/// Sorts `v` stably, with one call of `key` for each item.
pub(in super::super) fn by_cached_key<T: Send, K: Ord + Send>(
    v: &mut [T],
    key: impl Fn(&T) -> K + Sync,
) {
    let len = v.len();
    if len < 2 || size_of::<T>() == 0 {
        return;
    }
    let numbered = v.par_iter_mut().enumerate();
    let mut keyed: Vec<(K, usize)> = numbered.map(|(i, item)| (key(item), i)).collect();
    sort_by_first(&mut keyed);

    let mut buffer = Vec::<T>::with_capacity(len);
    let sorted = &mut buffer.spare_capacity_mut()[..len];
    let (from, to) = (
        Divided::new(v.as_mut_ptr()),
        Divided::new(sorted.as_mut_ptr()),
    );
    let order = Divided::new(keyed.as_mut_ptr());
    for_ranges(0..len, MIN_PASS, &|places| {
        for place in places {
            // SAFETY: `keyed` has each index once, so each item and each place go to one thread.
            unsafe { *to.at(place) = MaybeUninit::new(from.at((*order.at(place)).1).read()) }
        }
    });
    // SAFETY: the layouts match, and the slots are refilled with the same items, each once.
    bulk::copy(sorted, unsafe {
        &mut *(ptr::from_mut(v) as *mut [MaybeUninit<T>])
    });
}

/// Apart, so that it is compiled once for each type of key.
fn sort_by_first<K: Ord + Send>(keyed: &mut [(K, usize)]) {
    stable(keyed, |a, b| a.0 < b.0);
}
