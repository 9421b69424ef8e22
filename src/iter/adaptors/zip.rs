//! Pairing the items of two iterators.

use super::reshape::{Reshape, Shape};
use crate::iter::IndexedParallelIterator;
use crate::iter::plumbing::{Cutting, Producer, ProducerCallback};
use std::iter;

/// The iterator of [`zip`](IndexedParallelIterator::zip).
pub type Zip<A, B> = Reshape<A, Zipped<B>>;
/// The iterator of [`zip_eq`](IndexedParallelIterator::zip_eq).
pub type ZipEq<A, B> = Reshape<A, Zipped<B, true>>;

/// `EQUAL` only keeps the two aliases distinct types.
#[derive(Clone, Debug)]
pub struct Zipped<B, const EQUAL: bool = false>(pub(crate) B);

impl<T: Send, B: IndexedParallelIterator, const EQUAL: bool> Shape<T> for Zipped<B, EQUAL> {
    type Out = (T, B::Item);

    #[inline]
    fn len(&self, len: usize) -> usize {
        len.min(self.0.len())
    }

    #[inline]
    fn wrap<P, CB>(self, first: P, len: usize, callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        CB: ProducerCallback<Self::Out>,
    {
        After(first, len).wrap_iter(self.0, callback)
    }
}

/// The first producer and its length, waiting for the second.
struct After<A>(A, usize);

impl<A: Producer<Item: Send>, U: Send> Shape<U> for After<A> {
    type Out = (A::Item, U);

    #[inline]
    fn wrap<P, CB>(self, second: P, len: usize, callback: CB) -> CB::Output
    where
        P: Producer<Item = U>,
        CB: ProducerCallback<Self::Out>,
    {
        // Cut to length now, or running backwards would first compute the longer one's surplus.
        let shared = len.min(self.1);
        let first = super::window::truncate(self.0, self.1, shared);
        callback.callback(ZipProducer(
            first,
            super::window::truncate(second, len, shared),
        ))
    }
}

pub(super) struct ZipProducer<A, B>(pub(super) A, pub(super) B);

impl<A: Producer, B: Producer> Producer for ZipProducer<A, B> {
    type Item = (A::Item, B::Item);
    type IntoIter = iter::Zip<A::IntoIter, B::IntoIter>;
    const CUTTING: Cutting = A::CUTTING.and(B::CUTTING);

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter().zip(self.1.into_iter())
    }

    super::limits_of!(0, 1);

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let (first, second) = (self.0.split_at(index), self.1.split_at(index));
        (
            ZipProducer(first.0, second.0),
            ZipProducer(first.1, second.1),
        )
    }
}
