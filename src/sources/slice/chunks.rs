//! Cutting a slice into chunks of one size, from either end.

use super::view::View;
use crate::iter::check_chunk_size;
use crate::iter::plumbing::{Cutting, Producer};
use crate::iter::source::indexed_source;
use std::marker::PhantomData;
use std::{mem, slice};

/// One of std's chunk iterators.
trait Chunker: DoubleEndedIterator<Item: View> + ExactSizeIterator {
    const FROM_BACK: bool;

    fn over(items: Self::Item, size: usize) -> Self;
}

/// The producer of what `I` would yield.
struct Chunked<I: Chunker> {
    items: I::Item,
    size: usize,
    chunker: PhantomData<fn() -> I>,
}

impl<I: Chunker> Chunked<I> {
    #[inline]
    fn new(items: I::Item, size: usize) -> Self {
        Chunked {
            items,
            size,
            chunker: PhantomData,
        }
    }
}

impl<I: Chunker> Producer for Chunked<I> {
    type Item = I::Item;
    type IntoIter = I;
    const TINE_CUTTING: Cutting = Cutting::CHEAP;

    #[inline]
    fn into_iter(self) -> I {
        I::over(self.items, self.size)
    }

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let count = index.saturating_mul(self.size).min(self.items.len());
        let (earlier, later) = take_off(self.items, count, I::FROM_BACK);
        (Self::new(earlier, self.size), Self::new(later, self.size))
    }
}

/// The `count` items at one end, and the others.
#[inline]
fn take_off<S: View>(items: S, count: usize, from_back: bool) -> (S, S) {
    let len = items.len();
    let (front, back) = items.cut(if from_back { len - count } else { count });
    if from_back {
        (back, front)
    } else {
        (front, back)
    }
}

/// Defines the parallel twin of each of std's iterators. An exact one names a field for its remainder.
macro_rules! chunks {
    ($($(#[$doc:meta])* $name:ident: $method:ident, $bound:ident, $view:ty,
       from_back: $from_back:literal $(, $remainder:ident)?;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name<'data, T> {
            items: $view,
            size: usize,
            $($remainder: $view,)?
        }

        impl<'data, T: $bound> $name<'data, T> {
            #[inline]
            #[track_caller]
            pub(super) fn new(items: $view, size: usize) -> Self {
                check_chunk_size(size);
                $(
                    let whole = items.len() - items.len() % size;
                    let (items, $remainder) = take_off(items, whole, $from_back);
                )?
                $name { items, size, $($remainder)? }
            }
        }

        impl<'data, T: $bound> Chunker for slice::$name<'data, T> {
            const FROM_BACK: bool = $from_back;

            #[inline]
            fn over(items: $view, size: usize) -> Self {
                items.$method(size)
            }
        }

        indexed_source! {
            ['data, T: $bound] $name<'data, T> => $view,
            len: |this| this.items.len().div_ceil(this.size),
            producer: |this| Chunked::<slice::$name<'data, T>>::new(this.items, this.size),
        }
    )*};
}

chunks! {
    /// The iterator of [`par_chunks`](super::ParallelSlice::par_chunks).
    Chunks: chunks, Sync, &'data [T], from_back: false;
    /// The iterator of [`par_chunks_exact`](super::ParallelSlice::par_chunks_exact).
    ChunksExact: chunks_exact, Sync, &'data [T], from_back: false, remainder;
    /// The iterator of [`par_rchunks`](super::ParallelSlice::par_rchunks).
    RChunks: rchunks, Sync, &'data [T], from_back: true;
    /// The iterator of [`par_rchunks_exact`](super::ParallelSlice::par_rchunks_exact).
    RChunksExact: rchunks_exact, Sync, &'data [T], from_back: true, remainder;
    /// The iterator of [`par_chunks_mut`](super::ParallelSliceMut::par_chunks_mut).
    ChunksMut: chunks_mut, Send, &'data mut [T], from_back: false;
    /// The iterator of [`par_chunks_exact_mut`](super::ParallelSliceMut::par_chunks_exact_mut).
    ChunksExactMut: chunks_exact_mut, Send, &'data mut [T], from_back: false, remainder;
    /// The iterator of [`par_rchunks_mut`](super::ParallelSliceMut::par_rchunks_mut).
    RChunksMut: rchunks_mut, Send, &'data mut [T], from_back: true;
    /// The iterator of [`par_rchunks_exact_mut`](super::ParallelSliceMut::par_rchunks_exact_mut).
    RChunksExactMut: rchunks_exact_mut, Send, &'data mut [T], from_back: true, remainder;
}

/// By hand, since deriving would ask for `T: Clone`.
macro_rules! shared {
    ($($name:ident)*) => {$(
        impl<T> Clone for $name<'_, T> {
            fn clone(&self) -> Self {
                $name { ..*self }
            }
        }
    )*};
}

shared!(Chunks ChunksExact RChunks RChunksExact);

/// The ways to a remainder. Its examples cut `[1, 2, 3]` into pairs, which leaves `$left`.
macro_rules! remainders {
    ($shared:ident: $method:literal, $mutable:ident, $left:literal) => {
        impl<'data, T> $shared<'data, T> {
            /// The items that are too few to fill a chunk, and that the iterator leaves out.
            ///
            /// ```
            /// # use tine::prelude::*;
            #[doc = concat!("assert_eq!([1, 2, 3].", $method, "(2).remainder(), ", $left, ");")]
            /// ```
            pub fn remainder(&self) -> &'data [T] {
                self.remainder
            }
        }

        impl<'data, T> $mutable<'data, T> {
            /// Borrows the items that are too few to fill a chunk, and that the iterator leaves out.
            ///
            /// ```
            /// # use tine::prelude::*;
            #[doc = concat!("assert_eq!([1, 2, 3].", $method, "_mut(2).remainder(), ", $left, ");")]
            /// ```
            pub fn remainder(&mut self) -> &mut [T] {
                self.remainder
            }

            /// Takes the remainder out, so that it outlives the iterator. An empty one is left.
            ///
            /// ```
            /// # use tine::prelude::*;
            /// let mut items = [1, 2, 3];
            #[doc = concat!("let mut pairs = items.", $method, "_mut(2);")]
            /// let odd_one = pairs.take_remainder();
            /// pairs.for_each(|pair| pair.reverse());
            #[doc = concat!("assert_eq!(odd_one, ", $left, ");")]
            /// ```
            pub fn take_remainder(&mut self) -> &'data mut [T] {
                mem::take(&mut self.remainder)
            }

            /// Gives up the chunks for the remainder.
            ///
            /// ```
            /// # use tine::prelude::*;
            #[doc = concat!("assert_eq!([1, 2, 3].", $method, "_mut(2).into_remainder(), ", $left, ");")]
            /// ```
            pub fn into_remainder(self) -> &'data mut [T] {
                self.remainder
            }
        }
    };
}

remainders!(ChunksExact: "par_chunks_exact", ChunksExactMut, "[3]");
remainders!(RChunksExact: "par_rchunks_exact", RChunksExactMut, "[1]");
