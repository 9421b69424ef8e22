//! Spawning the helpers of a bridge, and giving each a part of the consumer.

use super::shared::{NAP, Shared};
use crate::iter::plumbing::{Folder, Reducer, UnindexedConsumer};
use crate::pool::{self, Scope};
use crate::sync::{Mutex, Stamp, lock, per_thread};
use crate::unwind::{catch, then_drop};
use std::cell::Cell;
use std::time::Duration;

per_thread! {
    /// When this thread last waited for another to take over a helper. Its address names the thread.
    static LAST_HAND_OFF: Cell<Option<Stamp>> = Cell::new(None);
}

fn this_thread() -> usize {
    LAST_HAND_OFF.with(|cell| std::ptr::from_ref(cell).addr())
}

struct Bridge<I, C, R> {
    shared: Shared<I>,
    threads: usize,
    consumer: Mutex<C>,
    /// In the order of their splitting.
    parts: Mutex<Vec<Part<R>>>,
}

/// The thread that feeds a part of the consumer, and the result once it has left.
type Part<R> = (usize, Option<R>);

pub(super) fn drive<I, C>(source: I, consumer: C, threads: usize) -> C::Result
where
    I: Iterator + Send,
    C: UnindexedConsumer<I::Item>,
{
    let bridge = Bridge {
        shared: Shared::new(source),
        threads,
        consumer: Mutex::new(consumer),
        parts: Mutex::new(Vec::new()),
    };
    // Every thread may have left before the end, if the last helper was then declined.
    while !bridge.shared.lock.is_closed() {
        pool::scope(|scope| bridge.join(scope));
    }
    let parts = 0..lock(&bridge.parts).len();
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
        let (consumer, mut parts) = (lock(&self.consumer), lock(&self.parts));
        let index = parts.len();
        parts.push((this_thread(), None));
        drop(parts);
        let folder = then_drop(consumer.split_off_left(), consumer).into_folder();
        // Each return needs a new folder, which may be costly, so threads leave ever less readily.
        // A caller under a yield could not return at all.
        let patience = match pool::is_yielding() {
            true => Duration::MAX,
            false => NAP * (1 << (index / self.threads).min(31)),
        };
        let folder = self.shared.feed(folder, patience, || self.spawn(scope));
        let result = folder.complete();
        lock(&self.parts)[index].1 = Some(result);
        // What follows a `fold` sees its first item only now.
        if !self.shared.lock.is_closed() && lock(&self.consumer).full() {
            self.shared.lock.close();
        }
    }

    #[cold]
    fn spawn<'s>(&'s self, scope: &Scope<'s>) {
        scope.spawn(|scope| self.help(scope));
    }

    fn help<'s>(&'s self, scope: &Scope<'s>) {
        // A yield, or a wait on another pool, may come from an item that holds a lock or that
        // `next` is going to wait for.
        let is_mine = |part: &Part<_>| part.0 == this_thread() && part.1.is_none();
        let is_due = |last: Stamp| (32 * NAP..Duration::MAX).contains(&last.elapsed());
        if !pool::is_yielding() && !lock(&self.parts).iter().any(is_mine) {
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
            let result = lock(&self.parts)[parts.start].1.take();
            return result.expect("every thread has left");
        }
        let middle = parts.start + parts.len() / 2;
        let (left, right) = (parts.start..middle, middle..parts.end);
        let (left, right) = pool::join(|| self.merge(left), || self.merge(right));
        let reducer = lock(&self.consumer).to_reducer();
        reducer.reduce(left, right)
    }
}
