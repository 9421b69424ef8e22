//! The one switch between std, loom and the simulator, and the ways to wait that build on it.
//!
//! Concurrent code takes its atomics, locks and threads from here, so that a build with
//! `--cfg tine_loom` or `--cfg tine_sim` runs the real protocols.

pub(crate) mod backoff;
pub(crate) mod clock;
mod context;
mod parker;
mod thunk;
pub(crate) mod trace;

pub(crate) use backoff::{Backoff, spin};
pub(crate) use clock::Stamp;
pub(crate) use context::Context;
pub(crate) use parker::Parker;
pub(crate) use thunk::Thunk;

#[cfg(not(any(tine_loom, tine_sim)))]
pub(crate) use {
    crossbeam_deque as deque,
    std::sync::{MutexGuard, atomic},
    std::{hint, thread, time::Instant},
};

#[cfg(not(any(
    tine_loom,
    tine_sim,
    all(feature = "web_spin_lock", target_family = "wasm")
)))]
pub(crate) use std::sync::{Condvar, Mutex};
#[cfg(all(feature = "web_spin_lock", target_family = "wasm"))]
mod web;
#[cfg(all(feature = "web_spin_lock", target_family = "wasm"))]
pub(crate) use web::{Condvar, Mutex};

#[cfg(tine_loom)]
#[path = "loom/deque.rs"]
pub(crate) mod deque;
#[cfg(tine_loom)]
pub(crate) use {
    loom::sync::{Condvar, Mutex, MutexGuard, atomic},
    loom::{hint, thread},
    std::time::Instant,
};

#[cfg(tine_sim)]
pub(crate) mod sim;
#[cfg(tine_sim)]
pub(crate) use sim::{Condvar, Instant, Mutex, MutexGuard, atomic, deque, hint, thread};

/// Locks a mutex that no user code runs under, so that poison carries no meaning.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// An address to hash. Models and simulations must repeat, so they get something else.
#[inline]
pub(crate) fn repeatable_address<T>(value: &T) -> usize {
    let address = std::ptr::from_ref(value).addr();
    #[cfg(tine_sim)]
    let address = sim::number_of(address);
    if cfg!(tine_loom) { 0 } else { address }
}

/// Declares a thread-local that has no destructor, so that it works inside other destructors.
macro_rules! per_thread {
    ($(#[$doc:meta])* $vis:vis static $name:ident: $kind:ty = $value:expr;) => {
        #[cfg(not(any(tine_loom, tine_sim)))]
        std::thread_local!($(#[$doc])* $vis static $name: $kind = const { $value });
        #[cfg(tine_loom)]
        loom::thread_local!($(#[$doc])* $vis static $name: $kind = $value);
        #[cfg(tine_sim)]
        $(#[$doc])* $vis static $name: $crate::sync::sim::Local<$kind> = $crate::sync::sim::Local(|| $value);
    };
}
pub(crate) use per_thread;
