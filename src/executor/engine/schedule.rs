//! Setting a timer.

use super::state::Engine;
use crate::executor::clock::ClockUser;
use crate::executor::job::Name;
use crate::executor::{RejectReason, Rejected};
use crate::task::{Body, Handle, Identity, Unqueued};
use std::sync::Arc;
use std::time::Duration;

impl Engine {
    pub(in crate::executor) fn schedule<B: Body>(
        self: &Arc<Self>,
        due: Duration,
        body: B,
        name: Name,
    ) -> Result<Handle<B::Output>, Rejected<B>> {
        let task = Unqueued::new(body);
        let scheduled = self.update(|books| {
            if !books.is_open() {
                return books.refuse(RejectReason::Shutdown);
            }
            let ticket = task.ticket_as(Identity::new(books.intake.enrol(), name));
            let timers = books.intake.timers.as_mut();
            timers.expect("the engine has a clock").insert(due, ticket);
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
