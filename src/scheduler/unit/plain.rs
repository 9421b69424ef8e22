//! The thread-local flag under which joins and short loops run as *plain* code, unrecorded.
//!
//! A thread sets its flag while enough of its older work waits to be stolen. A thief that takes any
//! of that clears the flag, so the owner's next fork is recorded.

use crate::sync::atomic::Ordering::{Relaxed, SeqCst};
use crate::sync::atomic::{AtomicU8, fence};
use crate::sync::per_thread;
use std::ptr;

const NOTHING: u8 = 0;
/// In a pool of one, where a loop's grouping must not depend on timing.
const JOINS: u8 = 1;
const JOINS_AND_LOOPS: u8 = 2;

per_thread! {
    static PLAIN: AtomicU8 = AtomicU8::new(NOTHING);
}

/// Whether the current thread, which then holds a seat, should keep new joins to itself.
#[inline(always)]
pub(crate) fn is_plain() -> bool {
    PLAIN.with(|plain| plain.load(Relaxed)) != NOTHING
}

/// The same for short loops.
#[inline(always)]
pub(crate) fn are_loops_plain() -> bool {
    PLAIN.with(|plain| plain.load(Relaxed)) == JOINS_AND_LOOPS
}

#[inline]
pub(crate) fn end_plain() {
    PLAIN.with(|plain| plain.store(NOTHING, Relaxed));
}

/// Makes the flag say whether there `is_enough` older work, even if a thief is taking some.
#[inline]
pub(crate) fn allow_plain_if(with_loops: bool, is_enough: impl Fn() -> bool) {
    if !is_enough() {
        end_plain();
    } else if !is_plain() {
        PLAIN.with(|plain| plain.store(if with_loops { JOINS_AND_LOOPS } else { JOINS }, Relaxed));
        // Pairs with the fence in `PlainFlag::clear`.
        fence(SeqCst);
        if !is_enough() {
            end_plain();
        }
    }
}

/// A thread's flag, for thieves to clear.
#[derive(Clone, Copy)]
pub(crate) struct PlainFlag(*const AtomicU8);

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
        unsafe { &*self.0 }.store(NOTHING, Relaxed);
    }
}
