//! A slot that any thread may point to, and only one may use.

use crate::sync::per_thread;
use std::cell::Cell;

per_thread! {
    static IDENTITY: u8 = 0;
}

/// Differs between threads that are running at the same time.
#[inline]
pub(in crate::iter) fn this_thread() -> *const u8 {
    IDENTITY.with(std::ptr::from_ref)
}

/// Holds a value that need not be `Send`. The type itself is not `Send`, so its thread is running
/// for as long as it is borrowed.
pub(in crate::iter) struct ThreadBound<T> {
    owner: *const u8,
    value: Cell<Option<T>>,
}

// SAFETY: only the owning thread gets at the cell, and a `&Cell` cannot leave a thread.
unsafe impl<T> Sync for ThreadBound<T> {}

impl<T> ThreadBound<T> {
    #[inline]
    pub(in crate::iter) fn new() -> Self {
        ThreadBound {
            owner: this_thread(),
            value: Cell::new(None),
        }
    }

    #[inline]
    pub(in crate::iter) fn get_mut(&mut self) -> &mut Option<T> {
        self.value.get_mut()
    }

    #[inline]
    pub(in crate::iter) fn access(&self) -> Option<&Cell<Option<T>>> {
        (self.owner == this_thread()).then_some(&self.value)
    }
}
