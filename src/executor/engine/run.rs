//! Running or discarding one task, with its hooks and counters.

use super::state::{Engine, lock_briefly};
use crate::executor::job::{Duty, Work};
use crate::executor::stats::{Ending, Record};
use crate::task::{
    Claimed, DiscardReason, Help, Outcome, Owner, Ran, StopFlag, TaskRef, Unpublished,
    run_untracked,
};
use crate::unwind::discard;
use std::time::{Duration, Instant};

impl Engine {
    /// The caller counts the record, and then publishes the result.
    #[inline(always)]
    pub(super) fn run(&self, work: Work, stop: &StopFlag) -> (Record, Option<Unpublished>) {
        if self.is_watched() {
            return self.run_watched(work, stop);
        }
        let mut ending = Ending::Completed;
        let unpublished = self.run_observed(work, stop, |outcome| ending = Ending::of(outcome));
        (Record { ending, time: None }, unpublished)
    }

    #[inline]
    fn is_watched(&self) -> bool {
        let hooks = &self.settings.hooks;
        self.settings.time_tasks || hooks.before_task.is_some() || hooks.after_task.is_some()
    }

    #[inline(never)]
    fn run_watched(&self, work: Work, stop: &StopFlag) -> (Record, Option<Unpublished>) {
        let (hooks, time_tasks) = (&self.settings.hooks, self.settings.time_tasks);
        let identity = work.identity();
        identity.enter(|| hooks.before_task());
        let start = (time_tasks || hooks.after_task.is_some()).then(Instant::now);
        let mut record = Record::default();
        let unpublished = self.run_observed(work, stop, |outcome| {
            record.ending = Ending::of(outcome);
            if let Some(time) = start.map(|start| start.elapsed()) {
                record.time = time_tasks.then_some(time);
                identity.enter(|| hooks.after_task(outcome, time));
            }
        });
        (record, unpublished)
    }

    #[inline(always)]
    fn run_observed(
        &self,
        work: Work,
        stop: &StopFlag,
        observe: impl FnMut(Outcome<'_>),
    ) -> Option<Unpublished> {
        match work.into_duty() {
            Duty::Untracked(thunk, identity) => {
                run_untracked(|| thunk.call(), &identity, Some(stop), observe);
                None
            }
            Duty::Tracked(claimed) => match claimed.run(Some(stop), observe) {
                Ran::Ended(unpublished) => Some(unpublished),
                Ran::Again(claimed, due) => self.repeat(claimed, due),
            },
        }
    }

    /// Schedules the next run of a periodic task, which counts as a task of its own.
    fn repeat(&self, claimed: Claimed, due: Duration) -> Option<Unpublished> {
        let scheduled = self.update(|books| {
            books.intake.accepted += 1;
            let is_open = books.is_open();
            match books.intake.timers.as_mut().filter(|_| is_open) {
                Some(timers) => claimed.unclaim().map(|ticket| timers.insert(due, ticket)),
                None => Err(claimed),
            }
        });
        self.discard(Work::Tracked(scheduled.err()?), DiscardReason::Cancelled)
    }

    /// Runs a task on a thread that is in the middle of something else.
    pub(super) fn run_here(&self, work: Work, stop: &StopFlag) {
        let (record, _publish_last) = self.run(work, stop);
        lock_briefly(&self.outlet).tally.add(record);
    }

    /// The handle settles when the returned value is dropped.
    pub(super) fn discard(&self, work: Work, reason: DiscardReason) -> Option<Unpublished> {
        let identity = work.identity();
        let (reason, unpublished) = match work.into_duty() {
            Duty::Untracked(thunk, _) => {
                discard(thunk);
                (reason, None)
            }
            Duty::Tracked(claimed) => {
                let (reason, unpublished) = claimed.discard(reason);
                (reason, Some(unpublished))
            }
        };
        lock_briefly(&self.outlet).tally.add_discard(reason);
        identity.enter(|| self.settings.hooks.on_discard(reason));
        unpublished
    }
}

impl Owner for Engine {
    fn withdraw(&self, task: &TaskRef) {
        if let Some(claimed) = self.update(|books| books.withdraw(task)) {
            self.discard(Work::Tracked(claimed), DiscardReason::Cancelled);
        }
    }

    fn help(&self, task: &TaskRef) -> Help {
        if !self.owns_this_thread() {
            return Help::NotNeeded;
        }
        let claimed = self.update(|books| {
            let timers = books.intake.timers.as_ref();
            match timers.and_then(|timers| timers.patience_for(task)) {
                Some(delay) => Err(Help::Later(delay)),
                None => books.withdraw(task).ok_or(Help::NotNeeded),
            }
        });
        match claimed {
            Ok(claimed) => {
                self.run_here(Work::Tracked(claimed), &self.stop);
                Help::Ran
            }
            Err(help) => help,
        }
    }
}
