//! The methods that mutable slices get.

/// Parallel ways to change a slice in pieces, and to sort it.
pub trait ParallelSliceMut<T: Send> {
    /// The slice that the other methods work on.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![1, 2].as_parallel_slice_mut(), [1, 2]);
    /// ```
    fn as_parallel_slice_mut(&mut self) -> &mut [T];
}

impl<T: Send> ParallelSliceMut<T> for [T] {
    #[inline]
    fn as_parallel_slice_mut(&mut self) -> &mut [T] {
        self
    }
}
