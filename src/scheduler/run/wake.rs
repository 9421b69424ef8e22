//! Making sure that work is seen by a thread that can run it. `sleep::counts` has the protocol.

use super::state::{Pool, StartSpare};
use crate::scheduler::policy::WOKEN_AT_ONCE;
use crate::scheduler::queue::LaneStack;
use crate::scheduler::sleep::{Seat, Sleepers};
use crate::scheduler::unit::Node;
use crate::sync::atomic::Ordering::{Relaxed, SeqCst};
use crate::sync::atomic::fence;
use crate::sync::lock;

impl Pool {
    /// Announces work just pushed in `stack`, under `root`.
    ///
    /// If there `is_older_work` in the same queue, whoever takes that will pass the news on.
    #[inline]
    pub(super) fn announce(
        &self,
        stack: &LaneStack,
        root: Option<&Node>,
        is_older_work: impl FnOnce() -> bool,
    ) {
        // Pairs with the fence of a thread that has stolen, or is about to sleep.
        fence(SeqCst);
        if is_older_work() {
            return;
        }
        self.work.list(stack);
        let counts = self.counts.get();
        if counts.searchers() == 0
            && counts.seated() < self.quota.total()
            && !root.is_some_and(Node::is_watched)
        {
            self.raise_searchers_to(1);
        }
        self.nudge_waiter(root);
    }

    /// Tells one sleeping waiter about work under `root`.
    #[inline]
    pub(super) fn nudge_waiter(&self, root: Option<&Node>) {
        if let Some(root) = root
            && self.counts.waiters() > 0
        {
            root.nudge_nearest_waiter();
        }
    }

    /// Announces work just pushed in the injector.
    pub(super) fn announce_arrival(&self, is_call: bool) {
        // Pairs with the fence of a thread that is about to sleep.
        fence(SeqCst);
        if self.lacks_searchers(1) && self.injector.has_work() {
            self.raise_searchers_to(1);
        }
        if is_call {
            let wake = |server: usize| self.work.stacks[server].sleeper.parker.unpark();
            self.injector.servers.iter().for_each(wake);
        }
    }

    /// For a thread that has just changed the counts: wakes others if there is work.
    pub(super) fn pass_search_on(&self, searchers: usize) {
        // Pairs with the fence in `announce`.
        fence(SeqCst);
        if self.lacks_searchers(searchers) && self.has_work() {
            self.raise_searchers_to(searchers);
        }
        // A broadcast must reach every seat, whatever the quota.
        if self.seat_with_orphaned_mail().is_some() && self.counts.get().searchers() == 0 {
            let _ =
                self.sleepers.parked().any(|it| self.wake_worker(it)) || self.start_spare_thread();
        }
    }

    fn lacks_searchers(&self, wanted: usize) -> bool {
        let counts = self.counts.get();
        counts.searchers() < wanted.min(self.quota.total().saturating_sub(counts.seated()))
    }

    #[cold]
    pub(super) fn raise_searchers_to(&self, wanted: usize) {
        let missing = wanted.saturating_sub(self.counts.get().searchers());
        let mut woken = 0;
        while woken < missing.clamp(1, WOKEN_AT_ONCE) && self.lacks_searchers(wanted) {
            // In a fixed pool, a worker needs its own seat.
            let may_sit = |&thread: &usize| self.is_open || thread < self.quota.active();
            let first = || self.sleepers.parked().next().filter(may_sit);
            if self.is_open && !self.has_free_seat(first().unwrap_or(0)) {
                return self.raise_substitute();
            }
            // Afresh: a worker may have parked while the look at the seats had counted one too many.
            match first() {
                Some(thread) => woken += usize::from(self.wake_worker(thread)),
                None if self.start_spare_thread() => return,
                None => return self.raise_substitute(),
            }
        }
    }

    /// Wakes or starts one, if the quota has room that no seat can use.
    fn raise_substitute(&self) {
        let has_room = || self.quota.blocked() > 0 && self.lacks_searchers(usize::MAX);
        let Some((substitutes, (_, start))) =
            (self.substitutes.get().zip(self.start_substitute.get())).filter(|_| has_room())
        else {
            return;
        };
        let wake = |thread| self.wake_among(&substitutes.sleepers, thread);
        if !substitutes.sleepers.parked().any(wake)
            && let Some(number) = substitutes.add_thread()
            && !self.start_searcher(start, number)
        {
            substitutes.set_refused(true);
            substitutes.remove_thread(number);
            self.pass_search_on(1);
        }
    }

    /// Lets this many threads run, or all.
    pub(crate) fn set_max_active(&self, threads: usize) {
        self.quota.set_active(threads.min(self.size()));
        for seat in self.seats().iter().skip(threads) {
            seat.is_free_or_count(&self.counts);
        }
        self.pass_search_on(1);
    }

    /// If there is none, every holder will look for work when it leaves.
    pub(super) fn has_free_seat(&self, likely: usize) -> bool {
        (self.seats_from(likely)).any(|seat| seat.is_free_or_count(&self.counts))
    }

    pub(super) fn wake_worker(&self, thread: usize) -> bool {
        self.wake_among(&self.sleepers, thread)
    }

    pub(super) fn wake_among(&self, sleepers: &Sleepers, thread: usize) -> bool {
        sleepers.wake(thread, || _ = self.counts.add(1, 0))
    }

    /// Says whether one was called for.
    fn start_spare_thread(&self) -> bool {
        let start = (self.start_spare.get()).filter(|_| !self.was_refused_a_spare.load(Relaxed));
        let Some((start, number)) = start.and_then(|it| Some((it, self.spares.add_thread()?)))
        else {
            return false;
        };
        if !self.start_searcher(start, number) {
            self.was_refused_a_spare.store(true, Relaxed);
            self.pass_search_on(1);
        }
        true
    }

    /// If it fails, the caller must pass the search on.
    fn start_searcher(&self, start: &StartSpare, number: usize) -> bool {
        lock(&self.ending).spares += 1;
        self.counts.add(1, 0);
        let has_started = (self.weak_self.upgrade()).is_some_and(|pool| start(pool, number));
        if !has_started {
            self.counts.add(-1, 0);
            lock(&self.ending).spares -= 1;
        }
        has_started
    }

    /// Frees a seat, for a thread that will not search.
    #[inline]
    pub(super) fn vacate(&self, seat: &Seat) {
        if seat.leave() {
            self.uncount(seat);
        }
    }

    #[cold]
    fn uncount(&self, seat: &Seat) {
        self.counts.add(0, -1);
        self.pass_search_on(1);
        if seat.has_mail() {
            self.summon(seat);
        }
    }

    /// Gets a thread to the mail of `seat`.
    pub(super) fn summon(&self, seat: &Seat) {
        if !self.is_open || seat.is_free_or_count(&self.counts) {
            if self.wake_worker(seat.index) {
                return;
            }
            self.pass_search_on(1);
        }
        self.stack_of(seat).sleeper.parker.unpark();
    }
}
