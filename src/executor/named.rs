//! Submitting a task under a name.

use super::job::Name;
use std::sync::Arc;

/// An executor, and the name for one task. It comes from the executor's `named`, and has the same
/// ways to submit a task.
#[must_use = "no task has been submitted yet"]
#[derive(Debug)]
pub struct Named<'a, E> {
    pub(super) executor: &'a E,
    pub(super) name: Name,
}

impl<'a, E> Named<'a, E> {
    pub(super) fn new(executor: &'a E, name: Arc<str>) -> Self {
        let name = Some(name);
        Named { executor, name }
    }
}
