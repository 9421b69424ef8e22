//! A task that an executor has given up.

use super::job::Job;
use crate::task::Identity;
use std::fmt;

/// A task that `shutdown_now` or a custom rejection handler was handed.
///
/// Dropping it settles its handle, if it has one, with
/// [`DiscardReason::Abandoned`](crate::task::DiscardReason::Abandoned). Until then the handle can
/// still cancel it.
pub struct Task(Job);

impl Task {
    pub(super) fn new(job: Job) -> Self {
        Task(job)
    }

    /// The task's number and name.
    ///
    /// ```
    /// # use tine::{executor::ThreadPoolExecutor, task::CancelToken};
    /// let pool = ThreadPoolExecutor::single();
    /// pool.execute(|| while !CancelToken::current().is_cancelled() {})?;
    /// pool.named("report").execute(|| ())?;
    /// assert_eq!(pool.shutdown_now()[0].identity().to_string(), "#2 report");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn identity(&self) -> Identity {
        self.0.identity()
    }

    /// Runs the task on this thread, without the executor's hooks or counters.
    ///
    /// A panic goes to the task's handle, or to the caller if the task came from `execute`.
    /// A periodic task runs once, and is then abandoned.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// let _busy = pool.submit(|| ())?;
    /// let last = pool.submit(|| 42)?;
    /// for task in pool.shutdown_now() {
    ///     task.run();
    /// }
    /// assert_eq!(last.join()?, 42);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(self) {
        self.0.run_alone();
    }
}

impl fmt::Debug for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Task")
            .field("identity", &self.identity())
            .finish_non_exhaustive()
    }
}
