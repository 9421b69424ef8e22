//! Telling the threads of one loop to stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Relaxed throughout: it only saves work, and guards no data.
#[derive(Debug, Default)]
pub struct Halt(AtomicBool);

/// Sets a [`Halt`] when it is dropped, as it is by a panic.
pub(crate) struct SetOnDrop<'a>(pub(crate) &'a Halt);

impl Halt {
    #[inline]
    pub(crate) fn set(&self) {
        self.0.store(true, Relaxed);
    }

    #[inline]
    pub(crate) fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// Runs `work`, and sets this if it panics.
    #[inline]
    pub(crate) fn on_panic(&self, work: impl FnOnce()) {
        let guard = SetOnDrop(self);
        work();
        std::mem::forget(guard);
    }

    /// Returns `holds`.
    #[inline]
    pub(crate) fn set_unless(&self, holds: bool) -> bool {
        if !holds {
            self.set();
        }
        holds
    }
}

impl Drop for SetOnDrop<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.set();
    }
}

impl Clone for Halt {
    fn clone(&self) -> Self {
        Halt(AtomicBool::new(self.is_set()))
    }
}
