//! One value, again and again.

use crate::iter::halt::{Halt, SetOnDrop};
use crate::iter::plumbing::{Folder, UnindexedConsumer, UnindexedProducer, bridge_unindexed};
use crate::iter::repeated::Repeated;
use crate::iter::source::indexed_source;
use crate::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator, Zip};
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
        bridge_unindexed(Endless(self.0, &Halt::default()), consumer)
    }
}

/// The copies have no order, so once one part has had enough, all stop.
struct Endless<'a, T>(T, &'a Halt);

impl<T: Clone + Send> UnindexedProducer for Endless<'_, T> {
    type Item = T;

    fn split(self) -> (Self, Option<Self>) {
        (Endless(self.0.clone(), self.1), Some(self))
    }

    fn fold_with<F: Folder<T>>(self, folder: F) -> F {
        let _stop_the_others = SetOnDrop(self.1);
        folder.consume_iter(iter::repeat(self.0).take_while(|_| !self.1.is_set()))
    }
}
