//! Where a task is in its life, in one atomic word.
//!
//! The closure, the result and the waker travel under the cell's lock. The orderings here carry
//! only what threads did outside it.

use crate::sync::atomic::AtomicU8;
use crate::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

/// Somebody has the sole right, and the duty, to run or discard the task.
const CLAIMED: u8 = 1;
/// The task's owner gave it away, and no longer counts it.
const DISOWNED: u8 = 1 << 1;
const CANCELLED: u8 = 1 << 2;
/// The outcome is fixed, so a cancellation comes too late.
const SEALED: u8 = 1 << 3;
/// The handle may take the result.
const PUBLISHED: u8 = 1 << 4;
/// The handle has left a waker.
const AWAITED: u8 = 1 << 5;

pub(super) struct State(AtomicU8);

impl State {
    pub(super) fn new() -> Self {
        State(AtomicU8::new(0))
    }

    #[inline]
    pub(super) fn claim(&self) -> bool {
        // Acquire: pairs with `unclaim`.
        self.0.fetch_or(CLAIMED, Acquire) & CLAIMED == 0
    }

    /// Fails if the task was cancelled meanwhile, since that canceller has left it to the claimant.
    pub(super) fn unclaim(&self) -> bool {
        let unclaimed = |state| (state & CANCELLED == 0).then_some(state & !CLAIMED);
        // Release: pairs with `claim`.
        self.0.fetch_update(Release, Relaxed, unclaimed).is_ok()
    }

    #[inline]
    pub(super) fn is_claimed(&self) -> bool {
        self.0.load(Relaxed) & CLAIMED != 0
    }

    /// Relaxed, here and in `is_disowned`: the owner's lock orders the two.
    pub(super) fn disown(&self) {
        self.0.fetch_or(DISOWNED, Relaxed);
    }

    pub(super) fn is_disowned(&self) -> bool {
        self.0.load(Relaxed) & DISOWNED != 0
    }

    /// Whether this call was the first, and in time.
    pub(super) fn cancel(&self) -> bool {
        let cancelled = |state| (state & (CANCELLED | SEALED) == 0).then_some(state | CANCELLED);
        // Release: pairs with `is_cancelled` and `seal`.
        self.0.fetch_update(Release, Relaxed, cancelled).is_ok()
    }

    #[inline]
    pub(super) fn is_cancelled(&self) -> bool {
        // Acquire: pairs with `cancel`.
        self.0.load(Acquire) & CANCELLED != 0
    }

    /// Returns whether a cancellation came first.
    #[inline]
    pub(super) fn seal(&self) -> bool {
        // Acquire: pairs with `cancel`.
        self.0.fetch_or(SEALED, Acquire) & CANCELLED != 0
    }

    /// Returns whether there is a waker to call.
    #[inline]
    pub(super) fn publish(&self) -> bool {
        // Release: pairs with `is_published` and `await_result`. Acquire: pairs with the latter.
        self.0.fetch_or(PUBLISHED, AcqRel) & AWAITED != 0
    }

    #[inline]
    pub(super) fn is_published(&self) -> bool {
        // Acquire: pairs with `publish`.
        self.0.load(Acquire) & PUBLISHED != 0
    }

    /// Announces a waker. Returns whether the result came first, in which case nobody will call it.
    pub(super) fn await_result(&self) -> bool {
        // Both halves pair with `publish`.
        self.0.fetch_or(AWAITED, AcqRel) & PUBLISHED != 0
    }
}
