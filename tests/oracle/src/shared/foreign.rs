//! A source and a consumer as a user would write them.

use super::IS_RAYON;
use super::lib::iter::plumbing::{
    Consumer, Folder, Reducer, UnindexedConsumer, UnindexedProducer, bridge_unindexed,
};
use super::lib::prelude::*;

/// Cuts where its first item says, which may leave a side empty.
pub struct Lopsided<'a>(pub &'a [u64]);

impl UnindexedProducer for Lopsided<'_> {
    type Item = u64;

    fn split(self) -> (Self, Option<Self>) {
        let [first, _, ..] = *self.0 else {
            return (self, None);
        };
        let (left, right) = self.0.split_at(first as usize % self.0.len() + 1);
        (Lopsided(left), Some(Lopsided(right)))
    }

    fn fold_with<F: Folder<u64>>(self, folder: F) -> F {
        folder.consume_iter(self.0.iter().copied())
    }
}

impl ParallelIterator for Lopsided<'_> {
    type Item = u64;

    fn drive_unindexed<C: UnindexedConsumer<u64>>(self, consumer: C) -> C::Result {
        bridge_unindexed(self, consumer)
    }
}

/// Finds the first multiple of a number. On tine, each item overwrites what a folder has found, so
/// it is right only if a full folder gets no more. Rayon may give it more.
#[derive(Clone, Copy)]
pub struct FirstMultiple {
    of: u64,
    found: Option<u64>,
}

impl FirstMultiple {
    pub fn of(of: u64) -> Self {
        FirstMultiple { of, found: None }
    }
}

impl Consumer<u64> for FirstMultiple {
    type Folder = Self;
    type Reducer = Self;
    type Result = Option<u64>;

    fn split_at(self, _: usize) -> (Self, Self, Self) {
        (self, self, self)
    }

    fn into_folder(self) -> Self {
        self
    }

    fn full(&self) -> bool {
        false
    }
}

impl UnindexedConsumer<u64> for FirstMultiple {
    fn split_off_left(&self) -> Self {
        *self
    }

    fn to_reducer(&self) -> Self {
        *self
    }
}

impl Folder<u64> for FirstMultiple {
    type Result = Option<u64>;

    fn consume(self, item: u64) -> Self {
        let found = item.is_multiple_of(self.of).then_some(item);
        let found = self.found.filter(|_| IS_RAYON).or(found);
        FirstMultiple { found, ..self }
    }

    fn complete(self) -> Option<u64> {
        self.found
    }

    fn full(&self) -> bool {
        self.found.is_some()
    }
}

impl Reducer<Option<u64>> for FirstMultiple {
    fn reduce(self, left: Option<u64>, right: Option<u64>) -> Option<u64> {
        left.or(right)
    }
}
