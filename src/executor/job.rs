//! What the queue holds.

use crate::task::{Claimed, Ticket};

/// With its function, half a cache line.
pub(super) type Thunk = crate::sync::Thunk<3>;

/// A task that waits.
pub(super) enum Job {
    /// From `execute`: nobody but the queue can reach it.
    Bare(Thunk),
    /// From `submit`: its handle can claim it too.
    Tracked(Ticket),
}

/// A task that this thread must run or discard.
pub(super) enum Work {
    Bare(Thunk),
    Tracked(Claimed),
}

impl Job {
    #[inline]
    pub(super) fn claim(self) -> Option<Work> {
        match self {
            Job::Bare(thunk) => Some(Work::Bare(thunk)),
            Job::Tracked(ticket) => ticket.claim().map(Work::Tracked),
        }
    }

    pub(super) fn is_stale(&self) -> bool {
        matches!(self, Job::Tracked(ticket) if ticket.task().is_claimed())
    }

    /// Runs a job that was handed back, outside any executor. Only a handle hears of a panic.
    pub(super) fn run_alone(self) {
        match self.claim() {
            Some(Work::Bare(thunk)) => thunk.call(),
            Some(Work::Tracked(claimed)) => drop(claimed.run(None, |_| {})),
            None => {}
        }
    }
}
