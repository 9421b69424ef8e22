//! Naming a task, whatever its type.

use super::Identity;
use super::cell::Runnable;
use std::sync::Arc;

/// A reference to a task of any type, with no duty attached.
#[derive(Clone)]
pub(crate) struct TaskRef(pub(super) Arc<dyn Runnable>);

impl TaskRef {
    /// Tells apart the tasks that exist at one time.
    pub(crate) fn id(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn identity(&self) -> Option<&Identity> {
        self.0.identity().get()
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
