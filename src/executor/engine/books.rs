//! The engine's state, and what must hold of it whenever its locks are released.

use super::crew::Crew;
use super::timers::Timers;
use crate::executor::clock::Clock;
use crate::executor::job::Job;
use crate::executor::limits::Limits;
use crate::executor::stats::Tally;
use crate::executor::{Growth, RejectReason, Stats};
use crate::sync::Parker;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::task::Waker;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Open,
    /// Refusing new tasks, and finishing the old.
    Draining,
    /// Running the termination hook.
    Tidying,
    Terminated,
}

/// The submitters' side.
pub(super) struct Intake {
    /// The newer part of the queue.
    pub(super) arrivals: Vec<Job>,
    /// How many more tasks may be queued without a look at the rules.
    pub(super) credit: usize,
    pub(super) accepted: u64,
    /// The number of the newest task. Unlike `accepted`, it leaves out a periodic task's later runs.
    pub(super) last_number: u64,
    pub(super) crew: Crew,
    pub(super) phase: Phase,
    pub(super) limits: Limits,
    /// Room that is promised to permits.
    pub(super) reserved: usize,
    /// Those who wait for a permit, by their place in line.
    pub(super) line: BTreeMap<u64, Waker>,
    pub(super) next_place: u64,
    pub(super) timers: Option<Timers>,
}

impl Intake {
    pub(super) fn new(limits: Limits, clock: Option<Clock>) -> Self {
        Intake {
            arrivals: Vec::new(),
            credit: 0,
            accepted: 0,
            last_number: 0,
            crew: Crew::default(),
            phase: Phase::Open,
            limits,
            reserved: 0,
            line: BTreeMap::new(),
            next_place: 0,
            timers: clock.map(Timers::new),
        }
    }

    /// Counts a new task as accepted, and gives its number.
    #[inline]
    pub(super) fn enrol(&mut self) -> u64 {
        self.accepted += 1;
        self.last_number += 1;
        self.last_number
    }
}

/// The workers' side.
#[derive(Default)]
pub(super) struct Outlet {
    /// The older part of the queue.
    pub(super) ready: VecDeque<Job>,
    /// Tickets in either part whose tasks were cancelled, or taken by a joiner.
    pub(super) stale: usize,
    /// Taking a task has consequences now, so workers must go through `update`.
    pub(super) detour: bool,
    /// The last batch was small, so the workers are hard on the heels of a submitter.
    pub(super) trickling: bool,
    pub(super) tally: Tally,
}

/// Both sides, locked.
pub(super) struct Books<'a> {
    pub(super) intake: &'a mut Intake,
    pub(super) outlet: &'a mut Outlet,
}

impl Books<'_> {
    pub(super) fn is_open(&self) -> bool {
        self.intake.phase == Phase::Open
    }

    pub(super) fn waiting(&self) -> usize {
        self.outlet.ready.len() + self.intake.arrivals.len() - self.outlet.stale
    }

    /// Threads above the maximum, after a resize. Each leaves when it next looks for a task.
    pub(super) fn surplus(&self) -> usize {
        let Intake { crew, limits, .. } = &*self.intake;
        crew.live.saturating_sub(limits.max)
    }

    /// Idle workers that will take a task.
    pub(super) fn takers(&self) -> usize {
        self.intake.crew.idle().saturating_sub(self.surplus())
    }

    /// Waiting tasks that no idle worker is about to take.
    pub(super) fn backlog(&self) -> usize {
        self.waiting().saturating_sub(self.takers())
    }

    /// How many more tasks fit with no new thread.
    pub(super) fn queue_room(&self) -> usize {
        let places = self.intake.limits.capacity.saturating_add(self.takers());
        places.saturating_sub(self.waiting())
    }

    /// How many more tasks fit, counting threads yet to start and leaving out permits.
    pub(super) fn room(&self) -> usize {
        let Intake { crew, limits, .. } = &*self.intake;
        let startable = limits.max.saturating_sub(crew.threads());
        let room = self.queue_room().saturating_add(startable);
        room.saturating_sub(self.intake.reserved)
    }

    /// The number of threads below which a task that finds no taker starts one.
    pub(super) fn eager_threads(&self) -> usize {
        let limits = &self.intake.limits;
        match limits.growth {
            Growth::QueueFirst => limits.core,
            Growth::ThreadsFirst => limits.max,
        }
    }

    pub(super) fn refuse(&mut self, reason: RejectReason) -> Result<(), RejectReason> {
        self.outlet.tally.rejected += 1;
        Err(reason)
    }

    pub(super) fn stats(&self) -> Stats {
        let crew = &self.intake.crew;
        let timers = self.intake.timers.as_ref().map_or(0, Timers::len);
        Stats {
            accepted: self.intake.accepted,
            queued: self.backlog() + timers,
            active: crew.live - crew.idle() + self.waiting() - self.backlog(),
            pool_size: crew.live,
            largest_pool_size: crew.most_live,
            ..self.outlet.tally.stats()
        }
    }

    /// Restores every invariant after a change.
    pub(super) fn settle(&mut self) -> Wakeups {
        let mut granted = Vec::new();
        while !self.intake.line.is_empty() && (self.room() > 0 || !self.is_open()) {
            granted.extend(self.intake.line.pop_first().map(|(_, waker)| waker));
            self.intake.reserved += 1;
        }

        let worker_wanted = self.waiting() > 0
            || self.surplus() > 0
            || !self.is_open()
            || self.intake.timers.as_ref().is_some_and(Timers::unwatched);
        let searcher = worker_wanted.then(|| self.intake.crew.ensure_searcher());

        self.outlet.detour = !self.intake.line.is_empty() || self.surplus() > 0;
        let crew = &self.intake.crew;
        let only_queueing =
            self.is_open() && crew.live > 0 && crew.threads() >= self.eager_threads();
        let terminate = self.intake.phase == Phase::Draining && crew.is_gone();
        self.intake.credit = if only_queueing {
            self.queue_room().saturating_sub(self.intake.reserved)
        } else {
            0
        };
        if terminate {
            self.intake.phase = Phase::Tidying;
        }
        Wakeups {
            worker_wanted,
            searcher: searcher.flatten(),
            granted,
            terminate,
        }
    }
}

/// What is left to do once the locks are released.
#[must_use]
pub(super) struct Wakeups {
    pub(super) worker_wanted: bool,
    pub(super) searcher: Option<Arc<Parker>>,
    pub(super) granted: Vec<Waker>,
    pub(super) terminate: bool,
}
