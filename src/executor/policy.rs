//! The choices that shape admission.

use super::Task;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// Where a task waits when no thread is free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Queue {
    /// There is always room, so the pool is never saturated.
    #[default]
    Unbounded,
    /// At most this many tasks wait.
    Bounded(usize),
    /// No task waits: it goes to an idle thread or a new one, or the pool is saturated.
    HandOff,
}

/// When a pool grows from its core size to its maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Growth {
    /// Once the queue is full.
    #[default]
    QueueFirst,
    /// Whenever no thread is idle. Tasks queue only at the maximum.
    ThreadsFirst,
}

/// What becomes of a task when the queue is full and the pool is at its maximum.
///
/// It applies to saturation only: after shutdown, every submit is an error.
#[derive(Clone, Default)]
#[non_exhaustive]
pub enum Rejection {
    /// Return an error, which holds the closure.
    #[default]
    Abort,
    /// Run the task on the submitting thread, with the pool's hooks, and so slow that thread down.
    CallerRuns,
    /// Drop the new task.
    Discard,
    /// Drop the task that has waited longest, and queue the new one.
    DiscardOldest,
    /// Wait this long for room, and then return an error. [`Duration::MAX`] means for ever.
    Block(Duration),
    /// Give the task to a function, on the submitting thread. See [`Rejection::custom`].
    Custom(Arc<dyn Fn(Task) + Send + Sync>),
}

impl Rejection {
    /// Gives each task that finds no room to `handler`, which may run it, keep it or drop it.
    ///
    /// The submit returns `Ok`, and the task counts as [handed back](super::Stats::handed_back).
    /// A panic in `handler` reaches the submitter.
    ///
    /// ```
    /// # use tine::executor::{Queue, Rejection, ThreadPoolExecutor};
    /// let overflow = ThreadPoolExecutor::single();
    /// let pool = ThreadPoolExecutor::builder()
    ///     .queue(Queue::HandOff)
    ///     .rejection(Rejection::custom(move |task| drop(overflow.execute(|| task.run()))))
    ///     .build()?;
    /// assert_eq!(pool.submit(|| 1)?.join()?, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn custom(handler: impl Fn(Task) + Send + Sync + 'static) -> Self {
        Rejection::Custom(Arc::new(handler))
    }
}

impl fmt::Debug for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Rejection::Abort => f.write_str("Abort"),
            Rejection::CallerRuns => f.write_str("CallerRuns"),
            Rejection::Discard => f.write_str("Discard"),
            Rejection::DiscardOldest => f.write_str("DiscardOldest"),
            Rejection::Block(timeout) => write!(f, "Block({timeout:?})"),
            Rejection::Custom(_) => f.write_str("Custom(..)"),
        }
    }
}
