//! The threads that work while others are inside `blocking`.

use super::sleepers::Sleepers;
use crate::sync::{Mutex, lock};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A pool makes this when a thread first blocks.
pub(crate) struct Substitutes {
    pub(crate) sleepers: Sleepers,
    /// The numbers that no running thread has.
    unused: Mutex<Vec<usize>>,
    /// Keeps wakers from trying again until another thread blocks. Relaxed: it publishes nothing.
    was_refused: AtomicBool,
}

impl Substitutes {
    pub(crate) fn new(most: usize) -> Substitutes {
        Substitutes {
            sleepers: Sleepers::new(most),
            unused: Mutex::new((0..most).rev().collect()),
            was_refused: AtomicBool::new(false),
        }
    }

    /// The number for a new thread, if there may be one.
    pub(crate) fn add_thread(&self) -> Option<usize> {
        (!self.was_refused.load(Relaxed)).then(|| lock(&self.unused).pop())?
    }

    pub(crate) fn remove_thread(&self, number: usize) {
        lock(&self.unused).push(number);
    }

    pub(crate) fn set_refused(&self, was_refused: bool) {
        if self.was_refused.load(Relaxed) != was_refused {
            self.was_refused.store(was_refused, Relaxed);
        }
    }
}
