//! The lock around a bridged iterator, and the rule for when another thread should come to it.

use crate::iter::halt::Halt;
use crate::sync::Stamp;
use crossbeam_utils::CachePadded;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

/// About what it costs to move the lock and the iterator to another core. While pulls come faster
/// than this, one more thread would only slow them.
const HAND_OVER: Duration = Duration::from_nanos(100);

/// A watcher reads the count of pulls after this long, then ever more rarely, since each reading
/// takes the lock's cache line from the thread that pulls.
const FIRST_LOOK: Duration = Duration::from_micros(1);
const LONGEST_SPIN: Duration = Duration::from_micros(16);

/// After this long a watcher sleeps between looks. Waking it at the end then costs little by comparison.
const SPIN_FOR: Duration = Duration::from_micros(200);
const NAP: Duration = Duration::from_micros(200);

/// A puller watches again after it has found the lock held this often.
const COLLISIONS: u32 = 16;

/// An iterator that threads pull from in turn.
pub(super) struct Gate<I> {
    hot: CachePadded<Hot<I>>,
    pub(super) end: End,
}

/// In this order, so that a small iterator shares one cache line with the rest.
#[repr(C)]
struct Hot<I> {
    /// Written under the lock, and wraps. Relaxed: watchers use it only to time their coming.
    pulls: AtomicU32,
    source: Mutex<I>,
}

/// Whether pulling is over: the source has ended, the consumer is full, or something has panicked.
#[derive(Default)]
pub(super) struct End {
    pub(super) reached: Halt,
    nappers: Mutex<usize>,
    alarm: Condvar,
}

impl<I: Iterator> Gate<I> {
    #[inline]
    pub(super) fn new(source: I) -> Self {
        Gate {
            hot: CachePadded::new(Hot {
                pulls: AtomicU32::new(0),
                source: Mutex::new(source),
            }),
            end: End::default(),
        }
    }

    /// Returns when one more thread would be of use, or at the end.
    pub(super) fn watch(&self) {
        self.end.watch(&self.hot.pulls);
    }

    /// Pulls only if nobody else is pulling.
    pub(super) fn try_pull(&self) -> Option<I::Item> {
        self.pull_from(self.hot.source.try_lock().ok()?)
    }

    /// `collisions` is the calling thread's own count. A poisoned lock means that `next` panicked.
    #[inline]
    pub(super) fn pull(&self, collisions: &mut u32) -> Option<I::Item> {
        self.pull_from(match self.hot.source.try_lock() {
            Ok(source) => source,
            Err(TryLockError::WouldBlock) => self.queue(collisions)?,
            Err(TryLockError::Poisoned(_)) => return None,
        })
    }

    #[cold]
    fn queue(&self, collisions: &mut u32) -> Option<MutexGuard<'_, I>> {
        *collisions = (*collisions + 1) % COLLISIONS;
        if *collisions == 0 {
            self.watch();
        }
        self.hot.source.lock().ok()
    }

    #[inline]
    fn pull_from(&self, mut source: MutexGuard<'_, I>) -> Option<I::Item> {
        if self.end.reached.is_set() {
            return None;
        }
        let pulls = &self.hot.pulls;
        pulls.store(pulls.load(Relaxed).wrapping_add(1), Relaxed);
        let item = source.next();
        if item.is_none() {
            // Under the lock, so that the next holder sees it.
            self.end.reached.set();
        }
        item
    }
}

impl End {
    fn watch(&self, pulls: &AtomicU32) {
        let start = Stamp::now();
        let (mut then, mut seen, mut interval) = (start, pulls.load(Relaxed), FIRST_LOOK);
        while !self.reached.is_set() {
            if then.since(start) < SPIN_FOR {
                while then.elapsed() < interval && !self.reached.is_set() {
                    std::hint::spin_loop();
                }
            } else {
                self.nap();
            }
            let (now, count) = (Stamp::now(), pulls.load(Relaxed));
            if HAND_OVER * count.wrapping_sub(seen) < now.since(then) {
                return;
            }
            (then, seen, interval) = (now, count, (interval * 2).min(LONGEST_SPIN));
        }
    }

    fn nap(&self) {
        let mut nappers = self.nappers.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.reached.is_set() {
            *nappers += 1;
            let woken = self.alarm.wait_timeout(nappers, NAP);
            *woken.unwrap_or_else(PoisonError::into_inner).0 -= 1;
        }
    }

    /// Ends the pulling for every thread.
    pub(super) fn declare(&self) {
        self.reached.set();
        if self.nappers.lock().is_ok_and(|nappers| *nappers > 0) {
            self.alarm.notify_all();
        }
    }
}
