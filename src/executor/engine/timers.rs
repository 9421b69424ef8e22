//! Tasks that wait for a time. Workers take them straight from here, in order of time.
//!
//! There is no timer thread: one sleeping worker, the watcher, sleeps only until the first is due.

use crate::executor::clock::Clock;
use crate::executor::job::Job;
use crate::sync::Parker;
use crate::task::wait::Deadline;
use crate::task::{Claimed, TaskRef, Ticket};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// When a timer is due, and then the order of scheduling.
type Key = (Duration, u64);

pub(super) struct Timers {
    clock: Clock,
    by_time: BTreeMap<Key, Ticket>,
    /// A tree, because it gives its memory back as it empties.
    by_task: BTreeMap<usize, Key>,
    inserted: u64,
    /// The sleeper that will wake by itself, and when.
    pub(super) watcher: Option<(Arc<Parker>, Duration)>,
}

impl Timers {
    pub(super) fn new(clock: Clock) -> Self {
        Timers {
            clock,
            by_time: BTreeMap::new(),
            by_task: BTreeMap::new(),
            inserted: 0,
            watcher: None,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.by_time.len()
    }

    fn first_due(&self) -> Option<Duration> {
        self.by_time.first_key_value().map(|(key, _)| key.0)
    }

    pub(super) fn insert(&mut self, due: Duration, ticket: Ticket) {
        self.inserted += 1;
        let key = (due, self.inserted);
        self.by_task.insert(ticket.task().id(), key);
        self.by_time.insert(key, ticket);
    }

    pub(super) fn remove(&mut self, task: &TaskRef) -> Option<Ticket> {
        self.by_time.remove(&self.by_task.remove(&task.id())?)
    }

    pub(super) fn pop_due(&mut self) -> Option<Job> {
        let first = self.by_time.first_entry()?;
        let ticket = (first.key().0 <= self.clock.now()).then(|| first.remove())?;
        self.by_task.remove(&ticket.task().id());
        Some(Job::Tracked(ticket))
    }

    pub(super) fn claim_those_not_due(&mut self) -> Vec<Claimed> {
        let later = self.by_time.split_off(&(self.clock.now(), u64::MAX));
        let claim = |ticket: Ticket| {
            self.by_task.remove(&ticket.task().id());
            ticket.claim()
        };
        later.into_values().filter_map(claim).collect()
    }

    /// How long a joiner should wait before it asks again. `None` if the task is due, or not here.
    pub(super) fn patience_for(&self, task: &TaskRef) -> Option<Duration> {
        let (due, _) = *self.by_task.get(&task.id())?;
        (due > self.clock.now()).then(|| self.clock.real_time_until(due).unwrap_or(MANUAL_POLL))
    }

    /// Whether the first timer could fall due with every idle worker asleep.
    pub(super) fn unwatched(&self) -> bool {
        let alarm = self.watcher.as_ref().map(|(_, alarm)| *alarm);
        let missed = |due| alarm.is_none_or(|alarm| due < alarm);
        self.first_due().is_some_and(missed)
    }

    /// Makes a worker that is about to sleep the watcher, if one is needed. Returns when to wake.
    pub(super) fn watch(&mut self, parker: &Arc<Parker>) -> Deadline {
        let Some(due) = self.first_due().filter(|_| self.unwatched()) else {
            return Deadline::NEVER;
        };
        self.watcher = Some((parker.clone(), due));
        let delay = self.clock.real_time_until(due);
        delay.map_or(Deadline::NEVER, Deadline::after)
    }

    pub(super) fn stop_watching(&mut self, parker: &Arc<Parker>) {
        self.watcher
            .take_if(|(watcher, _)| Arc::ptr_eq(watcher, parker));
    }
}

/// A manual clock wakes idle workers only, so one that is inside a join looks at it this often.
const MANUAL_POLL: Duration = Duration::from_millis(1);
