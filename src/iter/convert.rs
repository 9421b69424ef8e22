//! Into parallel iterators, and back into collections.

use super::ParallelIterator;
use std::ops::RangeBounds;

/// A value that can be turned into a parallel iterator: the parallel `IntoIterator`.
pub trait IntoParallelIterator {
    /// The iterator.
    type Iter: ParallelIterator<Item = Self::Item>;

    /// What it yields.
    type Item: Send;

    /// Makes the iterator.
    ///
    /// ```
    /// use tine::prelude::*;
    /// assert_eq!(vec![3, 4, 5].into_par_iter().product::<u32>(), 60);
    /// ```
    fn into_par_iter(self) -> Self::Iter;
}

impl<I: ParallelIterator> IntoParallelIterator for I {
    type Iter = I;
    type Item = I::Item;

    #[inline]
    fn into_par_iter(self) -> I {
        self
    }
}

/// Gives [`par_iter`](Self::par_iter) to every `T` for which `&T` is [`IntoParallelIterator`].
pub trait IntoParallelRefIterator<'data> {
    /// The iterator.
    type Iter: ParallelIterator<Item = Self::Item>;

    /// What it yields, usually a reference.
    type Item: Send + 'data;

    /// Iterates in parallel by shared reference.
    ///
    /// ```
    /// use tine::prelude::*;
    /// let names = vec!["oak", "birch"];
    /// assert_eq!(names.par_iter().map(|name| name.len()).sum::<usize>(), 8);
    /// ```
    fn par_iter(&'data self) -> Self::Iter;
}

impl<'data, I: 'data + ?Sized> IntoParallelRefIterator<'data> for I
where
    &'data I: IntoParallelIterator,
{
    type Iter = <&'data I as IntoParallelIterator>::Iter;
    type Item = <&'data I as IntoParallelIterator>::Item;

    #[inline]
    fn par_iter(&'data self) -> Self::Iter {
        self.into_par_iter()
    }
}

/// Gives [`par_iter_mut`](Self::par_iter_mut) to every `T` for which `&mut T` is
/// [`IntoParallelIterator`].
pub trait IntoParallelRefMutIterator<'data> {
    /// The iterator.
    type Iter: ParallelIterator<Item = Self::Item>;

    /// What it yields, usually a mutable reference.
    type Item: Send + 'data;

    /// Iterates in parallel by mutable reference.
    ///
    /// ```
    /// use tine::prelude::*;
    /// let mut prices = vec![10, 20];
    /// prices.par_iter_mut().for_each(|price| *price += 1);
    /// assert_eq!(prices, [11, 21]);
    /// ```
    fn par_iter_mut(&'data mut self) -> Self::Iter;
}

impl<'data, I: 'data + ?Sized> IntoParallelRefMutIterator<'data> for I
where
    &'data mut I: IntoParallelIterator,
{
    type Iter = <&'data mut I as IntoParallelIterator>::Iter;
    type Item = <&'data mut I as IntoParallelIterator>::Item;

    #[inline]
    fn par_iter_mut(&'data mut self) -> Self::Iter {
        self.into_par_iter()
    }
}

/// A collection that [`collect`](ParallelIterator::collect) can make: the parallel `FromIterator`.
pub trait FromParallelIterator<T: Send> {
    /// Makes the collection from the items, in their order.
    ///
    /// ```
    /// use tine::prelude::*;
    /// assert_eq!(Vec::from_par_iter(1..4), [1, 2, 3]);
    /// ```
    fn from_par_iter<I>(par_iter: I) -> Self
    where
        I: IntoParallelIterator<Item = T>;

    /// Collects items that a failure may cut short. With `Some(len)` they are otherwise as
    /// `opt_len` promises, so they can be written in place; the result is `None` if some are missing.
    #[doc(hidden)]
    #[inline]
    fn tine_from_hoped<I: ParallelIterator<Item = T>>(items: I, _len: Option<usize>) -> Option<Self>
    where
        Self: Sized,
    {
        Some(Self::from_par_iter(items))
    }
}

/// A collection that can grow by a parallel iterator: the parallel `Extend`.
pub trait ParallelExtend<T: Send> {
    /// Adds the items, in their order.
    ///
    /// If an item panics, std's sequences and strings stay as they were. Its maps, sets and heap
    /// may have taken some of the first items, as with `Extend`.
    ///
    /// ```
    /// use tine::prelude::*;
    /// let mut floors = vec![0];
    /// floors.par_extend(1..3);
    /// assert_eq!(floors, [0, 1, 2]);
    /// ```
    fn par_extend<I>(&mut self, par_iter: I)
    where
        I: IntoParallelIterator<Item = T>;
}

/// A collection that can give up all its items in parallel, and keep its capacity.
pub trait ParallelDrainFull {
    /// The iterator.
    type Iter: ParallelIterator<Item = Self::Item>;

    /// What it yields.
    type Item: Send;

    /// Takes every item. The collection is empty once the iterator is gone, used or not.
    ///
    /// ```
    /// use tine::prelude::*;
    /// let mut pending = std::collections::HashSet::from([2, 3]);
    /// assert_eq!(pending.par_drain().sum::<i32>(), 5);
    /// assert!(pending.is_empty());
    /// ```
    fn par_drain(self) -> Self::Iter;
}

/// A collection that can give up a range of its items in parallel, and keep its capacity.
pub trait ParallelDrainRange<Idx = usize> {
    /// The iterator.
    type Iter: ParallelIterator<Item = Self::Item>;

    /// What it yields.
    type Item: Send;

    /// Takes the items in `range`. They are gone once the iterator is, used or not.
    ///
    /// # Panics
    ///
    /// If the range runs backwards or past the end.
    ///
    /// # Examples
    ///
    /// ```
    /// use tine::prelude::*;
    /// let mut queue = vec![1, 2, 3, 4];
    /// assert_eq!(queue.par_drain(..2).sum::<i32>(), 3);
    /// assert_eq!(queue, [3, 4]);
    /// ```
    #[track_caller]
    fn par_drain<R: RangeBounds<Idx>>(self, range: R) -> Self::Iter;
}
