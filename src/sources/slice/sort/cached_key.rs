//! Sorting by keys that are computed once.

use super::{bulk, stable};
use crate::prelude::*;
use std::mem::MaybeUninit;
use std::ptr;

/// Sorts `v` stably, with one call of `key` for each item.
pub(in super::super) fn by_cached_key<T: Send, K: Ord + Send>(
    v: &mut [T],
    key: impl Fn(&T) -> K + Sync,
) {
    if v.len() < 2 || size_of::<T>() == 0 {
        return;
    }
    let mut keyed: Vec<(K, &mut T)> = v.par_iter_mut().map(|item| (key(item), item)).collect();
    stable(&mut keyed, |a, b| a.0 < b.0);
    let sorted: Vec<MaybeUninit<T>> = keyed
        .par_iter_mut()
        // SAFETY: the reference is valid. The copy is never dropped, so `v` still owns the item.
        .map(|(_, item)| MaybeUninit::new(unsafe { ptr::read(&**item) }))
        .collect();
    drop(keyed);
    // SAFETY: the layouts match, and the slots are refilled with the same items, each once.
    let slots = unsafe { &mut *(ptr::from_mut(v) as *mut [MaybeUninit<T>]) };
    bulk::copy(&sorted, slots);
}
