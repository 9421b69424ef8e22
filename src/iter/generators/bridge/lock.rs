//! The lock that threads hold while they call `next`, and the ways to wait for it.

use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicBool, AtomicUsize};
use crate::sync::{Condvar, Mutex, lock};
use crossbeam_utils::CachePadded;
use std::sync::PoisonError;
use std::time::Duration;

const LOCKED: usize = 1;
/// The next unlock wakes a sleeper.
const SLEEPERS: usize = 2;
/// The next unlock asks for a helper.
const WANTED: usize = 4;
/// The other bits count the unlocks, and wrap.
const PULL: usize = 8;

/// What a waiting thread is woken by. Closing wakes both kinds.
const UNLOCK: usize = 0;
const CLOSE: usize = 1;

#[derive(Default)]
pub(super) struct Lock {
    /// Flags change by read-modify-write alone, so whoever sets one on a held lock knows that the
    /// holder will see it. They guard no data, and are relaxed.
    state: CachePadded<AtomicUsize>,
    /// Relaxed: `waiting` orders it for sleepers, and for the others it only saves work.
    closed: AtomicBool,
    waiting: Mutex<[usize; 2]>,
    events: [Condvar; 2],
}

impl Lock {
    #[inline]
    pub(super) fn try_lock(&self) -> bool {
        // Acquire: pairs with the addition in `unlock`.
        self.state.fetch_or(LOCKED, Acquire) & LOCKED == 0
    }

    /// Says whether the caller must spawn a helper.
    #[inline]
    pub(super) fn unlock(&self) -> bool {
        // Release: pairs with `try_lock`.
        let state = self.state.fetch_add(PULL - LOCKED, Release);
        if state & SLEEPERS != 0 {
            self.wake_one();
        }
        state & WANTED != 0 && self.take_request()
    }

    pub(super) fn is_locked(&self) -> bool {
        self.state.load(Relaxed) & LOCKED != 0
    }

    /// Gives a function that counts the unlocks from now on.
    pub(super) fn count_pulls(&self) -> impl Fn() -> usize {
        let read = || self.state.load(Relaxed) & !(PULL - 1);
        let start = read();
        move || read().wrapping_sub(start) / PULL
    }

    /// Has the next thread to unlock spawn a helper, and says whether the lock is held now.
    pub(super) fn request_helper(&self) -> bool {
        self.state.fetch_or(WANTED, Relaxed) & LOCKED != 0
    }

    /// Removes the request for a helper, and says whether there was one.
    #[cold]
    pub(super) fn take_request(&self) -> bool {
        self.state.fetch_and(!WANTED, Relaxed) & WANTED != 0
    }

    /// Whether pulling is over: the source has ended, a folder is full, or something has panicked.
    #[inline]
    pub(super) fn is_closed(&self) -> bool {
        self.closed.load(Relaxed)
    }

    pub(super) fn close(&self) {
        self.closed.store(true, Relaxed);
        if *lock(&self.waiting) != [0, 0] {
            self.events.iter().for_each(Condvar::notify_all);
        }
    }

    #[cold]
    fn wake_one(&self) {
        self.state.fetch_and(!SLEEPERS, Relaxed);
        if lock(&self.waiting)[UNLOCK] > 0 {
            self.events[UNLOCK].notify_one();
        }
    }

    /// Sleeps while the lock is held, and gives `false` if the time ran out.
    pub(super) fn sleep(&self, limit: Duration) -> bool {
        self.wait(UNLOCK, limit)
    }

    /// Sleeps for a time, at no cost to the threads that pull.
    pub(super) fn nap(&self, time: Duration) {
        // Loom's waits never time out.
        if cfg!(not(tine_loom)) {
            self.wait(CLOSE, time);
        }
    }

    fn wait(&self, event: usize, limit: Duration) -> bool {
        let mut waiting = lock(&self.waiting);
        let is_free = || self.state.fetch_or(SLEEPERS, Relaxed) & LOCKED == 0;
        if limit.is_zero() || self.is_closed() || (event == UNLOCK && is_free()) {
            return !limit.is_zero();
        }
        waiting[event] += 1;
        let woken = self.events[event].wait_timeout(waiting, limit);
        let (mut waiting, time) = woken.unwrap_or_else(PoisonError::into_inner);
        waiting[event] -= 1;
        // One wake-up is under way at a time, and the thread that it reaches asks for the next.
        if event == UNLOCK && waiting[UNLOCK] > 0 {
            self.state.fetch_or(SLEEPERS, Relaxed);
        }
        !time.timed_out()
    }
}
