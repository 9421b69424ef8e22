//! Where the current thread stands: its pool, seat and lane.

use super::lane::{Deques, Lane, Root};
use super::queues::Detached;
use super::seat::Seat;
use super::state::Pool;
use super::tempo::{self, Tempo};
use crate::sync::atomic::Ordering::{Relaxed, Release};
use crate::sync::deque::Worker;
use crate::sync::per_thread;
use std::cell::Cell;
use std::ptr;

per_thread! {
    static CURRENT: Cell<*const Here<'static>> = Cell::new(ptr::null());
}

/// Proof that this thread holds a seat. There is one for each open lane, on the thread's stack.
pub(crate) struct Here<'a> {
    pub(crate) pool: &'a Pool,
    pub(super) seat: &'a Seat,
    pub(super) lane: &'a Lane,
    pub(super) root: Root<'a>,
    pub(super) tempo: Tempo,
}

impl<'a> Here<'a> {
    /// Lends `inspect` the innermost `Here` of this thread, if it holds a seat.
    #[inline]
    pub(crate) fn with<R>(inspect: impl FnOnce(Option<&Here<'_>>) -> R) -> R {
        // SAFETY: `enter`, or the caller of `settle`, resets the pointer before its target goes away.
        inspect(unsafe { CURRENT.with(Cell::get).as_ref() })
    }

    /// Like [`Here::with`], but a seat in another pool does not count.
    #[inline]
    pub(crate) fn within<R>(pool: &Pool, inspect: impl FnOnce(Option<&Here<'_>>) -> R) -> R {
        Here::with(|here| inspect(here.filter(|here| ptr::eq(here.pool, pool))))
    }

    /// # Safety
    /// The thread holds `seat`, which is `pool`'s, and has no other `Here` for it, until this is gone.
    #[inline]
    pub(super) unsafe fn at_base(pool: &'a Pool, seat: &'a Seat) -> Here<'a> {
        Here {
            pool,
            seat,
            lane: &seat.base,
            root: Root::None,
            tempo: Tempo::new(),
        }
    }

    /// Makes this the thread's position for the length of `work`.
    #[inline]
    pub(super) fn enter<R>(&self, work: impl FnOnce(&Here<'_>) -> R) -> R {
        struct Restore(*const Here<'static>);
        impl Drop for Restore {
            #[inline]
            fn drop(&mut self) {
                tempo::end_plain();
                CURRENT.with(|current| current.set(self.0));
            }
        }
        let _restore = Restore(CURRENT.with(|current| current.replace(ptr::from_ref(self).cast())));
        tempo::end_plain();
        work(self)
    }

    /// Runs `work` in the next lane of the seat, as a descendant of `root`.
    pub(super) fn in_new_lane<R>(&self, root: Root<'_>, work: impl FnOnce(&Here<'_>) -> R) -> R {
        let above = Here {
            lane: self.lane.above(),
            root,
            tempo: Tempo::new(),
            ..*self
        };
        // A covered lane gets new work only by its inbox, so searchers can skip a spent one.
        let floor = self.seat.floor.load(Relaxed);
        let skip = ptr::eq(self.seat.floor(), self.lane)
            && !matches!(self.root, Root::Group(_))
            && self.deques().forks.is_empty();
        struct Lower<'a>(&'a Seat, *mut Lane);
        impl Drop for Lower<'_> {
            fn drop(&mut self) {
                // Release, here and below: pairs with the load in `Seat::lanes`.
                self.0.floor.store(self.1, Release);
            }
        }
        let _lower = skip.then(|| {
            self.seat.floor.store(above.lane.as_ptr(), Release);
            Lower(self.seat, floor)
        });
        above.lane.open(root, || above.enter(work))
    }

    /// The current thread's index in the pool.
    #[inline]
    pub(crate) fn index(&self) -> usize {
        self.seat.index
    }

    #[inline]
    pub(super) fn deques(&self) -> &Deques {
        // SAFETY: a `Here` exists only while its thread holds the seat, and is not `Sync`.
        unsafe { self.lane.own.get() }
    }

    pub(super) fn detached(&self) -> &Worker<Detached> {
        // SAFETY: as in `deques`.
        unsafe { self.seat.own_detached.get() }
    }

    /// Whether this thread has pushed work that nobody has started.
    pub(crate) fn has_pending_work(&self) -> bool {
        !self.detached().is_empty() || self.seat.lanes().any(Lane::has_work)
    }
}

/// Makes `here` the thread's position, or none if it is null.
///
/// # Safety
/// It stays alive until it is replaced, and no `Here::enter` that is under way ever returns.
pub(super) unsafe fn settle(here: *const Here<'static>) {
    tempo::end_plain();
    CURRENT.with(|current| current.set(here));
}
