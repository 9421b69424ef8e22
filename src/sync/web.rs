//! The locks of the feature `web_spin_lock`: they spin on a browser's main thread, which may not block.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LockResult, MutexGuard, PoisonError};
use std::time::Duration;

pub(crate) use wasm_sync::Mutex;

/// On the main thread every wait returns at once, as if woken for no reason.
#[derive(Debug, Default)]
pub(crate) struct Condvar {
    inner: wasm_sync::Condvar,
    /// Relaxed: a stale count only makes a wake-up look like a timeout.
    notifications: AtomicUsize,
}

/// How a timed wait ended.
pub(crate) struct Expiry(bool);

impl Expiry {
    pub(crate) fn timed_out(&self) -> bool {
        self.0
    }
}

impl Condvar {
    pub(crate) const fn new() -> Condvar {
        Condvar {
            inner: wasm_sync::Condvar::new(),
            notifications: AtomicUsize::new(0),
        }
    }

    pub(crate) fn notify_one(&self) {
        self.notifications.fetch_add(1, Relaxed);
        self.inner.notify_one();
    }

    pub(crate) fn notify_all(&self) {
        self.notifications.fetch_add(1, Relaxed);
        self.inner.notify_all();
    }

    pub(crate) fn wait<'a, T>(&self, guard: MutexGuard<'a, T>) -> LockResult<MutexGuard<'a, T>> {
        self.inner.wait(guard)
    }

    /// A wait that nobody ended counts as a timeout. The main thread has no clock to tell by, and a
    /// caller that waits until it sees one would otherwise spin for ever.
    pub(crate) fn wait_timeout<'a, T>(
        &self,
        guard: MutexGuard<'a, T>,
        limit: Duration,
    ) -> LockResult<(MutexGuard<'a, T>, Expiry)> {
        let before = self.notifications.load(Relaxed);
        let woken = self.inner.wait_timeout(guard, limit);
        let (guard, outcome) = woken.unwrap_or_else(PoisonError::into_inner);
        let is_unprompted = self.notifications.load(Relaxed) == before;
        Ok((guard, Expiry(outcome.timed_out() || is_unprompted)))
    }
}
