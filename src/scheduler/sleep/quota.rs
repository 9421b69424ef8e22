//! How many threads a pool may have at work.

use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;

/// Relaxed: whoever raises it then fences and looks for work, as whoever frees a seat does.
pub(crate) struct Quota {
    /// The seats that may be taken, which are the first.
    active: AtomicUsize,
    /// Threads inside `blocking`. Each allows one substitute.
    blocked: AtomicUsize,
}

impl Quota {
    pub(crate) fn new(seats: usize) -> Quota {
        Quota {
            active: AtomicUsize::new(seats),
            blocked: AtomicUsize::new(0),
        }
    }

    #[inline]
    pub(crate) fn active(&self) -> usize {
        self.active.load(Relaxed)
    }

    pub(crate) fn set_active(&self, seats: usize) {
        self.active.store(seats, Relaxed);
    }

    #[inline]
    pub(crate) fn blocked(&self) -> usize {
        self.blocked.load(Relaxed)
    }

    /// Counts a blocked thread, unless there are `most` already.
    pub(crate) fn block(&self, most: usize) -> bool {
        let one_more = |blocked| (blocked < most).then_some(blocked + 1);
        self.blocked
            .fetch_update(Relaxed, Relaxed, one_more)
            .is_ok()
    }

    pub(crate) fn unblock(&self) {
        self.blocked.fetch_sub(1, Relaxed);
    }

    #[inline]
    pub(crate) fn total(&self) -> usize {
        self.active() + self.blocked()
    }
}
