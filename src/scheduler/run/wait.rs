//! Waiting for work that other threads are running.

use super::execute::Role;
use super::here::Here;
use super::search::{Lead, Search};
use super::state::Pool;
use crate::scheduler::policy::{
    CALLER_SPIN, LONG_PATIENCE, PATIENCE, POLL, Resort, Stall, caller_spin,
};
use crate::scheduler::queue::LaneStack;
use crate::scheduler::unit::{Node, Sleep, Sleeper, Wakeup};
use crate::sync::atomic::Ordering::{Relaxed, SeqCst};
use crate::sync::atomic::fence;
use crate::sync::{Parker, Stamp, hint, per_thread, spin};
use std::cell::{Cell, LazyCell};
use std::sync::Arc;
use std::time::Duration;

per_thread! {
    /// How long this thread last waited from outside a pool.
    pub(super) static LAST_WAIT: Cell<Duration> = Cell::new(Duration::ZERO);
}

impl Here<'_> {
    /// Returns when `node` is done. Meanwhile runs this seat's broadcasts, and work under `within`,
    /// which is `node` or an ancestor.
    #[inline(never)]
    pub(super) fn wait_for(&self, node: &Node, within: &Node) {
        let mut search = Search::new(self.pool, self.stack.number, Some(within));
        let interrupted = || node.latch.is_done() || self.seat().has_mail();
        let (mut stall, mut was_nudged, mut last) = (Stall::default(), false, None);
        while !node.latch.is_done() {
            if self.run_mail() {
                continue;
            }
            last = (last.filter(|lead| search.should_repeat(lead)))
                .or_else(|| search.round(interrupted));
            if let Some(lead) = last {
                let was_nudged = std::mem::take(&mut was_nudged);
                last = last.filter(|_| self.help(node, lead, &mut search, was_nudged));
            } else if search.is_weary(PATIENCE) && !self.wait_without_seat(node) {
                was_nudged = self.sleep_in_seat(node, &search, &mut stall);
                search.quiet_for = Duration::ZERO;
                // It may have seen work whose owner has yet to list it.
                hint::spin_loop();
            }
        }
    }

    /// Whether whoever finishes `node` can give this thread a seat, and any seat will do.
    fn may_give_seat_up(&self, node: &Node) -> bool {
        self.pool.is_open && !self.local().has_read_index.get() && !node.latch.is_pinned()
    }

    /// Says whether it got any work.
    fn help(&self, node: &Node, lead: Lead<'_>, search: &mut Search<'_>, was_nudged: bool) -> bool {
        // Settled only once the work is taken, which so lies under a share from before any pin.
        let role = LazyCell::new(|| match self.may_give_seat_up(node) {
            true => Role::Movable,
            false => Role::Pinned,
        });
        let Some(work) = self.steal(lead, search, &|| *role) else {
            return false;
        };
        let role = *role;
        self.pool.pass_search_on(1);
        if was_nudged {
            // This may not be the work that we were woken for.
            self.pool.nudge_waiter(node.parent());
        }
        let share = self.run_stolen(work, search, role);
        match share.and_then(|share| share.release(role == Role::Movable)) {
            Some(wakeup) if wakeup.needs_seat => self.swap_places(node, wakeup),
            Some(wakeup) => wakeup.send(None),
            None => {}
        }
        true
    }

    /// Gives our seat to a waiter under `node`, and waits without one.
    fn swap_places(&self, node: &Node, wakeup: Wakeup) {
        // SAFETY: `regain_seat` sees the sleep through.
        let is_asleep =
            unsafe { (node.latch).fall_asleep(&self.stack.sleeper, Sleep::SeatlessAnyway) };
        assert!(is_asleep, "the other waiter's work is not done");
        self.regain_seat(node, || wakeup.send(Some(self.seat().index)));
    }

    /// Frees the seat until `node` is done or needs us, unless that cannot be.
    fn wait_without_seat(&self, node: &Node) -> bool {
        let pool = self.pool;
        let has_spares =
            pool.start_spare.get().is_some() && !pool.was_refused_a_spare.load(Relaxed);
        let spare = (has_spares && self.may_give_seat_up(node)).then(|| pool.spares.take_stack());
        let Some(spare) = spare.flatten() else {
            return false;
        };
        // SAFETY: `regain_seat` sees the sleep through.
        if !unsafe { node.latch.fall_asleep(&self.stack.sleeper, Sleep::Seatless) } {
            pool.spares.return_stack(spare);
            return false;
        }
        self.regain_seat(node, || {
            self.seat().set_stack(spare);
            pool.vacate(self.seat());
        });
        true
    }

    /// Loses the seat by `give_up`, and sleeps until it has another.
    fn regain_seat(&self, node: &Node, give_up: impl FnOnce()) {
        let (pool, sleeper) = (self.pool, &self.stack.sleeper);
        let seat = (pool.spares).while_missing(!self.local().is_guest.get(), || {
            give_up();
            loop {
                if let Some(seat) = sleeper.take_signal() {
                    break seat.expect("it comes with a seat");
                }
                if !sleeper.parker.park(Some(POLL))
                    && pool.was_refused_a_spare.load(Relaxed)
                    && let Some(seat) = self.retake_seat(node)
                {
                    break seat;
                }
            }
        });
        self.local().seat.set(seat);
        self.seat().set_stack(self.stack.number);
    }

    /// With no spare thread to be had, a free seat is better kept by a waiter, as the last resort.
    #[cold]
    fn retake_seat(&self, node: &Node) -> Option<usize> {
        let pool = self.pool;
        let seat = pool
            .active_seats()
            .iter()
            .find(|seat| seat.try_take(true))?;
        if !node.latch.wake_self() {
            pool.vacate(seat);
            return None;
        }
        pool.spares.return_stack(seat.stack());
        Some(seat.index)
    }

    /// Says whether it was woken.
    fn sleep_in_seat(&self, node: &Node, search: &Search<'_>, stall: &mut Stall) -> bool {
        let has_work = || self.seat().has_mail() || search.has_any_lead();
        let was_woken = self.sleep_one_poll(node, Sleep::Seated, has_work);
        if !was_woken {
            self.resort_to_queues(node, stall);
        }
        was_woken
    }

    /// [`sleep`], counted among the pool's waiters.
    fn sleep_one_poll(&self, node: &Node, how: Sleep, has_work: impl FnOnce() -> bool) -> bool {
        let sleep = || sleep(node, &self.stack.sleeper, how, Some(POLL), has_work);
        self.pool.counts.while_waiter_sleeps(sleep)
    }

    #[cold]
    fn resort_to_queues(&self, node: &Node, stall: &mut Stall) {
        let (injector, stacks) = (&self.pool.injector, &self.pool.work);
        let with_spawns = || stacks.listed(0).filter(|stack| !stack.detached.is_empty());
        // A searcher is about to take whatever there is.
        let is_stuck = self.pool.counts.get().searchers() == 0
            && (injector.has_work() || with_spawns().next().is_some());
        let resort = stall.after_poll(is_stuck.then(|| injector.progress()));
        let stolen = || with_spawns().find_map(LaneStack::steal_detached);
        let spawn = || injector.next_arrival().or_else(stolen);
        let next = || match resort {
            Resort::Nothing => None,
            Resort::Calls => injector.next_call(),
            Resort::CallsAndSpawns => injector.next_call().or_else(spawn),
        };
        while !node.latch.is_done()
            && let Some(work) = next()
        {
            self.execute_pinned(work);
        }
    }

    /// Waits for another pool. That pool's work may call back into ours, or need one of our spawns,
    /// while every seat here is waiting like this. So queued calls are served, and spawns too when
    /// no worker is idle.
    fn serve_calls_until(&self, node: &Node) {
        let (injector, mut stall) = (&self.pool.injector, Stall::default());
        let has_work = || injector.has_calls() || self.seat().has_mail();
        let is_done = || node.latch.is_done();
        let is_busy = || self.pool.counts.get().searchers() == 0;
        let spawn =
            || is_busy().then(|| self.pop_detached().or_else(|| injector.next_arrival()))?;
        while !is_done() {
            if let Some(work) = self.next_mail().or_else(|| injector.next_call()) {
                self.execute_pinned(work);
            } else if spin(CALLER_SPIN, || is_done() || has_work()) {
            } else if let Some(work) = spawn() {
                self.execute_pinned(work);
            } else {
                // A substitute has no place among them, and only polls.
                let server = Some(self.stack.number).filter(|_| !self.is_substitute());
                server.inspect(|&server| injector.servers.insert(server));
                let was_woken = self.sleep_one_poll(node, Sleep::Outside, has_work);
                server.inspect(|&server| _ = injector.servers.remove(server));
                let progress = (is_busy() && self.pool.has_work()).then(|| injector.progress());
                // Work in the lanes is the likeliest to want a lock that we hold.
                if !was_woken && stall.after_poll(progress) == Resort::CallsAndSpawns {
                    self.yield_now();
                }
            }
        }
    }
}

/// Sleeps on `node`, for at most `limit`, and says whether it ended sooner. `has_work` is
/// asked last, when a wake-up can no longer be missed.
fn sleep(
    node: &Node,
    sleeper: &Arc<Sleeper>,
    how: Sleep,
    limit: Option<Duration>,
    has_work: impl FnOnce() -> bool,
) -> bool {
    // SAFETY: we leave only by `wake_self`, or with the signal.
    if !unsafe { node.latch.fall_asleep(sleeper, how) } {
        return true;
    }
    // Pairs with the fence in `Pool::announce`: it sees us, or we see its work.
    fence(SeqCst);
    let was_woken = has_work() || sleeper.parker.park(limit);
    if !node.latch.wake_self() {
        while sleeper.take_signal().is_none() {
            sleeper.parker.park(None);
        }
    }
    was_woken
}

impl Pool {
    /// Waits, without a seat in this pool, for work that was queued at it at `start`.
    pub(super) fn wait_outside(&self, node: &Node, start: Stamp) {
        if self.is_unstaffed() {
            while !node.latch.is_done() {
                let ran = self.with_lone_seat(|here| here.yield_now());
                if ran != Some(true) && !node.latch.is_done() {
                    Parker::default().park(Some(LONG_PATIENCE));
                }
            }
        }
        Here::with(|here| match here {
            Some(here) => here.serve_calls_until(node),
            None if self.spin_politely(caller_spin(LAST_WAIT.with(Cell::get)), || {
                node.latch.is_done()
            }) => {}
            None => {
                let sleeper = Arc::default();
                while !node.latch.is_done() {
                    sleep(node, &sleeper, Sleep::Outside, None, || false);
                }
            }
        });
        LAST_WAIT.with(|last| last.set(start.elapsed()));
    }
}
