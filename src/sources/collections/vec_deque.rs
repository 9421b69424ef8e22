//! Parallel iterators over a `VecDeque`, from front to back.

use super::insert::{into_table, table};
use super::lend::AsVec;
use crate::iter::collect::{all_or_none, from_vec, par_extend};
use crate::iter::source::indexed_source;
use crate::iter::{Chain, ParallelDrainRange, ParallelIterator};
use crate::sources::bounds::within;
use crate::{slice, vec};
use std::collections::VecDeque;
use std::mem;
use std::ops::{Range, RangeBounds};

/// A parallel iterator that moves the items out of a deque.
#[derive(Clone, Debug)]
pub struct IntoIter<T>(vec::IntoIter<T>);

/// A parallel iterator over the items of a deque.
#[derive(Debug)]
pub struct Iter<'a, T>(Chain<slice::Iter<'a, T>, slice::Iter<'a, T>>);

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Iter(self.0.clone())
    }
}

/// A parallel iterator over mutable references to the items of a deque.
#[derive(Debug)]
pub struct IterMut<'a, T>(Chain<slice::IterMut<'a, T>, slice::IterMut<'a, T>>);

super::indexed_wrappers! {
    [T: Send] IntoIter<T> => T;
    ['a, T: Sync] Iter<'a, T> => &'a T;
    ['a, T: Send] IterMut<'a, T> => &'a mut T;
}

crate::sources::into_par_iter! {
    [T: Send] VecDeque<T> => IntoIter<T>, |deque| IntoIter(Vec::from(deque).into_par_iter());
    ['a, T: Sync] &'a VecDeque<T> => Iter<'a, T>, |deque| {
        let (front, back) = deque.as_slices();
        Iter(front.into_par_iter().chain(back))
    };
    ['a, T: Send] &'a mut VecDeque<T> => IterMut<'a, T>, |deque| {
        let (front, back) = deque.as_mut_slices();
        IterMut(front.into_par_iter().chain(back))
    };
}

/// A parallel iterator that takes a range of items out of a deque, which keeps its capacity.
#[derive(Debug)]
pub struct Drain<'a, T> {
    deque: &'a mut VecDeque<T>,
    /// Empty once the items are gone.
    range: Range<usize>,
}

impl<'a, T: Send> ParallelDrainRange for &'a mut VecDeque<T> {
    type Iter = Drain<'a, T>;
    type Item = T;

    fn par_drain<R: RangeBounds<usize>>(self, range: R) -> Self::Iter {
        Drain {
            range: within(range, self.len()),
            deque: self,
        }
    }
}

indexed_source! {
    [T: Send] Drain<'_, T> => T,
    len: |this| this.range.len(),
    with_producer: |mut this, callback| {
        let range = mem::take(&mut this.range);
        let (mut whole, mut moved_out);
        // Draining it as a vector moves every other item, which a queue cannot afford for a few.
        let drain = if range.len() >= this.deque.len() / 2 {
            whole = AsVec::new(this.deque);
            whole.vector.par_drain(range)
        } else {
            moved_out = Vec::from_iter(this.deque.drain(range));
            moved_out.par_drain(..)
        };
        drain.with_producer(callback)
    },
}

impl<T> Drop for Drain<'_, T> {
    fn drop(&mut self) {
        self.deque.drain(self.range.clone());
    }
}

table!([T: Send] VecDeque<T>: T, |deque, item| deque.push_back(item));

#[inline]
fn append<T: Send>(deque: &mut VecDeque<T>, items: impl ParallelIterator<Item = T>) {
    all_or_none(deque, |deque| into_table(deque, items));
}

par_extend! {
    [T: Send] VecDeque<T>: T, |deque, items| append(deque, items);
    ['a, T: Copy + Send + Sync] VecDeque<T>: &'a T, |deque, items| append(deque, items.copied());
}

from_vec! {
    [T: Send] VecDeque<T>: T, |items| items.into();
}
