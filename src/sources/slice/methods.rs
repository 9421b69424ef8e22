//! The methods that shared slices get.

/// Parallel ways to go over a slice in pieces.
pub trait ParallelSlice<T: Sync> {
    /// The slice that the other methods work on.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![1, 2].as_parallel_slice(), [1, 2]);
    /// ```
    fn as_parallel_slice(&self) -> &[T];
}

impl<T: Sync> ParallelSlice<T> for [T] {
    #[inline]
    fn as_parallel_slice(&self) -> &[T] {
        self
    }
}
