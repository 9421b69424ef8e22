//! The closures behind the methods that compare. They are made here, where they do not depend on the
//! iterator's type, so that chains share them.

use super::total::by_words;
use crate::unwind::then_drop;
use std::cmp::Ordering;
use std::mem::needs_drop;

/// Whether `T` may be one that vectors can compare. A reference is not, as `None` fits in it.
const fn may_be_number<T>() -> bool {
    !needs_drop::<T>() && size_of::<T>() <= 8 && size_of::<Option<T>>() > size_of::<T>()
}

/// Asks for a branch. After a conditional move, each comparison would wait for the one before it.
#[cold]
#[inline]
fn seldom() {}

/// The earlier of two equal items, as std's `min` picks.
#[inline]
pub(super) fn lesser<T>(is_greater: impl Fn(&T, &T) -> bool) -> impl Fn(T, T) -> T {
    move |a, b| {
        by_words(match is_greater(&a, &b) {
            true => {
                if const { !may_be_number::<T>() } {
                    seldom();
                }
                then_drop(b, a)
            }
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
    if const { may_be_number::<T>() } {
        a.min(b)
    } else {
        lesser(T::gt)(a, b)
    }
}

/// See [`min`].
#[inline]
pub(super) fn max<T: Ord>(a: T, b: T) -> T {
    if const { may_be_number::<T>() } {
        a.max(b)
    } else {
        greater(T::gt)(a, b)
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
