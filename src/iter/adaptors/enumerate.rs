//! Numbering the items.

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

struct Indices(Range<usize>);

impl Producer for Indices {
    type Item = usize;
    type IntoIter = Range<usize>;
    const CUTTING: Cutting = Cutting::CHEAP;

    #[inline]
    fn into_iter(self) -> Range<usize> {
        self.0
    }

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let middle = self.0.start + index;
        (Indices(self.0.start..middle), Indices(middle..self.0.end))
    }
}
