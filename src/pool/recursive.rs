//! Divide and conquer in the manner of Java's `RecursiveTask`.

use super::fork::{Fork, ForkScope, fork_scope};

/// A task that either does its work directly or forks smaller tasks and joins them.
///
/// With `Output = ()` it is Java's `RecursiveAction`.
///
/// ```
/// use tine::pool::{ForkScope, RecursiveTask};
///
/// struct Largest<'a>(&'a [u32]);
///
/// impl<'a> RecursiveTask for Largest<'a> {
///     type Output = u32;
///
///     fn compute<'s>(self, scope: &ForkScope<'_, 's>) -> u32
///     where
///         Self: 's,
///     {
///         if self.0.len() <= 100 {
///             return self.0.iter().copied().max().unwrap_or(0);
///         }
///         let (left, right) = self.0.split_at(self.0.len() / 2);
///         let right = Largest(right).fork(scope);
///         Largest(left).compute(scope).max(right.join())
///     }
/// }
///
/// let numbers: Vec<u32> = (0..5000).collect();
/// assert_eq!(Largest(&numbers).invoke(), 4999);
/// ```
pub trait RecursiveTask: Send + Sized {
    /// The task's result.
    type Output: Send;

    /// Does the work, forking any subtasks in `scope`. The [trait's example](Self) shows it.
    fn compute<'s>(self, scope: &ForkScope<'_, 's>) -> Self::Output
    where
        Self: 's;

    /// Runs the task in the pool and returns its result. The [trait's example](Self) shows it.
    fn invoke(self) -> Self::Output {
        fork_scope(|scope| self.compute(scope))
    }

    /// Offers the task to the pool as a subtask in `scope`. The [trait's example](Self) shows it.
    fn fork<'a, 's>(self, scope: &ForkScope<'a, 's>) -> Fork<'a, Self::Output>
    where
        Self: 's,
    {
        scope.fork(|| self.invoke())
    }
}
