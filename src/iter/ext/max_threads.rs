//! A thread limit for one loop.

use crate::iter::IndexedParallelIterator;
use crate::iter::adaptors::limits::{Limit, THREADS};
use crate::iter::adaptors::reshape::Reshape;

/// The iterator of [`with_max_threads`](WithMaxThreads::with_max_threads).
pub type MaxThreads<I> = Reshape<I, Limit<THREADS>>;

/// Adds [`with_max_threads`](Self::with_max_threads) to every indexed iterator.
pub trait WithMaxThreads: IndexedParallelIterator {
    /// Lets at most `threads` threads of the current pool into this loop's items at once.
    ///
    /// They take small blocks in order, so uneven items still even out. Loops nested in the items
    /// have limits of their own. Put this after any adaptor from another crate, which does not know
    /// to pass the limit on.
    ///
    /// # Panics
    ///
    /// If `threads` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// use tine::prelude::*;
    /// // As if each request needed one of three connections.
    /// let replies: Vec<_> = (1..=5).into_par_iter().with_max_threads(3).map(|id| id * 100).collect();
    /// assert_eq!(replies, [100, 200, 300, 400, 500]);
    /// ```
    #[track_caller]
    fn with_max_threads(self, threads: usize) -> MaxThreads<Self> {
        assert!(
            threads != 0,
            "with_max_threads: the thread limit must not be zero"
        );
        Reshape::new(self, Limit(threads))
    }
}

impl<I: IndexedParallelIterator> WithMaxThreads for I {}
