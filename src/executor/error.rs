//! Why an executor could not be built, or did not take a task.

use std::error::Error;
use std::sync::{Mutex, PoisonError};
use std::{fmt, io};

/// Why an executor could not be built or resized.
#[derive(Debug)]
#[non_exhaustive]
pub enum BuildError {
    /// The maximum number of threads is zero.
    NoThreads,
    /// The core size exceeds the maximum.
    CoreAboveMax {
        /// The core size asked for.
        core: usize,
        /// The maximum asked for.
        max: usize,
    },
    /// The pool would grow only when its queue is full, and that queue is unbounded.
    MaxUnreachable {
        /// The core size asked for.
        core: usize,
        /// The maximum asked for.
        max: usize,
    },
    /// The queue is `Bounded(0)`.
    ZeroCapacity,
    /// `DiscardOldest` was asked of a hand-off, which holds no task.
    NothingToDiscard,
    /// A scheduled executor could not start its threads.
    ThreadStart(io::Error),
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BuildError::NoThreads => {
                f.write_str("max_threads is 0, so no task could run: allow at least one thread")
            }
            BuildError::CoreAboveMax { core, max } => write!(
                f,
                "core_threads ({core}) is above max_threads ({max}): lower the one or raise the other"
            ),
            BuildError::MaxUnreachable { core, max } => write!(
                f,
                "max_threads ({max}) would never be reached: the pool grows past core_threads \
                 ({core}) only when its queue is full, and the queue is unbounded. Use \
                 Queue::Bounded, Queue::HandOff or Growth::ThreadsFirst, or make the two sizes equal"
            ),
            BuildError::ZeroCapacity => f.write_str(
                "Queue::Bounded(0) could hold no task: give it a capacity, or use Queue::HandOff",
            ),
            BuildError::NothingToDiscard => f.write_str(
                "Rejection::DiscardOldest needs queued tasks, and Queue::HandOff holds none: \
                 use Queue::Bounded or Rejection::Discard",
            ),
            BuildError::ThreadStart(error) => write!(f, "could not start a thread: {error}"),
        }
    }
}

impl Error for BuildError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            BuildError::ThreadStart(error) => Some(error),
            _ => None,
        }
    }
}

/// Why an executor did not take a task.
#[derive(Debug)]
#[non_exhaustive]
pub enum RejectReason {
    /// The queue is full and the pool is at its maximum.
    Saturated,
    /// The pool stayed saturated for the whole of [`Rejection::Block`](super::Rejection::Block).
    TimedOut,
    /// The executor has been shut down.
    Shutdown,
    /// The task needed a new thread, which could not be started.
    ThreadStart(io::Error),
    /// A periodic task was given a period of zero.
    ZeroPeriod,
}

impl fmt::Display for RejectReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RejectReason::Saturated => f.write_str("every thread is busy and the queue is full"),
            RejectReason::TimedOut => f.write_str("timed out waiting for room in the queue"),
            RejectReason::Shutdown => f.write_str("the executor is shut down"),
            RejectReason::ThreadStart(error) => write!(f, "could not start a thread: {error}"),
            RejectReason::ZeroPeriod => f.write_str("the period of a repeating task is zero"),
        }
    }
}

impl Error for RejectReason {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            RejectReason::ThreadStart(error) => Some(error),
            _ => None,
        }
    }
}

/// A task that an executor did not take, and the reason.
pub struct Rejected<F> {
    /// Never locked: the mutex makes the error `Sync` even if the closure is not.
    task: Mutex<F>,
    reason: RejectReason,
}

impl<F> Rejected<F> {
    pub(super) fn new(task: F, reason: RejectReason) -> Self {
        let task = task.into();
        Rejected { task, reason }
    }

    pub(super) fn map<G>(self, convert: impl FnOnce(F) -> G) -> Rejected<G> {
        let (task, reason) = self.into_parts();
        Rejected::new(convert(task), reason)
    }

    /// The closure and the reason.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// pool.shutdown();
    /// let (_task, reason) = pool.execute(|| ()).unwrap_err().into_parts();
    /// assert_eq!(reason.to_string(), "the executor is shut down");
    /// ```
    pub fn into_parts(self) -> (F, RejectReason) {
        let task = self.task.into_inner();
        (task.unwrap_or_else(PoisonError::into_inner), self.reason)
    }

    /// Why the task was not taken.
    ///
    /// ```
    /// # use tine::executor::{RejectReason, ThreadPoolExecutor};
    /// let pool = ThreadPoolExecutor::single();
    /// pool.shutdown();
    /// let rejected = pool.execute(|| ()).unwrap_err();
    /// assert!(matches!(rejected.reason(), RejectReason::Shutdown));
    /// ```
    pub fn reason(&self) -> &RejectReason {
        &self.reason
    }

    /// The closure, which has not run.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// pool.shutdown();
    /// let task = pool.submit(|| 6 * 7).unwrap_err().into_inner();
    /// assert_eq!(task(), 42);
    /// ```
    pub fn into_inner(self) -> F {
        self.into_parts().0
    }
}

impl<F> fmt::Debug for Rejected<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rejected")
            .field("reason", &self.reason)
            .finish_non_exhaustive()
    }
}

impl<F> fmt::Display for Rejected<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the task was rejected: {}", self.reason)
    }
}

impl<F> Error for Rejected<F> {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.reason.source()
    }
}
