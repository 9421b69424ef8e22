//! The one implementation behind every adaptor that works item by item.
//!
//! To add such an adaptor, implement [`Op`] for a small struct, and name `Adapt<I, ThatStruct>` with
//! a type alias. If each item gives exactly one, implement [`OneToOne`] too, and it is indexed.

use super::applied::{Applied, Applying};
use crate::iter::call::present;
use crate::iter::plumbing::{Consumer, Cutting, Folder, ProducerCallback, UnindexedConsumer};
use crate::iter::{IndexedParallelIterator, ParallelIterator};
use crate::unwind::then_drop;
use std::fmt;

/// What an adaptor does to a run of items. All threads share it.
///
/// `Seed` is a value that is cloned for each run, and that the run's state is made from.
pub trait Op<In, Seed = ()>: Sync + Send {
    type Out;
    type State;

    const KIND: Kind;

    /// How many items each item gives, if that is always the same.
    #[inline]
    fn fanout() -> Option<usize> {
        matches!(Self::KIND, Kind::OneToOne).then_some(1)
    }

    fn start(&self, seed: Seed) -> Self::State;

    fn feed<F: Folder<Self::Out>>(
        &self,
        state: Self::State,
        items: impl Iterator<Item = In>,
        folder: F,
    ) -> (Self::State, F);

    /// `feed` for what a filter gives.
    #[inline]
    fn feed_some<F: Folder<Self::Out>>(
        &self,
        state: Self::State,
        items: impl Iterator<Item = Option<In>>,
        folder: F,
    ) -> (Self::State, F) {
        self.feed(state, present(items), folder)
    }

    /// Passes on whatever the run has held back.
    #[inline]
    fn finish<F: Folder<Self::Out>>(&self, state: Self::State, folder: F) -> F {
        then_drop(folder, state)
    }

    /// Whether the run with this state, or with `None` any run, wants no more items.
    #[inline]
    fn is_done(&self, _state: Option<&Self::State>) -> bool {
        false
    }
}

/// How an op's output relates to its input.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// Each item gives one.
    OneToOne,
    /// Each item gives one or none.
    Varying,
    /// Each item gives an iterator, which the next folder is fed.
    Flat,
    /// Like `Varying`, but `is_done` can be true. It is fed a few items at a time.
    Stopping,
    /// A run gives one item, at its end.
    Folding,
}

/// An op whose kind is [`Kind::OneToOne`].
pub trait OneToOne<In, Seed = ()>: Op<In, Seed> {
    const CUTTING: Cutting;

    /// Whether it may be applied to an item again, as it has no closure whose calls could be counted.
    const REPEATS: bool = false;

    /// Std's own adaptor where there is one, since its `zip` and `collect` know those to be exact.
    type Iter<'a, I: Sequence<Item = In>>: Sequence<Item = Self::Out>
    where
        Self: 'a;

    fn iterate<I: Sequence<Item = In>>(&self, state: Self::State, items: I) -> Self::Iter<'_, I>;

    fn apply(&self, state: &mut Self::State, item: In) -> Self::Out;
}

/// What a producer turns into.
pub trait Sequence: DoubleEndedIterator + ExactSizeIterator {}

impl<I: DoubleEndedIterator + ExactSizeIterator> Sequence for I {}

/// A parallel iterator with an operation on its items. Each has an alias, such as `Map`.
#[must_use = "a parallel iterator does nothing until it is consumed"]
#[derive(Clone)]
pub struct Adapt<I, O, Seed = ()> {
    base: I,
    op: O,
    seed: Seed,
}

impl<I, O> Adapt<I, O> {
    #[inline]
    pub(crate) fn new(base: I, op: O) -> Self {
        Adapt { base, op, seed: () }
    }
}

impl<I, O, Seed> Adapt<I, O, Seed> {
    #[inline]
    pub(crate) fn seeded(base: I, op: O, seed: Seed) -> Self {
        Adapt { base, op, seed }
    }
}

impl<I: fmt::Debug, O, Seed> fmt::Debug for Adapt<I, O, Seed> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::debug_adaptor::<O>(&self.base, f)
    }
}

impl<I, O, Seed> ParallelIterator for Adapt<I, O, Seed>
where
    I: ParallelIterator,
    O: Op<I::Item, Seed, Out: Send>,
    Seed: Clone + Send,
{
    type Item = O::Out;

    #[inline]
    fn drive_unindexed<C: UnindexedConsumer<O::Out>>(self, consumer: C) -> C::Result {
        let consumer = Applied::new(consumer, &self.op, self.seed);
        then_drop(self.base.drive_unindexed(consumer), self.op)
    }

    #[inline]
    fn opt_len(&self) -> Option<usize> {
        O::fanout()?.checked_mul(self.base.opt_len()?)
    }

    #[inline]
    fn tine_len_in_turn(&self) -> usize {
        self.base.tine_len_in_turn()
    }

    #[inline]
    fn tine_feed_in_turn<C: Consumer<O::Out>>(self, folder: C::Folder) -> C::Folder {
        let folder = Applying::new(folder, &self.op, self.op.start(self.seed));
        let (state, folder) = self
            .base
            .tine_feed_in_turn::<Applied<'_, C, O, Seed>>(folder)
            .into_parts();
        then_drop(self.op.finish(state, folder), self.op)
    }
}

impl<I, O, Seed> IndexedParallelIterator for Adapt<I, O, Seed>
where
    I: IndexedParallelIterator,
    O: OneToOne<I::Item, Seed, Out: Send>,
    Seed: Clone + Send,
{
    #[inline]
    fn len(&self) -> usize {
        self.base.len()
    }

    #[inline]
    fn drive<C: Consumer<O::Out>>(self, consumer: C) -> C::Result {
        let consumer = Applied::new(consumer, &self.op, self.seed);
        then_drop(self.base.drive(consumer), self.op)
    }

    #[inline]
    fn with_producer<CB: ProducerCallback<O::Out>>(self, callback: CB) -> CB::Output {
        let callback = Applied::new(callback, &self.op, self.seed);
        then_drop(self.base.with_producer(callback), self.op)
    }
}
