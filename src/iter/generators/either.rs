//! A choice between two parallel iterators is a parallel iterator.

use crate::iter::plumbing::{Consumer, ProducerCallback, UnindexedConsumer};
use crate::iter::{IndexedParallelIterator, ParallelIterator};
use either::{Either, for_both};

impl<L, R> ParallelIterator for Either<L, R>
where
    L: ParallelIterator,
    R: ParallelIterator<Item = L::Item>,
{
    type Item = L::Item;

    #[inline]
    fn drive_unindexed<C: UnindexedConsumer<L::Item>>(self, consumer: C) -> C::Result {
        for_both!(self, side => side.drive_unindexed(consumer))
    }

    #[inline]
    fn opt_len(&self) -> Option<usize> {
        for_both!(self, side => side.opt_len())
    }
}

impl<L, R> IndexedParallelIterator for Either<L, R>
where
    L: IndexedParallelIterator,
    R: IndexedParallelIterator<Item = L::Item>,
{
    #[inline]
    fn len(&self) -> usize {
        for_both!(self, side => side.len())
    }

    #[inline]
    fn drive<C: Consumer<L::Item>>(self, consumer: C) -> C::Result {
        for_both!(self, side => side.drive(consumer))
    }

    #[inline]
    fn with_producer<CB: ProducerCallback<L::Item>>(self, callback: CB) -> CB::Output {
        for_both!(self, side => side.with_producer(callback))
    }
}
