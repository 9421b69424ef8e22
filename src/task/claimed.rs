//! The duty to end a task, as it passes from its queue to its runner and on to its handle.

use super::current::{self, Running};
use super::{DiscardReason, Identity, JoinError, Outcome, StopFlag, TaskRef};
use crate::unwind::{catch, discard};
use std::time::Duration;

/// A task's place in a queue. Dropping it discards the task, unless that was claimed.
pub(crate) struct Ticket(Option<TaskRef>);

impl Ticket {
    pub(super) fn new(task: TaskRef) -> Self {
        Ticket(Some(task))
    }

    pub(crate) fn task(&self) -> &TaskRef {
        self.0.as_ref().expect("emptied only as it ends")
    }

    /// `None` if the ticket is stale: a canceller or a joiner came first.
    #[inline]
    pub(crate) fn claim(mut self) -> Option<Claimed> {
        self.take_claim()
    }

    #[inline]
    fn take_claim(&mut self) -> Option<Claimed> {
        let task = self.0.take()?;
        task.0.state().claim().then(|| Claimed::new(task))
    }
}

impl Drop for Ticket {
    #[inline]
    fn drop(&mut self) {
        drop(self.take_claim());
    }
}

impl TaskRef {
    /// Claims the task where it stands. Its ticket goes stale.
    pub(crate) fn claim(&self) -> Option<Claimed> {
        self.0.state().claim().then(|| Claimed::new(self.clone()))
    }
}

/// The sole right to run a task. Dropping it discards the task.
pub(crate) struct Claimed(Option<TaskRef>);

/// What is left after a run. Dropping it settles the handle.
pub(crate) enum Ran {
    Ended(Unpublished),
    /// The task wants to run again at this time.
    Again(Claimed, Duration),
}

impl Claimed {
    #[inline]
    fn new(task: TaskRef) -> Self {
        Claimed(Some(task))
    }

    pub(crate) fn task(&self) -> &TaskRef {
        self.0.as_ref().expect("emptied only as it ends")
    }

    #[inline]
    fn take(&mut self) -> TaskRef {
        self.0.take().expect("emptied only as it ends")
    }

    /// Runs the task and catches its panic. Its token also obeys `stop`.
    #[inline]
    pub(crate) fn run(
        mut self,
        stop: Option<&StopFlag>,
        mut observe: impl FnMut(Outcome<'_>),
    ) -> Ran {
        let task = self.take();
        let running = Running {
            task: Some(&task),
            stop,
            identity: task.identity(),
        };
        match current::enter(&running, || task.0.run(&mut observe)) {
            None => Ran::Ended(Unpublished(task)),
            Some(due) => Ran::Again(Claimed::new(task), due),
        }
    }

    /// Lets the task wait for another run, unless it has been cancelled.
    pub(crate) fn unclaim(mut self) -> Result<Ticket, Self> {
        let task = self.take();
        if task.0.state().unclaim() {
            Ok(Ticket::new(task))
        } else {
            Err(Claimed::new(task))
        }
    }

    /// Drops the body. Returns the reason that the handle will give: a cancellation wins.
    pub(crate) fn discard(mut self, reason: DiscardReason) -> (DiscardReason, Unpublished) {
        let task = self.take();
        let (reason, error) = if task.0.state().seal() || reason == DiscardReason::Cancelled {
            (DiscardReason::Cancelled, JoinError::Cancelled)
        } else {
            (reason, JoinError::Discarded(reason))
        };
        task.0.fail(error);
        (reason, Unpublished(task))
    }
}

impl Drop for Claimed {
    #[inline]
    fn drop(&mut self) {
        if let Some(task) = self.0.take() {
            Claimed::new(task).discard(DiscardReason::Abandoned);
        }
    }
}

/// A stored result, which the handle sees once this is dropped.
pub(crate) struct Unpublished(TaskRef);

impl Drop for Unpublished {
    fn drop(&mut self) {
        let cell = &self.0.0;
        if cell.state().publish()
            && let Some(waker) = cell.replace_waker(None)
        {
            discard(catch(|| waker.wake()));
        }
    }
}

/// Like `Claimed::run`, for a closure that has no handle.
#[inline]
pub(crate) fn run_untracked(
    work: impl FnOnce(),
    identity: &Identity,
    stop: Option<&StopFlag>,
    observe: impl FnOnce(Outcome<'_>),
) {
    let running = Running {
        task: None,
        stop,
        identity: Some(identity),
    };
    match current::enter(&running, || catch(work)) {
        Ok(()) => observe(Outcome::Completed),
        Err(payload) => {
            observe(Outcome::Panicked(super::error::message_of(&payload)));
            discard(payload);
        }
    }
}
