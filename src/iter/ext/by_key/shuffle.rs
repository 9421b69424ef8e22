//! Bringing each partition's parts together from all the runs.

use super::combine::Combine;
use super::run::{Part, Rules, Run};
use crate::iter::ParallelIterator;
use crate::iter::borrowed::Items;
use crate::iter::collect::concat;
use crate::iter::plumbing::bridge_producer_consumer;
use crate::iter::sink::{Drain, ForEach, Sink};
use crate::pool;
use crate::unwind::then_drop;
use std::hash::Hash;
use std::mem;

pub(super) fn shuffle<K: Hash + Eq + Send, V: Send, C: Combine<V>>(
    pairs: impl ParallelIterator<Item = (K, V)>,
    combine: C,
) -> Vec<(K, C::Out)> {
    let rules = Rules::new(combine);
    // The keys' own code must run in the pool, also between the two loops.
    let results = pool::scope(|_| match (&rules).drain(pairs) {
        Gathered::One(run) => (run.into_results())
            .unwrap_or_else(|run| merge_all(&rules, Gathered::One(run).into_partitions(&rules))),
        Gathered::Many(partitions) => merge_all(&rules, partitions),
    });
    then_drop(results, rules)
}

/// What some neighbouring runs come to.
pub(super) enum Gathered<K, V, C: Combine<V>> {
    One(Run<K, V, C>),
    Many(Vec<Partition<K, V, C>>),
}

pub(super) struct Partition<K, V, C: Combine<V>> {
    /// One from each run, in order.
    parts: Vec<Part<K, V, C>>,
    results: Vec<(K, C::Out)>,
}

impl<K: Hash + Eq, V, C: Combine<V>> Gathered<K, V, C> {
    fn into_partitions(self, rules: &Rules<C>) -> Vec<Partition<K, V, C>> {
        let partition = |part| Partition {
            parts: vec![part],
            results: Vec::new(),
        };
        match self {
            Gathered::One(run) => run.into_parts(rules).into_iter().map(partition).collect(),
            Gathered::Many(partitions) => partitions,
        }
    }
}

impl<K: Hash + Eq + Send, V: Send, C: Combine<V>> Sink<(K, V)> for &Rules<C> {
    type Total = Gathered<K, V, C>;

    fn start(&self) -> Self::Total {
        Gathered::One(Run::new())
    }

    #[inline]
    fn absorb(&self, mut total: Self::Total, pairs: impl Iterator<Item = (K, V)>) -> Self::Total {
        let Gathered::One(run) = &mut total else {
            unreachable!("runs are merged only when they have ended")
        };
        pairs.for_each(|pair| run.add(self, pair));
        total
    }

    fn merge(&self, mut left: Self::Total, right: Self::Total) -> Self::Total {
        let right = match (&mut left, right) {
            (Gathered::One(run), Gathered::One(later)) => match run.absorb(self, later) {
                Some(later) => Gathered::One(later),
                None => return left,
            },
            (_, right) => right,
        };
        let mut partitions = left.into_partitions(self);
        for (partition, later) in partitions.iter_mut().zip(right.into_partitions(self)) {
            partition.parts.extend(later.parts);
        }
        Gathered::Many(partitions)
    }
}

fn merge_all<K: Hash + Eq + Send, V: Send, C: Combine<V>>(
    rules: &Rules<C>,
    mut partitions: Vec<Partition<K, V, C>>,
) -> Vec<(K, C::Out)> {
    let merge = ForEach(|partition: &mut Partition<K, V, C>| {
        let mut parts = mem::take(&mut partition.parts).into_iter();
        let mut whole = parts.next().expect("a loop has a run");
        parts.for_each(|later| whole.absorb(&rules.combine, later));
        partition.results = whole.into_results(&rules.combine);
    });
    let items = Items(&mut partitions[..]);
    bridge_producer_consumer(items.0.len(), items, Drain::new(&merge));
    let mut pieces = Vec::from_iter(partitions.into_iter().map(|partition| partition.results));
    let mut results = Vec::with_capacity(pieces.iter().map(Vec::len).sum());
    concat(&mut results, &mut pieces);
    results
}
