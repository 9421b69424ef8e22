//! The ways to gather items that every collection's `collect` and `par_extend` build on.
//!
//! A known number of items is written in place (`in_place`). Otherwise each run that a thread takes
//! fills a buffer (`gather`), and the buffers are joined at the end (`runs`).

mod concat;
mod fallible;
mod gather;
mod in_place;
mod pair;
mod push;
mod runs;
mod text;
mod undo;
mod unzip;
mod wrappers;

pub(super) use concat::concat;
pub(crate) use gather::{Direct, Insert, gather};
pub(crate) use in_place::{Shared, append_in_place};
pub(crate) use runs::Runs;
pub(crate) use text::append_text;
pub(crate) use undo::all_or_none;
pub(super) use unzip::{extend_default, side_by, unzip_into_vecs};

use super::ParallelIterator;
use gather::Pushed;
use std::collections::LinkedList;

/// The most that is reserved for items that a failure may yet cancel.
const MOST_HOPED_BYTES: usize = 128 << 20;

/// Appends the items to `target`: in place if their number is known.
#[inline]
pub(crate) fn append<T: Send>(target: &mut Vec<T>, items: impl ParallelIterator<Item = T>) {
    match items.opt_len() {
        Some(len) => append_in_place(target, len, |slots| items.drive_unindexed(slots)),
        None => append_runs(target, items),
    }
}

#[inline]
fn append_runs<T: Send>(target: &mut Vec<T>, items: impl ParallelIterator<Item = T>) {
    all_or_none(target, |target| {
        gather::<Pushed, _>(Some(target), items).append_to(target);
    });
}

/// What [`tine_from_hoped`](super::FromParallelIterator::tine_from_hoped) does for a vector.
#[inline]
pub(crate) fn hoped_vec<T: Send>(
    items: impl ParallelIterator<Item = T>,
    len: Option<usize>,
) -> Option<Vec<T>> {
    let mut vector = Vec::new();
    match len.filter(|len| len.saturating_mul(size_of::<T>()) <= MOST_HOPED_BYTES) {
        Some(len) => {
            in_place::try_append(&mut vector, len, |slots| items.drive_unindexed(slots)).ok()?
        }
        None => append_runs(&mut vector, items),
    }
    Some(vector)
}

pub(super) fn vec_list<T: Send>(items: impl ParallelIterator<Item = T>) -> LinkedList<Vec<T>> {
    let runs = match items.opt_len() {
        Some(_) => Runs::of(items.collect()),
        None => gather::<Pushed, _>(None, items),
    };
    runs.into_buffers().filter(|run| !run.is_empty()).collect()
}

/// Implements `FromParallelIterator` for each `[generics] type: item, |vector| conversion;`.
macro_rules! from_vec {
    ($([$($generics:tt)*] $name:ty: $item:ty, |$vector:pat_param| $convert:expr;)*) => {$(
        impl<$($generics)*> $crate::iter::FromParallelIterator<$item> for $name {
            #[inline]
            fn from_par_iter<I: $crate::iter::IntoParallelIterator<Item = $item>>(par_iter: I) -> Self {
                let mut vector = Vec::new();
                $crate::iter::collect::append(&mut vector, par_iter.into_par_iter());
                let $vector = vector;
                $convert
            }

            #[inline]
            fn tine_from_hoped<I>(items: I, len: Option<usize>) -> Option<Self>
            where
                I: $crate::iter::ParallelIterator<Item = $item>,
            {
                let $vector = $crate::iter::collect::hoped_vec(items, len)?;
                Some($convert)
            }
        }
    )*};
}
pub(crate) use from_vec;

/// Implements `FromParallelIterator` for each `[generics] type: item;` by extending an empty one.
macro_rules! from_extend {
    ($([$($generics:tt)*] $name:ty: $item:ty;)*) => {$(
        impl<$($generics)*> $crate::iter::FromParallelIterator<$item> for $name {
            #[inline]
            fn from_par_iter<I: $crate::iter::IntoParallelIterator<Item = $item>>(par_iter: I) -> Self {
                let mut collection = Self::default();
                $crate::iter::ParallelExtend::<$item>::par_extend(&mut collection, par_iter);
                collection
            }
        }
    )*};
}
pub(crate) use from_extend;

/// Implements `ParallelExtend` for each `[generics] type: item, |target, items| statement;`.
macro_rules! par_extend {
    ($([$($generics:tt)*] $name:ty: $item:ty, |$target:pat_param, $items:pat_param| $extend:expr;)*) => {$(
        impl<$($generics)*> $crate::iter::ParallelExtend<$item> for $name {
            #[inline]
            fn par_extend<I: $crate::iter::IntoParallelIterator<Item = $item>>(&mut self, par_iter: I) {
                let ($target, $items) = (self, par_iter.into_par_iter());
                $extend
            }
        }
    )*};
}
pub(crate) use par_extend;
