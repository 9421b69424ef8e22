//! The methods that mutable slices get.

use super::{
    ChunkByMut, ChunksExactMut, ChunksMut, RChunksExactMut, RChunksMut, SplitInclusiveMut, SplitMut,
};

use super::sort;
use std::cmp::Ordering;

/// Parallel ways to change a slice in pieces, and to sort it.
pub trait ParallelSliceMut<T: Send> {
    /// The slice that the other methods work on.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![1, 2].as_parallel_slice_mut(), [1, 2]);
    /// ```
    fn as_parallel_slice_mut(&mut self) -> &mut [T];

    /// [`par_chunks`](super::ParallelSlice::par_chunks) with mutable chunks.
    ///
    /// # Panics
    ///
    /// If `chunk_size` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut items = [1, 2, 3, 4, 5];
    /// items.par_chunks_mut(3).for_each(|part| part.reverse());
    /// assert_eq!(items, [3, 2, 1, 5, 4]);
    /// ```
    #[inline]
    #[track_caller]
    fn par_chunks_mut(&mut self, chunk_size: usize) -> ChunksMut<'_, T> {
        ChunksMut::new(self.as_parallel_slice_mut(), chunk_size)
    }

    /// [`par_chunks_exact`](super::ParallelSlice::par_chunks_exact) with mutable chunks.
    ///
    /// # Panics
    ///
    /// If `chunk_size` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut items = [1, 2, 3, 4, 5];
    /// items.par_chunks_exact_mut(3).for_each(|part| part.reverse());
    /// assert_eq!(items, [3, 2, 1, 4, 5]);
    /// ```
    #[inline]
    #[track_caller]
    fn par_chunks_exact_mut(&mut self, chunk_size: usize) -> ChunksExactMut<'_, T> {
        ChunksExactMut::new(self.as_parallel_slice_mut(), chunk_size)
    }

    /// [`par_rchunks`](super::ParallelSlice::par_rchunks) with mutable chunks.
    ///
    /// # Panics
    ///
    /// If `chunk_size` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut items = [1, 2, 3, 4, 5];
    /// items.par_rchunks_mut(3).for_each(|part| part.reverse());
    /// assert_eq!(items, [2, 1, 5, 4, 3]);
    /// ```
    #[inline]
    #[track_caller]
    fn par_rchunks_mut(&mut self, chunk_size: usize) -> RChunksMut<'_, T> {
        RChunksMut::new(self.as_parallel_slice_mut(), chunk_size)
    }

    /// [`par_rchunks_exact`](super::ParallelSlice::par_rchunks_exact) with mutable chunks.
    ///
    /// # Panics
    ///
    /// If `chunk_size` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut items = [1, 2, 3, 4, 5];
    /// items.par_rchunks_exact_mut(3).for_each(|part| part.reverse());
    /// assert_eq!(items, [1, 2, 5, 4, 3]);
    /// ```
    #[inline]
    #[track_caller]
    fn par_rchunks_exact_mut(&mut self, chunk_size: usize) -> RChunksExactMut<'_, T> {
        RChunksExactMut::new(self.as_parallel_slice_mut(), chunk_size)
    }

    /// [`par_split`](super::ParallelSlice::par_split) with mutable pieces.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut items = [1, 2, 0, 3, 4, 0];
    /// items.par_split_mut(|&n| n == 0).for_each(|part| part.reverse());
    /// assert_eq!(items, [2, 1, 0, 4, 3, 0]);
    /// ```
    #[inline]
    fn par_split_mut<P>(&mut self, separator: P) -> SplitMut<'_, T, P>
    where
        P: Fn(&T) -> bool + Sync + Send,
    {
        SplitMut(self.as_parallel_slice_mut(), separator)
    }

    /// [`par_split_inclusive`](super::ParallelSlice::par_split_inclusive) with mutable pieces.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut items = [1, 2, 0, 3, 4, 0];
    /// items.par_split_inclusive_mut(|&n| n == 0).for_each(|part| part.reverse());
    /// assert_eq!(items, [0, 2, 1, 0, 4, 3]);
    /// ```
    #[inline]
    fn par_split_inclusive_mut<P>(&mut self, separator: P) -> SplitInclusiveMut<'_, T, P>
    where
        P: Fn(&T) -> bool + Sync + Send,
    {
        SplitInclusiveMut(self.as_parallel_slice_mut(), separator)
    }

    /// [`par_chunk_by`](super::ParallelSlice::par_chunk_by) with mutable chunks.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut items = [1, 5, 2, 3];
    /// items.par_chunk_by_mut(|a, b| a < b).for_each(|part| part.reverse());
    /// assert_eq!(items, [5, 1, 3, 2]);
    /// ```
    #[inline]
    fn par_chunk_by_mut<F>(&mut self, pred: F) -> ChunkByMut<'_, T, F>
    where
        F: Fn(&T, &T) -> bool + Sync + Send,
    {
        ChunkByMut(self.as_parallel_slice_mut(), pred)
    }

    /// Sorts the slice in parallel, and keeps equal items in their order.
    ///
    /// It takes O(n log n) comparisons at worst, and far fewer if the slice is nearly sorted or has
    /// few distinct items. It allocates at most as much memory as the slice takes.
    ///
    /// Primitive integers go through a radix sort, which is several times as fast, and takes up to
    /// a megabyte more for each thread. So do the integer keys of the sorts that take a `key`.
    ///
    /// If a comparison panics, the panic reaches the caller. If comparisons contradict each other,
    /// as those of floats with NaN do, the sort returns as usual. Either way the slice still holds
    /// every item once, in an unspecified order. This goes for all the sorts.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut rivers = ["Rhine", "Danube", "Loire"];
    /// rivers.par_sort();
    /// assert_eq!(rivers, ["Danube", "Loire", "Rhine"]);
    /// ```
    fn par_sort(&mut self)
    where
        T: Ord,
    {
        sort::stable_by_value(self.as_parallel_slice_mut());
    }

    /// Like [`par_sort`](Self::par_sort), in the order that `compare` gives.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut prices = [2.5, 0.75, 12.0];
    /// prices.par_sort_by(f64::total_cmp);
    /// assert_eq!(prices, [0.75, 2.5, 12.0]);
    /// ```
    fn par_sort_by<F>(&mut self, compare: F)
    where
        F: Fn(&T, &T) -> Ordering + Sync,
    {
        sort::stable(self.as_parallel_slice_mut(), &sort::by_comparator(compare));
    }

    /// Like [`par_sort`](Self::par_sort), in the order of the keys that `key` gives.
    ///
    /// An item's key is computed many times. If that is slow, use
    /// [`par_sort_by_cached_key`](Self::par_sort_by_cached_key).
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut trees = ["birch", "oak", "alder", "elm"];
    /// trees.par_sort_by_key(|tree| tree.len());
    /// assert_eq!(trees, ["oak", "elm", "birch", "alder"]);
    /// ```
    fn par_sort_by_key<K, F>(&mut self, key: F)
    where
        K: Ord,
        F: Fn(&T) -> K + Sync,
    {
        sort::stable_by_key(self.as_parallel_slice_mut(), key);
    }

    /// Like [`par_sort_by_key`](Self::par_sort_by_key), but calls `key` at most once for each item.
    ///
    /// It allocates room for up to two keys and two pointers for each item, and for one item in 32.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut files = ["README", "build.rs", "Cargo.toml"];
    /// files.par_sort_by_cached_key(|name| name.to_lowercase());
    /// assert_eq!(files, ["build.rs", "Cargo.toml", "README"]);
    /// ```
    fn par_sort_by_cached_key<K, F>(&mut self, key: F)
    where
        F: Fn(&T) -> K + Sync,
        K: Ord + Send,
    {
        sort::by_cached_key(self.as_parallel_slice_mut(), key);
    }

    /// Sorts the slice in parallel and in place. Equal items may change their order.
    ///
    /// It is usually faster than [`par_sort`](Self::par_sort), unless the slice is a few sorted runs
    /// joined together. It takes O(n log n) comparisons at worst. The same input gives the same
    /// output on any number of threads.
    ///
    /// It allocates only for the radix sort of integers or integer keys: less than a megabyte for
    /// each thread, however long the slice is.
    /// [`par_sort_unstable_by`](Self::par_sort_unstable_by) never does.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut ports = [8080, 22, 443];
    /// ports.par_sort_unstable();
    /// assert_eq!(ports, [22, 443, 8080]);
    /// ```
    fn par_sort_unstable(&mut self)
    where
        T: Ord,
    {
        sort::unstable(self.as_parallel_slice_mut(), &sort::Natural);
    }

    /// Like [`par_sort_unstable`](Self::par_sort_unstable), in the order that `compare` gives.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut scores = [71, 98, 85];
    /// scores.par_sort_unstable_by(|a, b| b.cmp(a));
    /// assert_eq!(scores, [98, 85, 71]);
    /// ```
    fn par_sort_unstable_by<F>(&mut self, compare: F)
    where
        F: Fn(&T, &T) -> Ordering + Sync,
    {
        sort::unstable(self.as_parallel_slice_mut(), &sort::by_comparator(compare));
    }

    /// Like [`par_sort_unstable`](Self::par_sort_unstable), in the order of the keys that `key` gives.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut floors = [1_u32, 9, 6];
    /// floors.par_sort_unstable_by_key(|floor| floor.abs_diff(7));
    /// assert_eq!(floors, [6, 9, 1]);
    /// ```
    fn par_sort_unstable_by_key<K, F>(&mut self, key: F)
    where
        K: Ord,
        F: Fn(&T) -> K + Sync,
    {
        sort::unstable(self.as_parallel_slice_mut(), &sort::ByKey(key));
    }
}

impl<T: Send> ParallelSliceMut<T> for [T] {
    #[inline]
    fn as_parallel_slice_mut(&mut self) -> &mut [T] {
        self
    }
}
