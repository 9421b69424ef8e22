//! An iterator that threads pull from one item at a time, and the rules for how many threads do.
//!
//! Moving the lock between cores costs more than a cheap item, so a helper *watches* before it
//! joins. Any item may turn out slow, however. So until the end there is always a helper that has
//! yet to join: it is queued, or watching, or requested from the next thread to finish a pull.
//! That also lets a thread that has joined leave at any time.

use super::lock::Lock;
use crate::iter::plumbing::Folder;
use crate::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use crate::sync::{Stamp, spin};
use std::cell::UnsafeCell;
use std::time::Duration;

/// A thread is not needed if others pull this many items while it waits for the lock, or in a `LOOK`.
const MANY_PULLS: usize = 32;

/// How long a thread counts the others' pulls.
const LOOK: Duration = Duration::from_micros(3);

/// How long a thread that is not needed sleeps between two looks. A few times the cost of waking it.
pub(super) const NAP: Duration = Duration::from_micros(200);

pub(super) struct Shared<I> {
    pub(super) lock: Lock,
    source: UnsafeCell<I>,
    /// The helpers that have yet to join. Relaxed: only the count itself matters.
    pending: AtomicUsize,
    start: Stamp,
}

// SAFETY: only the holder of the lock touches the source.
unsafe impl<I: Send> Sync for Shared<I> {}

impl<I: Iterator> Shared<I> {
    pub(super) fn new(source: I) -> Self {
        let lock = Lock::default();
        lock.request_helper();
        Shared {
            lock,
            source: UnsafeCell::new(source),
            pending: AtomicUsize::new(1),
            start: Stamp::now(),
        }
    }

    /// Feeds `folder` until the end, or until this thread has had no item for `patience`.
    ///
    /// Not by `consume_iter`, which may take an item before it finds that it is full.
    #[inline]
    pub(super) fn feed<F>(&self, mut folder: F, patience: Duration, spawn: impl Fn()) -> F
    where
        F: Folder<I::Item>,
    {
        while !folder.full() {
            if !self.lock.try_lock() {
                if self.wait_for_lock(patience).is_none() {
                    return folder;
                } else if folder.full() {
                    break;
                }
            }
            // SAFETY: we hold the lock. After a `None` or a panic it stays locked for good.
            let pull = || unsafe { &mut *self.source.get() }.next();
            let Some(item) = (!self.lock.is_closed()).then(pull).flatten() else {
                break;
            };
            if self.lock.unlock() {
                spawn();
            }
            folder = folder.consume(item);
        }
        self.lock.close();
        folder
    }

    #[cold]
    fn wait_for_lock(&self, mut patience: Duration) -> Option<()> {
        let mut pulls = self.lock.count_pulls();
        // No longer: a holder that has blocked in `next` is woken soonest on the core that we leave.
        let is_free_soon = || spin(LOOK, || !self.lock.is_locked() || self.lock.is_closed());
        while !self.lock.is_closed() {
            if pulls() >= MANY_PULLS {
                patience = patience.checked_sub(self.pause())?;
                if !self.is_fast() {
                    pulls = self.lock.count_pulls();
                }
            } else if !self.lock.is_locked() && self.lock.try_lock() {
                return Some(());
            } else if !is_free_soon() && !self.lock.sleep(patience) {
                break;
            }
        }
        None
    }

    /// Says whether a new helper should join. If so, it has spawned its successors.
    pub(super) fn watch(&self, spawn: impl Fn()) -> bool {
        while self.is_fast() || self.lock.is_locked() || self.lock.is_closed() {
            if self.lock.is_closed() || self.leave_unless_last() {
                return false;
            }
            self.pause();
            // A request on a free lock goes unseen while the others are all in slow items.
            if self.lock.request_helper() || self.is_fast() || !self.lock.take_request() {
                return false;
            }
        }
        // Two, so that a large pool fills in a few rounds.
        self.pending.fetch_add(1, Relaxed);
        spawn();
        spawn();
        true
    }

    /// Ends a new helper that may neither watch nor join.
    pub(super) fn decline(&self) {
        if !self.leave_unless_last() {
            self.lock.request_helper();
        }
    }

    fn leave_unless_last(&self) -> bool {
        let fewer = |pending| (pending > 1).then(|| pending - 1);
        self.pending.fetch_update(Relaxed, Relaxed, fewer).is_ok()
    }

    /// Whether items go by so quickly that one more thread would only slow them.
    fn is_fast(&self) -> bool {
        let pulls = self.lock.count_pulls();
        spin(LOOK, || self.lock.is_closed());
        pulls() >= MANY_PULLS
    }

    /// Keeps out of the way for a moment, and says for how long.
    fn pause(&self) -> Duration {
        // The call ends only when every sleeper has woken, which would slow a short one.
        if self.start.elapsed() < 4 * NAP {
            spin(4 * LOOK, || self.lock.is_closed());
            return 4 * LOOK;
        }
        self.lock.nap(NAP);
        NAP
    }
}
