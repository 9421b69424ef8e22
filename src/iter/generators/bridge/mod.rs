//! Feeding a sequential iterator to several threads.
//!
//! Any `next()` may block, so a thread pulls one item, under a lock, and runs it before it pulls
//! again. No item ever waits in a buffer. Passing that lock between cores costs more than a cheap
//! item does, so a helper first *watches* the rate of pulls, and stays out while it is high (`gate`).
//! A helper that keeps meeting others at the lock goes back to watching. Cheap items thus run on one
//! thread with the lock in its cache, and the first slow one brings the others in (`team`).

mod gate;
mod team;

use crate::iter::ParallelIterator;
use crate::iter::plumbing::{Folder, UnindexedConsumer};
use crate::pool;

/// Gives [`par_bridge`](Self::par_bridge) to every iterator that can be sent, with its items, to
/// another thread.
pub trait ParallelBridge: Sized {
    /// Makes a parallel iterator that hands this one's items to whichever thread is free.
    ///
    /// The order of the items is lost. `next` runs on one thread at a time, and may block or make
    /// parallel calls of its own. An item is pulled only by a thread that runs it at once, and
    /// nothing is pulled after the first `None`. Where a source has a parallel iterator of its
    /// own, that one is faster.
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
        let threads = pool::current_num_threads();
        if consumer.full() {
            return consumer.into_folder().complete();
        }
        team::run(self.0, consumer, threads)
    }
}
