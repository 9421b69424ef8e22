//! Looking for a lane that is worth robbing.
//!
//! A searcher sees work, waits a moment, and steals only if the same work is still there. Between
//! looks it touches none of the owner's memory, so a stream of short calls runs almost undisturbed,
//! and keeps the searcher awake for the first call that turns out long.

use super::lane::Lane;
use super::node::Node;
use super::state::Pool;
use super::tuning::{EAGER, LARGEST_BATCH, RIPE, SHORT_BATCH, WORTH_STEALING};
use crate::sync::Stamp;
pub(crate) use crate::sync::spin;
use std::ptr;
use std::time::Duration;

pub(super) enum Lead<'a> {
    Lane(&'a Lane),
    /// Look at the queues, or at whatever `interrupted` tests.
    Elsewhere,
}

#[derive(Clone, Copy)]
struct Sighting<'a> {
    lane: &'a Lane,
    epoch: usize,
}

pub(super) struct Search<'a> {
    pool: &'a Pool,
    /// Only descendants of this node count. `None` for an idle worker.
    pub(super) awaited: Option<&'a Node>,
    /// How many spawns to steal at once.
    pub(super) appetite: usize,
    /// How long to watch work before stealing it.
    ripe: Duration,
    random: u32,
    /// The sum of all epochs at the last look that found nothing.
    pulse: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(pool: &'a Pool, seat: usize, awaited: Option<&'a Node>) -> Self {
        Search {
            pool,
            awaited,
            appetite: 1,
            ripe: EAGER,
            random: (seat as u32 + 1).wrapping_mul(0x9E37_79B9),
            pulse: 0,
        }
    }

    /// Spins until there is a lead, or nothing has stirred for the length of `patience`.
    pub(super) fn next(
        &mut self,
        patience: Duration,
        interrupted: impl Fn() -> bool,
    ) -> Option<Lead<'a>> {
        let mut stirred = Stamp::now();
        let mut restless: Option<Sighting<'a>> = None;
        loop {
            let pulse = self.pulse;
            let seen = match self.look(restless.map(|sighting| sighting.lane)) {
                Some(Lead::Lane(lane)) => Some(Sighting {
                    lane,
                    epoch: lane.epoch(),
                }),
                Some(Lead::Elsewhere) => return Some(Lead::Elsewhere),
                None => None,
            };
            if self.pool.is_crowded() && !cfg!(tine_loom) {
                std::thread::yield_now();
            }
            if spin(self.ripe, &interrupted) {
                return Some(Lead::Elsewhere);
            }
            for Sighting { lane, epoch } in [restless.take(), seen].into_iter().flatten() {
                match lane.epoch() {
                    now if now != epoch => restless = Some(Sighting { lane, epoch: now }),
                    _ if self.offers_work(lane) => return Some(Lead::Lane(lane)),
                    _ => {}
                }
            }
            if restless.is_some() || self.pulse != pulse {
                self.ripe = (self.ripe * 2).min(RIPE);
            }
            // One idle worker is enough to keep watch. A waiter cares only for its own lanes.
            let alive = match self.awaited {
                None => self.pulse != pulse && self.pool.idle.searchers() == 1,
                Some(_) => seen.is_some(),
            };
            if alive && cfg!(not(tine_loom)) {
                stirred = Stamp::now();
            } else if stirred.elapsed() > patience {
                self.appetite = 1;
                return None;
            }
        }
    }

    /// Adjusts the next steals to how long the last one's work took.
    pub(super) fn learn(&mut self, took: Duration, was_batch: bool) {
        self.ripe = if took < WORTH_STEALING { RIPE } else { EAGER };
        if was_batch {
            self.appetite = match took < SHORT_BATCH {
                true => (self.appetite * 2).min(LARGEST_BATCH),
                false => self.appetite.div_ceil(2),
            };
        }
    }

    /// One pass over the seats, from a random one, without touching the deques of `skip`.
    pub(super) fn look(&mut self, skip: Option<&Lane>) -> Option<Lead<'a>> {
        let mut pulse = 0_usize;
        for seat in self.pool.seats_from(self.next_random()) {
            if self.awaited.is_none() && !seat.detached.is_empty() {
                return Some(Lead::Elsewhere);
            }
            for lane in seat.lanes() {
                if !skip.is_some_and(|skip| ptr::eq(skip, lane)) && self.offers_work(lane) {
                    self.pulse = self.pulse.wrapping_add(1);
                    return Some(Lead::Lane(lane));
                }
                pulse = pulse.wrapping_add(lane.epoch());
            }
        }
        self.pulse = pulse;
        None
    }

    fn offers_work(&self, lane: &Lane) -> bool {
        lane.has_work() && (self.awaited.is_none() || lane.gate().admits(self.awaited))
    }

    fn next_random(&mut self) -> usize {
        self.random ^= self.random << 13;
        self.random ^= self.random >> 17;
        self.random ^= self.random << 5;
        self.random as usize
    }
}
