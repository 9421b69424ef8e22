//! A task that nobody has claimed yet.

use super::cell::{Body, Cell, Runnable};
use super::{Claimed, Handle, Owner};
use std::sync::{Arc, Weak};

/// A new task, whose body can still be taken back.
pub(crate) struct Unqueued<B: Body>(Arc<Cell<B>>);

impl<B: Body> Unqueued<B> {
    pub(crate) fn new(body: B) -> Self {
        Unqueued(Arc::new(Cell::new(body)))
    }

    /// The queue's side of the task. Take one, or else call `into_body`.
    pub(crate) fn ticket(&self) -> Ticket {
        Ticket::new(TaskRef(self.0.clone()))
    }

    pub(crate) fn into_handle(self, owner: Weak<dyn Owner>) -> Handle<B::Output> {
        Handle::new(self.0, owner)
    }

    pub(crate) fn into_body(self) -> B {
        self.0.take_body()
    }
}

/// A reference to a task of any type, with no duty attached.
#[derive(Clone)]
pub(crate) struct TaskRef(pub(super) Arc<dyn Runnable>);

impl TaskRef {
    /// Claims the task where it stands. Its ticket goes stale.
    pub(crate) fn claim(&self) -> Option<Claimed> {
        self.0.state().claim().then(|| Claimed::new(self.clone()))
    }

    /// Tells apart the tasks that exist at one time.
    pub(crate) fn id(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn is_claimed(&self) -> bool {
        self.0.state().is_claimed()
    }

    /// Notes that the owner has given the ticket away.
    pub(crate) fn disown(&self) {
        self.0.state().disown();
    }

    pub(crate) fn is_disowned(&self) -> bool {
        self.0.state().is_disowned()
    }
}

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
