//! A count of *shares* of unfinished work, which one thread waits to see at zero.
//!
//! The waiter may sleep without its seat. It cannot then compete for one, as the others may all be
//! blocked on a lock that it holds. So whoever releases the last share hands its own seat over.
//!
//! A share that may end on a thread with no seat to give *pins* the latch. Its waiter then keeps its
//! seat. If that has already gone, the next thread to release a share hands one over. There is such
//! a thread, since a share is only ever added under another.

use crate::sync::Parker;
use crate::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicPtr, AtomicUsize};
use std::sync::Arc;

/// Whoever clears this, or takes the count to zero under it, owes the waiter a signal.
const ASLEEP: usize = 1;
const HELPS: usize = 2;
const SEATLESS: usize = 4;
const SLEEP_FLAGS: usize = ASLEEP | HELPS | SEATLESS;
const PINNED: usize = 8;
const SHARE: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sleep {
    /// The waiter has no seat in the pool, and wants none.
    Outside,
    /// It keeps its seat, and wants to hear of work that it may help with.
    Seated,
    /// It gives its seat up, unless the latch is pinned.
    Seatless,
    /// It gives its seat to a waiter that runs under a share from before any pin.
    SeatlessAnyway,
}

/// What a waiter sleeps on.
#[derive(Default)]
pub(crate) struct Sleeper {
    pub(crate) parker: Parker,
    /// Zero, `WOKEN`, or `WOKEN` plus one more than the index of a seat.
    signal: AtomicUsize,
}

const WOKEN: usize = 1;

impl Sleeper {
    /// The signal, if it has come, and the seat that came with it.
    pub(crate) fn take_signal(&self) -> Option<Option<usize>> {
        // Acquire: pairs with the swap in `Wakeup::send`.
        let signal = self.signal.swap(0, Acquire);
        Some(signal.checked_sub(WOKEN)?.checked_sub(1))
    }
}

/// The duty to wake a waiter.
#[must_use]
pub(crate) struct Wakeup {
    sleeper: Arc<Sleeper>,
    pub(crate) needs_seat: bool,
}

impl Wakeup {
    pub(crate) fn send(self, seat: Option<usize>) {
        assert_eq!(seat.is_some(), self.needs_seat);
        let signal = WOKEN + seat.map_or(0, |seat| seat + 1);
        // Release: pairs with `take_signal`.
        self.sleeper.signal.swap(signal, Release);
        self.sleeper.parker.unpark();
    }
}

pub(crate) struct Latch {
    state: AtomicUsize,
    /// From `Arc::as_ptr`, while `ASLEEP` is set.
    sleeper: AtomicPtr<Sleeper>,
}

impl Latch {
    /// A latch with one share.
    #[inline]
    pub(super) fn new(is_pinned: bool) -> Latch {
        Latch {
            state: AtomicUsize::new(SHARE | if is_pinned { PINNED } else { 0 }),
            sleeper: AtomicPtr::new(std::ptr::null_mut()),
        }
    }

    #[inline]
    pub(crate) fn is_done(&self) -> bool {
        // Acquire: pairs with the subtraction in `release`.
        self.state.load(Acquire) < SHARE
    }

    pub(crate) fn is_shared(&self) -> bool {
        self.state.load(Relaxed) >= 2 * SHARE
    }

    pub(crate) fn is_pinned(&self) -> bool {
        self.state.load(Relaxed) & PINNED != 0
    }

    /// For the thief of a fork, before there is any other share.
    pub(crate) fn unpin(&self) {
        self.state.fetch_and(!PINNED, Relaxed);
    }

    /// Relaxed: the share under which this happens is released afterwards.
    pub(super) fn add_share(&self, pins: bool) {
        if self.state.fetch_add(SHARE, Relaxed) & PINNED == 0 && pins {
            self.state.fetch_or(PINNED, Relaxed);
        }
    }

    /// # Safety
    /// The caller has a share. The latch may be freed before this returns.
    pub(super) unsafe fn release(this: *const Latch, has_seat_to_give: bool) -> Option<Wakeup> {
        // SAFETY: our share keeps it alive until the subtraction.
        let (state, latch) = unsafe { (&(*this).state, &*this) };
        let early = (has_seat_to_give.then(|| latch.claim(SEATLESS | PINNED))).flatten();
        // Release: pairs with `is_done`. Acquire: pairs with `fall_asleep`, and with other shares.
        let before = state.fetch_sub(SHARE, AcqRel);
        if before / SHARE == 1 && before & ASLEEP != 0 {
            // SAFETY: the waiter stays until it has our signal.
            return Some(unsafe { (*this).wakeup(before) });
        }
        early
    }

    /// Ends a sleep that has all of these flags, unless the last share is doing so.
    fn end_sleep(&self, flags: usize) -> Option<usize> {
        let end =
            |state| (state & flags == flags && state >= SHARE).then_some(state & !SLEEP_FLAGS);
        // Acquire: pairs with `fall_asleep`.
        self.state.fetch_update(Acquire, Relaxed, end).ok()
    }

    fn claim(&self, flags: usize) -> Option<Wakeup> {
        // SAFETY: we have just ended the sleep.
        (self.end_sleep(flags)).map(|state| unsafe { self.wakeup(state) })
    }

    /// # Safety
    /// The caller owes the waiter a signal.
    unsafe fn wakeup(&self, state: usize) -> Wakeup {
        let sleeper = self.sleeper.load(Relaxed).cast_const();
        // SAFETY: the waiter keeps its `Arc` until it has the signal.
        let sleeper = unsafe {
            Arc::increment_strong_count(sleeper);
            Arc::from_raw(sleeper)
        };
        let needs_seat = state & SEATLESS != 0;
        Wakeup {
            sleeper,
            needs_seat,
        }
    }

    /// Wakes the waiter if it is asleep in a seat, and says whether it was.
    pub(super) fn nudge(&self) -> bool {
        self.claim(HELPS).map(|wakeup| wakeup.send(None)).is_some()
    }

    /// Registers the waiter, unless the work is done or the seat cannot be given up.
    ///
    /// # Safety
    /// If it succeeds, the waiter keeps `sleeper` and the latch until it has taken the sleeper's
    /// signal, or [`wake_self`](Self::wake_self) succeeds.
    pub(crate) unsafe fn fall_asleep(&self, sleeper: &Arc<Sleeper>, sleep: Sleep) -> bool {
        let (flags, forbidden) = match sleep {
            Sleep::Outside => (0, 0),
            Sleep::Seated => (HELPS, 0),
            Sleep::Seatless => (SEATLESS, PINNED),
            Sleep::SeatlessAnyway => (SEATLESS, 0),
        };
        self.sleeper.store(Arc::as_ptr(sleeper).cast_mut(), Relaxed);
        let begin =
            |state| (state >= SHARE && state & forbidden == 0).then_some(state | ASLEEP | flags);
        // Release: pairs with `release` and `end_sleep`, which lead to the sleeper.
        self.state.fetch_update(Release, Relaxed, begin).is_ok()
    }

    /// Fails if a signal is on its way.
    pub(crate) fn wake_self(&self) -> bool {
        self.end_sleep(ASLEEP).is_some()
    }
}
