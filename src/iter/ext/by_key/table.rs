//! A hash table from keys to their totals.

use super::combine::Combine;
use foldhash::SharedSeed;
use foldhash::fast::SeedableRandomState;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash, RandomState};

/// A fast hash function that is unrelated to any other, and seeded by the operating system.
pub(super) fn random_hasher() -> SeedableRandomState {
    SeedableRandomState::with_seed(RandomState::new().hash_one(()), SharedSeed::global_random())
}

pub(super) struct Table<K, V, C: Combine<V>>(HashMap<K, C::Total, SeedableRandomState>);

impl<K: Hash + Eq, V, C: Combine<V>> Table<K, V, C> {
    pub(super) fn new() -> Self {
        Table(HashMap::with_hasher(random_hasher()))
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(super) fn total_of(&mut self, key: &K) -> Option<&mut C::Total> {
        self.0.get_mut(key)
    }

    #[inline]
    pub(super) fn add(&mut self, combine: &C, key: K, value: V) {
        match self.0.entry(key) {
            Entry::Occupied(known) => combine.add(known.into_mut(), value),
            Entry::Vacant(new) => _ = new.insert(C::start(value)),
        }
    }

    #[inline]
    pub(super) fn merge(&mut self, combine: &C, key: K, later: C::Total) {
        match self.0.entry(key) {
            Entry::Occupied(known) => combine.merge(known.into_mut(), later),
            Entry::Vacant(new) => _ = new.insert(later),
        }
    }

    pub(super) fn absorb(&mut self, combine: &C, mut later: Self) {
        for (key, total) in later.take_totals() {
            self.merge(combine, key, total);
        }
    }

    pub(super) fn into_results(mut self) -> Vec<(K, C::Out)> {
        let finish = |(key, total)| (key, C::finish(total));
        self.0.drain().map(finish).collect()
    }
}

impl<K, V, C: Combine<V>> Table<K, V, C> {
    pub(super) fn take_totals(&mut self) -> Vec<(K, C::Total)> {
        self.0.drain().collect()
    }
}

impl<K, V, C: Combine<V>> Drop for Table<K, V, C> {
    fn drop(&mut self) {
        // Unlike a map, a vector drops its other items if one of them panics.
        drop(self.take_totals());
    }
}
