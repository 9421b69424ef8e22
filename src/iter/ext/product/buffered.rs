//! Making a producer's items available more than once.

use crate::iter::collect::append_in_place;
use crate::iter::plumbing::{Cutting, Producer, ProducerCallback, bridge_producer_consumer};
use crate::unwind::then_drop;
use std::{iter, slice};

/// Gives `callback` a producer of the same `len` items that has `tine_copy`.
#[inline]
pub(super) fn with_copyable<P, CB>(producer: P, len: usize, callback: CB) -> CB::Output
where
    P: Producer<Item: Clone + Send + Sync>,
    CB: ProducerCallback<P::Item>,
{
    if const { P::TINE_COPIES } {
        return callback.callback(producer);
    }
    let limits = Limits {
        min_len: producer.min_len(),
        max_len: producer.max_len(),
        threads: producer.tine_max_threads(),
    };
    let mut buffer = Vec::new();
    append_in_place(&mut buffer, len, |slots| {
        bridge_producer_consumer(len, producer, slots)
    });
    let output = callback.callback(Buffered::<P>(&buffer, &limits));
    then_drop(output, buffer)
}

struct Limits {
    min_len: usize,
    max_len: usize,
    threads: usize,
}

/// Clones of the items that came from a `P`, under the limits that it had.
struct Buffered<'a, P: Producer>(&'a [P::Item], &'a Limits);

impl<'a, P: Producer<Item: Clone + Sync>> Producer for Buffered<'a, P> {
    type Item = P::Item;
    type IntoIter = iter::Cloned<slice::Iter<'a, P::Item>>;
    const TINE_CUTTING: Cutting = Cutting {
        cheap: true,
        ..P::TINE_CUTTING
    };
    const TINE_COPIES: bool = true;

    #[inline]
    fn tine_copy(&self) -> Self {
        Buffered(self.0, self.1)
    }

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter().cloned()
    }

    fn min_len(&self) -> usize {
        self.1.min_len
    }

    fn max_len(&self) -> usize {
        self.1.max_len
    }

    fn tine_max_threads(&self) -> usize {
        self.1.threads
    }

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let (left, right) = self.0.split_at(index);
        (Buffered(left, self.1), Buffered(right, self.1))
    }
}
