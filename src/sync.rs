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
