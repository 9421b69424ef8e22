//! Keeping a range of the positions.

use super::reshape::{Reshape, Shape};
use crate::iter::plumbing::{Producer, ProducerCallback, bridge_producer_consumer};
use crate::iter::sink::{Drain, ForEach};
use crate::unwind::then_drop;

/// The iterator of [`take`](crate::iter::IndexedParallelIterator::take).
pub type Take<I> = Reshape<I, Taken>;
/// The iterator of [`skip`](crate::iter::IndexedParallelIterator::skip).
pub type Skip<I> = Reshape<I, Skipped>;

/// The first `keep` of a producer's `len` items.
#[inline]
pub(in crate::iter) fn truncate<P: Producer>(producer: P, len: usize, keep: usize) -> P {
    match keep < len {
        true => {
            let (kept, surplus) = producer.split_at(keep);
            then_drop(kept, surplus)
        }
        false => producer,
    }
}

#[derive(Clone, Debug)]
pub struct Taken(pub(crate) usize);

impl<T: Send> Shape<T> for Taken {
    type Out = T;

    fn len(&self, len: usize) -> usize {
        len.min(self.0)
    }

    fn wrap<P, CB>(self, base: P, len: usize, callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        CB: ProducerCallback<T>,
    {
        callback.callback(truncate(base, len, self.0))
    }
}

#[derive(Clone, Debug)]
pub struct Skipped(pub(crate) usize);

impl<T: Send> Shape<T> for Skipped {
    type Out = T;

    fn len(&self, len: usize) -> usize {
        len.saturating_sub(self.0)
    }

    fn wrap<P, CB>(self, base: P, len: usize, callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        CB: ProducerCallback<T>,
    {
        let count = len.min(self.0);
        let (skipped, kept) = base.split_at(count);
        // The skipped items are still computed, for the side effects of earlier adaptors.
        bridge_producer_consumer(count, skipped, Drain::new(&ForEach(drop)));
        callback.callback(kept)
    }
}
