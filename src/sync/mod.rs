//! The one switch between std and loom.
//!
//! Concurrent code takes its atomics, locks and threads from here, so that a build with
//! `--cfg tine_loom` checks the real protocols.

pub(crate) mod backoff;
pub(crate) mod clock;
mod context;
mod parker;

pub(crate) use backoff::{Backoff, spin};
pub(crate) use clock::Stamp;
pub(crate) use context::Context;
pub(crate) use parker::Parker;
use std::time::Instant;

#[cfg(tine_loom)]
pub(crate) use loom::{
    hint,
    sync::{Condvar, Mutex, MutexGuard, atomic},
    thread,
};
#[cfg(not(tine_loom))]
pub(crate) use std::{
    hint,
    sync::{MutexGuard, atomic},
    thread,
};

#[cfg(not(any(tine_loom, all(feature = "web_spin_lock", target_family = "wasm"))))]
pub(crate) use std::sync::{Condvar, Mutex};
#[cfg(all(feature = "web_spin_lock", target_family = "wasm"))]
mod web;
#[cfg(all(feature = "web_spin_lock", target_family = "wasm"))]
pub(crate) use web::{Condvar, Mutex};

/// Locks a mutex that no user code runs under, so that poison carries no meaning.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}

#[cfg(not(tine_loom))]
pub(crate) use crossbeam_deque as deque;
#[cfg(tine_loom)]
#[path = "loom/deque.rs"]
pub(crate) mod deque;

#[cfg(not(tine_loom))]
pub(crate) use std::thread as parking;
#[cfg(tine_loom)]
#[path = "loom/parking.rs"]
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
