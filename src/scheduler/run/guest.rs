//! An outside thread in a borrowed seat.

use super::here::Here;
use super::state::Pool;
use crate::scheduler::policy::CALLER_SPIN;
use crate::scheduler::queue::{LaneStack, Local};
use crate::scheduler::sleep::Seat;
use crate::sync::{per_thread, spin};
use std::cell::Cell;

per_thread! {
    /// Coming back to one seat keeps its memory in this core's cache, and other callers off it.
    /// Counted from the last, since the first workers are the first to be woken.
    static LAST_SEAT: Cell<usize> = Cell::new(0);
}

/// A seat that has just been taken. Dropping it frees that, or the seat that took its place.
pub(crate) struct Guest<'a> {
    pool: &'a Pool,
    stack: &'a LaneStack,
}

impl<'a> Guest<'a> {
    #[inline]
    fn take(pool: &'a Pool, seat: &Seat) -> Option<Guest<'a>> {
        // SAFETY: we have just taken the seat.
        let stack = (seat.try_take(true)).then(|| unsafe { pool.sit_down(seat, true) })?;
        Some(Guest { pool, stack })
    }

    #[inline]
    fn local(&self) -> &Local {
        // SAFETY: the stack is ours until we are dropped.
        unsafe { self.stack.local.get() }
    }

    #[inline]
    pub(crate) fn work<R>(self, work: impl FnOnce(&Here<'_>) -> R) -> R {
        // SAFETY: as in `local`.
        unsafe { Here::at_base(self.pool, self.stack) }.enter(work)
    }
}

impl Drop for Guest<'_> {
    #[inline]
    fn drop(&mut self) {
        self.pool.vacate(&self.pool.seats[self.local().seat.get()]);
    }
}

impl Pool {
    /// A seat for a thread that holds none of this pool's, if it may have one now or very soon.
    #[inline(always)]
    pub(crate) fn borrow_seat(&self) -> Option<Guest<'_>> {
        if !self.is_open || Here::with(|here| here.is_some()) {
            return None;
        }
        let last = self
            .active_seats()
            .iter()
            .nth_back(LAST_SEAT.with(Cell::get));
        (last.and_then(|seat| self.borrow(seat))).or_else(|| self.borrow_any())
    }

    /// Runs `work` on this thread, in a borrowed seat if it has none and can get one.
    pub(crate) fn seated_if_possible(&self, work: &mut dyn FnMut()) {
        match self.borrow_seat() {
            Some(guest) => guest.work(|_| work()),
            None => work(),
        }
    }

    /// Earlier work goes first, so a guest never jumps the queue or the seat's detached spawns.
    #[inline(always)]
    fn borrow(&self, seat: &Seat) -> Option<Guest<'_>> {
        let guest = (!self.injector.has_work()).then(|| Guest::take(self, seat))?;
        guest.filter(|guest| guest.local().detached.is_empty())
    }

    #[cold]
    fn borrow_any(&self) -> Option<Guest<'_>> {
        let mut guest = None;
        spin(CALLER_SPIN, || {
            let is_free = |seat: &&Seat| !seat.is_held() && self.stack_of(seat).detached.is_empty();
            let mut seats = self.active_seats().iter().rev().filter(is_free);
            guest = seats.find_map(|seat| self.borrow(seat));
            guest.is_some()
        });
        guest.inspect(|guest| self.remember(guest))
    }

    fn remember(&self, guest: &Guest<'_>) {
        let from_last = (self.quota.active() - 1).saturating_sub(guest.local().seat.get());
        LAST_SEAT.with(|last| last.set(from_last));
    }

    /// Runs `work` on the thread's seat, or on one that it can borrow at once. Otherwise `None`.
    ///
    /// It goes ahead of queued work if another seat can run that, as it may be the caller's own.
    pub(crate) fn with_seat_at_hand<R>(&self, work: impl FnOnce(&Here<'_>) -> R) -> Option<R> {
        Here::with(|here| match here {
            Some(here) => std::ptr::eq(here.pool, self).then(|| work(here)),
            None if self.is_unstaffed() => self.with_lone_seat(work),
            None if !self.is_open || (self.quota.active() == 1 && self.injector.has_work()) => None,
            None => {
                let last = (self.quota.active() - 1).saturating_sub(LAST_SEAT.with(Cell::get));
                let mut free = self.seats_from(last).filter(|seat| !seat.is_held());
                let guest = free.find_map(|seat| Guest::take(self, seat))?;
                self.remember(&guest);
                Some(guest.work(work))
            }
        })
    }

    /// Runs `work` on the only seat of a pool without workers. `None` for a pool that has workers,
    /// or if the seat is taken.
    pub(crate) fn with_lone_seat<R>(&self, work: impl FnOnce(&Here<'_>) -> R) -> Option<R> {
        let guest = (self.is_unstaffed()).then(|| Guest::take(self, &self.seats()[0]))?;
        guest.map(|guest| guest.work(work))
    }
}
