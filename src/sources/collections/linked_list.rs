//! Parallel iterators over a `LinkedList`.

use crate::iter::ParallelIterator;
use crate::iter::collect::{from_extend, par_extend};
use crate::iter::sink::Sink;
use std::collections::LinkedList;

super::listed! {
    /// A parallel iterator that moves the items out of a linked list.
    #[derive(Clone)]
    IntoIter<T> [T: Send] => T;
    /// A parallel iterator over the items of a linked list.
    Iter<'a, T> [T: Sync] => &'a T;
    /// A parallel iterator over mutable references to the items of a linked list.
    IterMut<'a, T> [T: Send] => &'a mut T;
}

super::clone_listed!(T);

crate::sources::into_par_iter! {
    [T: Send] LinkedList<T> => IntoIter<T>, |list| IntoIter::list(list);
    ['a, T: Sync] &'a LinkedList<T> => Iter<'a, T>, |list| Iter::list(list);
    ['a, T: Send] &'a mut LinkedList<T> => IterMut<'a, T>, |list| IterMut::list(list);
}

/// Makes a list for each run, and links them up.
struct Link;

impl<T: Send> Sink<T> for Link {
    type Total = LinkedList<T>;

    fn start(&self) -> LinkedList<T> {
        LinkedList::new()
    }

    #[inline]
    fn absorb(&self, mut list: LinkedList<T>, items: impl Iterator<Item = T>) -> LinkedList<T> {
        list.extend(items);
        list
    }

    fn merge(&self, mut left: LinkedList<T>, mut right: LinkedList<T>) -> LinkedList<T> {
        left.append(&mut right);
        left
    }
}

par_extend! {
    [T: Send] LinkedList<T>: T, |list, items| list.append(&mut Link.drain(items));
    ['a, T: Copy + Send + Sync] LinkedList<T>: &'a T, |list, items| list.append(&mut Link.drain(items.copied()));
}

from_extend! {
    [T: Send] LinkedList<T>: T;
}
