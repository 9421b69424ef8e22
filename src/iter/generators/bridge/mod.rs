//! Feeding a sequential iterator to several threads.
//!
//! Threads pull from it in turn (`gate`), and more of them join while that helps (`team`, `traffic`).
//! Passing the lock between cores costs more than a cheap item does, so while items are quick a
//! thread pulls a batch (`batch`). Any `next()` may block, however. So each item goes straight into
//! the thread's *tray*, where the others look when a turn takes long (`supply`), and a thread that
//! sees no other at the gate runs each item before it pulls the next.

mod batch;
mod gate;
mod supply;
mod team;
mod traffic;

use crate::iter::ParallelIterator;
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
    /// While the source and the items are quick, a thread pulls up to 64 items ahead. Other threads
    /// run those if it blocks. If the consumer stops early, or something panics, they are dropped.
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
            return then_drop(consumer, self).into_folder().complete();
        }
        match threads {
            1 => consumer
                .into_folder()
                .consume_iter(self.0.fuse())
                .complete(),
            _ => team::run(self.0, consumer, threads),
        }
    }
}
