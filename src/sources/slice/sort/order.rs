//! What a sort may ask about the order of its items.

use super::{integer, ranks};
use std::cmp::Ordering;
use std::mem::needs_drop;
use std::ops::Deref;

/// A comparison, and the steps that some orders can take faster than by comparing.
pub(in super::super) trait Order<T>: Sync {
    /// Tells whether `a` goes strictly before `b`.
    fn is_less(&self, a: &T, b: &T) -> bool;

    /// The test for the items that a partition puts left of `pivot`.
    #[inline(always)]
    fn left_of<const TIES_LEFT: bool>(&self, pivot: &T) -> impl Fn(&T) -> bool {
        move |item| match TIES_LEFT {
            true => !self.is_less(pivot, item),
            false => self.is_less(item, pivot),
        }
    }

    /// See [`ranks::of`].
    #[inline(always)]
    fn ranks(&self, v: &[T]) -> [u8; ranks::MAX_LEN] {
        ranks::of(v, |a, b| self.is_less(a, b))
    }

    /// The same order, of pointers to the items.
    fn by_reference<P: Deref<Target = T>>(&self) -> impl Order<P> {
        |a: &P, b: &P| self.is_less(a, b)
    }

    /// Whether equal items are the same bit for bit, so that nobody can see their order.
    #[inline(always)]
    fn has_identical_ties(&self) -> bool {
        false
    }

    /// May sort `v` stably, or as if it were reversed first if `backwards`. Tells whether it did.
    #[inline(always)]
    fn sort_by_radix(&self, _v: &mut [T], _backwards: bool) -> bool {
        false
    }

    /// May sort `v`. Tells whether it did.
    #[inline(always)]
    fn sort_by_counting(&self, _v: &mut [T]) -> bool {
        false
    }

    /// May tell whether `v` always falls or never does, as `falling` asks.
    #[inline(always)]
    fn is_run_by_vectors(&self, _v: &mut [T], _falling: bool) -> Option<bool> {
        None
    }

    /// May move the items that go left of `pivot` to the front, and count them.
    #[inline(always)]
    fn partition_by_vectors(&self, _v: &mut [T], _pivot: &T, _ties_left: bool) -> Option<usize> {
        None
    }
}

impl<T, F: Fn(&T, &T) -> bool + Sync> Order<T> for F {
    #[inline(always)]
    fn is_less(&self, a: &T, b: &T) -> bool {
        self(a, b)
    }
}

pub(in super::super) fn by_comparator<T>(
    compare: impl Fn(&T, &T) -> Ordering + Sync,
) -> impl Order<T> {
    move |a: &T, b: &T| compare(a, b) == Ordering::Less
}

/// The order of the items' own `Ord`.
pub(in super::super) struct Natural;

impl<T: Ord> Order<T> for Natural {
    #[inline(always)]
    fn is_less(&self, a: &T, b: &T) -> bool {
        a < b
    }

    #[inline(always)]
    fn has_identical_ties(&self) -> bool {
        integer::is::<T>()
    }

    #[inline(always)]
    fn sort_by_radix(&self, v: &mut [T], _backwards: bool) -> bool {
        integer::sort_by_radix(v)
    }

    #[inline(always)]
    fn sort_by_counting(&self, v: &mut [T]) -> bool {
        integer::sort_by_counting(v)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn is_run_by_vectors(&self, v: &mut [T], falling: bool) -> Option<bool> {
        integer::is_run(v, falling)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn partition_by_vectors(&self, v: &mut [T], pivot: &T, ties_left: bool) -> Option<usize> {
        integer::partition(v, pivot, ties_left)
    }
}

/// The order of the keys that a function gives.
pub(in super::super) struct ByKey<F>(pub(in super::super) F);

impl<T, K: Ord, F: Fn(&T) -> K + Sync> Order<T> for ByKey<F> {
    #[inline(always)]
    fn is_less(&self, a: &T, b: &T) -> bool {
        self.0(a) < self.0(b)
    }

    #[inline(always)]
    fn left_of<const TIES_LEFT: bool>(&self, pivot: &T) -> impl Fn(&T) -> bool {
        let pivot = self.0(pivot);
        move |item| match TIES_LEFT {
            true => !pivot.lt(&self.0(item)),
            false => self.0(item) < pivot,
        }
    }

    fn ranks(&self, v: &[T]) -> [u8; ranks::MAX_LEN] {
        // A key that must be dropped has probably allocated, so it is worth keeping for a while.
        if const { needs_drop::<K>() && size_of::<K>() <= 128 } {
            let keys: [_; ranks::MAX_LEN] = std::array::from_fn(|i| v.get(i).map(&self.0));
            ranks::of(&keys[..v.len()], Option::lt)
        } else {
            ranks::of(v, |a, b| self.is_less(a, b))
        }
    }

    fn by_reference<P: Deref<Target = T>>(&self) -> impl Order<P> {
        ByKey(|item: &P| self.0(item))
    }

    #[inline(always)]
    fn sort_by_radix(&self, v: &mut [T], backwards: bool) -> bool {
        integer::sort_by_radix_of_key(v, backwards, &self.0)
    }
}
