//! The one switch between std and loom.
//!
//! Concurrent code takes its atomics, locks and threads from here, so that a build with
//! `--cfg tine_loom` checks the real protocols.

#[cfg(tine_loom)]
pub(crate) use loom::{
    hint,
    sync::{Condvar, Mutex, MutexGuard, atomic},
    thread,
};
#[cfg(not(tine_loom))]
pub(crate) use std::{
    hint,
    sync::{Condvar, Mutex, MutexGuard, atomic},
    thread,
};

/// Locks a mutex that no user code runs under, so that poison carries no meaning.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}

#[cfg(not(tine_loom))]
pub(crate) use crossbeam_deque as deque;
#[cfg(tine_loom)]
pub(crate) mod deque;

#[cfg(not(tine_loom))]
pub(crate) use std::thread as parking;
#[cfg(tine_loom)]
pub(crate) mod parking;

/// Declares a thread-local that has no destructor, so that it works inside other destructors.
macro_rules! per_thread {
    ($(#[$doc:meta])* static $name:ident: $kind:ty = $value:expr;) => {
        #[cfg(not(tine_loom))]
        std::thread_local!($(#[$doc])* static $name: $kind = const { $value });
        #[cfg(tine_loom)]
        loom::thread_local!($(#[$doc])* static $name: $kind = $value);
    };
}
pub(crate) use per_thread;

/// A reading of the clock, for decisions that affect speed only.
///
/// Without a clock (on bare wasm, and in a model) every interval is endless.
#[derive(Clone, Copy)]
pub(crate) struct Stamp(Option<std::time::Instant>);

impl Stamp {
    #[inline]
    pub(crate) fn now() -> Stamp {
        Stamp((crate::platform::HAS_CLOCK && cfg!(not(tine_loom))).then(std::time::Instant::now))
    }

    /// A stamp from which every interval is endless.
    pub(crate) const LONG_AGO: Stamp = Stamp(None);

    #[inline]
    pub(crate) fn since(self, earlier: Stamp) -> std::time::Duration {
        match (self.0, earlier.0) {
            (Some(now), Some(earlier)) => now - earlier,
            _ => std::time::Duration::MAX,
        }
    }

    pub(crate) fn elapsed(self) -> std::time::Duration {
        Stamp::now().since(self)
    }
}
