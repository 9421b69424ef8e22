//! Feeding a sequential iterator to several threads.
//!
//! A thread takes a lock (`lock`), pulls one item, and runs it. Helpers join while that pays and go
//! back to the pool when it does not (`shared`). Each gets a part of the consumer (`drive`).

mod drive;
mod lock;
#[cfg(all(test, tine_loom))]
mod models;
mod shared;

use crate::iter::ParallelIterator;
use crate::iter::drive::front;
use crate::iter::plumbing::{Folder, UnindexedConsumer};
use crate::pool;
use crate::unwind::then_drop;

/// Gives [`par_bridge`](Self::par_bridge) to every iterator that can be sent, with its items, to
/// another thread.
pub trait ParallelBridge: Sized {
    /// Makes a parallel iterator that hands this one's items to whichever thread is free.
    ///
    /// The order of the items is lost. `next` runs on one thread at a time, and may block or make
    /// parallel calls of its own. Nothing is pulled after the first `None`. Where a source has a
    /// parallel iterator of its own, that one is faster.
    ///
    /// A thread pulls an item only when it is ready to run it, so an iterator lent by `by_ref` can
    /// go on after an early stop. An error on any thread stops them all, though a call of `next`
    /// that has begun is waited for. Very cheap items stay on one thread.
    ///
    /// ```
    /// use tine::prelude::*;
    ///
    /// let log = "GET 200\nGET 404\nPUT 200";
    /// assert_eq!(log.lines().par_bridge().filter(|line| line.ends_with("200")).count(), 2);
    /// ```
    fn par_bridge(self) -> IterBridge<Self>;
}

impl<T: Iterator<Item: Send> + Send> ParallelBridge for T {
    #[inline]
    fn par_bridge(self) -> IterBridge<T> {
        IterBridge(self)
    }
}

/// The iterator of [`par_bridge`](ParallelBridge::par_bridge).
#[derive(Clone, Debug)]
pub struct IterBridge<Iter>(Iter);

impl<Iter: Iterator<Item: Send> + Send> ParallelIterator for IterBridge<Iter> {
    type Item = Iter::Item;

    fn drive_unindexed<C: UnindexedConsumer<Iter::Item>>(self, consumer: C) -> C::Result {
        if consumer.full() {
            return then_drop(consumer, self).into_folder().complete();
        }
        if const { C::TINE_STREAMING.is_on() } {
            return front::sequential(self.0, consumer);
        }
        // The scope only enters the pool, where all of the user's code must run.
        pool::scope(|_| match pool::current_num_threads() {
            1 => feed_alone(self.0, consumer.into_folder()).complete(),
            threads => drive::drive(self.0, consumer, threads),
        })
    }
}

/// Not by `consume_iter`, which may take an item before it finds that it is full.
#[inline]
fn feed_alone<I: Iterator, F: Folder<I::Item>>(mut source: I, mut folder: F) -> F {
    while !folder.full()
        && let Some(item) = source.next()
    {
        folder = folder.consume(item);
    }
    then_drop(folder, source)
}
