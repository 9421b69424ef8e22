//! The producer that moves items out of a buffer that someone else will free.

use crate::iter::plumbing::{Cutting, Producer};
use std::mem::{self, MaybeUninit};
use std::{ptr, slice};

/// Owns the items in a borrowed buffer. It is its own sequential iterator, and drops what is left.
pub(super) struct Owned<'a, T>(slice::IterMut<'a, MaybeUninit<T>>);

impl<'a, T> Owned<'a, T> {
    /// Takes the vector's items from `start` on. The vector ends at `start` at once, so forgetting
    /// the result leaks them and does no more harm.
    #[inline]
    pub(super) fn tail_of(vector: &'a mut Vec<T>, start: usize) -> Self {
        let len = vector.len().checked_sub(start).expect("within the vector");
        // SAFETY: shorter than it was.
        unsafe { vector.set_len(start) };
        Owned(vector.spare_capacity_mut()[..len].iter_mut())
    }

    /// Moves the items of `array` to `buffer`, and takes them.
    #[inline]
    pub(super) fn of_array<const N: usize>(
        array: [T; N],
        buffer: &'a mut MaybeUninit<[T; N]>,
    ) -> Self {
        let slots = ptr::from_mut(buffer.write(array)).cast::<[MaybeUninit<T>; N]>();
        // SAFETY: the layouts match, and the buffer may hold any bytes afterwards.
        Owned(unsafe { &mut *slots }.iter_mut())
    }

    #[inline]
    fn take_slots(&mut self) -> &'a mut [MaybeUninit<T>] {
        mem::take(&mut self.0).into_slice()
    }
}

impl<T> Drop for Owned<'_, T> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: the slots that have not been yielded hold items, which we own.
        unsafe { (ptr::from_mut(self.take_slots()) as *mut [T]).drop_in_place() };
    }
}

impl<T: Send> Producer for Owned<'_, T> {
    type Item = T;
    type IntoIter = Self;
    const TINE_CUTTING: Cutting = Cutting::CHEAP;

    #[inline]
    fn into_iter(self) -> Self {
        self
    }

    #[inline]
    fn split_at(mut self, index: usize) -> (Self, Self) {
        assert!(index <= self.len(), "a producer was cut past its end");
        let (left, right) = self.take_slots().split_at_mut(index);
        (Owned(left.iter_mut()), Owned(right.iter_mut()))
    }
}

impl<T> Iterator for Owned<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        // SAFETY: the slot holds an item, and is never visited again.
        Some(unsafe { self.0.next()?.assume_init_read() })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T> DoubleEndedIterator for Owned<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        // SAFETY: as in `next`.
        Some(unsafe { self.0.next_back()?.assume_init_read() })
    }
}

impl<T> ExactSizeIterator for Owned<'_, T> {}
