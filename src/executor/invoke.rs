//! Running a batch of tasks, for all of their results or for the first.

use super::{Rejected, ThreadPoolExecutor};
use crate::task::wait::Deadline;
use crate::task::{Completions, Handle, JoinError};
use std::error::Error;
use std::time::Duration;
use std::{fmt, iter};

impl ThreadPoolExecutor {
    /// Runs every task and returns their results, in the order of `tasks`.
    ///
    /// Each is submitted as by [`submit`](Self::submit). If one is rejected, the earlier ones are
    /// cancelled, and the error holds that one and the rest.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::fixed(2);
    /// let squares = pool.invoke_all((1..=3).map(|n| move || n * n))?;
    /// assert_eq!(squares.into_iter().collect::<Result<Vec<_>, _>>()?, [1, 4, 9]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn invoke_all<F, T>(
        &self,
        tasks: impl IntoIterator<Item = F>,
    ) -> Result<Vec<Result<T, JoinError>>, Rejected<Vec<F>>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        self.invoke_all_timeout(tasks, Duration::MAX)
    }

    /// Like [`invoke_all`](Self::invoke_all), but after `timeout` it cancels the tasks that have
    /// not ended, and returns without waiting for them.
    ///
    /// The timeout covers waiting for room too. A task that
    /// [`CallerRuns`](super::Rejection::CallerRuns) has put on this thread sees its token cancelled
    /// on time, but the call cannot return before that task does.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use tine::{executor::ThreadPoolExecutor, task::CancelToken};
    /// let endless = || while !CancelToken::current().is_cancelled() {};
    /// let pool = ThreadPoolExecutor::single();
    /// let results = pool.invoke_all_timeout([endless], Duration::from_millis(1)).unwrap();
    /// assert!(results[0].as_ref().unwrap_err().is_cancelled());
    /// ```
    pub fn invoke_all_timeout<F, T>(
        &self,
        tasks: impl IntoIterator<Item = F>,
        timeout: Duration,
    ) -> Result<Vec<Result<T, JoinError>>, Rejected<Vec<F>>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        let deadline = Deadline::after(timeout);
        let mut tasks = tasks.into_iter();
        let mut handles = Vec::new();
        while let Some(task) = tasks.next() {
            handles.push(self.submit_one_of(task, &mut tasks, deadline)?);
        }
        let joined: Vec<_> = handles
            .into_iter()
            .map(|task| task.join_by(deadline))
            .collect();
        // Last first, or a running task that stops would let its thread start a queued one.
        let result = |joined: Result<_, Handle<T>>| match joined {
            Ok(result) => result,
            Err(late) if late.cancel() => Err(JoinError::Cancelled),
            Err(just_ended) => just_ended.join(),
        };
        let mut results: Vec<_> = joined.into_iter().rev().map(result).collect();
        results.reverse();
        Ok(results)
    }

    /// Returns the value of the first task to return one, and cancels the others.
    ///
    /// A task that panics or is discarded is passed over. To pass over an `Err` that a task
    /// returns, search a [`Completions`] instead.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::fixed(2);
    /// let mirror = pool.invoke_any(["eu", "us"].map(|region| move || region))?;
    /// assert!(mirror == "eu" || mirror == "us");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn invoke_any<F, T>(
        &self,
        tasks: impl IntoIterator<Item = F>,
    ) -> Result<T, InvokeAnyError<F>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        self.invoke_any_timeout(tasks, Duration::MAX)
    }

    /// Like [`invoke_any`](Self::invoke_any), but gives up after `timeout`, in the same way as
    /// [`invoke_all_timeout`](Self::invoke_all_timeout).
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use tine::{executor::{InvokeAnyError, ThreadPoolExecutor}, task::CancelToken};
    /// let endless = || while !CancelToken::current().is_cancelled() {};
    /// let pool = ThreadPoolExecutor::single();
    /// let first = pool.invoke_any_timeout([endless], Duration::from_millis(1));
    /// assert!(matches!(first, Err(InvokeAnyError::TimedOut)));
    /// ```
    pub fn invoke_any_timeout<F, T>(
        &self,
        tasks: impl IntoIterator<Item = F>,
        timeout: Duration,
    ) -> Result<T, InvokeAnyError<F>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        let deadline = Deadline::after(timeout);
        let mut tasks = tasks.into_iter();
        let mut pending = Completions::new();
        let mut failure = InvokeAnyError::NoTasks;
        while let Some(task) = tasks.next() {
            let handle = self.submit_one_of(task, &mut tasks, deadline);
            pending.push(handle.map_err(InvokeAnyError::Rejected)?);
            // An early value makes the remaining tasks needless.
            while let Some(ended) = pending.next_timeout(Duration::ZERO) {
                match ended {
                    Ok(value) => return Ok(value),
                    Err(error) => failure = InvokeAnyError::AllFailed(error),
                }
            }
            if deadline.has_passed() {
                return Err(InvokeAnyError::TimedOut);
            }
        }
        while !pending.is_empty() {
            match pending.next_by(deadline) {
                Some(Ok(value)) => return Ok(value),
                Some(Err(error)) => failure = InvokeAnyError::AllFailed(error),
                None => return Err(InvokeAnyError::TimedOut),
            }
        }
        Err(failure)
    }

    /// Submits a task that is cancelled if its batch is given up.
    fn submit_one_of<F, T>(
        &self,
        task: F,
        rest: impl Iterator<Item = F>,
        deadline: Deadline,
    ) -> Result<Handle<T>, Rejected<Vec<F>>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        match self.engine.submit_by(task, deadline) {
            Ok(handle) => Ok(handle.cancel_on_drop()),
            Err(rejected) => Err(rejected.map(|task| iter::once(task).chain(rest).collect())),
        }
    }
}

/// Why [`ThreadPoolExecutor::invoke_any`] has no value.
#[non_exhaustive]
pub enum InvokeAnyError<F> {
    /// It was given no tasks.
    NoTasks,
    /// A task was rejected. This holds that task and those after it.
    Rejected(Rejected<Vec<F>>),
    /// No task returned. This is the last one's error.
    AllFailed(JoinError),
    /// No task returned in time.
    TimedOut,
}

impl<F> fmt::Debug for InvokeAnyError<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "InvokeAnyError({self})")
    }
}

impl<F> fmt::Display for InvokeAnyError<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            InvokeAnyError::NoTasks => f.write_str("there were no tasks to run"),
            InvokeAnyError::Rejected(rejected) => rejected.fmt(f),
            InvokeAnyError::AllFailed(last) => write!(f, "every task failed; the last: {last}"),
            InvokeAnyError::TimedOut => f.write_str("no task returned in time"),
        }
    }
}

impl<F> Error for InvokeAnyError<F> {}
