//! Spawning the helpers of a bridge, and giving each a part of the consumer.

use super::shared::{NAP, Shared};
use crate::iter::plumbing::{Folder, Reducer, UnindexedConsumer};
use crate::pool::{self, Scope};
use crate::scheduler::is_yielding;
use crate::sync::{Mutex, Stamp, lock, per_thread};
use crate::unwind::{catch, then_drop};
use std::cell::Cell;
use std::time::Duration;

per_thread! {
    /// When this thread last waited for another to take over a helper.
    static LAST_HAND_OFF: Cell<Option<Stamp>> = Cell::new(None);
}

struct Bridge<I, C, R> {
    shared: Shared<I>,
    threads: usize,
    /// The consumer, and the results of its parts in the order of their splitting.
    parts: Mutex<(C, Vec<Option<R>>)>,
}

pub(super) fn drive<I, C>(source: I, consumer: C, threads: usize) -> C::Result
where
    I: Iterator + Send,
    C: UnindexedConsumer<I::Item>,
{
    let bridge = Bridge {
        shared: Shared::new(source),
        threads,
        parts: Mutex::new((consumer, Vec::new())),
    };
    // Every thread may have left before the end, if the last helper was then declined.
    while !bridge.shared.lock.is_closed() {
        pool::scope(|scope| bridge.join(scope));
    }
    let parts = 0..lock(&bridge.parts).1.len();
    then_drop(bridge.merge(parts), bridge)
}

impl<I: Iterator + Send, C: UnindexedConsumer<I::Item>> Bridge<I, C, C::Result> {
    /// Feeds a new part of the consumer, and stops the other threads if that panics.
    fn join<'s>(&'s self, scope: &Scope<'s>) {
        if let Err(payload) = catch(|| self.feed_part(scope)) {
            self.shared.lock.close();
            std::panic::resume_unwind(payload);
        }
    }

    fn feed_part<'s>(&'s self, scope: &Scope<'s>) {
        let mut parts = lock(&self.parts);
        let (consumer, index) = (parts.0.split_off_left(), parts.1.len());
        parts.1.push(None);
        drop(parts);
        let folder = consumer.into_folder();
        // Each return needs a new folder, which may be costly, so threads leave ever less readily.
        // A caller under a yield could not return at all.
        let patience = match is_yielding() {
            true => Duration::MAX,
            false => NAP * (1 << (index / self.threads).min(31)),
        };
        let folder = self.shared.feed(folder, patience, || self.spawn(scope));
        let result = folder.complete();
        lock(&self.parts).1[index] = Some(result);
        // What follows a `fold` sees its first item only now.
        if !self.shared.lock.is_closed() && lock(&self.parts).0.full() {
            self.shared.lock.close();
        }
    }

    #[cold]
    fn spawn<'s>(&'s self, scope: &Scope<'s>) {
        scope.spawn(|scope| self.help(scope));
    }

    fn help<'s>(&'s self, scope: &Scope<'s>) {
        let is_due = |last: Stamp| (32 * NAP..Duration::MAX).contains(&last.elapsed());
        // A yield may come from an item that holds a lock, or that `next` is going to wait for.
        if !is_yielding() {
            if self.shared.watch(|| self.spawn(scope)) {
                self.join(scope);
            }
        } else if LAST_HAND_OFF.with(Cell::get).is_none_or(is_due) {
            // Items that yield at once would decline every helper before an idle thread woke up.
            LAST_HAND_OFF.with(|last| last.set(Some(Stamp::now())));
            self.spawn(scope);
            // Asleep, since that thread may need this core.
            self.shared.lock.nap(NAP);
        } else {
            self.shared.decline();
        }
    }

    /// In a tree, since each thread's result may be large.
    fn merge(&self, parts: std::ops::Range<usize>) -> C::Result {
        if parts.len() == 1 {
            let result = lock(&self.parts).1[parts.start].take();
            return result.expect("every thread has left");
        }
        let middle = parts.start + parts.len() / 2;
        let (left, right) = (parts.start..middle, middle..parts.end);
        let (left, right) = pool::join(|| self.merge(left), || self.merge(right));
        let reducer = lock(&self.parts).0.to_reducer();
        reducer.reduce(left, right)
    }
}
