//! One iterator after another.

use super::pairing::{Pairing, With};
use super::panic_fuse::SharedFuse;
use super::reshape::Shape;
use crate::iter::halt::Halt;
use crate::iter::plumbing::{
    Consumer, Cutting, End, Folder, Producer, ProducerCallback, Reducer, UnindexedConsumer,
    promise_order,
};
use crate::iter::{IndexedParallelIterator, ParallelIterator};
use crate::pool::{current_num_threads, join};
use crate::unwind::then_drop;
use std::iter;

/// The iterator of [`chain`](ParallelIterator::chain).
#[must_use = "a parallel iterator does nothing until it is consumed"]
#[derive(Clone, Debug)]
pub struct Chain<A, B>(pub(crate) A, pub(crate) B);

impl<A: ParallelIterator, B: ParallelIterator<Item = A::Item>> ParallelIterator for Chain<A, B> {
    type Item = A::Item;

    fn drive_unindexed<C: UnindexedConsumer<A::Item>>(self, consumer: C) -> C::Result {
        if const { C::TINE_STREAMING.is_on() } {
            promise_order(&consumer);
            let (left, right, reducer) = cut_after(&self.0, consumer);
            let left = self.0.drive_unindexed(left);
            return reducer.reduce(left, self.1.drive_unindexed(right));
        }
        let halt = Halt::default();
        let fuse = SharedFuse::new(&halt);
        let (left, right, reducer) = cut_after(&self.0, fuse.around(consumer));
        let Chain(a, b) = self;
        let (seeks, len) = (C::TINE_SEEKS, a.opt_len());
        let (left, right) = run_both(
            seeks,
            len,
            || a.drive_unindexed(left),
            || b.drive_unindexed(right),
        );
        reducer.reduce(left, right)
    }

    fn opt_len(&self) -> Option<usize> {
        self.0.opt_len()?.checked_add(self.1.opt_len()?)
    }
}

impl<A, B> IndexedParallelIterator for Chain<A, B>
where
    A: IndexedParallelIterator,
    B: IndexedParallelIterator<Item = A::Item>,
{
    #[track_caller]
    fn len(&self) -> usize {
        <Chained as Pairing<A::Item, _>>::len(self.0.len(), self.1.len())
    }

    fn drive<C: Consumer<A::Item>>(self, consumer: C) -> C::Result {
        let Chain(a, b) = self;
        let halt = Halt::default();
        let fuse = SharedFuse::new(&halt);
        let (left, right, reducer) = fuse.around(consumer).split_at(a.len());
        let (left, right) = run_both(
            C::TINE_SEEKS,
            Some(a.len()),
            || a.drive(left),
            || b.drive(right),
        );
        reducer.reduce(left, right)
    }

    fn with_producer<CB: ProducerCallback<A::Item>>(self, callback: CB) -> CB::Output {
        With(self.1, Chained).wrap_iter(self.0, callback)
    }
}

#[inline]
fn cut_after<I, C>(first: &I, consumer: C) -> (C, C, C::Reducer)
where
    I: ParallelIterator,
    C: UnindexedConsumer<I::Item>,
{
    // A consumer that writes in place is offered only when there is a length to cut it at.
    match first.opt_len() {
        Some(len) => consumer.split_at(len),
        None => {
            let reducer = consumer.to_reducer();
            (consumer.split_off_left(), consumer, reducer)
        }
    }
}

/// Runs the two sides at once, unless the first hit is wanted and the first side, of length `len`,
/// has enough items for every thread. A hit on the second side could not stop that one.
#[inline]
fn run_both<R: Send>(
    seeks: Option<End>,
    len: Option<usize>,
    first: impl FnOnce() -> R + Send,
    second: impl FnOnce() -> R + Send,
) -> (R, R) {
    let is_long = |len| len / 16 >= current_num_threads();
    match matches!(seeks, Some(End::Front)) && len.is_some_and(is_long) {
        true => (first(), second()),
        false => join(first, second),
    }
}

struct Chained;

impl<T: Send> Pairing<T, T> for Chained {
    type Out = T;

    #[inline]
    fn len(first: usize, second: usize) -> usize {
        (first.checked_add(second))
            .expect("overflow: the length of this `chain` does not fit in usize")
    }

    #[inline]
    fn pair<P, Q, CB>(first: (P, usize), second: (Q, usize), callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        Q: Producer<Item = T>,
        CB: ProducerCallback<T>,
    {
        callback.callback(ChainProducer(first.0, second.0, first.1))
    }
}

/// Two producers, and the length of the first.
struct ChainProducer<A, B>(A, B, usize);

impl<A: Producer, B: Producer<Item = A::Item>> Producer for ChainProducer<A, B> {
    type Item = A::Item;
    type IntoIter = Exact<iter::Chain<A::IntoIter, B::IntoIter>>;
    const TINE_CUTTING: Cutting = A::TINE_CUTTING.and(B::TINE_CUTTING).and(Cutting::FOLDS);

    fn into_iter(self) -> Self::IntoIter {
        Exact(self.0.into_iter().chain(self.1.into_iter()))
    }

    super::limits_of!(0, 1);

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let within = index.min(self.2);
        let (first, second) = (self.0.split_at(within), self.1.split_at(index - within));
        let left = ChainProducer(first.0, second.0, within);
        (left, ChainProducer(first.1, second.1, self.2 - within))
    }

    #[inline]
    fn fold_with<F: Folder<A::Item>>(self, folder: F) -> F {
        let folder = self.0.fold_with(folder);
        if folder.full() {
            then_drop(folder, self.1)
        } else {
            self.1.fold_with(folder)
        }
    }
}

/// Std's `Chain` has no `len` as it might overflow, which ours has been checked not to.
struct Exact<I>(I);

impl<I: Iterator> Iterator for Exact<I> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    #[inline]
    fn fold<B, F: FnMut(B, I::Item) -> B>(self, init: B, fold: F) -> B {
        self.0.fold(init, fold)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Exact<I> {
    #[inline]
    fn next_back(&mut self) -> Option<I::Item> {
        self.0.next_back()
    }

    #[inline]
    fn rfold<B, F: FnMut(B, I::Item) -> B>(self, init: B, fold: F) -> B {
        self.0.rfold(init, fold)
    }
}

impl<I: Iterator> ExactSizeIterator for Exact<I> {}
