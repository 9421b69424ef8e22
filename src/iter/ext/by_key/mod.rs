//! Gathering pairs by their keys.
//!
//! Each run that a thread takes combines its first few thousand keys in a table that fits the cache,
//! and sorts the other pairs into partitions by hash (`run`). Each partition is then merged over all
//! the runs, in their order, as a task of its own (`shuffle`).

mod combine;
mod run;
mod shuffle;
mod table;

use crate::iter::ParallelIterator;
use combine::{Group, Reduce};
use shuffle::shuffle;
use std::hash::Hash;

/// Adds [`reduce_by_key`](Self::reduce_by_key) and [`group_by_key`](Self::group_by_key) to every
/// parallel iterator of pairs.
///
/// Keys come out in no particular order, which differs from call to call. Of equal keys, the first is
/// kept. Each call seeds its hash at random, so keys cannot be chosen beforehand to collide.
pub trait ByKey<K, V>: ParallelIterator<Item = (K, V)>
where
    K: Hash + Eq + Send,
    V: Send,
{
    /// Each key once, with its values reduced by `op` in their order.
    ///
    /// `op` must be associative, and need not be commutative.
    ///
    /// ```
    /// use tine::prelude::*;
    /// let words = "to be or not to be".par_split(' ');
    /// let mut counts = words.map(|word| (word, 1)).reduce_by_key(|a, b| a + b);
    /// counts.sort();
    /// assert_eq!(counts, [("be", 2), ("not", 1), ("or", 1), ("to", 2)]);
    /// ```
    fn reduce_by_key<OP>(self, op: OP) -> Vec<(K, V)>
    where
        OP: Fn(V, V) -> V + Sync,
    {
        shuffle(self, Reduce(op))
    }

    /// Each key once, with its values in their order.
    ///
    /// ```
    /// use tine::prelude::*;
    /// let mut by_parity = (1..=5).into_par_iter().map(|n| (n % 2, n)).group_by_key();
    /// by_parity.sort();
    /// assert_eq!(by_parity, [(0, vec![2, 4]), (1, vec![1, 3, 5])]);
    /// ```
    fn group_by_key(self) -> Vec<(K, Vec<V>)> {
        shuffle(self, Group)
    }
}

impl<K: Hash + Eq + Send, V: Send, I: ParallelIterator<Item = (K, V)>> ByKey<K, V> for I {}
