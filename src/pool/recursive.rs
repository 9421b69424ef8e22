//! Divide and conquer in the manner of Java's `RecursiveTask`.

use super::fork::{Fork, fork_scope};
use std::fmt;

/// A task that either does its work directly, or forks smaller tasks and joins them.
///
/// With `Output = ()` it is Java's `RecursiveAction`. For subtasks of several types, use
/// [`fork_scope`] itself.
///
/// ```
/// use tine::pool::{RecursiveTask, Subtasks};
///
/// struct Largest<'a>(&'a [u32]);
///
/// impl RecursiveTask for Largest<'_> {
///     type Output = u32;
///
///     fn compute(self, subtasks: &Subtasks<Self>) -> u32 {
///         if self.0.len() <= 100 {
///             return self.0.iter().copied().max().unwrap_or(0);
///         }
///         let (left, right) = self.0.split_at(self.0.len() / 2);
///         let right = subtasks.fork(Largest(right));
///         Largest(left).compute(subtasks).max(right.join())
///     }
/// }
///
/// let numbers: Vec<u32> = (0..5000).collect();
/// assert_eq!(Largest(&numbers).invoke(), 4999);
/// ```
pub trait RecursiveTask: Send + Sized {
    /// The task's result.
    type Output: Send;

    /// Does the work. The [trait's example](Self) shows it.
    fn compute(self, subtasks: &Subtasks<'_, Self>) -> Self::Output;

    /// Runs the task in the pool, and returns its result. The [trait's example](Self) shows it.
    fn invoke(self) -> Self::Output {
        fork_scope(|scope| self.compute(&Subtasks(&|task| scope.fork(|| task.invoke()))))
    }
}

/// Where a [`RecursiveTask`] forks more of its kind. All of them are done before its `invoke` returns.
pub struct Subtasks<'a, T: RecursiveTask>(&'a dyn Fn(T) -> Fork<'a, T::Output>);

impl<'a, T: RecursiveTask> Subtasks<'a, T> {
    /// Offers `task` to the pool. The [trait's example](RecursiveTask) shows it.
    pub fn fork(&self, task: T) -> Fork<'a, T::Output> {
        self.0(task)
    }
}

impl<T: RecursiveTask> fmt::Debug for Subtasks<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subtasks").finish_non_exhaustive()
    }
}
