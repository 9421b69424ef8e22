//! One value, again and again.

use crate::iter::plumbing::{Folder, Producer, Source, UnindexedConsumer, bridge_source};
use crate::iter::repeated::Repeated;
use crate::iter::source::indexed_source;
use crate::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator, Zip};
use either::Either;
use std::iter;

/// Yields clones of `element` until whatever consumes them stops.
///
/// ```
/// use tine::prelude::*;
/// assert_eq!(tine::iter::repeat(7).take_any(3).sum::<i32>(), 21);
/// ```
#[inline]
pub fn repeat<T: Clone + Send>(element: T) -> Repeat<T> {
    Repeat(element)
}

/// Yields `element` `n` times. The last item is `element` itself, and the others are clones.
///
/// ```
/// use tine::prelude::*;
/// let grid: Vec<_> = tine::iter::repeat_n(vec![0; 2], 2).collect();
/// assert_eq!(grid, [[0, 0], [0, 0]]);
/// ```
#[inline]
pub fn repeat_n<T: Clone + Send>(element: T, n: usize) -> RepeatN<T> {
    RepeatN(Repeated::new(element, n))
}

/// The iterator of [`repeat`].
#[derive(Clone, Debug)]
pub struct Repeat<T>(T);

/// The iterator of [`repeat_n`].
#[derive(Clone, Debug)]
pub struct RepeatN<T>(Repeated<T>);

indexed_source! {
    [T: Clone + Send] RepeatN<T> => T,
    len: |this| this.0.len(),
    producer: |this| this.0,
}

impl<T: Clone + Send> Repeat<T> {
    /// The first `n` items, which unlike the whole have a length.
    ///
    /// ```
    /// use tine::prelude::*;
    /// assert_eq!(tine::iter::repeat('-').take(4).len(), 4);
    /// ```
    #[inline]
    pub fn take(self, n: usize) -> RepeatN<T> {
        repeat_n(self.0, n)
    }

    /// Pairs the value with each item of `zip_op`.
    ///
    /// ```
    /// use tine::prelude::*;
    /// let seats: Vec<_> = tine::iter::repeat('B').zip(1..3).collect();
    /// assert_eq!(seats, [('B', 1), ('B', 2)]);
    /// ```
    #[inline]
    pub fn zip<Z>(self, zip_op: Z) -> Zip<RepeatN<T>, Z::Iter>
    where
        Z: IntoParallelIterator<Iter: IndexedParallelIterator>,
    {
        let other = zip_op.into_par_iter();
        self.take(other.len()).zip(other)
    }
}

impl<T: Clone + Send> ParallelIterator for Repeat<T> {
    type Item = T;

    #[inline]
    fn drive_unindexed<C: UnindexedConsumer<T>>(self, consumer: C) -> C::Result {
        bridge_source(usize::MAX, Stretch::Endless(self.0), consumer)
    }
}

/// All parts but the last are finite, so the loop runs in blocks and a panic can stop it.
enum Stretch<T> {
    Finite(Repeated<T>),
    Endless(T),
}

impl<T: Clone + Send> Source for Stretch<T> {
    type Item = T;

    #[inline]
    fn cut_at(self, position: usize) -> (Self, Self) {
        match self {
            Stretch::Finite(copies) => {
                let (left, right) = copies.split_at(position);
                (Stretch::Finite(left), Stretch::Finite(right))
            }
            Stretch::Endless(value) => {
                let left = Repeated::new(value.clone(), position);
                (Stretch::Finite(left), Stretch::Endless(value))
            }
        }
    }

    #[inline]
    fn feed<F: Folder<T>>(self, folder: F) -> F {
        folder.consume_iter(match self {
            Stretch::Finite(copies) => Either::Left(copies.into_iter()),
            Stretch::Endless(value) => Either::Right(iter::repeat(value)),
        })
    }
}
