//! The life of a worker thread, or of a spare one.

use super::execute::Role;
use super::here::Here;
use super::search::{Lead, Search};
use super::state::Pool;
use crate::scheduler::policy::{
    LONG_PATIENCE, PATIENCE, TURN, most_searchers, searchers_after_steal,
};
use crate::scheduler::sleep::{Seat, Sleepers};
use crate::scheduler::unit::{Share, Wakeup, Work};
use crate::sync::atomic::Ordering::{Relaxed, SeqCst};
use crate::sync::atomic::fence;
use crate::sync::{Stamp, lock};
use std::time::Duration;

struct Worker<'a> {
    pool: &'a Pool,
    /// For a worker, the index of its own seat. Spare threads have higher numbers.
    number: usize,
    search: Search<'a>,
    patience: Duration,
}

impl Pool {
    /// Runs a start or exit hook as worker `index`. A pool that has hooks does not lend its seats.
    pub(crate) fn run_hook(&self, index: usize, hook: &dyn Fn()) {
        let seat = &self.seats[index];
        assert!(seat.try_take(true), "the seat is this worker's alone");
        // SAFETY: we hold the seat until after the `Here` is gone.
        unsafe { Here::at_base(self, self.sit_down(seat, false)) }
            .enter(|_| self.run_detached(hook));
        self.vacate(seat);
    }

    /// Makes the current thread worker `number` until the pool ends, or a spare until it is idle.
    pub(crate) fn work(&self, number: usize) {
        let mut worker = Worker {
            pool: self,
            number,
            search: Search::new(self, number, None),
            patience: PATIENCE,
        };
        // Whoever starts a spare has counted it.
        self.counts.add((!worker.is_spare()).into(), 0);
        while worker.search_and_work() || worker.park() {}
        if worker.is_spare() {
            self.spares.remove_thread(number);
            self.end_spare();
        }
    }

    /// The last act of a spare thread or a substitute.
    pub(super) fn end_spare(&self) {
        lock(&self.ending).spares -= 1;
        // A waker may have counted on us.
        self.pass_search_on(1);
        self.end_if_done();
    }

    /// Lets the workers, of which there are this many, end once all work is done.
    pub(crate) fn close(&self, workers: usize) {
        lock(&self.ending).workers = workers;
        self.is_ownerless.store(true, Relaxed);
        // Pairs with the fence in `Worker::park`.
        fence(SeqCst);
        // So that they park again, and are counted, or end.
        self.wake_all(&self.sleepers);
        if let Some(substitutes) = self.substitutes.get() {
            self.wake_all(&substitutes.sleepers);
        }
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.is_ownerless.load(Relaxed)
    }

    fn wake_all(&self, sleepers: &Sleepers) {
        let parked: Vec<_> = sleepers.parked().collect();
        parked
            .into_iter()
            .for_each(|it| _ = self.wake_among(sleepers, it));
    }

    fn end_if_done(&self) {
        let mut ending = lock(&self.ending);
        let is_at_rest = ending.resting == ending.workers && ending.spares == 0;
        let has_work = || self.has_work() || self.seats().iter().any(Seat::has_mail);
        if ending.is_over || (self.is_ownerless.load(Relaxed) && is_at_rest && !has_work()) {
            ending.is_over = true;
            drop(ending);
            self.wake_all(&self.sleepers);
        }
    }
}

impl<'a> Worker<'a> {
    fn is_spare(&self) -> bool {
        self.number >= self.pool.seats.len()
    }

    fn own_seat(&self) -> Option<&'a Seat> {
        self.pool.seats.get(self.number)
    }

    /// A seat whose broadcasts this thread should run.
    fn seat_with_mail(&self) -> Option<&'a Seat> {
        let own = self.own_seat().filter(|it| it.has_mail() && !it.is_held());
        own.or_else(|| self.pool.seat_with_orphaned_mail())
    }

    /// One round of the search, and any work that it finds. Gives false when it is time to park.
    fn search_and_work(&mut self) -> bool {
        let (pool, own) = (self.pool, self.own_seat());
        let is_called = || pool.injector.has_work() || own.is_some_and(Seat::has_mail);
        let mailed = self.seat_with_mail();
        let lead = match mailed.is_some() || pool.injector.has_work() {
            true => None,
            false => self.search.round(is_called),
        };
        let mailed = mailed.or_else(|| self.seat_with_mail());
        if lead.is_none() && mailed.is_none() && !pool.injector.has_work() {
            let counts = pool.counts.get();
            return !self.search.is_weary(self.patience)
                && counts.searchers() <= most_searchers(counts.seated())
                && (!pool.is_open || pool.has_free_seat(self.number));
        }
        let is_limited = pool.quota.active() < pool.size() && mailed.is_none();
        if is_limited && pool.counts.get().seated() >= pool.quota.total() {
            return false;
        }
        let seat = match pool.is_open {
            true => (mailed.into_iter().chain(pool.seats_from(self.number)))
                .find(|seat| !seat.is_held() && seat.try_take(false)),
            false => own
                .filter(|seat| mailed.is_some() || seat.index < pool.quota.active())
                .filter(|seat| seat.try_take(false)),
        };
        let Some(seat) = seat else { return false };
        // SAFETY: the seat and its stack are given up only after the `Here` is gone.
        let here = unsafe { Here::at_base(pool, pool.sit_down(seat, false)) };
        let wakeup = here.enter(|here| self.work_in_seat(here, lead));
        let (seat, stack) = (here.seat(), here.stack.number);
        match wakeup {
            Some(wakeup) => {
                // The seat stays held, and its new holder brings a stack of its own.
                pool.counts.add(0, 1);
                pool.spares.return_stack(stack);
                wakeup.send(Some(seat.index));
            }
            None => self.leave(seat),
        }
        true
    }

    fn leave(&self, seat: &Seat) {
        seat.leave();
        if cfg!(feature = "broadcast") && seat.index != self.number {
            // Pairs with the fence in `Pool::mail`.
            fence(SeqCst);
            if seat.has_mail() {
                self.pool.summon(seat);
            }
        }
    }

    /// Runs what the search has led to, and any queued work after it. It starts and ends as a
    /// searcher whose seat is not counted, and returns a waiter that must get that seat.
    fn work_in_seat(&mut self, here: &Here<'_>, lead: Option<Lead<'a>>) -> Option<Wakeup> {
        let pool = self.pool;
        let mut turn = None;
        // The spawns that came with the seat are ours, and run newest first.
        let mut lead = lead.filter(|_| here.local().detached.is_empty() && !here.is_over_quota());
        let stolen = lead.and_then(|lead| here.steal(lead, &self.search, &|| Role::Idle));
        let mut next = (stolen.map(|work| (work, true))).or_else(|| self.next(here, &mut turn));
        next.as_ref()?;
        pool.sleepers.set_busy(self.number, true);
        let counts = pool.counts.add(-1, 1);
        pool.pass_search_on(searchers_after_steal(counts.searchers(), counts.seated()));
        let mut wakeup = None;
        while let Some((work, is_stolen)) = next.take() {
            here.local().posted.set(0);
            if pool.counts.waiters() > 0 && (!is_stolen || matches!(work, Work::Detached(_))) {
                pool.injector.note_progress();
            }
            let is_call = matches!(work, Work::Call(..));
            let share = match is_stolen {
                true => here.run_stolen(work, &mut self.search, Role::Idle),
                false => here.execute(work, Role::Idle),
            };
            let has_queued = || {
                pool.injector.has_work()
                    || here.is_over_quota()
                    || !here.local().detached.is_empty()
                    || here.seat().has_mail()
            };
            if is_call && !has_queued() {
                // First, so that a caller who gets its reply finds a searcher for its next call.
                self.start_searching();
                return release(share);
            }
            wakeup = release(share);
            if wakeup.is_none() {
                lead =
                    lead.filter(|it| is_stolen && self.search.should_repeat(it) && !has_queued());
                let stolen = lead.and_then(|lead| self.steal_more(here, lead));
                next = stolen.or_else(|| self.next(here, &mut turn));
            }
        }
        self.start_searching();
        wakeup
    }

    /// Steals without having been counted as a searcher.
    fn steal_more(&self, here: &Here<'_>, lead: Lead<'_>) -> Option<(Work, bool)> {
        let work = here.steal(lead, &self.search, &|| Role::Idle);
        self.pool.pass_search_on(1);
        Some((work?, true))
    }

    fn start_searching(&mut self) {
        self.pool.sleepers.set_busy(self.number, false);
        self.pool.counts.add(1, -1);
        self.search.quiet_for = Duration::ZERO;
    }

    /// Work that needs no search, and whether it was stolen. So that queued work cannot starve
    /// running loops of thieves, it has the thread only for a `turn` at a time.
    fn next(&mut self, here: &Here<'_>, turn: &mut Option<(u32, Stamp)>) -> Option<(Work, bool)> {
        if here.is_over_quota() {
            return Some((here.next_mail()?, false));
        }
        if let Some(work) = here.pop_detached().or_else(|| here.next_mail()) {
            return Some((work, false));
        }
        let (count, start) = turn.get_or_insert((0, Stamp::LONG_AGO));
        *count += 1;
        // The clock is read seldom for tiny jobs, and not at all for a lone call.
        let is_due = *count > 2 && (*count < 16 || *count % 16 == 0);
        if *count == 2 {
            *start = Stamp::now();
        } else if is_due && start.elapsed() > TURN / 4 {
            *turn = None;
            let lead = self.search.round(|| false);
            if let Some(stolen) = lead.and_then(|lead| self.steal_more(here, lead)) {
                return Some(stolen);
            }
        }
        Some((self.pool.injector.next_arrival()?, false))
    }

    /// Parks a searcher. It comes back as a searcher, or with `false` when its thread should end.
    fn park(&mut self) -> bool {
        let (pool, parked) = (self.pool, Stamp::now());
        pool.sleepers.add(self.number);
        pool.counts.add(-1, 0);
        pool.pass_search_on(1);
        if let Some(seat) = self.own_seat().filter(|seat| seat.has_mail()) {
            pool.summon(seat);
        }
        // The fence in `pass_search_on` pairs with that in `close`.
        let is_ending = pool.is_ownerless.load(Relaxed);
        let is_resting = is_ending && !self.is_spare();
        if is_resting {
            lock(&pool.ending).resting += 1;
            pool.end_if_done();
        }
        let limit = self.is_spare().then(|| pool.spare_lifetime());
        if !self.doze() && !pool.sleepers.sleep(self.number, limit) {
            return false;
        }
        let is_too_soon = parked.elapsed() < LONG_PATIENCE;
        self.patience = if is_too_soon { LONG_PATIENCE } else { PATIENCE };
        self.search.quiet_for = Duration::ZERO;
        !is_resting || {
            let mut ending = lock(&pool.ending);
            ending.resting -= 1;
            !ending.is_over
        }
    }

    /// Spins for what is left of its patience, and says whether it was woken.
    fn doze(&self) -> bool {
        let pool = self.pool;
        let is_woken = || pool.sleepers.is_woken(self.number);
        let left = self.patience.saturating_sub(self.search.quiet_for);
        // A thread that has no seat to go to would only be in the way.
        pool.counts.get().seated() < pool.quota.active() && pool.spin_politely(left, is_woken)
    }
}

/// Releases a share, and returns its waiter if that needs our seat.
fn release(share: Option<Share>) -> Option<Wakeup> {
    let wakeup = share?.release(true)?;
    if wakeup.needs_seat {
        return Some(wakeup);
    }
    wakeup.send(None);
    None
}
