//! The FIFO queue: `ready`, followed by `arrivals`.
//!
//! A queued task is claimed only under the outlet's lock, which keeps the count of stale tickets
//! exact.

use super::books::{Books, Outlet};
use super::job::{Job, Work};
use crate::task::{Claimed, TaskRef};
use std::collections::VecDeque;
use std::mem;

/// Stale tickets that may stay in a short queue. In a long one, they may equal the live tasks.
const STALE_ALLOWANCE: usize = 32;
/// The most that an empty buffer keeps once the workers rest: half a mebibyte.
const RESTING_CAPACITY: usize = 1 << 14;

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
    pub(super) fn waiting(&self) -> usize {
        self.outlet.ready.len() + self.intake.arrivals.len() - self.outlet.stale
    }

    pub(super) fn pop(&mut self) -> Option<Work> {
        self.outlet.pop().or_else(|| {
            mem::swap(&mut self.outlet.ready, &mut self.intake.arrivals);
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
        ready.append(&mut self.intake.arrivals);
        let popped = std::iter::from_fn(|| ready.pop_front()).filter(|job| {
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
    pub(super) fn shed_buffers(&mut self) -> [VecDeque<Job>; 2] {
        [&mut self.outlet.ready, &mut self.intake.arrivals].map(|buffer| {
            if buffer.is_empty() && buffer.capacity() > RESTING_CAPACITY {
                mem::take(buffer)
            } else {
                VecDeque::new()
            }
        })
    }
}
