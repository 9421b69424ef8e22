//! Adding items to collections that only one thread can change.
//!
//! The first run of items goes straight in. Meanwhile other threads compute the later runs, which
//! follow in order, so of equal keys the last wins as it does in a sequential loop.

use crate::iter::ParallelIterator;
use crate::iter::collect::{Direct, Runs, gather};
use crate::slice::ParallelSliceMut;
use std::cmp::Ordering;

/// Adds the first run, and gives the others.
#[inline]
fn start<T: Send, C: Extend<T> + Send>(
    target: &mut C,
    items: impl ParallelIterator<Item = T>,
) -> Runs<T> {
    gather::<Direct<C>, T>(Some(target), items)
}

/// A collection whose items are in one allocation.
pub(super) trait Table {
    fn len(&self) -> usize;
    fn reserve(&mut self, more: usize);
}

macro_rules! table {
    ([$($generics:tt)*] $name:ty) => {
        impl<$($generics)*> super::insert::Table for $name {
            fn len(&self) -> usize {
                <$name>::len(self)
            }

            fn reserve(&mut self, more: usize) {
                <$name>::reserve(self, more);
            }
        }
    };
}
pub(super) use table;

#[inline]
pub(super) fn into_table<T: Send, C: Table + Extend<T> + Send>(
    target: &mut C,
    items: impl ParallelIterator<Item = T>,
) {
    // Those that the table already has may all come again.
    let fewest_new = items.opt_len().unwrap_or(0).saturating_sub(target.len());
    target.reserve(fewest_new);
    let later = start(target, items);
    finish_table(target, later);
}

/// Growing step by step is slow, and room for every repeat of a key is waste. So the first items
/// show how many of the rest will be new.
fn finish_table<T, C: Table + Extend<T>>(target: &mut C, later: Runs<T>) {
    const SAMPLE_SHARE: usize = 16;
    let (before, sample) = (target.len(), later.len() / SAMPLE_SHARE);
    let mut items = later.into_items();
    // The filters hide the length, for which `extend` would reserve.
    target.extend(items.by_ref().take(sample).filter(|_| true));
    target.reserve((target.len() - before) * (SAMPLE_SHARE - 1));
    target.extend(items.filter(|_| true));
}

/// Sorts the later runs, as a tree takes neighbouring keys much faster than scattered ones.
#[inline]
pub(super) fn into_tree<T: Send, C: Extend<T> + Send>(
    target: &mut C,
    items: impl ParallelIterator<Item = T>,
    order: impl Fn(&T, &T) -> Ordering + Sync,
) {
    let later = start(target, items).into_vec();
    target.extend(sorted(later, order));
}

/// Stable, so that equal keys stay in order.
pub(super) fn sorted<T: Send>(
    mut items: Vec<T>,
    order: impl Fn(&T, &T) -> Ordering + Sync,
) -> Vec<T> {
    // The sort's buffer, and then the tree, need the room.
    items.shrink_to_fit();
    items.par_sort_by(order);
    items
}
