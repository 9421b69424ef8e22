//! Entering a pool from outside: on a borrowed seat if possible, else through the queue.

use super::here::Here;
use super::job::Job;
use super::latch::Latch;
use super::queues::Errand;
use super::search::spin;
use super::seat::Seat;
use super::state::Pool;
use super::tuning::{CALLER_SPIN, PATIENCE};
use crate::sync::{Stamp, per_thread};
use crate::unwind::catch;
use std::cell::Cell;
use std::panic::resume_unwind;
use std::time::Duration;

per_thread! {
    /// Coming back to one seat keeps its memory in this core's cache, and other callers off it.
    static LAST_SEAT: Cell<usize> = Cell::new(0);
}

per_thread! {
    /// How long to spin for a seat or a result: not at all, if the last queued call was long.
    static SPIN: Cell<Duration> = Cell::new(CALLER_SPIN);
}

/// A seat that an outside thread holds.
struct Guest<'a> {
    pool: &'a Pool,
    seat: &'a Seat,
}

impl Guest<'_> {
    #[inline]
    fn work<R>(self, work: impl FnOnce(&Here<'_>) -> R) -> R {
        // SAFETY: we hold the seat until `self` is dropped, which is after the `Here`.
        let here = unsafe { Here::at_base(self.pool, self.seat) };
        here.enter(work)
    }
}

impl Drop for Guest<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.seat.leave() {
            self.pool.recall(self.seat);
        }
    }
}

/// A latch on the stack of a caller that waits for it.
struct Reply(*const Latch);

// SAFETY: `Latch` is `Sync`.
unsafe impl Send for Reply {}

impl Reply {
    fn send(self) {
        // SAFETY: the caller does not return before it is set.
        unsafe { Latch::set(self.0) };
    }
}

impl Pool {
    /// Runs `work` on one of this pool's seats, for a thread that holds none of them.
    #[inline]
    pub(crate) fn call(&self, work: &mut (dyn FnMut(&Here<'_>) + Send)) {
        if !self.lends_seats || Here::with(|here| here.is_some()) {
            return self.queue_and_wait(work);
        }
        let last = self.seats().get(LAST_SEAT.with(Cell::get));
        let guest = last.and_then(|seat| self.borrow(seat));
        match guest.or_else(|| self.borrow_any()) {
            Some(guest) => guest.work(work),
            None => self.queue_and_wait(work),
        }
    }

    /// Earlier work goes first, so a guest never jumps the queue or the seat's detached spawns.
    #[inline]
    fn borrow<'a>(&'a self, seat: &'a Seat) -> Option<Guest<'a>> {
        if self.queues.has_work() || !seat.try_take() {
            return None;
        }
        let guest = Guest { pool: self, seat };
        // SAFETY: we have just taken the seat.
        let is_clear = unsafe { seat.own_detached.get() }.is_empty();
        is_clear.then_some(guest)
    }

    #[cold]
    fn borrow_any(&self) -> Option<Guest<'_>> {
        let mut guest = None;
        spin(SPIN.with(Cell::get), || {
            let free = |seat: &&Seat| !seat.is_held() && seat.detached.is_empty();
            let mut seats = self.seats().iter().filter(free);
            guest = seats.find_map(|seat| self.borrow(seat));
            guest.is_some()
        });
        guest.inspect(|guest| LAST_SEAT.with(|last| last.set(guest.seat.index)))
    }

    /// Runs `work` on the thread's seat, or on one that it can borrow at once. Otherwise `None`.
    ///
    /// It goes ahead of queued work if another seat can run that, as it may be the caller's own.
    pub(crate) fn with_seat_at_hand<R>(&self, work: impl FnOnce(&Here<'_>) -> R) -> Option<R> {
        Here::with(|here| match here {
            Some(here) => std::ptr::eq(here.pool, self).then(|| work(here)),
            None if self.is_unstaffed() => self.with_lone_seat(work),
            None if !self.lends_seats || (self.size() == 1 && self.queues.has_work()) => None,
            None => {
                let mut seats = self.seats_from(LAST_SEAT.with(Cell::get));
                let seat = seats.find(|seat| !seat.is_held() && seat.try_take())?;
                LAST_SEAT.with(|last| last.set(seat.index));
                Some(Guest { pool: self, seat }.work(work))
            }
        })
    }

    /// Runs `work` on the only seat of a pool without workers. `None` for a pool that has workers,
    /// or if the seat is taken.
    pub(crate) fn with_lone_seat<R>(&self, work: impl FnOnce(&Here<'_>) -> R) -> Option<R> {
        let seat = &self.seats()[0];
        let seated = self.is_unstaffed() && seat.try_take();
        seated.then(|| Guest { pool: self, seat }.work(work))
    }

    #[inline(never)]
    fn queue_and_wait(&self, work: &mut (dyn FnMut(&Here<'_>) + Send)) {
        let latch = Latch::new();
        let mut outcome = (Ok(()), Duration::ZERO);
        // Raw, because the caller may return while the closure that holds them is still on a stack.
        struct Borrowed<T: ?Sized>(*mut T);
        // SAFETY: it stands for a `&mut T`.
        unsafe impl<T: ?Sized + Send> Send for Borrowed<T> {}
        let parts = (Borrowed(work), Borrowed(&raw mut outcome), Reply(&latch));
        let job = move || {
            let (work, outcome, reply) = { parts };
            // SAFETY: the caller touches neither until the reply.
            let (work, outcome) = unsafe { (&mut *work.0, &mut *outcome.0) };
            let start = Stamp::now();
            *outcome = (
                catch(|| Here::with(|here| work(here.expect("jobs run on a seat")))),
                start.elapsed(),
            );
            reply.send();
        };
        // SAFETY: we wait for the reply, after which the job uses nothing that it borrowed.
        self.queue_call(Errand::Detached(unsafe { Job::borrowing(job) }));
        self.wait_outside(&latch, SPIN.with(Cell::get));
        let (outcome, took) = outcome;
        SPIN.with(|spin| {
            spin.set(if took < PATIENCE {
                CALLER_SPIN
            } else {
                Duration::ZERO
            })
        });
        if let Err(payload) = outcome {
            resume_unwind(payload);
        }
    }
}
