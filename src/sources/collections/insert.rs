//! Adding items to collections that only one thread can change.
//!
//! The first run of items goes straight in. Meanwhile other threads compute the later runs, which
//! follow in order, so of equal keys the last wins as it does in a sequential loop.

use crate::iter::ParallelIterator;
use crate::iter::collect::{Direct, Insert, Runs, gather};
use crate::slice::ParallelSliceMut;
use std::cmp::Ordering;

/// Up to this length, growing a table step by step costs less than a buffer would.
pub(super) const SMALL_TABLE: usize = 128;

/// A collection whose items are in one allocation.
pub(super) trait Table<T>: Insert<T> {
    fn len(&self) -> usize;
    fn reserve(&mut self, more: usize);
}

macro_rules! table {
    ([$($generics:tt)*] $name:ty: $item:ty, |$this:ident, $new:pat_param| $add:expr
     $(, thin: |$waiting:ident| $thin:expr)?) => {
        impl<$($generics)*> $crate::iter::collect::Insert<$item> for $name {
            #[inline]
            fn add(&mut self, $new: $item) {
                let $this = self;
                $add;
            }

            #[inline]
            fn can_wait(&self) -> bool {
                self.len() == self.capacity() && self.len() > super::insert::SMALL_TABLE
            }

            $(fn thin($waiting: &mut Vec<$item>) {
                $thin;
            })?
        }

        impl<$($generics)*> super::insert::Table<$item> for $name {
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
pub(super) fn into_table<T: Send, C: Table<T>>(
    target: &mut C,
    items: impl ParallelIterator<Item = T>,
) {
    // Those that the table already has may all come again.
    let fewest_new = items.opt_len().unwrap_or(0).saturating_sub(target.len());
    target.reserve(fewest_new);
    let later = gather::<Direct<C>, T>(Some(target), items);
    finish_table(target, later);
}

/// Growing step by step is slow, and room for every repeat of a key is waste. So the first items
/// show how many of the rest will be new.
fn finish_table<T, C: Table<T>>(target: &mut C, later: Runs<T>) {
    const SAMPLE_SHARE: usize = 32;
    let (before, sample) = (target.len(), later.len() / SAMPLE_SHARE);
    let mut added = 0;
    target.reserve(sample);
    for run in later.into_buffers() {
        for item in run {
            target.add(item);
            added += 1;
            if added == sample {
                target.reserve((target.len() - before) * (SAMPLE_SHARE - 1));
            }
        }
    }
}

/// Sorts the later runs, as a tree takes neighbouring keys much faster than scattered ones.
#[inline]
pub(super) fn into_tree<T: Send, C: Insert<T> + Extend<T>>(
    target: &mut C,
    items: impl ParallelIterator<Item = T>,
    order: impl Fn(&T, &T) -> Ordering + Sync,
) {
    let later = gather::<Direct<C>, T>(Some(target), items).into_vec();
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
