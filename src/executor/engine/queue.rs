//! The FIFO queue: `ready`, followed by `arrivals`.
//!
//! A queued task is claimed only under the outlet's lock, which keeps the count of stale tickets
//! exact.

use super::books::{Books, Intake, Outlet};
use crate::executor::job::{Job, Work};
use crate::task::{Claimed, TaskRef};
use std::collections::VecDeque;
use std::iter;
use std::mem::{self, MaybeUninit};

/// Stale tickets that may stay in a short queue. In a long one, they may equal the live tasks.
const STALE_ALLOWANCE: usize = 32;
/// The most that an empty buffer keeps once the workers rest: half a mebibyte.
const RESTING_CAPACITY: usize = 1 << 14;
/// Below this, the cost of meeting the other side is a large part of a short task's.
const SMALL_BATCH: usize = 256;
/// How many slots a submitter pulls into its cache at a time.
const FETCH_AHEAD: usize = 64;

impl Intake {
    /// Accepts a task into the queue.
    #[inline]
    pub(super) fn push(&mut self, job: impl FnOnce(u64) -> Job) {
        let number = self.enrol();
        // Unlike `push`, this builds the job in its slot.
        self.arrivals.extend(iter::once_with(|| job(number)));
        if self.arrivals.len() % FETCH_AHEAD == 2 {
            // A worker's cache holds the next slots, and every unlock would wait for one of them.
            // Written together, they are fetched together. A lone task is spared this.
            let ahead = self.arrivals.spare_capacity_mut().iter_mut();
            ahead
                .take(FETCH_AHEAD)
                .for_each(|slot| *slot = MaybeUninit::zeroed());
        }
    }
}

impl Outlet {
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Work> {
        loop {
            match self.ready.pop_front()?.claim() {
                None => self.stale -= 1,
                work => return work,
            }
        }
    }
}

impl Books<'_> {
    pub(super) fn pop(&mut self) -> Option<Work> {
        self.outlet.pop().or_else(|| {
            let emptied = Vec::from(mem::take(&mut self.outlet.ready));
            self.outlet.ready = mem::replace(&mut self.intake.arrivals, emptied).into();
            let batch = self.outlet.ready.len();
            let small = SMALL_BATCH.min(self.intake.limits.capacity / 2);
            self.outlet.trickling = (2..small).contains(&batch);
            self.outlet.pop()
        })
    }

    /// Takes a task out of the queue or the timers, wherever it stands.
    pub(super) fn withdraw(&mut self, task: &TaskRef) -> Option<Claimed> {
        if task.is_disowned() {
            return None;
        }
        if let Some(timers) = &mut self.intake.timers {
            return timers.remove(task)?.claim();
        }
        let claimed = task.claim()?;
        self.outlet.stale += 1;
        if self.outlet.stale > self.waiting().max(STALE_ALLOWANCE) {
            self.outlet.ready.retain(|job| !job.is_stale());
            self.intake.arrivals.retain(|job| !job.is_stale());
            self.outlet.stale = 0;
        }
        Some(claimed)
    }

    /// Takes up to `most` of the oldest tasks that no idle worker is about to take.
    pub(super) fn take_backlog(&mut self, most: usize) -> Vec<Job> {
        let count = self.backlog().min(most);
        if count == 0 {
            return Vec::new();
        }
        let spoken_for = self.takers();
        let Outlet { ready, stale, .. } = &mut *self.outlet;
        ready.extend(self.intake.arrivals.drain(..));
        let popped = iter::from_fn(|| ready.pop_front()).filter(|job| {
            *stale -= usize::from(job.is_stale());
            !job.is_stale()
        });
        let mut jobs: Vec<Job> = popped.take(spoken_for + count).collect();
        for job in jobs.drain(..spoken_for).rev() {
            ready.push_front(job);
        }
        jobs
    }

    /// Takes the buffers that a burst has left too large, to be freed outside the locks.
    pub(super) fn shed_buffers(&mut self) -> Option<(VecDeque<Job>, Vec<Job>)> {
        let (ready, arrivals) = (&mut self.outlet.ready, &mut self.intake.arrivals);
        let is_empty = ready.is_empty() && arrivals.is_empty();
        let is_large = ready.capacity().max(arrivals.capacity()) > RESTING_CAPACITY;
        (is_empty && is_large).then(|| (mem::take(ready), mem::take(arrivals)))
    }
}
