//! The pairs of one run of items.

use super::combine::Combine;
use super::table::{Table, random_hasher};
use foldhash::fast::SeedableRandomState;
use std::hash::{BuildHasher, Hash};

/// How many keys a run combines on the spot. The frequent ones tend to be among the first. A power
/// of two leaves std's table half empty, where it soon tells that a key is missing.
const MOST_HOT_KEYS: usize = 1 << 12;

/// How much a partition may hold back beyond the size of its table, which bounds the memory when the
/// frequent keys come late.
const PENDING_BYTES: usize = 256 << 10;

/// Enough for each to fit the cache when there are a million keys.
const PARTITIONS: usize = 256;

/// What all the runs of a call share.
pub(super) struct Rules<C> {
    pub(super) combine: C,
    hasher: SeedableRandomState,
}

impl<C> Rules<C> {
    pub(super) fn new(combine: C) -> Self {
        Rules {
            combine,
            hasher: random_hasher(),
        }
    }

    #[inline]
    fn partition_of(&self, key: &impl Hash) -> usize {
        (self.hasher.hash_one(key) >> (u64::BITS - PARTITIONS.ilog2())) as usize
    }
}

/// One run's pairs in one partition.
pub(super) struct Part<K, V, C: Combine<V>> {
    table: Table<K, V, C>,
    /// Pairs that come after those in the table.
    pending: Vec<(K, V)>,
}

impl<K: Hash + Eq, V, C: Combine<V>> Part<K, V, C> {
    fn new() -> Self {
        Part {
            table: Table::new(),
            pending: Vec::new(),
        }
    }

    #[inline]
    fn push(&mut self, combine: &C, pair: (K, V)) {
        self.pending.push(pair);
        if C::SHRINKS
            && self.pending.len() > PENDING_BYTES / size_of::<(K, V)>().max(1) + self.table.len()
        {
            self.combine_pending(combine);
        }
    }

    #[inline(never)]
    fn combine_pending(&mut self, combine: &C) {
        for (key, value) in self.pending.drain(..) {
            self.table.add(combine, key, value);
        }
    }

    /// Adds the pairs of a later run.
    pub(super) fn absorb(&mut self, combine: &C, later: Self) {
        self.combine_pending(combine);
        self.table.absorb(combine, later.table);
        self.pending = later.pending;
    }

    pub(super) fn into_results(mut self, combine: &C) -> Vec<(K, C::Out)> {
        self.combine_pending(combine);
        self.table.into_results()
    }
}

/// All of a key's values are in `hot`, or all are in its part, so they keep their order.
pub(super) struct Run<K, V, C: Combine<V>> {
    hot: Table<K, V, C>,
    /// Empty until `hot` overflows.
    parts: Vec<Part<K, V, C>>,
}

impl<K: Hash + Eq, V, C: Combine<V>> Run<K, V, C> {
    pub(super) fn new() -> Self {
        Run {
            hot: Table::new(),
            parts: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn add(&mut self, rules: &Rules<C>, (key, value): (K, V)) {
        if let Some(total) = self.hot.total_of(&key) {
            rules.combine.add(total, value);
        } else if self.parts.is_empty() {
            self.add_hot_key(rules, key, value);
        } else {
            self.parts[rules.partition_of(&key)].push(&rules.combine, (key, value));
        }
    }

    #[inline(never)]
    fn add_hot_key(&mut self, rules: &Rules<C>, key: K, value: V) {
        self.hot.add(&rules.combine, key, value);
        if self.hot.len() == MOST_HOT_KEYS {
            self.parts.resize_with(PARTITIONS, Part::new);
        }
    }

    /// Adds a later run's pairs if that is quicker than partitioning both. Otherwise gives it back.
    pub(super) fn absorb(&mut self, rules: &Rules<C>, later: Self) -> Option<Self> {
        if !C::SHRINKS || self.hot.len() + later.hot.len() >= MOST_HOT_KEYS {
            return Some(later);
        }
        self.hot.absorb(&rules.combine, later.hot);
        None
    }

    /// The results, if the run is the whole loop and has few keys.
    pub(super) fn into_results(self) -> Result<Vec<(K, C::Out)>, Self> {
        match self.parts.is_empty() {
            true => Ok(self.hot.into_results()),
            false => Err(self),
        }
    }

    pub(super) fn into_parts(mut self, rules: &Rules<C>) -> Vec<Part<K, V, C>> {
        self.parts.resize_with(PARTITIONS, Part::new);
        for (key, total) in self.hot.take_totals() {
            let part = &mut self.parts[rules.partition_of(&key)];
            part.table.merge(&rules.combine, key, total);
        }
        self.parts
    }
}
