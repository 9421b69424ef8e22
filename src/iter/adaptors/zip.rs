//! Pairing the items of two iterators.

use super::pairing::{Pairing, With};
use super::reshape::Reshape;
use super::window::truncate;
use crate::iter::plumbing::{Cutting, Producer, ProducerCallback};
use std::iter;

/// The iterator of [`zip`](crate::iter::IndexedParallelIterator::zip).
pub type Zip<A, B> = Reshape<A, With<B, Zipped<false>>>;
/// The iterator of [`zip_eq`](crate::iter::IndexedParallelIterator::zip_eq).
pub type ZipEq<A, B> = Reshape<A, With<B, Zipped<true>>>;

/// `EQUAL` only keeps the two aliases distinct types.
#[derive(Clone, Debug)]
pub struct Zipped<const EQUAL: bool>;

impl<T: Send, U: Send, const EQUAL: bool> Pairing<T, U> for Zipped<EQUAL> {
    type Out = (T, U);

    #[inline]
    fn len(first: usize, second: usize) -> usize {
        first.min(second)
    }

    #[inline]
    fn pair<P, Q, CB>(first: (P, usize), second: (Q, usize), callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        Q: Producer<Item = U>,
        CB: ProducerCallback<(T, U)>,
    {
        // Cut to length now, or running backwards would first compute the longer one's surplus.
        callback.callback(ZipProducer(
            truncate(first.0, first.1, second.1),
            truncate(second.0, second.1, first.1),
        ))
    }
}

pub(super) struct ZipProducer<A, B>(pub(super) A, pub(super) B);

impl<A: Producer, B: Producer> Producer for ZipProducer<A, B> {
    type Item = (A::Item, B::Item);
    type IntoIter = iter::Zip<A::IntoIter, B::IntoIter>;
    const TINE_CUTTING: Cutting = A::TINE_CUTTING.and(B::TINE_CUTTING);
    const TINE_COPIES: bool = A::TINE_COPIES && B::TINE_COPIES;

    #[inline]
    fn tine_copy(&self) -> Self {
        ZipProducer(self.0.tine_copy(), self.1.tine_copy())
    }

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
