//! The unstarted part of a loop, which its owner takes from the front and thieves from the back.

use super::here::Here;
use super::yields::is_yielding;
use crate::scheduler::policy::{GLANCE, PATIENCE, is_nearly_done};
use crate::scheduler::unit::{PlainFlag, end_plain};
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicBool, AtomicUsize};
use crate::sync::{Backoff, Parker, hint, spin};
use std::cell::{Cell, UnsafeCell};

/// A number of items and a note, behind a spin lock that also guards the items: the owner locks it
/// once for each block, so it must cost one atomic operation, and it is held only for a cut.
pub(crate) struct Backlog<N> {
    header: Header,
    note: UnsafeCell<N>,
}

struct Header {
    locked: AtomicBool,
    /// Written under the lock. The owner's tempo reads it without.
    len: AtomicUsize,
    /// Set before any thief has the backlog.
    owner: Cell<PlainFlag>,
}

// SAFETY: the lock hands the note to one thread at a time.
unsafe impl<N: Send> Sync for Backlog<N> {}
// SAFETY: any thread may clear a flag.
unsafe impl<N: Send> Send for Backlog<N> {}

pub(crate) struct Locked<'a, N>(&'a Backlog<N>);

impl Header {
    /// `None` only if `may_give_up`.
    #[inline]
    fn lock(&self, may_give_up: bool) -> Option<()> {
        // Acquire: pairs with the store that unlocks.
        while (self.locked.compare_exchange(false, true, Acquire, Relaxed)).is_err() {
            self.wait_until_unlocked(may_give_up)?;
        }
        Some(())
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

impl<N> Locked<'_, N> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.header.len.load(Relaxed)
    }

    #[inline]
    pub(crate) fn set_len(&mut self, len: usize) {
        self.0.header.len.store(len, Relaxed);
        if len == 0 {
            end_plain();
        }
    }

    #[inline]
    pub(crate) fn note(&mut self) -> &mut N {
        // SAFETY: we hold the lock.
        unsafe { &mut *self.0.note.get() }
    }
}

impl<N> Drop for Locked<'_, N> {
    #[inline]
    fn drop(&mut self) {
        // Release: pairs with the exchange in `lock`.
        self.0.header.locked.store(false, Release);
    }
}

impl<N> Backlog<N> {
    /// An empty backlog.
    #[inline]
    pub(crate) fn new(note: N) -> Self {
        Backlog {
            header: Header {
                locked: AtomicBool::new(false),
                len: AtomicUsize::new(0),
                owner: Cell::new(PlainFlag::of_this_thread()),
            },
            note: UnsafeCell::new(note),
        }
    }

    /// Makes this thread the owner of `len` items.
    ///
    /// # Safety
    /// No other thread has the backlog yet. This one does not end before it has dropped the
    /// backlog, or seen it empty under the lock.
    #[inline]
    pub(crate) unsafe fn open(&self, len: usize) {
        self.header.owner.set(PlainFlag::of_this_thread());
        self.header.len.store(len, Relaxed);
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

    #[inline]
    pub(crate) fn lock(&self) -> Locked<'_, N> {
        self.header.lock(false);
        Locked(self)
    }

    /// Lends a thief the lock, unless there is nothing to take.
    pub(crate) fn steal<R>(&self, take: impl FnOnce(&mut Locked<'_, N>) -> Option<R>) -> Option<R> {
        self.header.wait_while_nearly_done();
        // A yield may come from a user's `clone` under a backlog's lock, so it must not wait for one.
        self.header.lock(is_yielding())?;
        let mut locked = Locked(self);
        let taken = (locked.len() > 0).then(|| take(&mut locked))??;
        // SAFETY: the backlog was not empty, and the owner can see it so only after our lock.
        unsafe { self.header.owner.get().clear() };
        Some(taken)
    }
}
