//! Setting a timer.

use super::state::Engine;
use crate::executor::clock::ClockUser;
use crate::executor::{RejectReason, Rejected};
use crate::task::{Body, Handle, Unqueued};
use std::sync::Arc;
use std::time::Duration;

impl Engine {
    pub(in crate::executor) fn schedule<B: Body>(
        self: &Arc<Self>,
        due: Duration,
        body: B,
    ) -> Result<Handle<B::Output>, Rejected<B>> {
        let task = Unqueued::new(body);
        let scheduled = self.update(|books| {
            let is_open = books.is_open();
            let Some(timers) = books.intake.timers.as_mut().filter(|_| is_open) else {
                return books.refuse(RejectReason::Shutdown);
            };
            timers.insert(due, task.ticket());
            books.intake.accepted += 1;
            Ok(())
        });
        self.answer(task, scheduled)
    }

    /// Counts a refusal that needed no look at the books.
    pub(in crate::executor) fn count_rejection(&self) {
        self.update(|books| books.outlet.tally.rejected += 1);
    }
}

impl ClockUser for Engine {
    fn clock_moved(&self) {
        self.update(|books| {
            if let Some(timers) = &mut books.intake.timers {
                timers.watcher = None;
            }
        });
    }
}
