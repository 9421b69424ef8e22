//! Looking for work that is worth stealing.
//!
//! A searcher sees work, waits a moment, and steals only if the same work is still there. Between
//! looks it touches none of the owner's memory, so a stream of short calls runs almost undisturbed,
//! and keeps the searcher awake for the first call that turns out long.

use super::state::Pool;
use crate::scheduler::policy::Thief;
use crate::scheduler::queue::{Epoch, Lane, LaneStack};
use crate::scheduler::unit::{Ancestry, Node};
use crate::sync::{spin, thread};
use std::ptr;
use std::time::Duration;

/// How many stacks a look compares, for the outermost work. With no more than this listed, none is
/// unlisted.
const COMPARED: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Lead<'a> {
    /// A lane, and its epoch when it was seen.
    Lane(&'a Lane, Epoch),
    Outbox(&'a LaneStack),
    Detached(&'a LaneStack),
}

pub(super) struct Search<'a> {
    pool: &'a Pool,
    /// Only work under this node counts. `None` for an idle worker.
    within: Option<(&'a Node, Ancestry)>,
    pub(super) thief: Thief,
    random: u32,
    /// The sum of the epochs at the last look.
    pulse: usize,
    /// A lane whose work keeps ending young. Only its epoch is read until that stops.
    restless: Option<(&'a Lane, Epoch)>,
    /// How long nothing has stirred.
    pub(super) quiet_for: Duration,
}

impl<'a> Search<'a> {
    pub(super) fn new(pool: &'a Pool, seed: usize, within: Option<&'a Node>) -> Self {
        Search {
            pool,
            within: within.map(|node| (node, node.ancestry())),
            thief: Thief::NEW,
            random: (seed as u32 + 1).wrapping_mul(0x9E37_79B9),
            pulse: 0,
            restless: None,
            quiet_for: Duration::ZERO,
        }
    }

    /// Whether this thread may run work that descends from `root`.
    pub(super) fn admits(&self, root: Option<&Node>) -> bool {
        (self.within).is_none_or(|(within, _)| root.is_some_and(|root| root.is_within(within)))
    }

    pub(super) fn is_idle(&self) -> bool {
        self.within.is_none()
    }

    /// Whether to rob the same spawns again, without a search.
    pub(super) fn should_repeat(&self, lead: &Lead<'_>) -> bool {
        let is_more = |lane: &Lane, epoch| !lane.spawns.is_empty() && lane.epoch() == epoch;
        self.thief.is_keen && matches!(*lead, Lead::Lane(lane, epoch) if is_more(lane, epoch))
    }

    /// Looks once, and waits out the steal delay, unless `interrupted`.
    pub(super) fn round(&mut self, interrupted: impl Fn() -> bool) -> Option<Lead<'a>> {
        let (pulse, restless) = (self.pulse, self.restless.take());
        let seen = match self.look(restless.map(|(lane, _)| lane)) {
            Some(Lead::Lane(lane, epoch)) if !epoch.is_proven() => Some((lane, epoch)),
            Some(lead) => return Some(lead),
            None => None,
        };
        self.quiet_for += self.thief.delay;
        if self.pool.is_crowded() && !cfg!(tine_loom) {
            thread::yield_now();
            self.quiet_for += Duration::from_micros(1);
        }
        if spin(self.thief.delay, interrupted) {
            return None;
        }
        for (lane, epoch) in [restless, seen].into_iter().flatten() {
            match lane.epoch() {
                now if now != epoch => self.restless = Some((lane, now)),
                _ if self.offers_work(lane) => return Some(Lead::Lane(lane, epoch)),
                _ => {}
            }
        }
        let has_stirred = self.restless.is_some() || self.pulse != pulse;
        if has_stirred {
            self.thief.back_off();
        }
        // A waiter cares only for its own lanes.
        if seen.is_some() || (has_stirred && self.is_idle()) {
            self.quiet_for = Duration::ZERO;
        }
        None
    }

    /// Whether the search should end. A model gets one round.
    pub(super) fn is_weary(&self, patience: Duration) -> bool {
        self.quiet_for > patience || cfg!(tine_loom)
    }

    /// The outermost work of the first few listed stacks that have any, other than that of `skip`.
    pub(super) fn look(&mut self, skip: Option<&Lane>) -> Option<Lead<'a>> {
        let (mut best, mut compared, mut pulse) = (None::<(usize, Lead<'a>)>, 0, 0_usize);
        for (place, stack) in self.pool.work.listed(self.next_random()).enumerate() {
            let Some((rank, lead)) = self.best_of(stack, skip, &mut pulse) else {
                if self.is_idle() && place >= COMPARED && !stack.has_work() {
                    self.pool.work.unlist(stack);
                }
                continue;
            };
            best = best.filter(|best| best.0 <= rank).or(Some((rank, lead)));
            compared += 1;
            // Spawns are as far out as their node's work goes.
            let is_good = rank <= 1 || (rank % 2 == 0 && matches!(lead, Lead::Lane(..)));
            if is_good || compared == COMPARED {
                break;
            }
        }
        self.pulse = pulse;
        best.map(|(_, lead)| lead)
    }

    /// Whether any stack has work for this thread, listed or not.
    pub(super) fn has_any_lead(&self) -> bool {
        let mut stacks = self.pool.work.all();
        stacks.any(|stack| self.best_of(stack, None, &mut 0).is_some())
    }

    /// The stack's outermost work, with a rank that is lower the further out it is.
    fn best_of(
        &self,
        stack: &'a LaneStack,
        skip: Option<&Lane>,
        pulse: &mut usize,
    ) -> Option<(usize, Lead<'a>)> {
        let mut lanes = stack.lanes().filter(|lane| self.may_admit(lane));
        let in_lane = lanes.find_map(|lane| {
            let epoch = lane.epoch();
            *pulse = pulse.wrapping_add(epoch.0);
            let is_skipped = skip.is_some_and(|skip| ptr::eq(skip, lane));
            (!is_skipped && self.offers_work(lane)).then(|| {
                let rank = 2 * lane.ancestry().depth() + usize::from(lane.spawns.is_empty());
                (rank, Lead::Lane(lane, epoch))
            })
        });
        let posted = (stack.outbox.depth())
            .filter(|&depth| in_lane.is_none_or(|(rank, _)| 2 * depth < rank))
            .filter(|_| self.is_idle() || stack.outbox.has(|node| self.admits(Some(node))))
            .map(|depth| (2 * depth, Lead::Outbox(stack)));
        let detached = || (self.is_idle() && !stack.detached.is_empty()).then_some(stack);
        (posted.or(in_lane)).or_else(|| detached().map(|stack| (0, Lead::Detached(stack))))
    }

    /// It reads nothing that the lane's owner writes as it works.
    fn may_admit(&self, lane: &Lane) -> bool {
        (self.within).is_none_or(|(_, ancestry)| lane.ancestry().may_be_within(ancestry))
    }

    fn offers_work(&self, lane: &Lane) -> bool {
        // A lane that another thread is visiting may be ours.
        let is_admitted = || lane.visit(|root| Some(self.admits(root))).unwrap_or(true);
        lane.has_work() && (self.is_idle() || is_admitted())
    }

    fn next_random(&mut self) -> usize {
        self.random ^= self.random << 13;
        self.random ^= self.random >> 17;
        self.random ^= self.random << 5;
        self.random as usize
    }
}
