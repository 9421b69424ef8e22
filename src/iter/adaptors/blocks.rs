//! Running an iterator as a sequence of parallel stretches.

use crate::iter::plumbing::{
    Folder, Producer, ProducerCallback, UnindexedConsumer, bridge_producer_consumer, merge,
    split_off_first,
};
use crate::iter::{IndexedParallelIterator, ParallelIterator};
use crate::pool::current_num_threads;
use crate::unwind::then_drop;

/// The iterator of [`by_exponential_blocks`](IndexedParallelIterator::by_exponential_blocks).
pub type ExponentialBlocks<I> = Blocks<I, 2>;
/// The iterator of [`by_uniform_blocks`](IndexedParallelIterator::by_uniform_blocks).
pub type UniformBlocks<I> = Blocks<I, 1>;

/// A parallel iterator that runs block after block, each `GROWTH` times as long as the last.
#[must_use = "a parallel iterator does nothing until it is consumed"]
#[derive(Clone, Debug)]
pub struct Blocks<I, const GROWTH: usize> {
    pub(crate) base: I,
    /// `None` for one item a thread.
    pub(crate) first: Option<usize>,
}

impl<I: IndexedParallelIterator, const GROWTH: usize> ParallelIterator for Blocks<I, GROWTH> {
    type Item = I::Item;

    fn drive_unindexed<C: UnindexedConsumer<I::Item>>(self, consumer: C) -> C::Result {
        let run = Run {
            len: self.base.len(),
            size: self.first.unwrap_or_else(current_num_threads),
            growth: GROWTH,
            consumer,
        };
        self.base.with_producer(run)
    }
}

struct Run<C> {
    len: usize,
    size: usize,
    growth: usize,
    consumer: C,
}

impl<T, C: UnindexedConsumer<T>> ProducerCallback<T> for Run<C> {
    type Output = C::Result;

    fn callback<P: Producer<Item = T>>(mut self, mut rest: P) -> C::Result {
        let mut done = None;
        while self.len > 0 && !self.consumer.full() {
            let len = self.size.min(self.len);
            let block;
            (block, rest) = rest.split_at(len);
            let result = bridge_producer_consumer(len, block, split_off_first(&self.consumer));
            done = merge(self.consumer.to_reducer(), done, Some(result));
            self.len -= len;
            self.size = self.size.saturating_mul(self.growth);
        }
        drop(rest);
        match done {
            Some(done) => then_drop(done, self.consumer),
            None => self.consumer.into_folder().complete(),
        }
    }
}
