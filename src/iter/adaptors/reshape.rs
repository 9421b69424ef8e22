//! The one implementation behind every adaptor that works on positions.
//!
//! To add such an adaptor, implement [`Shape`] for a small struct that wraps the base's producer,
//! and name `Reshape<I, ThatStruct>` with a type alias.

use crate::iter::IndexedParallelIterator;
use crate::iter::plumbing::{Producer, ProducerCallback};
use crate::iter::source::indexed_source;

/// What an adaptor does to a producer of `In`.
pub trait Shape<In>: Send + Sized {
    type Out: Send;

    /// The length that comes of a base with `len` items.
    #[inline]
    #[track_caller]
    fn len(&self, len: usize) -> usize {
        len
    }

    /// Gives `callback` the producer that comes of `base`, which has `len` items.
    fn wrap<P, CB>(self, base: P, len: usize, callback: CB) -> CB::Output
    where
        P: Producer<Item = In>,
        CB: ProducerCallback<Self::Out>;

    /// [`wrap`](Self::wrap) for the producer of an iterator.
    #[inline]
    fn wrap_iter<I, CB>(self, base: I, callback: CB) -> CB::Output
    where
        I: IndexedParallelIterator<Item = In>,
        CB: ProducerCallback<Self::Out>,
    {
        let len = base.len();
        base.with_producer(Wrap(self, len, callback))
    }
}

struct Wrap<S, CB>(S, usize, CB);

impl<T, S: Shape<T>, CB: ProducerCallback<S::Out>> ProducerCallback<T> for Wrap<S, CB> {
    type Output = CB::Output;

    #[inline]
    fn callback<P: Producer<Item = T>>(self, base: P) -> CB::Output {
        self.0.wrap(base, self.1, self.2)
    }
}

/// An indexed parallel iterator with its positions rearranged. Each has an alias, such as `Zip`.
#[must_use = "a parallel iterator does nothing until it is consumed"]
#[derive(Clone, Debug)]
pub struct Reshape<I, S> {
    base: I,
    shape: S,
}

impl<I: IndexedParallelIterator, S: Shape<I::Item>> Reshape<I, S> {
    #[inline]
    #[track_caller]
    pub(crate) fn new(base: I, shape: S) -> Self {
        // A length that overflows is reported at the user's line now, not from deep inside later.
        shape.len(base.len());
        Reshape { base, shape }
    }
}

indexed_source! {
    [I: IndexedParallelIterator, S: Shape<I::Item>] Reshape<I, S> => S::Out,
    len: |this| this.shape.len(this.base.len()),
    with_producer: |this, callback| this.shape.wrap_iter(this.base, callback),
}
