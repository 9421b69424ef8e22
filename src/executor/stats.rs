//! Counting what became of each task.

use crate::task::{DiscardReason, Outcome};
use std::time::Duration;

/// An executor's counters, all read at one instant.
///
/// Whenever no call on the executor or its handles is in progress and no task is running, they add
/// up: `accepted == completed + panicked + cancelled + discarded + handed_back + queued`.
/// A task is counted before its handle settles. Each run of a periodic task counts as a task.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Submits that returned `Ok`, including those that a rejection policy dealt with.
    pub accepted: u64,
    /// Submits and reservations that returned `Err`.
    pub rejected: u64,
    /// Tasks that returned.
    pub completed: u64,
    /// Tasks that panicked.
    pub panicked: u64,
    /// Tasks that were cancelled, while waiting or while running.
    pub cancelled: u64,
    /// Tasks that `Discard` or `DiscardOldest` dropped.
    pub discarded: u64,
    /// Tasks that `shutdown_now` returned, or that a custom handler was given.
    pub handed_back: u64,
    /// Tasks that wait for a thread, or for their time.
    pub queued: usize,
    /// Threads that have a task.
    pub active: usize,
    /// Threads, busy or idle.
    pub pool_size: usize,
    /// The most threads that there have been at once.
    pub largest_pool_size: usize,
    /// `None` unless the builder asked for `time_tasks`, and a task has run.
    pub task_times: Option<TaskTimes>,
}

/// How long tasks ran, whatever their outcome. Time in the queue is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TaskTimes {
    /// The shortest run.
    pub shortest: Duration,
    /// The mean of all runs.
    pub mean: Duration,
    /// The longest run.
    pub longest: Duration,
}

/// One run, ready to be counted.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    pub(super) ending: Ending,
    pub(super) time: Option<Duration>,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Ending {
    #[default]
    Completed,
    Panicked,
    Cancelled,
}

impl Ending {
    #[inline]
    pub(super) fn of(outcome: Outcome<'_>) -> Self {
        match outcome {
            Outcome::Completed => Ending::Completed,
            Outcome::Panicked(_) => Ending::Panicked,
            Outcome::Cancelled => Ending::Cancelled,
        }
    }
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) completed: u64,
    panicked: u64,
    cancelled: u64,
    discarded: u64,
    pub(super) rejected: u64,
    pub(super) handed_back: u64,
    timed_runs: u64,
    total_time: Duration,
    time_range: Option<(Duration, Duration)>,
}

impl Tally {
    #[inline]
    pub(super) fn add(&mut self, record: Record) {
        match record.ending {
            Ending::Completed => self.completed += 1,
            Ending::Panicked => self.panicked += 1,
            Ending::Cancelled => self.cancelled += 1,
        }
        if let Some(time) = record.time {
            let (shortest, longest) = self.time_range.unwrap_or((time, time));
            self.time_range = Some((shortest.min(time), longest.max(time)));
            self.total_time += time;
            self.timed_runs += 1;
        }
    }

    pub(super) fn add_discard(&mut self, reason: DiscardReason) {
        match reason {
            DiscardReason::Cancelled => self.cancelled += 1,
            _ => self.discarded += 1,
        }
    }

    /// The part of the stats that is counted here.
    pub(super) fn stats(&self) -> Stats {
        let times = |(shortest, longest)| {
            let mean = self.total_time.as_nanos() / u128::from(self.timed_runs);
            TaskTimes {
                shortest,
                mean: Duration::from_nanos(mean as u64),
                longest,
            }
        };
        Stats {
            rejected: self.rejected,
            completed: self.completed,
            panicked: self.panicked,
            cancelled: self.cancelled,
            discarded: self.discarded,
            handed_back: self.handed_back,
            task_times: self.time_range.map(times),
            ..Stats::default()
        }
    }
}
