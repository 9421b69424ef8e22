//! Parallel iterators over a `BTreeMap`, in the order of its keys.

use super::insert::{into_tree, sorted};
use crate::iter::ParallelIterator;
use crate::iter::collect::{Insert, from_vec, par_extend};
use std::cmp::Ordering;
use std::collections::BTreeMap;

super::listed! {
    /// A parallel iterator that moves the entries out of a B-tree map.
    IntoIter<K, V> [K: Send, V: Send] => (K, V);
    /// A parallel iterator over the entries of a B-tree map.
    Iter<'a, K, V> [K: Sync, V: Sync] => (&'a K, &'a V);
    /// A parallel iterator over the entries of a B-tree map, whose values it can change.
    IterMut<'a, K, V> [K: Sync, V: Send] => (&'a K, &'a mut V);
}

super::clone_listed!(K, V);

crate::sources::into_par_iter! {
    [K: Send, V: Send] BTreeMap<K, V> => IntoIter<K, V>, |map| IntoIter::list(map);
    ['a, K: Sync, V: Sync] &'a BTreeMap<K, V> => Iter<'a, K, V>, |map| Iter::list(map);
    ['a, K: Sync, V: Send] &'a mut BTreeMap<K, V> => IterMut<'a, K, V>, |map| IterMut::list(map);
}

fn by_key<K: Ord, V>(left: &(K, V), right: &(K, V)) -> Ordering {
    left.0.cmp(&right.0)
}

impl<K: Ord + Send, V: Send> Insert<(K, V)> for BTreeMap<K, V> {
    fn add(&mut self, (key, value): (K, V)) {
        self.insert(key, value);
    }
}

par_extend! {
    [K: Ord + Send, V: Send] BTreeMap<K, V>: (K, V), |map, entries| into_tree(map, entries, by_key);
    ['a, K: Copy + Ord + Send + Sync, V: Copy + Send + Sync] BTreeMap<K, V>: (&'a K, &'a V),
        |map, entries| into_tree(map, entries.map(super::copy_entry), by_key);
}

// Std builds a tree from sorted entries in linear time.
from_vec! {
    [K: Ord + Send, V: Send] BTreeMap<K, V>: (K, V), |entries| Self::from_iter(sorted(entries, by_key));
}
