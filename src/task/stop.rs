//! Stopping all of an executor's tasks.

use super::wait::Deadline;
use crate::sync::atomic::AtomicBool;
use crate::sync::atomic::Ordering::{Acquire, Release};
use std::sync::Arc;

/// Cancels the tokens of many tasks at once, with no list of those tasks.
#[derive(Clone, Default)]
pub(crate) struct StopFlag(Arc<AtomicBool>, Deadline);

impl StopFlag {
    /// The same flag, for a task that is to see it raised from `deadline` on.
    pub(crate) fn or_at(&self, deadline: Deadline) -> StopFlag {
        StopFlag(self.0.clone(), deadline)
    }

    pub(crate) fn raise(&self) {
        // Release: pairs with `is_raised`.
        self.0.store(true, Release);
    }

    pub(super) fn is_raised(&self) -> bool {
        // Acquire: pairs with `raise`.
        self.0.load(Acquire) || self.1.has_passed()
    }
}
