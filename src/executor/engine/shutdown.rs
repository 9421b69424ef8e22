//! From refusing new tasks to joining the last thread.

use super::books::{Books, Phase};
use super::state::Engine;
use crate::executor::Task;
use crate::executor::job::{Job, Work};
use crate::sync::lock;
use crate::task::DiscardReason;
use crate::task::wait::Deadline;
use crate::unwind::discard;

impl Engine {
    pub(in crate::executor) fn shutdown(&self) {
        self.close(|_| Vec::new());
    }

    pub(in crate::executor) fn shutdown_now(&self) -> Vec<Task> {
        self.close(|books| {
            // Under the locks, or a task that stopped at once would let its worker take another.
            self.stop.raise();
            match &mut books.intake.timers {
                Some(timers) => std::iter::from_fn(|| timers.pop_due()).collect(),
                None => books.take_backlog(usize::MAX),
            }
        })
    }

    /// Cancels the timers that are not due, and hands back what `take` removes.
    fn close(&self, take: impl FnOnce(&mut Books<'_>) -> Vec<Job>) -> Vec<Task> {
        let (early, tasks, sleepers) = self.update(|books| {
            if books.is_open() {
                books.intake.phase = Phase::Draining;
            }
            // Termination waits for the cancellations below, as it does for a worker's last result.
            books.intake.crew.leaving += 1;
            let timers = books.intake.timers.as_mut();
            let early = timers.map_or_else(Vec::new, |timers| timers.claim_those_not_due());
            let jobs = take(books).into_iter();
            let tasks = jobs.map(|job| books.hand_back(job)).collect();
            (early, tasks, books.intake.crew.rouse_all())
        });
        sleepers.iter().for_each(|sleeper| sleeper.unpark());
        for claimed in early {
            self.discard(Work::Tracked(claimed), DiscardReason::Cancelled);
        }
        self.update(|books| books.intake.crew.leaving -= 1);
        tasks
    }

    pub(in crate::executor) fn is_shutdown(&self) -> bool {
        lock(&self.intake).phase != Phase::Open
    }

    pub(in crate::executor) fn is_terminated(&self) -> bool {
        lock(&self.intake).phase == Phase::Terminated
    }

    pub(in crate::executor) fn await_termination(&self, deadline: Deadline) -> bool {
        drop(deadline.wait(&self.changed, lock(&self.intake), |intake| {
            intake.phase == Phase::Terminated
        }));
        self.is_terminated()
    }

    /// What dropping an executor does.
    pub(in crate::executor) fn shutdown_and_join(&self) {
        self.shutdown();
        // A worker would wait for itself, and a task may be waiting for a thread that has panicked.
        if self.owns_this_thread() || std::thread::panicking() {
            return;
        }
        self.await_termination(Deadline::NEVER);
        let last = lock(&self.intake).crew.last_to_end.take();
        discard(last.map(|thread| thread.join()));
    }
}
