//! Reversing the order.

use super::reshape::{Reshape, Shape};
use crate::iter::plumbing::{Cutting, Producer, ProducerCallback};
use std::iter;

/// The iterator of [`rev`](crate::iter::IndexedParallelIterator::rev).
pub type Rev<I> = Reshape<I, Reversed>;

#[derive(Clone, Debug)]
pub struct Reversed;

impl<T: Send> Shape<T> for Reversed {
    type Out = T;

    fn wrap<P, CB>(self, base: P, len: usize, callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        CB: ProducerCallback<T>,
    {
        callback.callback(RevProducer { base, len })
    }
}

struct RevProducer<P> {
    base: P,
    len: usize,
}

impl<P: Producer> Producer for RevProducer<P> {
    type Item = P::Item;
    type IntoIter = iter::Rev<P::IntoIter>;
    const TINE_CUTTING: Cutting = P::TINE_CUTTING;
    const TINE_COPIES: bool = P::TINE_COPIES;

    #[inline]
    fn tine_copy(&self) -> Self {
        let base = self.base.tine_copy();
        RevProducer { base, ..*self }
    }

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.base.into_iter().rev()
    }

    super::limits_of!(base);

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let rest = self.len - index;
        let (front, back) = self.base.split_at(rest);
        let part = |base, len| RevProducer { base, len };
        (part(back, index), part(front, rest))
    }
}
