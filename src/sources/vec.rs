//! Parallel iterators that take the items of a `Vec`. Those that borrow are in [`slice`](crate::slice).

use super::owned::Owned;
use super::slice::{Iter, IterMut};
use crate::iter::source::indexed_source;
use crate::iter::{ParallelIterator, collect};

pub use super::drain::Drain;

/// A parallel iterator that moves the items out of a vector.
#[derive(Clone, Debug)]
pub struct IntoIter<T>(Vec<T>);

indexed_source! {
    [T: Send] IntoIter<T> => T,
    len: |this| this.0.len(),
    producer: |mut this| Owned::tail_of(&mut this.0, 0),
}

super::into_par_iter! {
    [T: Send] Vec<T> => IntoIter<T>, |vector| IntoIter(vector);
    [T: Send] Box<[T]> => IntoIter<T>, |boxed| IntoIter(boxed.into_vec());
    ['data, T: Sync] &'data Vec<T> => Iter<'data, T>, |vector| vector[..].into_par_iter();
    ['data, T: Send] &'data mut Vec<T> => IterMut<'data, T>, |vector| (&mut vector[..]).into_par_iter();
}

collect::par_extend! {
    [T: Send] Vec<T>: T, |vector, items| collect::append(vector, items);
    ['a, T: Copy + Send + Sync] Vec<T>: &'a T, |vector, items| collect::append(vector, items.copied());
}

collect::from_vec! {
    [T: Send] Vec<T>: T, |vector| vector;
    [T: Send] Box<[T]>: T, |vector| vector.into_boxed_slice();
}
