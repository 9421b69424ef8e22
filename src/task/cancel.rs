//! How a running task learns that it is no longer wanted.

use super::{Cancelled, StopFlag, TaskRef, current};
use std::fmt;

/// Tells a running task whether it has been cancelled. Clone it to share it with other threads.
///
/// Nothing interrupts a task: it stops when it looks at its token and chooses to. Once the token
/// has said so, the handle gives [`JoinError::Cancelled`](super::JoinError::Cancelled) whatever the
/// task returns, so a partial result is never taken for a whole one.
#[derive(Clone)]
pub struct CancelToken {
    task: Option<TaskRef>,
    stop: Option<StopFlag>,
}

impl CancelToken {
    /// The token of the task that this thread is working for, also in the loops, joins and scopes
    /// that the task waits for. Outside a task, as in a detached `spawn`, it is never cancelled.
    ///
    /// ```
    /// # use tine::task::CancelToken;
    /// assert!(!CancelToken::current().is_cancelled());
    /// ```
    pub fn current() -> Self {
        current::with(|running| CancelToken {
            task: running.and_then(|running| running.task.cloned()),
            stop: running.and_then(|running| running.stop.cloned()),
        })
    }

    /// Whether the task should stop.
    ///
    /// ```
    /// # use tine::{executor::ThreadPoolExecutor, task::CancelToken};
    /// let pool = ThreadPoolExecutor::single();
    /// pool.execute(|| {
    ///     let token = CancelToken::current();
    ///     while !token.is_cancelled() {
    ///         std::thread::yield_now();
    ///     }
    /// })?;
    /// pool.shutdown_now();
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_cancelled(&self) -> bool {
        let state = self.task.as_ref().map(|task| task.0.state());
        if state.is_some_and(|state| state.is_cancelled()) {
            return true;
        }
        let stopped = self.stop.as_ref().is_some_and(StopFlag::is_raised);
        if stopped && let Some(state) = state {
            // Only a task that has heard of the stop can have cut its work short.
            state.cancel();
        }
        stopped
    }

    /// [`is_cancelled`](Self::is_cancelled) for use with `?`.
    ///
    /// ```
    /// # use tine::{executor::ThreadPoolExecutor, task::CancelToken};
    /// let pool = ThreadPoolExecutor::single();
    /// let endless = pool.submit(|| {
    ///     let token = CancelToken::current();
    ///     (0..u64::MAX).try_for_each(|_| token.check())
    /// })?;
    /// endless.cancel();
    /// assert!(endless.join().unwrap_err().is_cancelled());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }
}

impl fmt::Debug for CancelToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CancelToken").finish_non_exhaustive()
    }
}
