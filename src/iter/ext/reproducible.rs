//! Reductions whose grouping does not depend on timing.

use super::threshold::{Threshold, WithThreshold};
use crate::iter::IndexedParallelIterator;

/// Part of the compatibility promise: another number would change users' results.
const PIECES: usize = 256;

/// The iterator of [`reproducible`](ReproducibleReduction::reproducible).
pub type Reproducible<I> = Threshold<I>;

/// Adds [`reproducible`](Self::reproducible) to every indexed iterator.
pub trait ReproducibleReduction: IndexedParallelIterator {
    /// Makes the tree of reductions depend on the length alone, so that a float sum has the same
    /// bits on any number of threads and any schedule, also after a `filter` or `fold`.
    ///
    /// A piece longer than `len.div_ceil(256)` is cut into its first `piece / 2` items and the
    /// rest; each other piece is reduced from left to right. This shape is part of tine's
    /// compatibility promise. It covers this iterator's own items: one that is added by `chain` or
    /// `flat_map` needs a call of its own.
    ///
    /// ```
    /// use tine::prelude::*;
    /// let terms: Vec<f64> = (1..100_000).map(|n| 1.0 / f64::from(n)).collect();
    /// let sum_on = |threads| {
    ///     let pool = tine::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    ///     pool.install(|| terms.par_iter().reproducible().sum::<f64>())
    /// };
    /// assert_eq!(sum_on(1).to_bits(), sum_on(7).to_bits());
    /// ```
    #[track_caller]
    fn reproducible(self) -> Reproducible<Self> {
        let threshold = self.len().div_ceil(PIECES).max(1);
        self.with_threshold(threshold)
    }
}

impl<I: IndexedParallelIterator> ReproducibleReduction for I {}
