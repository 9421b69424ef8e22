//! The user's callbacks. A panic in one is printed like any other, and goes no further.

use crate::task::{DiscardReason, Outcome};
use crate::unwind::{catch, discard};
use std::time::Duration;

type AfterTask = dyn Fn(Outcome<'_>, Duration) + Send + Sync;

#[derive(Default)]
pub(super) struct Hooks {
    pub(super) before_task: Option<Box<dyn Fn() + Send + Sync>>,
    pub(super) after_task: Option<Box<AfterTask>>,
    pub(super) on_discard: Option<Box<dyn Fn(DiscardReason) + Send + Sync>>,
    pub(super) on_terminate: std::sync::Mutex<Option<Box<dyn FnOnce() + Send>>>,
}

impl Hooks {
    #[inline]
    pub(super) fn before_task(&self) {
        if let Some(hook) = &self.before_task {
            discard(catch(hook));
        }
    }

    pub(super) fn after_task(&self, outcome: Outcome<'_>, time: Duration) {
        if let Some(hook) = &self.after_task {
            discard(catch(|| hook(outcome, time)));
        }
    }

    pub(super) fn on_discard(&self, reason: DiscardReason) {
        if let Some(hook) = &self.on_discard {
            discard(catch(|| hook(reason)));
        }
    }

    pub(super) fn on_terminate(&self) {
        let hook = self
            .on_terminate
            .lock()
            .map_or(None, |mut hook| hook.take());
        discard(hook.map(catch));
    }
}
