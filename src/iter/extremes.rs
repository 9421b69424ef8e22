//! The closures behind the methods that compare. They are made here, where they do not depend on the
//! iterator's type, so that chains share them.

use super::total::by_words;
use crate::unwind::then_drop;
use std::cmp::Ordering;
use std::mem::needs_drop;

/// The earlier of two equal items, as std's `min` picks.
#[inline]
pub(super) fn lesser<T>(is_greater: impl Fn(&T, &T) -> bool) -> impl Fn(T, T) -> T {
    move |a, b| {
        by_words(match is_greater(&a, &b) {
            true => then_drop(b, a),
            false => then_drop(a, b),
        })
    }
}

/// The later of two equal items, as std's `max` picks.
#[inline]
pub(super) fn greater<T>(is_greater: impl Fn(&T, &T) -> bool) -> impl Fn(T, T) -> T {
    lesser(move |a, b| !is_greater(a, b))
}

/// The type's own method can be much faster, but leaks one item if dropping the other panics.
#[inline]
pub(super) fn min<T: Ord>(a: T, b: T) -> T {
    match needs_drop::<T>() {
        true => lesser(T::gt)(a, b),
        false => a.min(b),
    }
}

/// See [`min`].
#[inline]
pub(super) fn max<T: Ord>(a: T, b: T) -> T {
    match needs_drop::<T>() {
        true => greater(T::gt)(a, b),
        false => a.max(b),
    }
}

#[inline]
pub(super) fn by_order<T>(order: impl Fn(&T, &T) -> Ordering) -> impl Fn(&T, &T) -> bool {
    move |a, b| order(a, b).is_gt()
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
pub(super) fn by_key<T, K: Ord>(a: &(K, T), b: &(K, T)) -> bool {
    a.0 > b.0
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
