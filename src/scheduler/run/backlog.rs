//! The unstarted part of a loop, which its owner takes from the front and thieves from the back.

use super::here::Here;
use super::yields::is_yielding;
use crate::scheduler::policy::{GLANCE, PATIENCE, is_nearly_done};
use crate::scheduler::unit::{PlainFlag, end_plain};
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicBool, AtomicUsize};
use crate::sync::{Backoff, Parker, hint, spin};
use std::cell::UnsafeCell;

/// A value and its number of items, behind a spin lock: the owner locks it once for each block, so
/// it must cost one atomic operation, and it is held only for a split.
pub(crate) struct Backlog<T, N> {
    header: Header,
    value: UnsafeCell<Option<T>>,
    /// Stays when the value has gone.
    note: UnsafeCell<N>,
}

struct Header {
    locked: AtomicBool,
    /// Written under the lock. The owner's tempo reads it without.
    len: AtomicUsize,
    owner: PlainFlag,
}

// SAFETY: the lock hands the value and the note to one thread at a time.
unsafe impl<T: Send, N: Send> Sync for Backlog<T, N> {}
// SAFETY: any thread may clear a flag.
unsafe impl<T: Send, N: Send> Send for Backlog<T, N> {}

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

    #[cold]
    fn wait_until_unlocked(&self, may_give_up: bool) -> Option<()> {
        let mut backoff = Backoff::default();
        while self.locked.load(Relaxed) {
            if cfg!(tine_loom) {
                hint::spin_loop();
            } else if !backoff.pause() {
                if may_give_up {
                    return None;
                }
                // The holder is in a user's `clone`, which may broadcast, or has lost its core. A
                // yield does not give it that back if we have a higher priority.
                Here::with(|here| here.map(Here::run_mail));
                Parker::default().park(Some(PATIENCE));
            }
        }
        Some(())
    }

    /// Waits while the owner is using up the items so fast that sharing them would only delay it.
    fn wait_while_nearly_done(&self) {
        let mut len = self.len.load(Relaxed);
        while len > 0 {
            spin(GLANCE, || false);
            let before = std::mem::replace(&mut len, self.len.load(Relaxed));
            if !is_nearly_done(before, len) {
                return;
            }
        }
    }
}

impl Drop for Locked<'_> {
    #[inline]
    fn drop(&mut self) {
        // Release: pairs with the exchange in `lock`.
        self.0.locked.store(false, Release);
    }
}

impl<T, N> Backlog<T, N> {
    /// An empty backlog.
    ///
    /// # Safety
    /// This thread is the owner, and does not end before it has dropped the backlog or seen it empty.
    #[inline]
    pub(crate) unsafe fn new(note: N) -> Self {
        Backlog {
            header: Header {
                locked: AtomicBool::new(false),
                len: AtomicUsize::new(0),
                owner: PlainFlag::of_this_thread(),
            },
            value: UnsafeCell::new(None),
            note: UnsafeCell::new(note),
        }
    }

    #[inline]
    pub(crate) fn fill(&mut self, value: T, len: usize) {
        *self.value.get_mut() = Some(value);
        self.header.len = AtomicUsize::new(len);
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.header.len.load(Relaxed) == 0
    }

    /// Counts the items as stealable work of this thread for the length of `work`.
    #[inline]
    pub(crate) fn serve<R>(&self, here: &Here<'_>, work: impl FnOnce() -> R) -> R {
        struct Restore<'a, 'b>(&'a Here<'b>, *const AtomicUsize);
        impl Drop for Restore<'_, '_> {
            #[inline]
            fn drop(&mut self) {
                self.0.backlog.set(self.1);
            }
        }
        let _restore = Restore(here, here.backlog.replace(&self.header.len));
        work()
    }

    /// Lets the owner divide the value, given with its length, into a part to keep here and a part
    /// to return. If `divide` panics, nothing is left.
    #[inline(always)]
    pub(crate) fn take<R>(
        &self,
        divide: impl FnOnce(T, usize, &mut N) -> (Option<(T, usize)>, R),
    ) -> Option<R> {
        let _locked = self.header.lock(false)?;
        // SAFETY: we hold the lock.
        unsafe { self.divide(divide) }
    }

    /// # Safety
    /// The caller holds the lock.
    #[inline(always)]
    unsafe fn divide<R>(
        &self,
        divide: impl FnOnce(T, usize, &mut N) -> (Option<(T, usize)>, R),
    ) -> Option<R> {
        // SAFETY: the caller's promise.
        let (value, note) = unsafe { (&mut *self.value.get(), &mut *self.note.get()) };
        let (rest, taken) = divide(value.take()?, self.header.len.load(Relaxed), note);
        match rest {
            Some((rest, len)) => {
                *value = Some(rest);
                self.header.len.store(len, Relaxed);
            }
            None => {
                self.header.len.store(0, Relaxed);
                end_plain();
            }
        }
        Some(taken)
    }

    /// Lets the owner take what is left, with its length, and the note.
    pub(crate) fn close(&self) -> (Option<(T, usize)>, N)
    where
        N: Default,
    {
        let _locked = self.header.lock(false);
        // SAFETY: we hold the lock.
        unsafe {
            let rest = self.divide(|rest, len, _| (None, (rest, len)));
            (rest, std::mem::take(&mut *self.note.get()))
        }
    }

    /// [`take`](Self::take) for a thief.
    #[inline]
    pub(crate) fn steal<R>(
        &self,
        divide: impl FnOnce(T, usize, &mut N) -> (Option<(T, usize)>, R),
    ) -> Option<R> {
        self.header.wait_while_nearly_done();
        // A yield may come from a user's `clone` under a backlog's lock, so it must not wait for one.
        let _locked = self.header.lock(is_yielding())?;
        // SAFETY: we hold the lock.
        let taken = unsafe { self.divide(divide) }?;
        // SAFETY: the backlog was not empty, and the owner can see it so only after our lock.
        unsafe { self.header.owner.clear() };
        Some(taken)
    }
}
