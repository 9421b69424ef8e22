//! The methods that shared slices get.

use super::{
    ArrayWindows, ChunkBy, Chunks, ChunksExact, RChunks, RChunksExact, Split, SplitInclusive,
    Windows,
};

/// Parallel ways to go over a slice in pieces.
pub trait ParallelSlice<T: Sync> {
    /// The slice that the other methods work on.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![1, 2].as_parallel_slice(), [1, 2]);
    /// ```
    fn as_parallel_slice(&self) -> &[T];

    /// Goes over the slice `chunk_size` items at a time. The last chunk may be shorter.
    ///
    /// # Panics
    ///
    /// If `chunk_size` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let sums = [1, 2, 3, 4, 5].par_chunks(2).map(|part| part.iter().sum());
    /// assert_eq!(sums.collect::<Vec<i32>>(), [3, 7, 5]);
    /// ```
    #[inline]
    #[track_caller]
    fn par_chunks(&self, chunk_size: usize) -> Chunks<'_, T> {
        Chunks::new(self.as_parallel_slice(), chunk_size)
    }

    /// [`par_chunks`](Self::par_chunks) with only the full chunks. The items after them are the
    /// [`remainder`](ChunksExact::remainder).
    ///
    /// # Panics
    ///
    /// If `chunk_size` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let sums = [1, 2, 3, 4, 5].par_chunks_exact(2).map(|part| part.iter().sum());
    /// assert_eq!(sums.collect::<Vec<i32>>(), [3, 7]);
    /// ```
    #[inline]
    #[track_caller]
    fn par_chunks_exact(&self, chunk_size: usize) -> ChunksExact<'_, T> {
        ChunksExact::new(self.as_parallel_slice(), chunk_size)
    }

    /// [`par_chunks`](Self::par_chunks) from the back, so that a short chunk lies at the front.
    ///
    /// # Panics
    ///
    /// If `chunk_size` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let sums = [1, 2, 3, 4, 5].par_rchunks(2).map(|part| part.iter().sum());
    /// assert_eq!(sums.collect::<Vec<i32>>(), [9, 5, 1]);
    /// ```
    #[inline]
    #[track_caller]
    fn par_rchunks(&self, chunk_size: usize) -> RChunks<'_, T> {
        RChunks::new(self.as_parallel_slice(), chunk_size)
    }

    /// [`par_rchunks`](Self::par_rchunks) with only the full chunks. The items before them are the
    /// [`remainder`](RChunksExact::remainder).
    ///
    /// # Panics
    ///
    /// If `chunk_size` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let sums = [1, 2, 3, 4, 5].par_rchunks_exact(2).map(|part| part.iter().sum());
    /// assert_eq!(sums.collect::<Vec<i32>>(), [9, 5]);
    /// ```
    #[inline]
    #[track_caller]
    fn par_rchunks_exact(&self, chunk_size: usize) -> RChunksExact<'_, T> {
        RChunksExact::new(self.as_parallel_slice(), chunk_size)
    }

    /// Yields every run of `window_size` neighbours. A slice shorter than that has none.
    ///
    /// # Panics
    ///
    /// If `window_size` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let sums = [1, 2, 3, 4, 5].par_windows(3).map(|part| part.iter().sum());
    /// assert_eq!(sums.collect::<Vec<i32>>(), [6, 9, 12]);
    /// ```
    #[inline]
    #[track_caller]
    fn par_windows(&self, window_size: usize) -> Windows<'_, T> {
        Windows::new(self.as_parallel_slice(), window_size)
    }

    /// [`par_windows`](Self::par_windows) with each window as an array.
    ///
    /// # Panics
    ///
    /// If `N` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let climbs = [10, 14, 13].par_array_windows().map(|[from, to]| to - from);
    /// assert_eq!(climbs.collect::<Vec<_>>(), [4, -1]);
    /// ```
    #[inline]
    #[track_caller]
    fn par_array_windows<const N: usize>(&self) -> ArrayWindows<'_, T, N> {
        ArrayWindows(self.par_windows(N))
    }

    /// Yields what lies between the items that `separator` accepts: one piece more than there are
    /// separators, empty pieces included.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let sums = [1, 2, 0, 3, 4, 0].par_split(|&n| n == 0).map(|part| part.iter().sum());
    /// assert_eq!(sums.collect::<Vec<i32>>(), [3, 7, 0]);
    /// ```
    #[inline]
    fn par_split<P>(&self, separator: P) -> Split<'_, T, P>
    where
        P: Fn(&T) -> bool + Sync + Send,
    {
        Split(self.as_parallel_slice(), separator)
    }

    /// Ends a piece after each item that `separator` accepts. No piece is empty.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let sums = [1, 9, 2].par_split_inclusive(|&n| n > 8).map(|part| part.iter().sum());
    /// assert_eq!(sums.collect::<Vec<i32>>(), [10, 2]);
    /// ```
    #[inline]
    fn par_split_inclusive<P>(&self, separator: P) -> SplitInclusive<'_, T, P>
    where
        P: Fn(&T) -> bool + Sync + Send,
    {
        SplitInclusive(self.as_parallel_slice(), separator)
    }

    /// Yields the longest runs in which `pred` holds for each item and the next.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let sums = [1, 5, 2, 3].par_chunk_by(|a, b| a < b).map(|part| part.iter().sum());
    /// assert_eq!(sums.collect::<Vec<i32>>(), [6, 5]);
    /// ```
    #[inline]
    fn par_chunk_by<F>(&self, pred: F) -> ChunkBy<'_, T, F>
    where
        F: Fn(&T, &T) -> bool + Sync + Send,
    {
        ChunkBy(self.as_parallel_slice(), pred)
    }
}

impl<T: Sync> ParallelSlice<T> for [T] {
    #[inline]
    fn as_parallel_slice(&self) -> &[T] {
        self
    }
}
