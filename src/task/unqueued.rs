//! A task before it is queued.

use super::cell::{Body, Cell, Runnable};
use super::{Handle, Identity, Owner, TaskRef, Ticket};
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

    /// [`ticket`](Self::ticket), for an executor's task.
    pub(crate) fn ticket_as(&self, identity: Identity) -> Ticket {
        self.0.identity().get_or_init(|| identity);
        self.ticket()
    }

    pub(crate) fn into_handle(self, owner: Weak<dyn Owner>) -> Handle<B::Output> {
        Handle::new(self.0, owner)
    }

    pub(crate) fn into_body(self) -> B {
        self.0.take_body().0
    }
}
