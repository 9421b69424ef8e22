//! The life of a worker thread.

use super::here::Here;
use super::search::{Lead, Search};
use super::seat::Seat;
use super::state::Pool;
use super::steal::Loot;
use super::tuning::{LONG_PATIENCE, PATIENCE};
use crate::sync::{Stamp, parking};

impl Pool {
    /// Runs a start or exit hook as worker `index`. A pool that has hooks does not lend its seats.
    pub(crate) fn run_hook(&self, index: usize, hook: &dyn Fn()) {
        let seat = &self.seats[index];
        seat.worker.get_or_init(parking::current);
        let ran = self.on_own_seat(seat, |_| self.run_detached(hook));
        debug_assert!(ran.is_some());
    }

    /// Makes the current thread worker `index`, until the pool ends.
    pub(crate) fn work(&self, index: usize) {
        let seat = &self.seats[index];
        seat.worker.get_or_init(parking::current);
        let mut search = Search::new(self, seat.index, None);
        let mut patience = PATIENCE;
        let mut just_woken = false;
        self.idle.start_searching();
        loop {
            let interrupted = || self.queues.has_work() || seat.has_mail() || seat.is_held();
            let seated = search.next(patience, interrupted).and_then(|lead| {
                self.on_own_seat(seat, |here| here.follow(lead, &mut search, &mut just_woken))
            });
            // Either nothing has stirred, or a guest has the seat and someone else should search.
            if seated.is_none() {
                let parked = Stamp::now();
                if !self.park(seat) {
                    return;
                }
                just_woken = true;
                let too_soon = parked.elapsed() < LONG_PATIENCE;
                patience = if too_soon { LONG_PATIENCE } else { PATIENCE };
            }
        }
    }

    /// Runs `work`, which must not unwind, on a worker's seat unless a guest has it.
    fn on_own_seat(&self, seat: &Seat, work: impl FnOnce(&Here<'_>)) -> Option<()> {
        seat.try_take().then(|| {
            // SAFETY: we hold the seat until after the `Here` is gone.
            unsafe { Here::at_base(self, seat) }.enter(work);
            seat.leave();
        })
    }
}

impl Here<'_> {
    /// Runs what a search has led to, and any queued work after it. Starts and ends as a searcher.
    fn follow(&self, lead: Lead<'_>, search: &mut Search<'_>, just_woken: &mut bool) {
        let stolen = match lead {
            Lead::Lane(lane) => self.steal(lane, search),
            Lead::Elsewhere => None,
        };
        let Some(loot) = stolen.or_else(|| self.next_errand().map(Loot::Errand)) else {
            return;
        };
        self.pool.stop_searching(std::mem::take(just_woken));
        self.run(loot, search);
        while let Some(errand) = self.next_errand() {
            errand.run(self);
        }
        self.pool.idle.start_searching();
    }
}
