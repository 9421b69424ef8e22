//! Parallel iterators over a `HashSet`.

use super::insert::{into_table, table};
use super::repeats;
use crate::iter::collect::{from_extend, par_extend};
use crate::iter::{ParallelDrainFull, ParallelIterator};
use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};

super::listed! {
    /// A parallel iterator that moves the items out of a hash set.
    IntoIter<T> [T: Send] => T;
    /// A parallel iterator over the items of a hash set.
    Iter<'a, T> [T: Sync] => &'a T;
    /// A parallel iterator that empties a hash set, which keeps its capacity.
    Drain<'a, T> [T: Send] => T;
}

super::clone_listed!(T);

crate::sources::into_par_iter! {
    [T: Send, S] HashSet<T, S> => IntoIter<T>, |set| IntoIter::list(set);
    ['a, T: Sync, S] &'a HashSet<T, S> => Iter<'a, T>, |set| Iter::list(set);
}

impl<'a, T: Send, S> ParallelDrainFull for &'a mut HashSet<T, S> {
    type Iter = Drain<'a, T>;
    type Item = T;

    fn par_drain(self) -> Self::Iter {
        Drain::list(self.drain())
    }
}

table!([T: Eq + Hash + Send, S: BuildHasher + Send] HashSet<T, S>: T, |set, item| set.insert(item),
    thin: |items| repeats::remove(items, |item| item, |_, _| {}));

par_extend! {
    [T: Eq + Hash + Send, S: BuildHasher + Send] HashSet<T, S>: T, |set, items| into_table(set, items);
    ['a, T: Copy + Eq + Hash + Send + Sync, S: BuildHasher + Send] HashSet<T, S>: &'a T,
        |set, items| into_table(set, items.copied());
}

from_extend! {
    [T: Eq + Hash + Send, S: BuildHasher + Default + Send] HashSet<T, S>: T;
}
