//! Parallel iterators over a `BinaryHeap`, in the order that it stores its items in.

use super::insert::{into_table, table};
use super::lend::AsVec;
use crate::iter::collect::{from_vec, par_extend};
use crate::iter::source::indexed_source;
use crate::iter::{ParallelDrainFull, ParallelDrainRange, ParallelIterator};
use crate::{slice, vec};
use std::collections::BinaryHeap;

/// A parallel iterator that moves the items out of a heap.
#[derive(Clone, Debug)]
pub struct IntoIter<T>(vec::IntoIter<T>);

/// A parallel iterator over the items of a heap.
#[derive(Debug)]
pub struct Iter<'a, T>(slice::Iter<'a, T>);

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Iter(self.0.clone())
    }
}

super::indexed_wrappers! {
    [T: Send] IntoIter<T> => T;
    ['a, T: Sync] Iter<'a, T> => &'a T;
}

crate::sources::into_par_iter! {
    [T: Send] BinaryHeap<T> => IntoIter<T>, |heap| IntoIter(heap.into_vec().into_par_iter());
    ['a, T: Sync] &'a BinaryHeap<T> => Iter<'a, T>, |heap| Iter(heap.as_slice().into_par_iter());
}

/// A parallel iterator that empties a heap, which keeps its capacity.
#[derive(Debug)]
pub struct Drain<'a, T>(&'a mut BinaryHeap<T>);

impl<'a, T: Ord + Send> ParallelDrainFull for &'a mut BinaryHeap<T> {
    type Iter = Drain<'a, T>;
    type Item = T;

    fn par_drain(self) -> Self::Iter {
        Drain(self)
    }
}

indexed_source! {
    [T: Ord + Send] Drain<'_, T> => T,
    len: |this| this.0.len(),
    with_producer: |this, callback| AsVec::new(this.0).vector.par_drain(..).with_producer(callback),
}

impl<T> Drop for Drain<'_, T> {
    fn drop(&mut self) {
        self.0.clear();
    }
}

table!([T: Ord + Send] BinaryHeap<T>: T, |heap, item| heap.push(item));

par_extend! {
    [T: Ord + Send] BinaryHeap<T>: T, |heap, items| into_table(heap, items);
    ['a, T: Copy + Ord + Send + Sync] BinaryHeap<T>: &'a T, |heap, items| into_table(heap, items.copied());
}

from_vec! {
    [T: Ord + Send] BinaryHeap<T>: T, |items| items.into();
}
