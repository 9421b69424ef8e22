//! Making sure that work is seen by a thread that can run it. `sleep::counts` has the protocol.

use super::state::Pool;
use crate::scheduler::policy::WOKEN_AT_ONCE;
use crate::scheduler::queue::LaneStack;
use crate::scheduler::sleep::Seat;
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
            && counts.seated() < self.size()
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
    }

    fn lacks_searchers(&self, wanted: usize) -> bool {
        let counts = self.counts.get();
        counts.searchers() < wanted.min(self.size().saturating_sub(counts.seated()))
    }

    #[cold]
    pub(super) fn raise_searchers_to(&self, wanted: usize) {
        let missing = wanted.saturating_sub(self.counts.get().searchers());
        let mut woken = 0;
        while woken < missing.clamp(1, WOKEN_AT_ONCE) && self.lacks_searchers(wanted) {
            let first = || self.sleepers.parked().next();
            if self.is_open && !self.has_free_seat(first().unwrap_or(0)) {
                return;
            }
            // Afresh: a worker may have parked while the look at the seats had counted one too many.
            match first() {
                Some(thread) => woken += usize::from(self.wake_worker(thread)),
                None => return self.start_spare_thread(),
            }
        }
    }

    /// If there is none, every holder will look for work when it leaves.
    pub(super) fn has_free_seat(&self, likely: usize) -> bool {
        (self.seats_from(likely)).any(|seat| seat.is_free_or_count(&self.counts))
    }

    pub(super) fn wake_worker(&self, thread: usize) -> bool {
        self.sleepers.wake(thread, || _ = self.counts.add(1, 0))
    }

    fn start_spare_thread(&self) {
        let Some((start, pool)) = self.start_spare.get().zip(self.weak_self.upgrade()) else {
            return;
        };
        if self.was_refused_a_spare.load(Relaxed) {
            return;
        }
        let Some(number) = self.spares.add_thread() else {
            return;
        };
        lock(&self.ending).spares += 1;
        self.counts.add(1, 0);
        if !start(pool, number) {
            self.was_refused_a_spare.store(true, Relaxed);
            self.counts.add(-1, 0);
            lock(&self.ending).spares -= 1;
            self.pass_search_on(1);
        }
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
