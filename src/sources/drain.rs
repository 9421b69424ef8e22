//! Taking a range of items out of a vector.

use super::bounds::within;
use super::owned::Owned;
use crate::iter::ParallelDrainRange;
use crate::iter::source::indexed_source;
use std::mem;
use std::ops::{Range, RangeBounds};

/// A parallel iterator that moves a range of items out of a vector, which keeps its capacity.
#[derive(Debug)]
pub struct Drain<'data, T: Send> {
    vector: &'data mut Vec<T>,
    /// The vector is untouched until the iterator runs or is dropped, so it may be forgotten.
    range: Range<usize>,
}

impl<'data, T: Send> ParallelDrainRange<usize> for &'data mut Vec<T> {
    type Iter = Drain<'data, T>;
    type Item = T;

    #[inline]
    fn par_drain<R: RangeBounds<usize>>(self, range: R) -> Drain<'data, T> {
        Drain {
            range: within(range, self.len()),
            vector: self,
        }
    }
}

indexed_source! {
    ['data, T: Send] Drain<'data, T> => T,
    len: |this| this.range.len(),
    with_producer: |mut this, callback| {
        let range = mem::take(&mut this.range);
        let tail = Tail::detach(this.vector, range.end);
        callback.callback(Owned::tail_of(tail.vector, range.start))
    },
}

impl<T: Send> Drop for Drain<'_, T> {
    #[inline]
    fn drop(&mut self) {
        if !self.range.is_empty() {
            self.vector.drain(self.range.clone());
        }
    }
}

/// A vector's last items, parked in its spare capacity. They rejoin it at whatever length it has
/// shrunk to, also after a panic. It must not grow or move meanwhile.
struct Tail<'a, T> {
    vector: &'a mut Vec<T>,
    parked: Range<usize>,
}

impl<'a, T> Tail<'a, T> {
    #[inline]
    fn detach(vector: &'a mut Vec<T>, start: usize) -> Self {
        let parked = start..vector.len();
        assert!(start <= parked.end, "within the vector");
        // SAFETY: shorter than it was.
        unsafe { vector.set_len(start) };
        Tail { vector, parked }
    }
}

impl<T> Drop for Tail<'_, T> {
    #[inline]
    fn drop(&mut self) {
        let (kept, buffer) = (self.vector.len(), self.vector.as_mut_ptr());
        let (gap, parked) = (
            buffer.wrapping_add(kept),
            buffer.wrapping_add(self.parked.start),
        );
        // SAFETY: the parked items are intact, and the gap starts no later, in the same buffer.
        unsafe { gap.copy_from(parked, self.parked.len()) };
        // SAFETY: the parked items now follow the kept ones.
        unsafe { self.vector.set_len(kept + self.parked.len()) };
    }
}
