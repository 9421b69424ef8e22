//! The part that adaptors of two indexed iterators share: getting hold of both producers.

use super::reshape::Shape;
use crate::iter::IndexedParallelIterator;
use crate::iter::plumbing::{Producer, ProducerCallback};

/// A way to make one producer of two. Each comes with its length.
pub trait Pairing<T, U>: Send {
    type Out: Send;

    #[track_caller]
    fn len(first: usize, second: usize) -> usize;

    fn pair<P, Q, CB>(first: (P, usize), second: (Q, usize), callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        Q: Producer<Item = U>,
        CB: ProducerCallback<Self::Out>;
}

/// The second iterator and the pairing, waiting for the first producer.
#[derive(Clone, Debug)]
pub struct With<B, K>(pub(crate) B, pub(crate) K);

impl<T, B: IndexedParallelIterator, K: Pairing<T, B::Item>> Shape<T> for With<B, K> {
    type Out = K::Out;

    #[inline]
    fn len(&self, len: usize) -> usize {
        K::len(len, self.0.len())
    }

    #[inline]
    fn wrap<P, CB>(self, first: P, len: usize, callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        CB: ProducerCallback<K::Out>,
    {
        After((first, len), self.1).wrap_iter(self.0, callback)
    }
}

/// The first producer and the pairing, waiting for the second producer.
struct After<P, K>((P, usize), K);

impl<U, P: Producer, K: Pairing<P::Item, U>> Shape<U> for After<P, K> {
    type Out = K::Out;

    #[inline]
    fn wrap<Q, CB>(self, second: Q, len: usize, callback: CB) -> CB::Output
    where
        Q: Producer<Item = U>,
        CB: ProducerCallback<K::Out>,
    {
        K::pair(self.0, (second, len), callback)
    }
}
