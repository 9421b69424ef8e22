//! The unstarted part of a loop, which its owner takes from the front and thieves from the back.

use super::here::Here;
use super::search::spin;
use super::steal::is_yielding;
use super::tempo::{self, PlainFlag};
use super::tuning::{GLANCE, WORTH_STEALING};
use crate::sync::atomic::AtomicBool;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::{hint, thread};
use std::cell::UnsafeCell;
use std::sync::atomic::AtomicUsize;

/// A value and its number of items, behind a spin lock: the owner locks it once for each block, so
/// it must cost one atomic operation, and it is held only for a split.
pub(crate) struct Backlog<T> {
    header: Header,
    value: UnsafeCell<Option<T>>,
}

struct Header {
    locked: AtomicBool,
    /// Written under the lock. The owner's tempo reads it without.
    len: AtomicUsize,
    owner: PlainFlag,
}

// SAFETY: the lock hands the value to one thread at a time. The type is not `Send`, so while it is
// borrowed the thread that `owner` belongs to is running.
unsafe impl<T: Send> Sync for Backlog<T> {}

struct Locked<'a>(&'a Header);

impl Header {
    /// `None` only if `may_give_up`.
    #[inline]
    fn lock(&self, may_give_up: bool) -> Option<Locked<'_>> {
        // Acquire: pairs with the store that unlocks.
        while (self.locked.compare_exchange(false, true, Acquire, Relaxed)).is_err() {
            self.wait_until_unlocked(may_give_up)?;
        }
        Some(Locked(self))
    }

    /// Waits while the owner is using up the items so fast that sharing them would only delay it.
    fn wait_while_nearly_done(&self) {
        let glances = (WORTH_STEALING.as_nanos() / GLANCE.as_nanos()) as usize;
        let mut len = self.len.load(Relaxed);
        while len > 0 {
            spin(GLANCE, || false);
            let before = std::mem::replace(&mut len, self.len.load(Relaxed));
            if len / glances >= before.saturating_sub(len) {
                return;
            }
        }
    }

    #[cold]
    fn wait_until_unlocked(&self, may_give_up: bool) -> Option<()> {
        let mut spins = 0_u32;
        while self.locked.load(Relaxed) {
            spins = spins.saturating_add(1);
            if spins < 200 {
                hint::spin_loop();
            } else if may_give_up {
                return None;
            } else {
                // The holder has lost its core, or is in a user's `clone`, which may broadcast.
                Here::with(|here| here.map(Here::run_mail));
                thread::yield_now();
            }
        }
        Some(())
    }
}

impl Drop for Locked<'_> {
    #[inline]
    fn drop(&mut self) {
        // Release: pairs with the exchange in `lock`.
        self.0.locked.store(false, Release);
    }
}

impl<T> Backlog<T> {
    #[inline]
    pub(crate) fn new(value: Option<T>, len: usize) -> Self {
        Backlog {
            header: Header {
                locked: AtomicBool::new(false),
                len: AtomicUsize::new(len),
                owner: PlainFlag::of_this_thread(),
            },
            value: UnsafeCell::new(value),
        }
    }

    /// Counts the items as stealable work of this thread for the length of `work`.
    #[inline]
    pub(crate) fn serve<R>(&self, here: &Here<'_>, work: impl FnOnce() -> R) -> R {
        struct Restore<'a>(&'a Here<'a>, *const AtomicUsize);
        impl Drop for Restore<'_> {
            #[inline]
            fn drop(&mut self) {
                self.0.tempo.backlog.set(self.1);
            }
        }
        let _restore = Restore(here, here.tempo.backlog.replace(&self.header.len));
        work()
    }

    /// Lets the owner divide the value, given with its length, into a part to keep here and a part
    /// to return. If `divide` panics, nothing is left.
    #[inline(always)]
    pub(crate) fn take<R>(
        &self,
        divide: impl FnOnce(T, usize) -> (Option<(T, usize)>, R),
    ) -> Option<R> {
        self.divide(false, divide)
    }

    #[inline(always)]
    fn divide<R>(
        &self,
        may_give_up: bool,
        divide: impl FnOnce(T, usize) -> (Option<(T, usize)>, R),
    ) -> Option<R> {
        let _locked = self.header.lock(may_give_up)?;
        // SAFETY: we hold the lock.
        let value = unsafe { &mut *self.value.get() };
        let (rest, taken) = divide(value.take()?, self.header.len.load(Relaxed));
        match rest {
            Some((rest, len)) => {
                *value = Some(rest);
                self.header.len.store(len, Relaxed);
            }
            None => {
                self.header.len.store(0, Relaxed);
                tempo::end_plain();
            }
        }
        Some(taken)
    }

    /// [`take`](Self::take) for a thief.
    #[inline]
    pub(crate) fn steal<R>(
        &self,
        divide: impl FnOnce(T, usize) -> (Option<(T, usize)>, R),
    ) -> Option<R> {
        self.header.wait_while_nearly_done();
        // A yield may come from a user's `clone` under a backlog's lock, so it must not wait for one.
        let taken = self.divide(is_yielding(), divide)?;
        // SAFETY: see `impl Sync`.
        unsafe { self.header.owner.clear() };
        Some(taken)
    }
}
