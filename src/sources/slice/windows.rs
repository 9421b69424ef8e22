//! Overlapping views of a slice.

use crate::iter::plumbing::{Cutting, Producer};
use crate::iter::source::indexed_source;
use std::slice;

/// The iterator of [`par_windows`](super::ParallelSlice::par_windows).
#[derive(Debug)]
pub struct Windows<'data, T> {
    items: &'data [T],
    size: usize,
}

/// The iterator of [`par_array_windows`](super::ParallelSlice::par_array_windows).
#[derive(Debug)]
pub struct ArrayWindows<'data, T, const N: usize>(pub(super) Windows<'data, T>);

impl<T> Clone for Windows<'_, T> {
    fn clone(&self) -> Self {
        Windows { ..*self }
    }
}

impl<T, const N: usize> Clone for ArrayWindows<'_, T, N> {
    fn clone(&self) -> Self {
        ArrayWindows(self.0.clone())
    }
}

impl<'data, T> Windows<'data, T> {
    #[inline]
    #[track_caller]
    pub(super) fn new(items: &'data [T], size: usize) -> Self {
        assert!(size != 0, "window_size must not be zero");
        Windows { items, size }
    }

    #[inline]
    fn window_count(&self) -> usize {
        self.items.len().saturating_sub(self.size - 1)
    }

    #[inline]
    fn cut(self, index: usize) -> (Self, Self) {
        let end = (index + (self.size - 1)).min(self.items.len());
        let part = |items| Windows { items, ..self };
        (part(&self.items[..end]), part(&self.items[index..]))
    }
}

/// Private, so that the public iterators do not get `Producer`'s methods.
struct Sliding<W>(W);

indexed_source! {
    ['data, T: Sync] Windows<'data, T> => &'data [T],
    len: |this| this.window_count(),
    producer: |this| Sliding(this),
}

impl<'data, T: Sync> Producer for Sliding<Windows<'data, T>> {
    type Item = &'data [T];
    type IntoIter = slice::Windows<'data, T>;
    const TINE_CUTTING: Cutting = Cutting::CHEAP;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.items.windows(self.0.size)
    }

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let (left, right) = self.0.cut(index);
        (Sliding(left), Sliding(right))
    }
}

indexed_source! {
    ['data, T: Sync, const N: usize] ArrayWindows<'data, T, N> => &'data [T; N],
    len: |this| this.0.window_count(),
    producer: |this| Sliding(this),
}

impl<'data, T: Sync, const N: usize> Producer for Sliding<ArrayWindows<'data, T, N>> {
    type Item = &'data [T; N];
    type IntoIter = Arrays<'data, T, N>;
    const TINE_CUTTING: Cutting = Cutting::CHEAP;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        Arrays(self.0.0.items.windows(N))
    }

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let (left, right) = self.0.0.cut(index);
        (Sliding(ArrayWindows(left)), Sliding(ArrayWindows(right)))
    }
}

/// Windows of `N` items, as arrays. Std's own is newer than the oldest Rust that tine supports.
struct Arrays<'data, T, const N: usize>(slice::Windows<'data, T>);

impl<'data, T, const N: usize> Iterator for Arrays<'data, T, N> {
    type Item = &'data [T; N];

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()?.first_chunk()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        self.0.nth(skipped)?.first_chunk()
    }
}

impl<T, const N: usize> DoubleEndedIterator for Arrays<'_, T, N> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.0.next_back()?.first_chunk()
    }
}

impl<T, const N: usize> ExactSizeIterator for Arrays<'_, T, N> {}
