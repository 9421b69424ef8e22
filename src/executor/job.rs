//! What the queue holds.

use crate::task::{Claimed, Identity, TaskRef, Ticket};
use std::sync::Arc;

/// With its function, half a cache line.
pub(super) type Thunk = crate::sync::Thunk<3>;

pub(super) type Name = Option<Arc<str>>;

/// A task that waits, or with `Claimed`, one that this thread must run or discard.
pub(super) enum Job<T = Ticket> {
    /// From `execute`, with its number: nobody but the queue can reach it.
    Bare(Thunk, u64),
    /// Likewise. It is boxed so that other tasks need no room for a name.
    Named(Box<(Thunk, Identity)>),
    /// From `submit`: its handle can claim it too.
    Tracked(T),
}

pub(super) type Work = Job<Claimed>;

impl<T> Job<T> {
    fn identity_by(&self, task_of: fn(&T) -> &TaskRef) -> Identity {
        match self {
            Job::Bare(_, number) => Identity::new(*number, None),
            Job::Named(named) => named.1.clone(),
            Job::Tracked(task) => (task_of(task).identity().cloned()).expect("it was accepted"),
        }
    }
}

impl Job {
    #[inline]
    pub(super) fn untracked(thunk: Thunk, number: u64, name: Name) -> Job {
        match name {
            None => Job::Bare(thunk, number),
            name => Job::Named(Box::new((thunk, Identity::new(number, name)))),
        }
    }

    pub(super) fn identity(&self) -> Identity {
        self.identity_by(Ticket::task)
    }

    #[inline]
    pub(super) fn claim(self) -> Option<Work> {
        match self {
            Job::Bare(thunk, number) => Some(Work::Bare(thunk, number)),
            Job::Named(named) => Some(Work::Named(named)),
            Job::Tracked(ticket) => ticket.claim().map(Work::Tracked),
        }
    }

    pub(super) fn is_stale(&self) -> bool {
        matches!(self, Job::Tracked(ticket) if ticket.task().is_claimed())
    }

    /// Runs a job that was handed back, outside any executor. Only a handle hears of a panic.
    pub(super) fn run_alone(self) {
        match self.claim().map(Work::into_duty) {
            Some(Duty::Untracked(thunk, identity)) => identity.enter(|| thunk.call()),
            Some(Duty::Tracked(claimed)) => drop(claimed.run(None, |_| {})),
            None => {}
        }
    }
}

/// `Work`, once its place in the queue no longer matters.
pub(super) enum Duty {
    Untracked(Thunk, Identity),
    Tracked(Claimed),
}

impl Work {
    pub(super) fn identity(&self) -> Identity {
        self.identity_by(Claimed::task)
    }

    #[inline(always)]
    pub(super) fn into_duty(self) -> Duty {
        match self {
            Work::Bare(thunk, number) => Duty::Untracked(thunk, Identity::new(number, None)),
            Work::Named(named) => Duty::Untracked(named.0, named.1),
            Work::Tracked(claimed) => Duty::Tracked(claimed),
        }
    }
}
