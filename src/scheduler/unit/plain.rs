//! The thread-local flag under which joins and short loops run as *plain* code, unrecorded.
//!
//! A thread sets its flag while enough of its older work waits to be stolen. A thief that takes any
//! of that clears the flag, so the owner's next fork is recorded.

use crate::sync::atomic::Ordering::{Relaxed, SeqCst};
use crate::sync::atomic::{AtomicBool, fence};
use crate::sync::per_thread;
use std::ptr;

per_thread! {
    static PLAIN: AtomicBool = AtomicBool::new(false);
}

/// Whether the current thread, which then holds a seat, should keep new work to itself.
#[inline(always)]
pub(crate) fn is_plain() -> bool {
    PLAIN.with(|plain| plain.load(Relaxed))
}

#[inline]
pub(crate) fn end_plain() {
    PLAIN.with(|plain| plain.store(false, Relaxed));
}

/// Makes the flag say whether there `is_enough` older work, even if a thief is taking some.
#[inline]
pub(crate) fn allow_plain_if(is_enough: impl Fn() -> bool) {
    if !is_enough() {
        end_plain();
    } else if !is_plain() {
        PLAIN.with(|plain| plain.store(true, Relaxed));
        // Pairs with the fence in `PlainFlag::clear`.
        fence(SeqCst);
        if !is_enough() {
            end_plain();
        }
    }
}

/// A thread's flag, for thieves to clear.
#[derive(Clone, Copy)]
pub(crate) struct PlainFlag(*const AtomicBool);

impl PlainFlag {
    #[inline]
    pub(crate) fn of_this_thread() -> PlainFlag {
        PlainFlag(PLAIN.with(ptr::from_ref))
    }

    /// For a thief that has just taken some of the thread's work.
    ///
    /// # Safety
    /// The flag's thread is still running.
    pub(crate) unsafe fn clear(self) {
        // Pairs with the fence in `allow_plain_if`: it sees the theft, or we clear what it set.
        fence(SeqCst);
        // SAFETY: a thread-local without a destructor lives as long as its thread.
        unsafe { &*self.0 }.store(false, Relaxed);
    }
}
