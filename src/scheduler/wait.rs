//! Waiting for work that other threads are running.

use super::here::Here;
use super::latch::Latch;
use super::node::Node;
use super::search::{Lead, Search, spin};
use super::state::Pool;
use super::tuning::{CALLER_SPIN, LONE_SEAT_POLL, PATIENCE};
use std::time::Duration;

impl Here<'_> {
    /// Returns when `node` is done. Meanwhile runs its descendants and this seat's broadcasts.
    #[inline(never)]
    pub(super) fn wait_for(&self, node: &Node) {
        let mut search = Search::new(self.pool, self.index(), Some(node));
        let interrupted = || node.latch.is_set() || self.seat.has_mail();
        while !node.latch.is_set() {
            if self.run_mail() {
                continue;
            }
            // A scope's own inbox need not ripen: nobody has a better claim to it.
            let lead = match self.lane.has_inbox() && self.lane.gate().admits(Some(node)) {
                true => Some(Lead::Lane(self.lane)),
                false => search.next(PATIENCE, interrupted),
            };
            match lead {
                Some(Lead::Lane(lane)) => {
                    if let Some(loot) = self.steal(lane, &search) {
                        self.run(loot, &mut search);
                    }
                }
                Some(Lead::Elsewhere) => {}
                None => self.pool.idle.while_waiter_sleeps(|| {
                    let has_work = || self.seat.has_mail() || search.look(None).is_some();
                    let sleep = || node.latch.sleep_unless(has_work);
                    match cfg!(feature = "broadcast") && self.pool.lends_seats {
                        true => self.pool.queues.while_on_call(sleep),
                        false => sleep(),
                    }
                }),
            }
        }
    }

    /// Waits for another pool. That pool's work may call back into ours while every seat here is
    /// waiting like this, so the calls queued at ours are served.
    fn serve_calls_until(&self, latch: &Latch) {
        let queues = &self.pool.queues;
        let has_work = || queues.has_calls() || self.seat.has_mail();
        while !latch.is_set() {
            if let Some(errand) = self.next_mail().or_else(|| queues.next_call()) {
                errand.run(self);
            } else if !spin(CALLER_SPIN, || latch.is_set() || has_work()) {
                queues.while_on_call(|| latch.sleep_unless(has_work));
            }
        }
    }
}

impl Pool {
    /// Waits, without a seat in this pool, for work that was queued at it.
    pub(super) fn wait_outside(&self, latch: &Latch, spin_for: Duration) {
        if self.is_unstaffed() {
            while !latch.is_set() {
                if self.with_lone_seat(|here| here.yield_now()) != Some(true) && !latch.is_set() {
                    std::thread::sleep(LONE_SEAT_POLL);
                }
            }
        }
        Here::with(|here| match here {
            Some(here) => here.serve_calls_until(latch),
            None => {
                while !spin(spin_for, || latch.is_set()) {
                    latch.sleep_unless(|| false);
                }
            }
        });
    }
}
