//! Splitting by a fixed rule.

use crate::iter::IndexedParallelIterator;
use crate::iter::adaptors::limits::{Limit, THRESHOLD};
use crate::iter::adaptors::reshape::Reshape;

/// The iterator of [`with_threshold`](WithThreshold::with_threshold).
pub type Threshold<I> = Reshape<I, Limit<THRESHOLD>>;

/// Adds [`with_threshold`](Self::with_threshold) to every indexed iterator.
pub trait WithThreshold: IndexedParallelIterator {
    /// Turns adaptive splitting off: every piece longer than `threshold` is halved, and no other.
    ///
    /// Each piece gets its own `fold` total and `map_init` state. The pieces depend on the length
    /// alone, so float results repeat on any number of threads.
    ///
    /// # Panics
    ///
    /// If `threshold` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// use tine::prelude::*;
    /// let pieces = (0..100).into_par_iter().with_threshold(30).fold(|| 0, |len, _| len + 1);
    /// assert_eq!(pieces.collect::<Vec<_>>(), [25; 4]);
    /// ```
    #[track_caller]
    fn with_threshold(self, threshold: usize) -> Threshold<Self> {
        assert!(threshold != 0, "threshold must not be zero");
        Reshape::new(self, Limit(threshold))
    }
}

impl<I: IndexedParallelIterator> WithThreshold for I {}
