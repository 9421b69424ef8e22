//! Numbering the items.

use super::adapt::Sequence;
use super::reshape::{Reshape, Shape};
use super::zip::ZipProducer;
use crate::iter::plumbing::{Cutting, Producer, ProducerCallback};
use std::ops::Range;

/// The iterator of [`enumerate`](crate::iter::IndexedParallelIterator::enumerate).
pub type Enumerate<I> = Reshape<I, Enumerated>;

#[derive(Clone, Debug)]
pub struct Enumerated;

impl<T: Send> Shape<T> for Enumerated {
    type Out = (usize, T);

    #[inline]
    fn wrap<P, CB>(self, base: P, len: usize, callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        CB: ProducerCallback<(usize, T)>,
    {
        callback.callback(ZipProducer(Indices(0..len), base))
    }
}

/// A producer that turns into std's own range, since only with that does its `zip` vectorise.
pub(crate) struct Indices<T>(pub(crate) Range<T>);

impl<T: Copy + Send> Producer for Indices<T>
where
    Range<T>: Sequence<Item = T>,
{
    type Item = T;
    type IntoIter = Range<T>;
    const CUTTING: Cutting = Cutting::CHEAP;

    #[inline]
    fn into_iter(self) -> Range<T> {
        self.0
    }

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let Range { start, end } = self.0;
        let middle = (start..end).nth(index).unwrap_or(end);
        (Indices(start..middle), Indices(middle..end))
    }
}
