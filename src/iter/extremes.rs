//! The closures behind the methods that compare. They are made here, where they do not depend on the
//! iterator's type, so that chains share them.

use crate::unwind::then_drop;
use std::cmp::Ordering;

/// The earlier of two equal items, as std's `min` picks.
#[inline]
pub(super) fn lesser<T>(order: impl Fn(&T, &T) -> Ordering) -> impl Fn(T, T) -> T {
    move |a, b| {
        if order(&a, &b).is_gt() {
            then_drop(b, a)
        } else {
            then_drop(a, b)
        }
    }
}

/// The later of two equal items, as std's `max` picks.
#[inline]
pub(super) fn greater<T>(order: impl Fn(&T, &T) -> Ordering) -> impl Fn(T, T) -> T {
    move |a, b| {
        if order(&a, &b).is_gt() {
            then_drop(a, b)
        } else {
            then_drop(b, a)
        }
    }
}

#[inline]
pub(super) fn keyed<T, K>(key: impl Fn(&T) -> K) -> impl Fn(T) -> (K, T) {
    move |item| (key(&item), item)
}

#[inline]
pub(super) fn without_key<K, T>((key, item): (K, T)) -> T {
    then_drop(item, key)
}

#[inline]
pub(super) fn by_key<T, K: Ord>(a: &(K, T), b: &(K, T)) -> Ordering {
    a.0.cmp(&b.0)
}

#[inline]
pub(super) fn difference<T: Ord>((a, b): (T, T)) -> Option<Ordering> {
    Some(a.cmp(&b)).filter(|order| order.is_ne())
}

#[inline]
pub(super) fn partial_difference<A: PartialOrd<B>, B>((a, b): (A, B)) -> Option<Option<Ordering>> {
    Some(a.partial_cmp(&b)).filter(|order| *order != Some(Ordering::Equal))
}

#[inline]
pub(super) fn are_equal<A: PartialEq<B>, B>((a, b): (A, B)) -> bool {
    a == b
}
