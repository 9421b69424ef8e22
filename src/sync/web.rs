//! The locks of the feature `web_spin_lock`: they spin on a browser's main thread, which may not block.

use std::sync::{LockResult, MutexGuard, PoisonError};
use std::time::Duration;

pub(crate) use wasm_sync::Mutex;

/// On the main thread every wait returns at once, as if woken for no reason.
#[derive(Debug, Default)]
pub(crate) struct Condvar(wasm_sync::Condvar);

/// The end of a timed wait. It always counts as a timeout: the main thread has no clock to tell by,
/// and a caller that waits until it sees one would otherwise spin for ever.
pub(crate) struct Expiry;

impl Expiry {
    pub(crate) fn timed_out(&self) -> bool {
        true
    }
}

impl Condvar {
    pub(crate) const fn new() -> Condvar {
        Condvar(wasm_sync::Condvar::new())
    }

    pub(crate) fn wait_timeout<'a, T>(
        &self,
        guard: MutexGuard<'a, T>,
        limit: Duration,
    ) -> LockResult<(MutexGuard<'a, T>, Expiry)> {
        let woken = self.0.wait_timeout(guard, limit);
        Ok((woken.unwrap_or_else(PoisonError::into_inner).0, Expiry))
    }
}

impl std::ops::Deref for Condvar {
    type Target = wasm_sync::Condvar;

    fn deref(&self) -> &wasm_sync::Condvar {
        &self.0
    }
}
