//! Telling the threads of one loop to stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Relaxed throughout: it only saves work, and guards no data.
#[derive(Default)]
pub(super) struct Halt(AtomicBool);

/// Sets a [`Halt`] when it is dropped, as it is by a panic.
pub(super) struct SetOnDrop<'a>(pub(super) &'a Halt);

impl Halt {
    #[inline]
    pub(super) fn set(&self) {
        self.0.store(true, Relaxed);
    }

    #[inline]
    pub(super) fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl Drop for SetOnDrop<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.set();
    }
}
