//! A one-shot signal that one thread can sleep on.

use super::tuning::LONE_SEAT_POLL;
use crate::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use crate::sync::atomic::{AtomicPtr, fence};
use crate::sync::parking::{self, Thread};
use crate::sync::per_thread;
use crate::unwind::catch;
use std::cell::Cell;
use std::ptr;

const OPEN: *mut Thread = ptr::null_mut();
const SET: *mut Thread = ptr::without_provenance_mut(1);

/// One word: `OPEN`, `SET`, or the boxed handle of a sleeper.
///
/// Whoever takes a handle out of the word owns it. So a setter can wake the sleeper without
/// touching the latch again, which may be gone by then.
pub(super) struct Latch(AtomicPtr<Thread>);

impl Latch {
    #[inline]
    pub(super) fn new() -> Latch {
        Latch(AtomicPtr::new(OPEN))
    }

    #[inline]
    pub(super) fn is_set(&self) -> bool {
        // Acquire: pairs with the swap in `set`.
        self.0.load(Acquire) == SET
    }

    /// Sets the latch and wakes its sleeper.
    ///
    /// # Safety
    /// `this` is alive on entry. Its owner may free it before this returns.
    pub(super) unsafe fn set(this: *const Latch) {
        // SAFETY: alive until the swap, by the contract.
        let word = unsafe { &(*this).0 };
        // Release: pairs with `is_set`. Acquire: pairs with the exchange that stored a sleeper.
        let previous = word.swap(SET, AcqRel);
        if previous != OPEN && previous != SET {
            // SAFETY: the swap took the handle out of the word.
            unsafe { unbox(previous) }.unpark();
        }
    }

    /// Wakes the sleeper, if there is one, without setting the latch.
    pub(super) fn nudge(&self) {
        let take = |word| (word != OPEN && word != SET).then_some(OPEN);
        // Acquire: pairs with the exchange that stored the sleeper.
        if let Ok(sleeper) = self.0.fetch_update(Acquire, Relaxed, take) {
            // SAFETY: the update took the handle out of the word.
            unsafe { unbox(sleeper) }.unpark();
        }
    }

    /// Parks until the latch is set or nudged, or the thread is unparked for another reason.
    /// `has_work` is asked last, when a nudge can no longer be missed.
    pub(super) fn sleep_unless(&self, has_work: impl FnOnce() -> bool) {
        let Some(me) = wakeable_self() else {
            return std::thread::sleep(LONE_SEAT_POLL);
        };
        let me = Box::into_raw(Box::new(me));
        // Release: pairs with `set` and `nudge`, which use the handle.
        if self.0.compare_exchange(OPEN, me, Release, Relaxed).is_ok() {
            // Pairs with the fence in `Pool::announce`: it sees us, or we see its work.
            fence(SeqCst);
            if !has_work() {
                parking::park();
            }
            if self.0.compare_exchange(me, OPEN, Relaxed, Relaxed).is_err() {
                return;
            }
        }
        // SAFETY: the handle never entered the word, or we took it back out.
        drop(unsafe { unbox(me) });
    }
}

/// # Safety
/// `handle` came from `Box::into_raw`, and the caller owns it.
unsafe fn unbox(handle: *mut Thread) -> Thread {
    if cfg!(tine_loom) {
        // A model must repeat, so whether an exchange succeeds cannot hang on a reused address.
        // SAFETY: the caller's promise. The box is leaked.
        return unsafe { handle.read() };
    }
    // SAFETY: the caller's promise.
    *unsafe { Box::from_raw(handle) }
}

/// The handle that wakes this thread. Without one, the thread must poll.
///
/// Std panics when asked for it late in a thread's exit, where a C library's destructors still run.
/// A waiter must not unwind, since other threads are using its stack.
pub(super) fn wakeable_self() -> Option<Thread> {
    per_thread! {
        static IS_GONE: Cell<bool> = Cell::new(false);
    }
    if IS_GONE.with(Cell::get) {
        return None;
    }
    let handle = catch(parking::current).ok();
    IS_GONE.with(|is_gone| is_gone.set(handle.is_none()));
    handle
}
