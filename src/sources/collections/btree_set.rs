//! Parallel iterators over a `BTreeSet`, in ascending order.

use super::insert::{into_tree, sorted};
use crate::iter::ParallelIterator;
use crate::iter::collect::{Insert, from_vec, par_extend};
use std::collections::BTreeSet;

super::listed! {
    /// A parallel iterator that moves the items out of a B-tree set.
    IntoIter<T> [T: Send] => T;
    /// A parallel iterator over the items of a B-tree set.
    Iter<'a, T> [T: Sync] => &'a T;
}

super::clone_listed!(T);

crate::sources::into_par_iter! {
    [T: Send] BTreeSet<T> => IntoIter<T>, |set| IntoIter::list(set);
    ['a, T: Sync] &'a BTreeSet<T> => Iter<'a, T>, |set| Iter::list(set);
}

impl<T: Ord + Send> Insert<T> for BTreeSet<T> {
    fn add(&mut self, item: T) {
        self.insert(item);
    }
}

par_extend! {
    [T: Ord + Send] BTreeSet<T>: T, |set, items| into_tree(set, items, T::cmp);
    ['a, T: Copy + Ord + Send + Sync] BTreeSet<T>: &'a T, |set, items| into_tree(set, items.copied(), T::cmp);
}

from_vec! {
    [T: Ord + Send] BTreeSet<T>: T, |items| Self::from_iter(sorted(items, T::cmp));
}
