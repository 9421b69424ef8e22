//! Parallel iterators over a `HashMap`.

use super::insert::{into_table, table};
use super::repeats;
use crate::iter::collect::{from_extend, par_extend};
use crate::iter::{ParallelDrainFull, ParallelIterator};
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::mem::swap;

super::listed! {
    /// A parallel iterator that moves the entries out of a hash map.
    IntoIter<K, V> [K: Send, V: Send] => (K, V);
    /// A parallel iterator over the entries of a hash map.
    Iter<'a, K, V> [K: Sync, V: Sync] => (&'a K, &'a V);
    /// A parallel iterator over the entries of a hash map, whose values it can change.
    IterMut<'a, K, V> [K: Sync, V: Send] => (&'a K, &'a mut V);
    /// A parallel iterator that empties a hash map, which keeps its capacity.
    Drain<'a, K, V> [K: Send, V: Send] => (K, V);
}

super::clone_listed!(K, V);

crate::sources::into_par_iter! {
    [K: Send, V: Send, S] HashMap<K, V, S> => IntoIter<K, V>, |map| IntoIter::list(map);
    ['a, K: Sync, V: Sync, S] &'a HashMap<K, V, S> => Iter<'a, K, V>, |map| Iter::list(map);
    ['a, K: Sync, V: Send, S] &'a mut HashMap<K, V, S> => IterMut<'a, K, V>, |map| IterMut::list(map);
}

impl<'a, K: Send, V: Send, S> ParallelDrainFull for &'a mut HashMap<K, V, S> {
    type Iter = Drain<'a, K, V>;
    type Item = (K, V);

    fn par_drain(self) -> Self::Iter {
        Drain::list(self.drain())
    }
}

table!([K: Eq + Hash + Send, V: Send, S: BuildHasher + Send] HashMap<K, V, S>: (K, V),
    |map, (key, value)| map.insert(key, value),
    thin: |entries| repeats::remove(entries, |entry| &entry.0, |first, later| swap(&mut first.1, &mut later.1)));

par_extend! {
    [K: Eq + Hash + Send, V: Send, S: BuildHasher + Send] HashMap<K, V, S>: (K, V),
        |map, entries| into_table(map, entries);
    ['a, K: Copy + Eq + Hash + Send + Sync, V: Copy + Send + Sync, S: BuildHasher + Send]
        HashMap<K, V, S>: (&'a K, &'a V), |map, entries| into_table(map, entries.map(super::copy_entry));
}

from_extend! {
    [K: Eq + Hash + Send, V: Send, S: BuildHasher + Default + Send] HashMap<K, V, S>: (K, V);
}
